// Package quote writes a report's numbers in one language. Prose, tables,
// cards and charts all take their text from here, so a number reads the same
// wherever it stands.
package quote

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/locale"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/rich"
)

// Dash stands for a value whose base is empty.
const Dash = "—"

// A Writer writes numbers with a report's units.
type Writer struct {
	*locale.Locale
	Units *locale.Messages
}

// Value writes a cell's value without its unit, for Isolate.
func (w Writer) Value(f *metrics.Figure, cell metrics.Cell) string {
	if cell.Value == nil {
		return Dash
	}
	value, sign := *cell.Value, ""
	if cell.Kind != metrics.Percent {
		return w.Decimal(value, f.Grouping)
	}
	// A percentage that is not 0 or 100 never displays as one.
	switch whole, fraction, _ := strings.Cut(value, "."); {
	case strings.Trim(value, "0.") == "" && cell.Number.Sign() > 0:
		value, sign = value[:len(value)-1]+"1", "<"
	case whole == "100" && cell.Number.Cmp(big.NewRat(100, 1)) < 0:
		value, sign = strings.TrimSuffix("99."+strings.Repeat("9", len(fraction)), "."), ">"
	}
	return sign + w.Percent(w.Decimal(value, true))
}

// Whole writes a count.
func (w Writer) Whole(n int64) string { return w.Decimal(strconv.FormatInt(n, 10), true) }

// Fraction writes n/of, or nothing for a cell that has none.
func (w Writer) Fraction(cell metrics.Cell) string {
	if cell.N == nil || cell.Of == nil {
		return ""
	}
	return w.Whole(*cell.N) + "/" + w.Whole(*cell.Of)
}

// Interval writes a share's bounds, or a dash.
func (w Writer) Interval(cell metrics.Cell) string {
	if cell.Low == "" {
		return Dash
	}
	return w.Percent(w.Decimal(cell.Low, true) + "–" + w.Decimal(cell.High, true))
}

// withUnit puts a written decimal into the right plural form of a unit.
func (w Writer) withUnit(unit, decimal, written string) (rich.Text, error) {
	key := metrics.Address{"units", unit}.String()
	if !w.Units.Has(key) {
		var units []string
		for _, key := range w.Units.Keys() {
			units = append(units, strings.TrimPrefix(key, "units."))
		}
		if len(units) == 0 {
			return rich.Text{}, fmt.Errorf("unknown unit %s; add [%s] to the report's labels", diag.Quote(unit), key)
		}
		return rich.Text{}, diag.Unknown("unit", unit, units)
	}
	return w.Count(w.Units, key, decimal, w.Isolate(written))
}

// Measured writes a cell's value with the figure's own unit, as tables, cards
// and charts show it.
func (w Writer) Measured(f *metrics.Figure, cell metrics.Cell) (rich.Text, error) {
	written := w.Value(f, cell)
	switch {
	case cell.Value != nil && f.Definition.Unit != "":
		return w.withUnit(f.Definition.Unit, *cell.Value, written)
	case cell.Value != nil && cell.Kind == metrics.Points:
		return w.Count(w.Interface, "units.points", *cell.Value, w.Isolate(written))
	}
	return w.Isolate(written), nil
}

// Fact writes a recorded number, date or text.
func (w Writer) Fact(fact metrics.Fact) rich.Text {
	switch fact.Type {
	case "number":
		return w.Number(fact.Value)
	case "date":
		return w.Date(fact.Value)
	}
	return w.Literal(fact.Value)
}
