package figures

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// An operand is a cell of another figure.
type operand struct {
	figure *measured
	cell   int
}

// operands computes the cells of other figures that a figure is made from, and
// adds what they use to its own uses.
func (e *engine) operands(pl *plan) ([]operand, error) {
	e.pending = append(e.pending, pl)
	defer func() { e.pending = e.pending[:len(e.pending)-1] }()
	var operands []operand
	for _, text := range pl.Definition.Cells {
		other, index, err := e.operand(text)
		if err != nil {
			return nil, err
		}
		operands = append(operands, operand{other, index})
		pl.Uses = slices.Compact(slices.Sorted(slices.Values(slices.Concat(pl.Uses, other.Uses))))
	}
	return operands, nil
}

// operand returns the figure that an address names, and the index of its cell.
func (e *engine) operand(text string) (*measured, int, error) {
	if len(e.pending) > formula.MaxDepth+1 {
		return nil, 0, formula.ErrTooDeep
	}
	address, err := metrics.ParseAddress(text)
	if err != nil {
		return nil, 0, err
	}
	pl := e.planned[fold.Key(address[0])]
	if pl == nil {
		var names []string
		for _, other := range e.plans {
			names = append(names, other.name)
		}
		return nil, 0, diag.Unknown("figure", address[0], names)
	}
	if slices.Contains(e.pending, pl) {
		return nil, 0, fmt.Errorf("%s refers to itself; break the circle", pl.name)
	}
	other := e.figure(pl)
	if other == nil {
		return nil, 0, diag.ErrReported
	}
	index, err := other.Find(address)
	return other, index, err
}
