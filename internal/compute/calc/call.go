package calc

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/expr"
)

// This file lists the functions, and checks how one is called. functions.go says what each does.

// A function is one that calc and claims can call. Its first argument is an expression.
type function struct {
	example string
	takes   kind // what the first argument must hold
	gathers bool // its result does not show which members it stands for
	skips   bool // it passes over null cells
	follows bool // it depends on the order of its group's members

	// Every function but at has one of these.
	apply func(g *Grid) (*Grid, error)        // it has no further argument
	along func(g *Grid, d int) (*Grid, error) // its second argument names the group at d, in quotes
}

var functions = map[string]function{
	"abs":      {example: "abs(f)", apply: absolute},
	"low":      {example: "low(f)", apply: bound(func(c Cell) *big.Rat { return c.Low })},
	"high":     {example: "high(f)", apply: bound(func(c Cell) *big.Rat { return c.High })},
	"at":       {example: `at(f, years="1990")`},
	"previous": {example: `previous(f, "years")`, follows: true, along: previous},
	"running":  {example: `running(f, "years")`, skips: true, follows: true, along: running},
	"total":    {example: `total(f, "years")`, gathers: true, skips: true, along: total},
	"min":      {example: "min(f)", gathers: true, skips: true, apply: extremeValue(least)},
	"max":      {example: "max(f)", gathers: true, skips: true, apply: extremeValue(greatest)},
	"lowest":   {example: "lowest(f)", gathers: true, skips: true, apply: extremeKey("lowest", least)},
	"highest":  {example: "highest(f)", gathers: true, skips: true, apply: extremeKey("highest", greatest)},
	"all":      {example: "all(f > 0)", takes: truth, gathers: true, apply: quantify(false)},
	"any":      {example: "any(f > 0)", takes: truth, gathers: true, apply: quantify(true)},
}

// lookups are called like functions, but find cells by a text in quotes. Each has an example.
var lookups = map[string]string{"figure": `figure("its-name")`, "released": `released("report:figure.key@1.0")`}

func errMisused(name, example string) error {
	return fmt.Errorf("%s is given other arguments than it takes; write it like %s", name, example)
}

func (e *evaluation) call(tree *expr.Node) (*Grid, error) {
	name, args := tree.Call()
	f, known := functions[name]
	switch {
	case lookups[name] != "":
		return e.lookUp(name, args)
	case !known:
		names := slices.AppendSeq(slices.Collect(maps.Keys(functions)), maps.Keys(lookups))
		return nil, diag.Unknown("function", tree.Parts[0].String(), names)
	case len(args) == 0 || !f.accepts(args[1:]):
		return nil, errMisused(name, f.example)
	}
	if f.gathers {
		e.gathering++
		defer func() { e.gathering-- }()
	}
	g, err := e.evaluateAs(f.takes, args[0])
	if err != nil {
		return nil, err
	}
	if f.skips && slices.ContainsFunc(g.Cells, func(c Cell) bool { return c.Suppressed && c.Value == nil }) {
		e.Skipping = cmp.Or(e.Skipping, name)
	}
	if f.apply != nil {
		return f.apply(g)
	} else if f.along == nil {
		return atEach(g, args[1:])
	}
	group, _ := args[1].Text()
	d, err := g.place(group)
	if err == nil && f.follows {
		err = e.Follow(name, g.Groups[d], g.Members[d])
	}
	if err != nil {
		return nil, err
	}
	return f.along(g, d)
}

// accepts reports whether the function takes these arguments after its first. At takes some like years="1990".
func (f function) accepts(further []*expr.Node) bool {
	switch _, isText := oneText(further); {
	case f.apply != nil:
		return len(further) == 0
	case f.along != nil:
		return isText
	}
	isNoPair := func(arg *expr.Node) bool { return arg.Kind != expr.Binary || arg.Word != "=" }
	return len(further) > 0 && !slices.ContainsFunc(further, isNoPair)
}

func (e *evaluation) lookUp(name string, args []*expr.Node) (*Grid, error) {
	rounded := name == "released" && len(args) == 2 && args[1].String() == "rounded = True"
	if rounded {
		args = args[:1]
	}
	text, ok := oneText(args)
	switch {
	case !ok:
		return nil, errMisused(name, lookups[name])
	case name == "released":
		return e.Released(text, rounded)
	}
	return e.figure(text)
}

// oneText returns the text in quotes that some arguments consist of, if they do.
func oneText(args []*expr.Node) (string, bool) {
	if len(args) != 1 {
		return "", false
	}
	return args[0].Text()
}
