package figures

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// derive computes a difference or ratio from the exact values of two cells.
func (e *engine) derive(pl *plan, m *measured) error {
	if len(e.pending) > formula.MaxDepth {
		return formula.ErrTooDeep
	}
	e.pending = append(e.pending, pl)
	defer func() { e.pending = e.pending[:len(e.pending)-1] }()
	var values [2]*big.Rat
	var shares, points [2]bool
	for i, text := range pl.Definition.Cells {
		other, index, err := e.operand(text)
		if err != nil {
			return err
		}
		values[i], shares[i], points[i] = other.exact[index], other.IsShare(), other.Points
		m.Uses = append(m.Uses, other.Uses...)
	}
	// Points may be divided by a share, which gives a relative change.
	percent := shares[0] || points[0]
	if percent != (shares[1] || points[1]) || pl.Measure == "difference" && shares[0] != shares[1] {
		return fmt.Errorf("the cells mix percentages, points and plain numbers; take the %s of two of a kind", pl.Measure)
	}
	slices.Sort(m.Uses)
	m.Uses, m.Points = slices.Compact(m.Uses), percent && pl.Measure == "difference"
	var value *big.Rat
	switch {
	case values[0] == nil || values[1] == nil:
	case pl.Measure == "difference":
		value = new(big.Rat).Sub(values[0], values[1])
	case values[1].Sign() != 0:
		value = new(big.Rat).Quo(values[0], values[1])
	}
	if err := formula.CheckSize(value); err != nil {
		return err
	}
	m.add(metrics.Cell{}, value)
	return nil
}

func (e *engine) operand(text string) (*measured, int, error) {
	address, err := metrics.ParseAddress(text)
	if err != nil {
		return nil, 0, err
	}
	var names []string
	for _, pl := range e.plans {
		names = append(names, pl.name)
		if !fold.Equal(pl.name, address[0]) {
			continue
		}
		if slices.Contains(e.pending, pl) {
			return nil, 0, fmt.Errorf("%s refers to itself; break the circle", pl.name)
		}
		other := e.measure(pl)
		if other == nil {
			return nil, 0, diag.ErrReported
		}
		index, err := other.Find(address)
		return other, index, err
	}
	return nil, 0, diag.Unknown("figure", address[0], names)
}
