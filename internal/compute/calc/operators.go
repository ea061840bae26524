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

func (e *evaluation) unary(tree *expr.Node) (*Grid, error) {
	operand := number
	if tree.Word == "not" {
		operand = truth
	} else if tree.Word != "-" && tree.Word != "+" {
		return nil, errUnsupported
	}
	g, err := e.evaluateAs(operand, tree.Parts[0])
	switch {
	case err != nil:
		return nil, err
	case tree.Word == "-":
		return g.onValues((*big.Rat).Neg), nil
	case tree.Word == "+":
		return g.onValues((*big.Rat).Set), nil
	}
	return g.with(truth, func(c Cell) Cell {
		if c.Truth != nil {
			c.Truth = new(!*c.Truth)
		}
		return c
	}), nil
}

func (e *evaluation) binary(tree *expr.Node) (*Grid, error) {
	operand, operate := anyKind, e.compare
	switch _, compares := rowexpr.Comparators[tree.Word]; {
	case rowexpr.Arithmetic[tree.Word] != nil:
		operand, operate = number, e.calculate
	case tree.Word == "and" || tree.Word == "or":
		operand, operate = truth, connect
	case !compares:
		return nil, errUnsupported
	}
	x, err := e.evaluateAs(operand, tree.Parts[0])
	if err != nil {
		return nil, err
	}
	if name := tree.Parts[1].Name(); x.kind == key && name != "" {
		return nil, fmt.Errorf("a key needs quotes; write %q", name)
	}
	y, err := e.evaluateAs(operand, tree.Parts[1])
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
	return operate(tree, left, right)
}

// noteRounding notes the first two cells that an operator tells apart, though they differ only by a release's rounding.
func (e *evaluation) noteRounding(op string, x, y *Grid) {
	for i, a := range x.Cells {
		b := y.Cells[i]
		rounding := cmp.Or(a.Rounding, b.Rounding)
		if e.Rounded != "" || rounding == nil || a.Value == nil || b.Value == nil {
			continue
		}
		if gap := new(big.Rat).Sub(a.Value, b.Value); gap.Sign() != 0 && gap.Abs(gap).Cmp(rounding) <= 0 {
			e.Rounded = fmt.Sprintf("%s %s %s", a, op, b)
		}
	}
}

// checkMember refuses a typed key that the highest or lowest of a figure could never be.
func checkMember(extreme, typed *Grid) error {
	from := extreme.chosenFrom
	isTyped := typed.kind == key && typed.chosenFrom == nil
	if from == nil || !isTyped || fold.Contains(from.Members[0], *typed.Cells[0].Key) {
		return nil
	}
	return diag.Unknown("member of "+from.Groups[0], *typed.Cells[0].Key, from.Members[0])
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
		result.Cells[i].Value = rowexpr.Arithmetic[tree.Word](new(big.Rat), a.Value, b.Value)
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
		return errors.New(
			"an exact result has more than the limit of 19,000 digits; add up fewer fractions, or compute it from the rows")
	}
	return rowexpr.CheckSize(new(big.Rat).SetInt(new(big.Int).Quo(n.Num(), n.Denom())))
}

func (e *evaluation) compare(tree *expr.Node, x, y *Grid) (*Grid, error) {
	if x.kind != y.kind || x.kind == truth || x.kind == key && tree.Word != "==" && tree.Word != "!=" {
		return nil, fmt.Errorf(
			`%s cannot be compared with %s by %s; compare two numbers, or a key with a text, as in highest(f) == "key"`,
			x.kind, y.kind, tree.Word)
	}
	result := x.blank(truth)
	for i, a := range x.Cells {
		b, cell := y.Cells[i], marksOf(a, y.Cells[i])
		if a.Value != nil && b.Value != nil {
			cell.Truth = new(rowexpr.Comparators[tree.Word][1+a.Value.Cmp(b.Value)])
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
		written, value := tree.Parts[side].String(), g.Cells[i].String()
		if line := written + " is " + value + where; written != value && !slices.Contains(e.Evidence, line) {
			e.Evidence = append(e.Evidence, line)
		}
	}
}

func connect(tree *expr.Node, x, y *Grid) (*Grid, error) {
	result := x.blank(truth)
	for i, a := range x.Cells {
		result.Cells[i] = join(tree.Word == "or", a, y.Cells[i])
	}
	return result, nil
}

// join joins conditions as SQL does. One condition with the decisive value decides, even if others are null: that is
// true for or and any, and false for and and all.
func join(decisive bool, cells ...Cell) Cell {
	var result Cell
	decided, unknown := false, len(cells) == 0
	for _, c := range cells {
		result = marksOf(result, c)
		if c.Truth == nil {
			unknown = true
		} else if *c.Truth == decisive {
			decided = true
		}
	}
	if decided {
		result.Truth, result.Void = new(decisive), false
	} else if !unknown {
		result.Truth, result.Void = new(!decisive), false
	}
	return result
}
