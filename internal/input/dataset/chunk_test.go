package dataset

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/fold"
)

// randomFile writes rows of awkward cells, and returns what a reader must find.
func randomFile(r *rand.Rand, rows int) (text string, cells [][]string, lines []int) {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	delimiter, lineEnd := pick(",", ";", "\t"), pick("\n", "\r\n", "\r")
	text = "id" + delimiter + "a" + delimiter + "b" + delimiter + "c\n" + strings.Join([]string{"first", "\"x\ny\"", "", "\n"}, delimiter)
	cells, lines = [][]string{{"first", "x\ny", "", ""}}, []int{2}
	for row := range rows {
		text += pick("", "", "", "\n", delimiter+delimiter+"\n")
		lines = append(lines, 1+strings.Count(text, "\n"))
		want := []string{fmt.Sprint("k", row)}
		text += want[0]
		for range 3 {
			var cell string
			for range r.IntN(5) {
				cell += pick("x", "語", `"`, `""`, delimiter, "\n", " ", fmt.Sprint(row))
			}
			want = append(want, fold.Trim(cell))
			if strings.ContainsAny(cell, delimiter+"\n") || strings.HasPrefix(strings.TrimSpace(cell), `"`) || r.IntN(4) == 0 {
				cell = pick("", "  ") + `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
			}
			text += delimiter + cell
		}
		text, cells = text+"\n", append(cells, want)
	}
	return strings.ReplaceAll(text, "\n", lineEnd), cells, lines
}

func TestChunkBoundaries(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	for _, rows := range []int{1, 2, 3, 5, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 700} { // the last needs wide codes
		text, cells, lines := randomFile(r, rows)
		for size := 1; size < 80; size += 1 + rows/30 {
			table, err := readInChunks(text, size, Options{Columns: []string{"id", "a", "b", "c"}, Key: []string{"id"}})
			if err != nil {
				t.Fatalf("%q in chunks of %d: %v", text, size, err)
			}
			if got := cellsOf(table, "id", "a", "b", "c"); !reflect.DeepEqual(got, cells) {
				t.Fatalf("%q in chunks of %d:\ngot  %q\nwant %q", text, size, got, cells)
			}
			for row, line := range lines {
				if got := table.Pos(row).Line; got != line {
					t.Fatalf("%q in chunks of %d: row %d is on line %d, not %d", text, size, row, line, got)
				}
			}
		}
	}
}

// Spellings of every length around those of a tag share their starts, and outgrow the dictionary many times.
func TestManyValuesKeepTheirCodes(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	var text strings.Builder
	var cells [][]string
	different := map[string]bool{"": true}
	text.WriteString("id,a\n")
	for row := range 30_000 {
		value := strings.Repeat("x", r.IntN(16)) + fmt.Sprint(r.IntN(400))
		if row%50 == 0 {
			value = ""
		}
		fmt.Fprintf(&text, "%d,%s%s\n", row, value, strings.Repeat(" ", r.IntN(10)/9))
		cells, different[value] = append(cells, []string{value}), true
	}
	for _, size := range []int{1000, chunkSize} {
		table, err := readInChunks(text.String(), size, Options{Columns: []string{"a"}})
		if err != nil {
			t.Fatal(err)
		}
		if got := len(table.Column("a").Values); got != len(different) || !reflect.DeepEqual(cellsOf(table, "a"), cells) {
			t.Errorf("in chunks of %d, the cells differ, or %d values are read as %d", size, len(different), got)
		}
	}
}
