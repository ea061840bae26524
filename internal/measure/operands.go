package measure

import (
	"fmt"
	"math/big"

	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/tomlfile"
)

// This file holds what difference and ratio have in common: each is computed
// from two cells of other figures.

// An Operand is a cell with its exact value, which is nil if it has none.
type Operand struct {
	Kind    metrics.Kind
	Value   *big.Rat
	Partial bool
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
	return fmt.Errorf("the cells mix percentages, points and plain numbers; take the %s of two of a kind", in.Figure.Measure)
}

// ofOperands gives a figure its one cell, which is null if either operand is.
func ofOperands(in *Input, combine func(a, b *big.Rat) *big.Rat) (PerBase, error) {
	var value *big.Rat
	if a, b := in.Operands[0].Value, in.Operands[1].Value; a != nil && b != nil {
		value = combine(a, b)
	}
	r := Result{Value: value, Partial: in.Operands[0].Partial || in.Operands[1].Partial}
	return func(formula.Selection) ([]Result, error) { return []Result{r}, nil }, formula.CheckSize(value)
}
