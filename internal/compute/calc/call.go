package calc

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/expr"
	"github.com/imprint/imprint/internal/compute/stats"
)

// This file lists the functions, and checks how one is called. functions.go says what each does.

// A function is one that calc and claims can call. Its first argument is an expression.
type function struct {
	example string
	takes   kind // what the first argument must hold
	gathers bool // its result does not show which members it stands for
	skips   bool // it passes over null cells
	follows bool // it depends on the order of its group's members

	keepsRanks bool // given ranks, it gives ranks

	chooses int  // least or greatest, if it gives that cell's value or key
	ranks   bool // it leaves out the member other, as well as nets
	// Every function but at has one of these.
	apply func(g *Grid) (*Grid, error)           // it has no further argument
	along func(g *Grid, d int) (*Grid, error)    // its second argument names the group at d, in quotes
	steps func(g *Grid, d, n int) (*Grid, error) // its third argument is n, a number of members
	// defaultSteps stands for a third argument that is left out. It is 0 if that is needed.
	defaultSteps int
}

var functions = map[string]function{
	"abs":  {example: "abs(f)", keepsRanks: true, apply: absolute},
	"sqrt": {example: "sqrt(f)", apply: approximate("sqrt")},
	"exp":  {example: "exp(f)", apply: approximate("exp")},
	"ln":   {example: "ln(f)", apply: approximate("ln")},
	"low":  {example: "low(f)", apply: bound(func(c Cell) *big.Rat { return c.Low })},
	"high": {example: "high(f)", apply: bound(func(c Cell) *big.Rat { return c.High })},
	"p":    {example: "p(f)", apply: probability},
	"at":   {example: `at(f, years="1990")`, keepsRanks: true},
	"previous": {
		example: `previous(f, "months", 12)`, follows: true, keepsRanks: true, steps: previous, defaultSteps: 1,
	},
	"rolling": {example: `rolling(f, "days", 7)`, follows: true, steps: rolling},
	"running": {example: `running(f, "years")`, skips: true, follows: true, along: running},
	"total":   {example: `total(f, "years")`, gathers: true, skips: true, along: total},
	"rank":    {example: `rank(f, "regions")`, skips: true, ranks: true, along: rank},
	"min": {
		example: "min(f)", gathers: true, skips: true, keepsRanks: true,
		chooses: least, apply: extremeValue(least),
	},
	"max": {
		example: "max(f)", gathers: true, skips: true, keepsRanks: true,
		chooses: greatest, apply: extremeValue(greatest),
	},
	"lowest": {
		example: "lowest(f)", gathers: true, skips: true, ranks: true,
		chooses: least, apply: extremeKey("lowest", least),
	},
	"highest": {
		example: "highest(f)", gathers: true, skips: true, ranks: true,
		chooses: greatest, apply: extremeKey("highest", greatest),
	},
	"all": {example: "all(f > 0)", takes: truth, gathers: true, apply: quantify(false)},
	"any": {example: "any(f > 0)", takes: truth, gathers: true, apply: quantify(true)},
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
	if f.apply == nil && f.along == nil && f.steps == nil {
		return atEach(g, args[1:])
	}
	d := 0
	if f.apply == nil {
		group, _ := args[1].Text()
		d, err = g.place(group)
	}
	if err == nil && f.apply == nil && !f.ranks && e.Report.Group(g.Groups[d]).IsMixed() {
		err = fmt.Errorf(
			"%s() cannot go along %s, which mixes the members of several groups; use a figure by one of those",
			name, g.Groups[d])
	}
	if err == nil && f.follows {
		err = e.Follow(name, g.Groups[d], g.Members[d])
	}
	if err != nil {
		return nil, err
	}
	g = e.narrowed(g, f, d)
	if e.arguments != nil {
		e.arguments[tree] = g
	}
	for _, c := range g.Cells {
		if f.skips && c.Suppressed != "" && c.Value == nil && e.Skipping == "" {
			e.Skipping, e.Skipped = name, c.Suppressed
		}
	}
	switch {
	case f.along != nil:
		return f.along(g, d)
	case f.steps != nil:
		result, err := f.steps(g, d, f.stepsIn(args[2:]))
		if err != nil {
			return nil, err
		}
		return result.voiding(d, e.Report.IsNet), nil
	}
	result, err := f.apply(g)
	if stats.Functions[name] != nil && result.values() < g.values() {
		e.Undefined = cmp.Or(e.Undefined, name)
	}
	return result, err
}

// narrowed leaves out the members that a function which combines cells must not take in: nets, and if it ranks, more.
// D is the group that it goes along.
func (e *evaluation) narrowed(g *Grid, f function, d int) *Grid {
	isLeftOut := e.Report.IsNet
	if f.ranks {
		isLeftOut = func(group, key string) bool { return !e.Report.IsRanked(group, key) }
	}
	for other := range g.Groups {
		if f.apply == nil && other == d || f.apply != nil && f.skips {
			g = g.voiding(other, isLeftOut)
		}
	}
	return g
}

// stepsIn returns the number of steps that the arguments after the group's name give, or 0 if they give none.
func (f function) stepsIn(last []*expr.Node) int {
	if len(last) == 0 {
		return f.defaultSteps
	}
	n, err := strconv.ParseUint(last[0].Raw, 10, 31)
	if err != nil || len(last) > 1 || last[0].Kind != expr.Number {
		return 0
	}
	return int(n)
}

// accepts reports whether the function takes these arguments after its first. At takes some like years="1990".
func (f function) accepts(further []*expr.Node) bool {
	switch _, isText := oneText(further[:min(1, len(further))]); {
	case f.apply != nil:
		return len(further) == 0
	case f.along != nil:
		return isText && len(further) == 1
	case f.steps != nil:
		return isText && f.stepsIn(further[1:]) > 0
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
		return e.released(text, rounded)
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
