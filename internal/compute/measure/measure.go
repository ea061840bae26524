// Package measure holds the ways to turn rows into a number: count, share, mean and the rest. Start with Measure, and
// then count.go. Each measure has a file with its settings, checks, arithmetic, default decimals and type of value, and
// a place in the table below. No other package tells measures apart: package engine supplies their rows, and whatever
// shows a cell goes by its metrics.Type.
package measure

import (
	"context"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/disclosure"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/metrics"
)

// table lists the measures, in the order in which messages name them.
var table = []*Measure{
	count, share, split, sum, mean, median, deviation, minimum, maximum, percentile, rate, incidence, distinct,
	correlation, size, association, linear, logistic, poisson, difference, ratio, calculated,
}

// exactly is the Measure.decimals of values that are shown in full.
const exactly = -1

// A Measure is one way to compute the cells of a figure.
type Measure struct {
	Name string // its key in report.toml
	Type metrics.Type
	// Expression is what its expressions must yield, if it has any.
	Expression rowexpr.Type
	Splits     bool // it gives each base a cell for each member of its own groups
	Derived    bool // it is made from other figures, not from rows
	Weighs     bool // a survey's weights apply to it
	Typical    bool // its value describes its rows as a whole, so readers need to know how many they are
	OneRow     bool // its value is that of a single row, which min_count forbids
	// Prepare does the work that all of a figure's bases share.
	Prepare func(*Input) (PerBase, error)

	// What the warnings need to know.
	AddsUp    bool // it adds values, so a row of totals would count twice
	Averages  bool // and divides by their number
	KeepsUnit bool // its value is in the unit of the cells that it is made from

	// read takes the value of its key, and any setting of its own, into the definition.
	read     func(t *tomlfile.Table, key string, d *metrics.Definition)
	settings []string // those of optionalSettings that it takes
	decimals int
	powers   int // see Input.disguises; an interval adds 1
}

// Names lists the measures.
func Names() []string {
	names := make([]string, len(table))
	for i, m := range table {
		names[i] = m.Name
	}
	return names
}

// Named finds a measure.
func Named(name string) (*Measure, error) {
	at := slices.IndexFunc(table, func(m *Measure) bool { return m.Name == name })
	if at < 0 {
		return nil, fmt.Errorf("this Imprint does not know the measure %s; install a newer Imprint", diag.Quote(name))
	}
	return table[at], nil
}

// Stacks reports whether the cells for a group's members, which do not overlap, add up to a
// whole. Shares and averages do only if they have the same base. Of a calc, only its author knows.
func (m *Measure) Stacks(sameBase bool) bool {
	if m.Averages || m.Type.IsShare() {
		return sameBase
	}
	return m.AddsUp || m.Type.Kind == metrics.Count || m.Derived
}

// WithArticle writes the name of a measure for a message: "a share", "an incidence".
func WithArticle(name string) string {
	switch name {
	case "incidence", "sd", "association":
		return "an " + name
	case "linear", "logistic", "poisson":
		return "a " + name + " model"
	}
	return "a " + name
}

// An Input is what a figure is computed from.
type Input struct {
	Ctx         context.Context
	Figure      *metrics.Figure // without its cells
	Expressions []*rowexpr.Expr // Definition.Expression or Expressions, and then any Exposure, compiled
	Terms       []Term          // Definition.Terms or Association
	Split       []rowexpr.Group // Definition.Split
	Operands    []Operand       // Definition.Cells
	Calculated  *calc.Grid      // Definition.Calc, evaluated
	Size        GroupSize       // of Definition.Group

	Evaluator *rowexpr.Evaluator
	Weights   Weights
	Design    *stats.Design // the survey's if the figure is weighted, and else that of a simple random sample
	Standard  *Standard     // nil without Definition.Standardize
	// Pool is set if the dataset has a min_count. Each Result then has a Basis.
	Pool *disclosure.Pool
	// EventNumbers has the expressions that the dataset's incidences add up, as metrics.OneLine writes them.
	EventNumbers []string
	Compared     bool // compare, or a difference with an interval, needs the Mean of its cells
	KeepsRows    bool // readers can browse the rows, so each Result that counts some has its Behind
	OldRules     bool // see metrics.Metrics.HasOldRules
	// Unknown is where the measure adds the rows that it cannot judge.
	Unknown rowexpr.Set
}

// A Term is a group or a number that a test or a model is about.
type Term struct {
	Name     string
	Group    rowexpr.Group // without its nets
	WithNets rowexpr.Group
	Number   *rowexpr.Expr
}

// A PerBase computes the cells of one base: the rows that meet among, and are
// in one member of each group in by. It runs beside other figures, and beside
// itself for other bases, so it must not use the Evaluator or change what calls share.
type PerBase func(base rowexpr.Selection) ([]Result, error)
