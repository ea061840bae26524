package spec

import (
	"cmp"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/chartplan"
	"github.com/imprint/imprint/internal/compute/measure"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file reads what prose refers to by name: the figures, and the claims about them.

// A Figure is a [figures.NAME] table.
type Figure struct {
	metrics.Figure
	Name               string
	Measure            *measure.Measure // nil if the table names none, or several
	Source, Population *Dataset         // its own dataset; that of an incidence's denominator, or nil
	Broken             bool             // a problem with the figure has been reported

	Pos, MeasurePos, AmongPos, ByPos, StandardPos, TermsPos, ChartPos diag.Pos
	OwnDecimals                                                       bool  // the author has set decimals
	Weighting                                                         *bool // the setting weighted, if it is written
}

// proseWords begin a reference to something other than a figure.
var proseWords = []string{"chart", "table", "highlights", "facts", "dataset", "report"}

func (s *Spec) readFigures(t *tomlfile.Table, problems *diag.List) {
	taken := fold.Set{}
	for _, name := range t.Keys() {
		f := &Figure{Name: name, Pos: t.Pos(name), Source: s.Main()}
		f.Broken = !problems.Passes(func() {
			takeName(t, "figure", name, fold.Contains(proseWords, name), taken)
			if table := t.Table(name); t.IsTable(name) {
				f.read(table, s)
			}
			if f.Chart.Shapes != "" {
				s.places[paths.DataFile(s.Report, f.Chart.Shapes)] = f.ChartPos
			}
		})
		s.places["figures."+name] = f.Pos
		s.Figures = append(s.Figures, f)
	}
}

// takeName adds the name of a figure or claim to those that are taken, and reports whether the name is allowed.
func takeName(t *tomlfile.Table, kind, name string, reserved bool, taken fold.Set) bool {
	defer taken.Add(name)
	switch {
	case reserved:
		t.Errorf(name, "%s has a meaning of its own in prose; rename the %s", name, kind)
	case !metrics.IsName(name) || len(name) > 100:
		t.Errorf(name, "%s cannot name a %s; use up to 100 letters, digits, - and _", diag.Quote(name), kind)
	case taken.Has(name):
		t.Errorf(name, "%s differs from another %s only by case; rename one", name, kind)
	default:
		return true
	}
	return false
}

// refuseLabels says where a title or other label belongs, since other tools keep those with a figure's settings.
func refuseLabels(t *tomlfile.Table) {
	for _, key := range localefile.FigureKeys {
		if t.Has(key) {
			t.Allow(key)
			t.Errorf(key,
				"%s is a label, and each language has its own; move it under [figures] in locales/REPORT/LANGUAGE.toml",
				key)
		}
	}
}

func (f *Figure) read(t *tomlfile.Table, s *Spec) {
	defer t.Done()
	refuseLabels(t)
	d := &f.Definition
	f.Figure.Measure = t.OneOf("measure", measure.Names()...)
	f.MeasurePos, f.AmongPos, f.ByPos, f.ChartPos = t.Pos(f.Figure.Measure), t.Pos("among"), t.Pos("by"), t.Pos("chart")
	d.Among, d.By, d.Blanks = t.Setting("among").Text, t.Strings("by"), t.Choice("blanks", "exclude", "no")
	d.Interval, d.Unit, d.Percent = t.Bool("interval"), t.String("unit"), t.Bool("percent")
	d.Compare, f.TermsPos = t.Bool("compare"), t.Pos("terms")
	f.Grouping = t.Bool("grouping") || !t.Has("grouping")
	if places := t.Int("decimals"); places < 0 || places > 20 {
		t.Errorf("decimals", "decimals is out of range; write a number from 0 to 20")
	} else if t.Has("decimals") {
		d.Decimals, f.OwnDecimals = &places, true
	}
	d.MinBase = readMinBase(t)
	if weighted := t.Bool("weighted"); t.Has("weighted") {
		f.Weighting = &weighted
	}
	chart := t.Table("chart")
	f.Chart = chartplan.Read(chart)
	refuseLabels(chart)
	chart.Done()
	m, err := measure.Named(f.Figure.Measure)
	if err != nil { // OneOf has reported why there is none
		measure.AllowSettings(t)
		return
	}
	f.Measure = m
	m.Read(t, d)
	f.readDatasets(t, s)
	dataset := f.Source
	if dimensions := len(f.Dividers()); dimensions > 3 {
		t.Errorf("by", "by and split name %d groups, and a figure has at most three; make several figures", dimensions)
	} else if f.IsModel() && dimensions > 1 {
		t.Errorf("by", "a model is fitted for each member of at most one group; make several figures")
	} else if d.Compare && d.By == nil && m.Takes("compare") {
		t.Errorf("compare", "compare tests the members of a group in by against each other; add by, or remove compare")
	} else if err := chartplan.Check(&f.Figure, m); err != nil && d.Calc == "" { // a calc has no groups yet
		t.Errorf("chart", "%v", err)
	}
	if !t.Has("min_base") && m.Takes("min_base") {
		d.MinBase = dataset.MinBase
	}
	if m.Weighs && dataset.Survey != nil {
		f.Weighted = f.Weighting == nil || *f.Weighting
		if !f.Weighted {
			d.Weighted = f.Weighting
		}
	}
}

// readDatasets finds the datasets that the figure names, and refuses a measure that they do not allow.
func (f *Figure) readDatasets(t *tomlfile.Table, s *Spec) {
	d := &f.Definition
	d.Standardize, f.StandardPos = t.Setting("standardize").Text, t.Pos("standardize")
	f.Source = s.datasetNamed(t, "dataset")
	if f.Source != s.Main() {
		d.Dataset = f.Source.ID
	}
	if f.Measure.OneRow && f.Source.MinCount > 0 {
		t.Errorf(f.Measure.Name,
			"a %s is one person's own value, and min_count protects the rows of %s; write a percentile, such as { percentile = '%s', at = 90 }",
			f.Measure.Name, f.Source.Called(), metrics.OneLine(d.Expression))
	}
	if !f.Measure.Takes("population") || !t.Has("population") {
		return
	}
	f.Population = s.datasetNamed(t, "population")
	d.Population = f.Population.ID
	switch {
	case f.Population == f.Source && fold.Equal(t.String("population"), d.Population):
		t.Errorf("population",
			"the population is the dataset of the events itself; name another or, for two of its columns, write rate = ['events', 'people']")
	case f.Population.Survey != nil || f.Source.Survey != nil:
		t.Errorf("population",
			"an incidence counts every event and every person, and a survey has only a sample of them; write a share, or a calc of two sums")
	}
}

// A Claim is an entry of [claims].
type Claim struct {
	Name string
	tomlfile.Setting
}

func (s *Spec) readClaims(t *tomlfile.Table) {
	taken := fold.Set{}
	for _, name := range t.Keys() {
		c := Claim{name, t.Setting(name)}
		if takeName(t, "claim", name, false, taken) && strings.TrimSpace(c.Text) != "" {
			s.Claims = append(s.Claims, c)
		}
	}
}

// Quotations lists the cells of releases that calcs and claims quote, each with the place of its first quotation.
func (s *Spec) Quotations() map[string]diag.Pos {
	all := map[string]diag.Pos{}
	add := func(expression string, pos diag.Pos) {
		_, quotations := calc.References(expression)
		for _, text := range quotations {
			all[text] = cmp.Or(all[text], pos)
		}
	}
	for _, f := range s.Figures {
		add(f.Definition.Calc, f.MeasurePos)
	}
	for _, c := range s.Claims {
		add(c.Text, c.Pos)
	}
	return all
}
