// Package plan compiles a report.toml: it resolves every name, gives every expression its type, and finds which
// columns are needed. It comes between package spec, which reads the file, and package engine, which measures the
// figures. It sees no row of a dataset. Start at Make.
package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// A Plan is a Spec, compiled. Each computation needs its own, since the engine fills in its figures and groups.
type Plan struct {
	Dataset *Dataset
	Figures []*Figure

	byName map[string]*Figure // by fold.Key
}

// Make compiles a Spec. Sides holds the side tables that its groups are made from.
func Make(s *spec.Spec, sides map[string]*dataset.Table, problems *diag.List) *Plan {
	p := &Plan{Dataset: compileDataset(s, sides, problems), byName: map[string]*Figure{}}
	for _, written := range s.Figures {
		f, key := p.Dataset.compileFigure(written), fold.Key(written.Name)
		p.Figures, p.byName[key] = append(p.Figures, f), cmp.Or(p.byName[key], f)
	}
	for _, f := range p.Figures {
		for _, text := range f.Definition.Cells {
			address, err := metrics.ParseAddress(text) // the engine reports any fault
			if err == nil && f.Definition.Interval && p.Figure(address[0]) != nil {
				p.Figure(address[0]).Compared = true
			}
		}
	}
	return p
}

// Figure finds a figure by its name in any case, or returns nil.
func (p *Plan) Figure(name string) *Figure { return p.byName[fold.Key(name)] }

// A Figure is a spec.Figure, compiled against its dataset.
type Figure struct {
	spec.Figure
	Recipe
	Dataset  *Dataset
	Compared bool // a difference with an interval is made from this figure
}

// Metrics returns the figure as metrics.json will hold it.
func (f *Figure) Metrics() *metrics.Figure { return &f.Figure.Figure }

// A Recipe is what a figure reads from the rows.
type Recipe struct {
	Expressions []*rowexpr.Expr // of its measure
	Among       *rowexpr.Expr
	Groups      []*groups.Group // by, then split or size
}

// Reads lists all the recipe's expressions, with those of its groups.
func (r Recipe) Reads() []*rowexpr.Expr {
	all := append(slices.Clone(r.Expressions), r.Among)
	for _, g := range r.Groups {
		all = append(all, g.Reads()...)
	}
	return all
}

func (d *Dataset) compileFigure(written *spec.Figure) *Figure {
	f := &Figure{Figure: *written, Dataset: d}
	d.Figures = append(d.Figures, f)
	settings, want := &f.Definition, rowexpr.Any
	if f.Measure != nil {
		want = f.Measure.Expression
	}
	for _, text := range append([]string{settings.Expression}, settings.Expressions...) {
		if text != "" {
			f.Expressions = append(f.Expressions, f.compile(text, f.MeasurePos, want))
		}
	}
	f.Among = f.compile(settings.Among, f.AmongPos, rowexpr.Condition)
	settings.By = f.addGroups(f.ByPos, settings.By...)
	settings.Split = f.addGroups(f.MeasurePos, settings.Split...)
	if settings.Group != "" {
		settings.Group = f.addGroups(f.MeasurePos, settings.Group)[0]
	}
	f.Broken = f.Broken || d.problems.Add(f.MeasurePos, f.checkColumnGroups())

	reads := append(f.Reads(), d.Filter)
	if f.Weighted {
		reads = append(reads, d.Design.Reads()...)
	}
	uses := rowexpr.Uses(reads...).Names
	for _, g := range f.Groups {
		uses = append(uses, g.Name)
	}
	f.Uses = slices.Compact(slices.Sorted(slices.Values(uses)))
	return f
}

// compile compiles one of the figure's expressions. A fault in it breaks the figure.
func (f *Figure) compile(text string, pos diag.Pos, want rowexpr.Type) *rowexpr.Expr {
	e, ok := f.Dataset.expression(tomlfile.Setting{Text: text, Pos: pos}, want, nil)
	f.Broken = f.Broken || !ok
	return e
}

// addGroups adds the named groups to the recipe, and returns their names as they are spelled where they are defined.
func (f *Figure) addGroups(pos diag.Pos, names ...string) (spelled []string) {
	for _, name := range names {
		if g, err := f.Dataset.groupNamed(name); f.Dataset.problems.Add(pos, err) {
			f.Broken = true
		} else {
			f.Groups, name = append(f.Groups, g), g.Name
		}
		spelled = append(spelled, name)
	}
	return spelled
}

func (f *Figure) checkColumnGroups() error {
	d := f.Definition
	for i, g := range f.Groups[:len(f.Dimensions())] {
		switch {
		case g.Keys != metrics.ColumnNames:
		case i >= len(d.By):
			return fmt.Errorf(
				"each member of %s holds every row, so each share would be 100%%; put it in by, and split by a group with values = %[1]q",
				g.Name)
		case i == 1 && g == f.Groups[0]:
			return fmt.Errorf("%s cannot stand for two columns at once; define a second group with the same columns",
				g.Name)
		}
	}
	return checkBound(d.By, f.Reads()...)
}
