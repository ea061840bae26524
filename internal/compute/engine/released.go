package engine

import (
	"fmt"
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/metrics"
)

// released finds a cell or a whole figure of a release, for a figure or, given nil, a claim, and records a cell's
// value.
func (e *engine) released(derived *measured, text string, rounded bool) (*calc.Grid, error) {
	q, err := metrics.ParseQuotation(text)
	if err != nil {
		return nil, err
	}
	if q.Report == e.spec.Report && q.Version.Compare(e.spec.Version) >= 0 {
		return nil, fmt.Errorf("version %s of this report is not an earlier one; name the figure itself", q.Version)
	}
	m, err := e.Release(q.Report, q.Version)
	if err != nil {
		return nil, err
	}
	_, f, err := m.Figure(q.Address[0])
	if err != nil {
		return nil, err
	}
	g, cells, isWhole := new(calc.Grid), f.Cells, len(q.Address) == 1 && len(f.Dimensions()) > 0
	if isWhole {
		err = e.shapeAs(g, f, q)
	} else {
		var at int
		at, err = f.Find(q.Address)
		cells = cells[at:min(at+1, len(cells))]
	}
	if err != nil {
		return nil, err
	}
	if derived != nil && (f.Weighted || f.QuotesWeighted) {
		derived.QuotesWeighted = true
	}
	asShown := rounded || e.Published.HasOldRules()
	g.Bounded, g.RoundedBounds = f.Definition.Interval && asShown, f.Definition.Interval && !asShown
	g.Tested = f.HasP() && rounded
	for _, cell := range cells {
		quoted := releasedCell(f, cell, asShown)
		if quoted.Value == nil && cell.Value != nil {
			return nil, fmt.Errorf(
				"the release holds %s only as %s, which is rounded, so what is made from it may be off in its last digits; to use it all the same, write released(%q, rounded=True)",
				cell.Address(q.Address[0]), *cell.Value, text)
		}
		g.Cells = append(g.Cells, quoted)
	}
	if !isWhole {
		e.result.Metrics.Released[text] = cells[0].Value
	}
	return g, nil
}

// shapeAs gives a grid the groups of a released figure. This report must have them too, to match and label the cells.
func (e *engine) shapeAs(g *calc.Grid, f *metrics.Figure, q metrics.Quotation) error {
	for d, name := range f.Dimensions() {
		own := e.plan.Datasets[0].Group(name)
		if own == nil {
			return fmt.Errorf(
				"%s is divided by %s, which this report lacks; add a group of that name, or name one cell", q, name)
		}
		g.Groups, g.Members = append(g.Groups, own.Name), append(g.Members, f.Keys(d))
	}
	return nil
}

// releasedCell has a release's cell as it was shown, or else its exact value, if the release holds that.
func releasedCell(f *metrics.Figure, cell metrics.Cell, asShown bool) calc.Cell {
	c := calc.Cell{Partial: cell.Partial, Suppressed: cell.Reason.Rule()}
	if !asShown {
		c.Value = f.Unrounded(cell)
		return c
	}
	c.Low, c.High, c.P = decimal.Parse(cell.Low), decimal.Parse(cell.High), decimal.Parse(cell.P)
	if cell.Value != nil {
		c.Value, _ = new(big.Rat).SetString(*cell.Value) // ParseMetrics has checked the value
	}
	if places := f.Definition.Decimals; places != nil {
		c.Rounding = decimal.Parse(fmt.Sprintf("5e-%d", *places+1))
	}
	return c
}
