package dataset

import (
	"strings"
	"testing"
)

// numbersIn reads cells, separated by bars, as a column of numbers.
func numbersIn(cells string, d dialect) (string, error) {
	text := "x" + d.Delimiter + "y\n"
	for cell := range strings.SplitSeq(cells, "|") {
		text += `"` + cell + `"` + d.Delimiter + "0\n"
	}
	table, err := readInChunks(text, chunkSize, Options{Dialect: d, Columns: []string{"x"}, Numeric: []string{"x"}})
	if err != nil {
		return "", err
	}
	numbers, err := table.Numbers(table.Column("x"))
	if err != nil {
		return "", err
	}
	var exact []string
	for _, number := range numbers[1:] {
		exact = append(exact, number.String())
	}
	return strings.Join(exact, "|"), nil
}

var commas, semicolons = dialect{Delimiter: ","}, dialect{Delimiter: ";"}

func TestNumbers(t *testing.T) {
	for _, c := range []struct {
		cells string
		d     dialect
		want  string
	}{
		{"1.289|-2|+3|1e3|007", commas, "1.289|-2|3|1000|7"},
		{"1.250|2.000|0.500", commas, "1.25|2|0.5"},
		{"12,5|1,289|3", semicolons, "12.5|1.289|3"},
		{"0,125", commas, "0.125"},
		{"12.5|1.289", semicolons, "12.5|1.289"},
		{"1,289", dialect{Delimiter: ";", Decimal: ","}, "1.289"},
		{"1,289|1,000,000.5", dialect{Delimiter: ",", Thousands: ","}, "1289|1000000.5"},
		{"1.289|-1.300,25", dialect{Delimiter: ";", Thousands: "."}, "1289|-1300.25"},
		{"1 289|2\u00a0000,5|3\u202f000", dialect{Delimiter: ";", Thousands: " "}, "1289|2000.5|3000"},
		{"1'289.5", dialect{Delimiter: ";", Thousands: "'"}, "1289.5"},
	} {
		if got, err := numbersIn(c.cells, c.d); got != c.want {
			t.Errorf("%q in %+v: got %s, %v; want %s", c.cells, c.d, got, err, c.want)
		}
	}
}

func TestNumbersInDoubt(t *testing.T) {
	for _, c := range []struct {
		cells string
		d     dialect
		want  string
	}{
		{"5|1,289", commas, `d.csv:3: "1,289" in column "x" is in doubt; set decimal = ","…thousands = ","`},
		{"5|1,289", semicolons, "d.csv:3: …in doubt"},
		{"5|1.289", semicolons, `d.csv:3: …in doubt…thousands = "."`},
		{"40|25.000", commas, `d.csv:3: …in doubt…thousands = "."`},
		{"12,5|1.289", semicolons, "d.csv:3: …in doubt"},
		{"12.5|7,5", semicolons, `d.csv:3: …does not use the decimal mark "."`},
		{"1,300.25", commas, `set thousands = ","`},
		{"1\u00a0300", commas, `set thousands = " "`},
		{"5|n/a", commas, `d.csv:3: "n/a" in column "x" is not a number…add it to missing`},
		{"12%", commas, `strip = ["%"]`},
		{"2024-10-15", commas, "is a date, not a number"},
		{"1e999", commas, "400 digits"},
		{"0.123", dialect{Delimiter: ";", Thousands: "."}, `does not use the decimal mark ","`},
		{"1.5", dialect{Delimiter: ";", Thousands: "."}, `does not use the decimal mark ","`},
		{"1,234,56", dialect{Delimiter: ",", Thousands: ","}, `"1,234,56" in column`},
	} {
		t.Run(c.cells, func(t *testing.T) {
			_, err := numbersIn(c.cells, c.d)
			wantError(t, err, c.want)
		})
	}
}
