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
	Datasets []*Dataset // as the Spec has them
	Figures  []*Figure

	byName map[string]*Figure // by fold.Key
}

// Make compiles a Spec. Sides holds the side tables that its groups are made from.
func Make(s *spec.Spec, sides map[string]*dataset.Table, problems *diag.List) *Plan {
	p := &Plan{byName: map[string]*Figure{}}
	for _, written := range s.Datasets {
		p.Datasets = append(p.Datasets, newDataset(s, written, sides, problems))
	}
	// in runs a step on a dataset's plan.
	in := func(written *spec.Dataset, step func(*Dataset)) {
		problems.Noting(written.Note(), func() { step(p.Datasets[slices.Index(s.Datasets, written)]) })
	}
	for _, written := range s.Datasets {
		in(written, (*Dataset).compileSettings)
	}
	for _, written := range s.Figures {
		in(written.Source, func(d *Dataset) {
			f, key := d.compileFigure(written), fold.Key(written.Name)
			d.Figures, p.Figures, p.byName[key] = append(d.Figures, f), append(p.Figures, f), cmp.Or(p.byName[key], f)
		})
	}
	for _, d := range p.Datasets {
		d.settleOwnGroups()
	}
	for _, f := range p.Figures {
		if f.Population != nil && !f.Broken {
			in(f.Population, f.compileDenominator)
		}
	}
	p.compileOtherGroups(s, problems)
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

// compileOtherGroups has the main dataset check the groups that nothing has used. If min_count applies, a dataset that
// is published whole also tries the groups of values, since the values that it has are no secret.
func (p *Plan) compileOtherGroups(s *spec.Spec, problems *diag.List) {
	main := p.Datasets[0]
	for _, g := range main.known {
		has := func(d *Dataset) bool { return slices.Contains(d.Groups, d.Group(g.Name)) }
		if !slices.ContainsFunc(p.Datasets, has) {
			problems.Add(g.Pos, main.resolve(g))
			main.own[g] = true
		}
	}
	for _, d := range p.Datasets {
		if s.HidesCounts() && s.PublishOfRows(d.Dataset) == metrics.WholeFile {
			d.tryValues()
		}
	}
}

// Figure finds a figure by its name in any case, or returns nil.
func (p *Plan) Figure(name string) *Figure { return p.byName[fold.Key(name)] }

// A Figure is a spec.Figure, compiled against its dataset.
type Figure struct {
	spec.Figure
	Recipe
	Dataset *Dataset
	// Denominator counts the people of an incidence's population, by the same groups. It is nil for any other figure.
	Denominator *Figure
	Names       []string // the part of Uses that is read in its own dataset
	Compared    bool     // a difference with an interval is made from this figure
}

// Metrics returns the figure as metrics.json will hold it.
func (f *Figure) Metrics() *metrics.Figure { return &f.Figure.Figure }

// A Recipe is what a figure reads from the rows.
type Recipe struct {
	Expressions []*rowexpr.Expr // of its measure
	Among       *rowexpr.Expr
	Groups      []*groups.Group // by, then split or size
	Standard    *groups.Group   // may be nil
}

// Reads lists all the recipe's expressions, with those of its groups.
func (r Recipe) Reads() []*rowexpr.Expr {
	all := append(slices.Clone(r.Expressions), r.Among)
	for _, g := range r.AllGroups() {
		all = append(all, g.Reads()...)
	}
	return all
}

// AllGroups lists Groups, and then any Standard.
func (r Recipe) AllGroups() []*groups.Group {
	if r.Standard == nil {
		return r.Groups
	}
	return append(slices.Clip(r.Groups), r.Standard)
}

func (d *Dataset) compileFigure(written *spec.Figure) *Figure {
	f := &Figure{Figure: *written, Dataset: d}
	settings, want := &f.Definition, rowexpr.Any
	if f.Measure != nil {
		want = f.Measure.Expression
	}
	for _, text := range append([]string{settings.Expression}, settings.Expressions...) {
		if text != "" {
			f.Expressions = append(f.Expressions, f.compileMeasured(text, want))
		}
	}
	f.Among = f.compile(settings.Among, f.AmongPos, rowexpr.Condition)
	settings.By = f.addGroups(f.ByPos, settings.By...)
	settings.Split = f.addGroups(f.MeasurePos, settings.Split...)
	if settings.Group != "" {
		settings.Group = f.addGroups(f.MeasurePos, settings.Group)[0]
	}
	if settings.Standardize != "" {
		f.Broken = d.problems.Add(f.StandardPos, f.addStandard()) || f.Broken
	}
	f.Broken = f.Broken || d.problems.Add(f.MeasurePos, f.checkColumnGroups())

	reads := append(f.Reads(), d.Filter)
	if f.Weighted {
		reads = append(reads, d.Design.Reads()...)
	}
	uses := rowexpr.Uses(reads...).Names
	for _, g := range f.AllGroups() {
		uses = append(uses, g.Name)
	}
	f.Names = slices.Compact(slices.Sorted(slices.Values(uses)))
	f.Uses = f.Names
	return f
}

// compileDenominator compiles the figure once more, to count all the people of a population. It leaves out any group
// of columns, each member of which has them all.
func (f *Figure) compileDenominator(population *Dataset) {
	written := f.Figure
	settings := &written.Definition
	settings.Expression, settings.MinBase, settings.Interval = "True", 0, false
	settings.By = slices.DeleteFunc(slices.Clone(settings.By), func(name string) bool {
		return f.Dataset.columnsNamed(name) != ""
	})
	f.Denominator = population.compileFigure(&written)
	population.Denominators = append(population.Denominators, f.Denominator)
	f.Broken = f.Denominator.Broken
	f.Uses = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Uses, f.Denominator.Uses))))
}

// compileMeasured compiles one of the measure's expressions. That of an incidence is a condition, or else a number.
func (f *Figure) compileMeasured(text string, want rowexpr.Type) *rowexpr.Expr {
	e := f.compile(text, f.MeasurePos, want)
	if e != nil && f.Population != nil && e.Type() != rowexpr.Condition {
		return f.compile(text, f.MeasurePos, rowexpr.Number)
	}
	return e
}

func (f *Figure) addStandard() error {
	g, err := f.Dataset.groupNamed(f.Definition.Standardize)
	switch {
	case err != nil:
		return err
	case g.Standard == nil || g.Keys == metrics.ColumnNames:
		return fmt.Errorf(
			"%s has no standard population; make it a group with standard = { KEY = SIZE, … }, for each of its members",
			g.Name)
	case slices.Contains(f.Groups, g):
		return fmt.Errorf("each cell is one member of %s, so there is nothing to weight; take it out of by", g.Name)
	}
	f.Standard, f.Definition.Standardize = g, g.Name
	return nil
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
