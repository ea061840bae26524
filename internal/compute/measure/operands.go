package measure

import (
	"fmt"
	"math/big"

	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds what difference and ratio have in common: each is computed
// from two cells of other figures.

// An Operand is a cell of another figure, before it is rounded.
type Operand struct {
	metrics.Type
	Result
	Measure string
}

// inPercent reports whether the value is a percentage or a difference of two.
func (o Operand) inPercent() bool { return o.Kind == metrics.Percent || o.Kind == metrics.Points }

func readOperands(t *tomlfile.Table, key string, d *metrics.Definition) {
	d.Cells = t.Strings(key)
	if len(d.Cells) != 2 {
		t.Errorf(key, `%s needs two cells; write it like ["a", "b.yes"]`, key)
	}
}

func errMixedKinds(in *Input) error {
	return fmt.Errorf("the cells mix percentages, points and plain numbers; take the %s of two of a kind",
		in.Figure.Measure)
}

// ofOperands starts a figure's one cell, which is null if either operand is.
func ofOperands(in *Input, combine func(a, b *big.Rat) *big.Rat) Result {
	a, b := in.Operands[0], in.Operands[1]
	r := Result{Partial: a.Partial || b.Partial, Suppressed: max(a.Suppressed, b.Suppressed)}
	if a.Value != nil && b.Value != nil {
		r.Value = combine(a.Value, b.Value)
	}
	return r
}

// oneCell prepares a figure whose one cell is already known, unless its value is too large.
func oneCell(r Result) (PerBase, error) {
	return func(rowexpr.Selection) ([]Result, error) { return []Result{r}, nil }, rowexpr.CheckSize(r.Value)
}
