package calc

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

var signs = map[string]func(z, x *big.Rat) *big.Rat{"-": (*big.Rat).Neg, "+": (*big.Rat).Set}

func (e *evaluation) unary(tree *expr.Node) (*Grid, error) {
	switch tree.Word {
	case "not":
		g, err := e.truths(tree.Parts[0])
		if err != nil {
			return nil, err
		}
		return g.with(truth, negate), nil
	case "-", "+":
		g, err := e.numbers(tree.Parts[0])
		if err != nil {
			return nil, err
		}
		return g.onValues(signs[tree.Word]), nil
	}
	return nil, errUnsupported
}

func negate(c Cell) Cell {
	if c.Truth != nil {
		c.Truth = new(!*c.Truth)
	}
	return c
}

var arithmetic = map[string]func(z, x, y *big.Rat) *big.Rat{
	"+": (*big.Rat).Add, "-": (*big.Rat).Sub, "*": (*big.Rat).Mul, "/": (*big.Rat).Quo,
}

// orders says whether a comparison holds if the left side is less than, equal to or more than the right.
var orders = map[string][3]bool{
	"<": {true, false, false}, "<=": {true, true, false}, "==": {false, true, false},
	"!=": {true, false, true}, ">=": {false, true, true}, ">": {false, false, true},
}

func (e *evaluation) binary(tree *expr.Node) (*Grid, error) {
	operand, operate := (*evaluation).evaluate, (*evaluation).compare
	switch _, compares := orders[tree.Word]; {
	case arithmetic[tree.Word] != nil:
		operand, operate = (*evaluation).numbers, (*evaluation).calculate
	case tree.Word == "and" || tree.Word == "or":
		operand, operate = (*evaluation).truths, (*evaluation).connect
	case !compares:
		return nil, errUnsupported
	}
	x, err := operand(e, tree.Parts[0])
	if err != nil {
		return nil, err
	}
	y, err := operand(e, tree.Parts[1])
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(checkMember(x, y), checkMember(y, x)); err != nil {
		return nil, err
	}
	left, right, err := match(x, y)
	if err != nil {
		return nil, err
	}
	if e.gathering > 0 {
		e.Dropped = cmp.Or(e.Dropped, x.firstDroppedBy(left), y.firstDroppedBy(right))
	}
	if tree.Word != "+" && tree.Word != "*" {
		e.noteRounding(tree.Word, left, right)
	}
	return operate(e, tree, left, right)
}

// noteRounding notes the first two cells that an operator tells apart, and that only a release's rounding may have parted.
func (e *evaluation) noteRounding(op string, x, y *Grid) {
	for i, a := range x.Cells {
		if e.Rounded == "" && differByRounding(a, y.Cells[i]) {
			e.Rounded = fmt.Sprintf("%s %s %s", a, op, y.Cells[i])
		}
	}
}

// differByRounding reports whether two cells are unequal, but may have been equal before a release rounded one.
func differByRounding(a, b Cell) bool {
	if a.Value == nil || b.Value == nil || a.Rounding == nil && b.Rounding == nil {
		return false
	}
	gap := new(big.Rat).Sub(a.Value, b.Value)
	return gap.Sign() != 0 && gap.Abs(gap).Cmp(cmp.Or(a.Rounding, b.Rounding)) <= 0
}

// checkMember refuses a typed key that the highest or lowest of a figure could never be.
func checkMember(extreme, typed *Grid) error {
	if extreme.chosenFrom == nil || typed.kind != key || typed.chosenFrom != nil || fold.Contains(extreme.chosenFrom.Members[0], *typed.Cells[0].Key) {
		return nil
	}
	return diag.Unknown("member of "+extreme.chosenFrom.Groups[0], *typed.Cells[0].Key, extreme.chosenFrom.Members[0])
}

func (e *evaluation) calculate(tree *expr.Node, x, y *Grid) (*Grid, error) {
	result := x.blank(number)
	for i, a := range x.Cells {
		b := y.Cells[i]
		result.Cells[i] = marksOf(a, b)
		switch {
		case a.Value == nil || b.Value == nil:
			continue
		case tree.Word == "/" && b.Value.Sign() == 0:
			if e.DividedByZero == nil {
				e.DividedByZero = x.KeysAt(i)
			}
			continue
		case a.Origin.Figure != "" && b.Origin.Figure != "" && a.Origin.Figure != b.Origin.Figure && tree.Word != "*":
			e.Operations = append(e.Operations, Operation{tree.Word, [2]Origin{a.Origin, b.Origin}})
		}
		result.Cells[i].Value = arithmetic[tree.Word](new(big.Rat), a.Value, b.Value)
		if err := checkSize(result.Cells[i].Value); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// maxDenominator, in bits, leaves room for the exact sum of a thousand rates.
const maxDenominator = 1 << 16

func checkSize(n *big.Rat) error {
	if n.Denom().BitLen() > maxDenominator {
		return errors.New("an exact result has more than the limit of 19,000 digits; add up fewer fractions, or compute it from the rows")
	}
	return rowexpr.CheckSize(new(big.Rat).SetInt(new(big.Int).Quo(n.Num(), n.Denom())))
}

func (e *evaluation) compare(tree *expr.Node, x, y *Grid) (*Grid, error) {
	if x.kind != y.kind || x.kind == truth || x.kind == key && tree.Word != "==" && tree.Word != "!=" {
		return nil, fmt.Errorf(`%s cannot be compared with %s by %s; compare two numbers, or a key with a text, as in highest(f) == "key"`, x.kind, y.kind, tree.Word)
	}
	result := x.blank(truth)
	for i, a := range x.Cells {
		b, cell := y.Cells[i], marksOf(a, y.Cells[i])
		if a.Value != nil && b.Value != nil {
			cell.Truth = new(orders[tree.Word][1+a.Value.Cmp(b.Value)])
		} else if a.Key != nil && b.Key != nil {
			cell.Truth = new(fold.Equal(*a.Key, *b.Key) == (tree.Word == "=="))
		}
		result.Cells[i] = cell
	}
	e.noteEvidence(tree, x, y, result)
	return result, nil
}

// noteEvidence notes the sides of a comparison: of whole figures, in the first cell where it does not hold.
func (e *evaluation) noteEvidence(tree *expr.Node, x, y, result *Grid) {
	if len(result.Cells) == 0 {
		return
	}
	i := max(0, slices.IndexFunc(result.Cells, func(c Cell) bool { return !c.Void && (c.Truth == nil || !*c.Truth) }))
	where := ""
	if len(result.Groups) > 0 {
		where = " at " + metrics.Address(result.KeysAt(i)).String()
	}
	for side, g := range []*Grid{x, y} {
		written := tree.Parts[side].String()
		if line := fmt.Sprintf("%s is %s%s", written, g.Cells[i], where); written != g.Cells[i].String() && !slices.Contains(e.Evidence, line) {
			e.Evidence = append(e.Evidence, line)
		}
	}
}

func (e *evaluation) connect(tree *expr.Node, x, y *Grid) (*Grid, error) {
	result, j := x.blank(truth), conjunction
	if tree.Word == "or" {
		j = disjunction
	}
	for i, a := range x.Cells {
		result.Cells[i] = j.join(a, y.Cells[i])
	}
	return result, nil
}

// A junction joins conditions as SQL does. One that has the decisive value decides, even if others are null.
type junction struct{ decisive bool }

var (
	conjunction = junction{decisive: false} // and, all
	disjunction = junction{decisive: true}  // or, any
)

func (j junction) join(cells ...Cell) Cell {
	var result Cell
	decided, unknown := false, len(cells) == 0
	for _, c := range cells {
		result = marksOf(result, c)
		if c.Truth == nil {
			unknown = true
		} else if *c.Truth == j.decisive {
			decided = true
		}
	}
	if decided {
		result.Truth, result.Void = new(j.decisive), false
	} else if !unknown {
		result.Truth, result.Void = new(!j.decisive), false
	}
	return result
}
