package decimal

import (
	"cmp"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "-0.0": "0", "+7": "7", "010": "10", "010.50": "10.5", "1E3": "1000", "-25e-03": "-0.025",
		"9007199254740993": "9007199254740993", "0777777777777777777777777": "777777777777777777777777",
		"1e400": "1" + strings.Repeat("0", 400),
	} {
		if r := Parse(text); r == nil || Brief(r) != want {
			t.Errorf("Parse(%q) = %v, want %s", text, r, want)
		}
	}
	for _, text := range []string{
		"", "-", ".5", "5.", "1,5", "1/2", "0x10", "1_000", "1e", "e1", "1e1.5", "1p3", "--1", " 1", "NaN", "inf", "１", "٣",
		"1e401", "1e-401", "1e99999999999999999999", strings.Repeat("1", maxDigits+1),
	} {
		if r := Parse(text); r != nil {
			t.Errorf("Parse(%q) = %v, want nil", text, r)
		}
	}
}

func TestRound(t *testing.T) {
	for _, c := range []struct {
		n, of  int64
		places int
		want   string
	}{
		{2300, 80, 1, "28.8"}, {100, 16, 1, "6.3"}, {-100, 16, 1, "-6.3"}, {62499, 10000, 1, "6.2"},
		{5, 2, 0, "3"}, {-1, 2, 0, "-1"}, {-1, 100, 1, "0.0"}, {-1, 3, 0, "0"}, {9995, 100, 1, "100.0"}, {1, 1, 2, "1.00"},
	} {
		if got := Round(big.NewRat(c.n, c.of), c.places); got != c.want || Places(got) != c.places {
			t.Errorf("%d/%d to %d places = %s, want %s", c.n, c.of, c.places, got, c.want)
		}
	}
}

func TestCompare(t *testing.T) {
	ascending := []string{"-1e30", "-2", "-1.5", "0", "0.1", "1", "1e30"}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := Of(Parse(a)).Compare(Of(Parse(b))); got != cmp.Compare(i, j) {
				t.Errorf("Compare(%s, %s) = %d", a, b, got)
			}
		}
	}
}

func TestExactRefusesEndlessDecimals(t *testing.T) {
	if text, ok := Exact(big.NewRat(-1, 8)); text != "-0.125" || !ok {
		t.Errorf("-1/8 is %q, %t", text, ok)
	}
	if text, ok := Exact(big.NewRat(2, 3)); text != "" || ok || Brief(big.NewRat(2, 3)) != "0.666667…" {
		t.Errorf("2/3 is %q, %t, and briefly %s", text, ok, Brief(big.NewRat(2, 3)))
	}
}

// randomDecimal writes a number with up to so many digits on each side of the point.
func randomDecimal(random *rand.Rand, digits int) string {
	run := func() string {
		text := make([]byte, 1+random.IntN(digits))
		for i := range text {
			text[i] = "00125599"[random.IntN(8)]
		}
		return string(text)
	}
	return []string{"", "-"}[random.IntN(2)] + run() + []string{"", "." + run()}[random.IntN(2)]
}

func TestParseEqualsBigRat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := randomDecimal(random, 12)
		want, _ := new(big.Rat).SetString(text)
		if got := Parse(text); got.String() != want.String() || got.IsInt() != want.IsInt() {
			t.Fatalf("%s is read as %s, not %s", text, got, want)
		}
	}
}

// sumOf takes each of a list's numbers so many times.
func sumOf(l *List, times []int64) *big.Rat {
	sums, places := make([]Sum, 1), make([]uint32, len(times))
	for i := range places {
		places[i] = uint32(i)
	}
	l.Add(sums, make([]uint32, len(times)), places, times)
	return l.Value(&sums[0])
}

func TestListEqualsBigRat(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	lists := map[bool]int{} // by whether the numerators are large
	for range 500 {
		values, terms, want, digits := []Number{{}}, []int64{random.Int64N(9)}, new(big.Rat), 1+random.IntN(16)
		for range 1 + random.IntN(20) {
			value, times := randomNumber(random, digits), random.Int64N(1<<random.IntN(54))
			values, terms = append(values, value), append(terms, times)
			want.Add(want, new(big.Rat).Mul(value.Rat(), big.NewRat(times, 1)))
		}
		l, last := NewList(values), len(values)-1
		lists[l.large != nil]++
		if got := sumOf(l, terms); got.Cmp(want) != 0 || l.Compare(1, uint32(last)) != values[1].Rat().Cmp(values[last].Rat()) {
			t.Fatalf("%v × %v: the sum is %s, want %s; the first and last compare as %d", values, terms, got, want, l.Compare(1, uint32(last)))
		}
	}
	if lists[true] < 50 || lists[false] < 50 {
		t.Errorf("too few lists of one size: %v", lists)
	}
}

// randomNumber is short where it can be, and sometimes long all the same.
func randomNumber(random *rand.Rand, digits int) Number {
	text := randomDecimal(random, digits)
	if short := ParseShort(text); short.Known() && random.IntN(50) > 0 {
		return short
	}
	return Of(Parse(text))
}

func TestNumberEqualsBigRat(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 20000 {
		a, b := randomNumber(random, 1+random.IntN(18)), randomNumber(random, 1+random.IntN(18))
		if random.IntN(10) == 0 {
			b = Of(a.Rat())
		}
		exact := a.Rat()
		rough, _ := exact.Float64()
		whole, fits := a.Int64()
		if a.Compare(b) != exact.Cmp(b.Rat()) || a.Sign() != exact.Sign() || a.HasFraction() == exact.IsInt() ||
			math.Abs(a.Float()-rough) > 1e-15*math.Abs(rough) ||
			fits != (exact.IsInt() && exact.Num().IsInt64()) || fits && whole != exact.Num().Int64() {
			t.Fatalf("%#v differs from %s, alone or beside %#v", a, exact, b)
		}
	}
}

func TestListOfShortLongAndUnknownNumbers(t *testing.T) {
	values := []Number{ParseShort("999999999999999999"), ParseShort("-0.00000000000000001"), {}, Of(Parse("25e-21"))}
	terms := []int64{2, 3, 5, 1}
	for n, want := range map[int]string{3: "1999999999999999997.99999999999999997", 4: "1999999999999999997.999999999999999970025"} {
		if got := Brief(sumOf(NewList(values[:n]), terms[:n])); got != want {
			t.Errorf("the first %d add up to %s, not %s", n, got, want)
		}
	}
}
