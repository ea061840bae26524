package plan

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
)

// A Figure is a spec.Figure, compiled against its dataset.
type Figure struct {
	spec.Figure
	Recipe
	Dataset *Dataset
	// Denominator counts the people of an incidence's population, by the same groups. It is nil for any other figure.
	Denominator *Figure
	Names       []string // the part of Uses that is read in its own dataset
	Compared    bool     // it has compare, or a difference with an interval is made from it
}

// Metrics returns the figure as metrics.json will hold it.
func (f *Figure) Metrics() *metrics.Figure { return &f.Figure.Figure }

// A Recipe is what a figure reads from the rows.
type Recipe struct {
	Expressions []*rowexpr.Expr // of its measure; for a model, then its exposure and the terms that are numbers
	Among       *rowexpr.Expr
	Groups      []*groups.Group // by, then split, size, association or the terms that are groups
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

// AllGroups lists Groups, those within any banner, and any Standard.
func (r Recipe) AllGroups() []*groups.Group {
	all := slices.Clone(r.Groups)
	for _, g := range r.Groups {
		all = append(all, g.Within...)
	}
	if r.Standard != nil {
		all = append(all, r.Standard)
	}
	return all
}

func (d *Dataset) compileFigure(written *spec.Figure) *Figure {
	f := &Figure{Figure: *written, Dataset: d, Compared: written.Definition.Compare}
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
	settings.Association = f.addGroups(f.MeasurePos, settings.Association...)
	f.addTerms()
	if settings.Standardize != "" {
		f.Broken = d.problems.Add(f.StandardPos, f.addStandard()) || f.Broken
	}
	f.Broken = f.Broken || d.problems.Add(f.MeasurePos, f.checkGroups())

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
	case g.Standard == nil || g.Keys == metrics.ColumnNames || g.Keys == metrics.Banner:
		return fmt.Errorf(
			"%s has no standard population; make it a group with standard = { KEY = SIZE, … }, for each of its members",
			g.Name)
	case slices.Contains(f.AllGroups(), g):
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

// addTerms compiles the exposure and the terms of a model. A term that is no group and no condition is a number.
func (f *Figure) addTerms() {
	d, settings := f.Dataset, &f.Definition
	if settings.Exposure != "" {
		f.Expressions = append(f.Expressions, f.compile(settings.Exposure, f.MeasurePos, rowexpr.Number))
	}
	settings.Terms = slices.Clone(settings.Terms)
	for i, name := range settings.Terms {
		if g := d.Group(name); g != nil && g.Keys != metrics.ColumnNames {
			settings.Terms[i] = g.Name
			if d.resolve(g) != nil || !g.IsDefinition() || g.Exprs[0].Type() == rowexpr.Condition {
				f.addGroups(f.TermsPos, name)
				continue
			}
		}
		e, err := rowexpr.Named(name, f.TermsPos, d.scope(nil), rowexpr.Number)
		f.Expressions, f.Broken = append(f.Expressions, e), d.problems.Add(f.TermsPos, err) || f.Broken
	}
}

// checkGroups refuses the groups that cannot serve where the figure has them.
func (f *Figure) checkGroups() error {
	d, dividers := f.Definition, len(f.Dividers())
	if g := f.Dataset.spec.Named(metrics.TermsGroup); g != nil && f.IsModel() {
		return diag.At(g.Pos, "a model's cells go by the name %s; give this definition or group another", g.Name)
	}
	for i, g := range f.Groups {
		switch {
		case g.Keys == metrics.Banner && i >= dividers:
			return errBanner(g)
		case g.Keys != metrics.ColumnNames || d.Group != "" && i >= dividers:
		case i >= dividers:
			return fmt.Errorf("each member of %s holds every row; put it in by, and test a group with values = %[1]q",
				g.Name)
		case i >= len(d.By):
			return fmt.Errorf(
				"each member of %s holds every row, so each share would be 100%%; put it in by, and split by a group with values = %[1]q",
				g.Name)
		case slices.Contains(f.Groups[:i], g):
			return fmt.Errorf("%s cannot stand for two columns at once; define a second group with the same columns",
				g.Name)
		}
	}
	return checkBound(d.By, f.Reads()...)
}
