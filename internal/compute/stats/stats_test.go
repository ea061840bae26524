package stats

import (
	"math"
	"testing"
)

// The quantiles are those of printed tables, and on either side of the change of method they must fall smoothly.
func TestStudentT(t *testing.T) {
	for degrees, want := range map[int64]string{1: "12.706205", 2: "4.302653", 10: "2.228139", 30: "2.042272", 120: "1.979930", 1000: "1.962339", 1 << 50: "1.959964"} {
		if got := StudentT(degrees).FloatString(6); got != want {
			t.Errorf("%d degrees: got %s, want %s", degrees, got, want)
		}
	}
	series, _ := studentSeries(fewDegrees).Float64()
	if search := studentSearch(fewDegrees); math.Abs(series-search) > 1e-11 {
		t.Errorf("the series gives %.13f and the search %.13f", series, search)
	}
}

// A cosine that is off in its last bit moves a quantile by less than 1e-13.
func TestNoQuantileIsNearATie(t *testing.T) {
	for degrees := 1; degrees <= fewDegrees; degrees++ {
		if _, rest := math.Modf(studentSearch(degrees) * 1e9); math.Abs(rest-0.5) < 5e-4 {
			t.Errorf("with %d degrees, floats could round either way: %.14f", degrees, studentSearch(degrees))
		}
	}
}

func TestExp(t *testing.T) {
	for power, want := range map[int64]string{0: "1.000000000000000000000000", 1: "2.718281828459045235360287", 26: "195729609428.838764269776397876095343"} {
		if got := exp(whole(power)).FloatString(24); got != want {
			t.Errorf("e to the %d: got %s, want %s", power, got, want)
		}
	}
}
