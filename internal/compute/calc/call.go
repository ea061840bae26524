package calc

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/expr"
)

// This file lists the functions, and checks how one is called. functions.go says what each does.

// A function is one that calc and claims can call. Its first argument is an expression.
type function struct {
	example string
	takes   kind      // what the first argument must hold
	further arguments // what follows it
	gathers bool      // its result does not show which members it stands for
	skips   bool      // it passes over null cells
	follows bool      // it depends on the order of its group's members
	apply   func(g *Grid, further []*expr.Node) (*Grid, error)
}

// arguments say what follows the first argument of a function.
type arguments int

const (
	nothing    arguments = iota
	groupName            // in quotes
	memberKeys           // one or more, each as group="key"
)

var functions = map[string]function{
	"abs":      {example: "abs(f)", apply: ofGrid(absolute)},
	"low":      {example: "low(f)", apply: ofGrid(bound(func(c Cell) *big.Rat { return c.Low }))},
	"high":     {example: "high(f)", apply: ofGrid(bound(func(c Cell) *big.Rat { return c.High }))},
	"at":       {example: `at(f, years="1990")`, further: memberKeys, apply: atEach},
	"previous": {example: `previous(f, "years")`, further: groupName, follows: true, apply: alongGroup(previous)},
	"running":  {example: `running(f, "years")`, further: groupName, skips: true, follows: true, apply: alongGroup(running)},
	"total":    {example: `total(f, "years")`, further: groupName, gathers: true, skips: true, apply: alongGroup(total)},
	"min":      {example: "min(f)", gathers: true, skips: true, apply: ofGrid(extremeValue(least))},
	"max":      {example: "max(f)", gathers: true, skips: true, apply: ofGrid(extremeValue(greatest))},
	"lowest":   {example: "lowest(f)", gathers: true, skips: true, apply: ofGrid(extremeKey("lowest", least))},
	"highest":  {example: "highest(f)", gathers: true, skips: true, apply: ofGrid(extremeKey("highest", greatest))},
	"all":      {example: "all(f > 0)", takes: truth, gathers: true, apply: ofGrid(quantify(conjunction))},
	"any":      {example: "any(f > 0)", takes: truth, gathers: true, apply: ofGrid(quantify(disjunction))},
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
		return nil, diag.Unknown("function", tree.Parts[0].String(), slices.AppendSeq(slices.Collect(maps.Keys(functions)), maps.Keys(lookups)))
	case len(args) == 0 || !f.further.fit(args[1:]):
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
	if f.skips && g.hasSuppressed() {
		e.Skipping = cmp.Or(e.Skipping, name)
	}
	if group, _ := oneText(args[1:]); f.follows && fold.Contains(g.Groups, group) {
		d := fold.Index(g.Groups, group)
		if err := e.Follow(name, g.Groups[d], g.Members[d]); err != nil {
			return nil, err
		}
	}
	return f.apply(g, args[1:])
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

func (a arguments) fit(args []*expr.Node) bool {
	switch a {
	case groupName:
		_, ok := oneText(args)
		return ok
	case memberKeys:
		return len(args) > 0 && !slices.ContainsFunc(args, func(arg *expr.Node) bool {
			return arg.Kind != expr.Binary || arg.Word != "="
		})
	}
	return len(args) == 0
}

// oneText returns the text in quotes that some arguments consist of, if they do.
func oneText(args []*expr.Node) (string, bool) {
	if len(args) != 1 {
		return "", false
	}
	return args[0].Text()
}

// ofGrid is the apply of a function that has one argument.
func ofGrid(f func(*Grid) (*Grid, error)) func(*Grid, []*expr.Node) (*Grid, error) {
	return func(g *Grid, _ []*expr.Node) (*Grid, error) { return f(g) }
}

// alongGroup is the apply of a function whose second argument names one of the grid's groups.
func alongGroup(f func(g *Grid, d int) (*Grid, error)) func(*Grid, []*expr.Node) (*Grid, error) {
	return func(g *Grid, further []*expr.Node) (*Grid, error) {
		name, _ := oneText(further)
		d, err := g.place(name)
		if err != nil {
			return nil, err
		}
		return f(g, d)
	}
}
