package measure

import (
	"bytes"
	"fmt"
	"math/big"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/compute/python"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
)

// The arithmetic is tested through report.toml, in packages engine and python.

// A measure is also named in the manual, the English interface text and the script.
func TestEveryMeasureIsWhole(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/figures.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(manual), "| Measure |")
	section, _, _ = strings.Cut(section, "\n\n")
	for _, m := range table {
		if m.Type.Kind == 0 || m.read == nil || m.Prepare == nil {
			t.Errorf("%s lacks its Type, read or Prepare", m.Name)
		}
		if !regexp.MustCompile("`" + m.Name + "[ `]").MatchString(section) {
			t.Errorf("the table in docs/reference/figures.md lacks %s", m.Name)
		}
		for _, table := range []string{"measure", "explain"} {
			if _, ok := localefile.English().Index()[metrics.Address{table, m.Name}.Key()]; !ok {
				t.Errorf("locales/en.toml lacks %s.%s", table, m.Name)
			}
		}
		if !bytes.Contains(python.Files()["recomputation/measures.py"], []byte("\n    "+strconv.Quote(m.Name)+": ")) {
			t.Errorf("MEASURES in measures.py lacks %s", m.Name)
		}
	}
}

func described(measure, rest string) (*metrics.Figure, error) {
	m, err := metrics.Parse(fmt.Appendf(nil, `{"format": 1, "figures": {"f": {"measure": %q, %s}}}`, measure, rest))
	if err != nil {
		return nil, err
	}
	return m.Figures["f"], Describe(m.Figures["f"])
}

func TestStoredCellsGetTheirType(t *testing.T) {
	const withRows, without = `"cells": [{"n": 1, "of": 3, "value": "33.3"}]`, `"cells": [{"value": "-2.5"}]`
	for _, c := range []struct {
		measure, rest string
		want          metrics.Type
		number        string
	}{
		{"share", withRows, metrics.Type{Kind: metrics.Percent, Rows: metrics.MatchingRows}, "100/3"},
		{"mean", withRows, metrics.Type{Kind: metrics.Quantity, Rows: metrics.ValuedRows}, "333/10"},
		{"count", `"cells": [{"n": 0, "of": 0, "value": "0"}]`, metrics.Type{Kind: metrics.Count, Rows: metrics.MatchingRows}, "0/1"},
		{"difference", without, metrics.Type{Kind: metrics.Quantity}, "-5/2"},
		{"difference", `"points": true, ` + without, metrics.Type{Kind: metrics.Points}, "-5/2"},
	} {
		f, err := described(c.measure, c.rest)
		if err != nil || f.Type != c.want || f.Cells[0].Type != c.want || f.Cells[0].Number.String() != c.number {
			t.Errorf("a %s with %s: got %+v, %v", c.measure, c.rest, f, err)
		}
	}
}

func TestDescribeRefuses(t *testing.T) {
	for _, c := range [][3]string{
		{"mode", `{"value": "1"}`, `does not know the measure "mode"`},
		{"share", `{"value": "1"}`, "a share has no cell such as"},
		{"share", `{"n": 0, "of": 0, "value": "1"}`, "a share has no cell such as"},
		{"ratio", `{"n": 1, "of": 1, "value": "1"}`, "a ratio has no cell such as"},
		{"ratio", `{"value": "1e999999"}`, "a ratio has no cell such as"},
	} {
		if _, err := described(c[0], `"cells": [`+c[1]+`]`); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("a %s with %s: got %v, want %s", c[0], c[1], err, c[2])
		}
	}
}

func TestAnEndlessDecimalIsNotCutInSilence(t *testing.T) {
	third := Result{Value: big.NewRat(1, 3)}
	if _, err := sum.Cell(third, metrics.Definition{}); err == nil || err.Error() != "0.333333… cannot be written in full; set decimals" {
		t.Errorf("got %v", err)
	}
	if cell, err := sum.Cell(third, metrics.Definition{Decimals: new(2)}); err != nil || *cell.Value != "0.33" {
		t.Errorf("got %v, %v", cell, err)
	}
}
