package exhibit

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file rounds and writes the values that a claim compares.

// A reading is an operand as it is to be written.
type reading struct {
	calc.Operand
	figure  *figure // whose unit it is in; may be nil
	percent bool    // it is compared with a percentage, and so is one unless its figure says otherwise
	places  int
	// guarded says that min_count withholds the exact value, whose further digits could tell the counts behind it.
	guarded bool
	untold  bool // it is worked out from guarded values, and so is not written at all
}

func (r reading) isPercentage() bool { return r.figure != nil && r.figure.Kind == metrics.Percent }

// reading gives an operand the unit and decimals of the cell that it is, or is a bound of. Arithmetic has no unit, and
// the decimals of its operands.
func (p phraser) reading(o calc.Operand) reading {
	r := reading{Operand: o, figure: p.originOf(o), places: 1, guarded: calc.IsGuarded(p.Metrics, o.Tree)}
	switch function, _ := o.Tree.Call(); {
	case o.Value == nil:
		return r
	case isWritten(o.Tree):
		r.places, _ = o.Value.FloatPrec()
	case r.figure != nil:
		r.places = decimal.Places(*r.figure.Cells[o.Origin.Cell].Value)
	case function == "p":
		r.places = 3
	case r.guarded && (isArithmetic(o) || o.Parts == nil):
		r.untold = true
	case isArithmetic(o):
		for _, part := range p.readingsOfParts(o) {
			r.places = max(r.places, part.places)
		}
		r.places = min(r.places, placesOf(o.Value, r.places))
	case o.Parts != nil:
		part := p.reading(o.Parts[0])
		r.figure, r.places, r.untold = part.figure, part.places, part.untold
	default:
		r.places = placesOf(o.Value, 2)
	}
	if r.guarded {
		return r
	}
	// A value that would read as 0 or as 100% and is not gets a few more decimals.
	for most := r.places + 3; r.places < most && (r.roundsTo(0) || r.isPercentage() && r.roundsTo(100)); {
		r.places++
	}
	return r
}

// readingsOfParts reads the operands of arithmetic. Those of a difference look equal only if they are.
func (p phraser) readingsOfParts(o calc.Operand) (parts []reading) {
	for _, part := range o.Parts {
		parts = append(parts, p.reading(part))
	}
	if o.Tree.Kind == expr.Binary && o.Tree.Word == "-" {
		keepOrder(&parts[0], &parts[1])
	}
	return parts
}

// placesOf is how many decimals write a number in full or, if that takes more than a few, some number of them.
func placesOf(value *big.Rat, otherwise int) int {
	if places, exact := value.FloatPrec(); exact && places <= 6 {
		return places
	}
	return otherwise
}

func (r reading) rounded() *big.Rat { return decimal.Rounded(r.Value, r.places) }

// isRounded reports whether a value, or one that it is worked out from, is written with fewer digits than it has.
func (p phraser) isRounded(r reading) bool {
	if r.Value == nil || r.rounded().Cmp(r.Value) != 0 {
		return r.Value != nil
	}
	return isArithmetic(r.Operand) && slices.ContainsFunc(p.readingsOfParts(r.Operand), p.isRounded)
}

// roundsTo reports whether rounding makes the value a number that it is not.
func (r reading) roundsTo(n int64) bool {
	number := big.NewRat(n, 1)
	return r.rounded().Cmp(number) == 0 && r.Value.Cmp(number) != 0
}

// mostPlaces is past the decimals to which roots and logarithms are known.
const mostPlaces = 30

// misleads reports whether two values compare otherwise, as they are written, than they do exactly.
func misleads(x, y reading) bool {
	if x.Value == nil || y.Value == nil || x.untold || y.untold {
		return false
	}
	return x.rounded().Cmp(y.rounded()) != x.Value.Cmp(y.Value)
}

// keepOrder adds decimals until two values compare, as they are written, the way that they do exactly.
func keepOrder(x, y *reading) {
	for places := min(x.places, y.places); misleads(*x, *y) && places <= mostPlaces; places++ {
		for _, r := range []*reading{x, y} {
			if !r.guarded && r.rounded().Cmp(r.Value) != 0 {
				r.places = max(r.places, places)
			}
		}
	}
}

// written writes a value with its unit and marks. A value that the evaluation did not have is a dash.
func (p phraser) written(r reading) rich.Text {
	if r.guarded && r.Origin.Figure != "" {
		return p.valueOf(r.figure, r.figure.Cells[r.Origin.Cell])
	}
	f, cell := cmp.Or(r.figure, workedOut()), marked(r.Cell)
	if r.figure != nil {
		cell.Kind = f.Kind
	} else if r.percent {
		cell.Kind = metrics.Percent
	}
	if r.Value != nil {
		cell.Value = new(decimal.Round(r.Value, r.places))
		if r.roundsTo(0) {
			cell.Sign = r.Value.Sign()
		}
	}
	return p.valueOf(f, cell)
}

// workedOut stands for the figure of a value that only a claim computes.
func workedOut() *figure {
	return &figure{Figure: &metrics.Figure{Grouping: true, Definition: metrics.Definition{Calc: "claim"}}}
}

// marked returns a cell with only the marks of one that a claim saw.
func marked(c calc.Cell) metrics.Cell {
	cell := metrics.Cell{Partial: c.Partial && c.Value != nil, Reason: c.Suppressed}
	if c.Value != nil {
		cell.Reason = c.Suppressed.OfTotal()
	}
	return cell
}
