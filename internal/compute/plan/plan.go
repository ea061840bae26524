// Package plan compiles a report.toml: it resolves every name, gives every expression its type, and finds which
// columns are needed. It comes between package spec, which reads the file, and package engine, which measures the
// figures. It sees no row of a dataset. Start at Make.
package plan

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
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
		problems.Rewording(written.Reword, func() { step(p.Datasets[slices.Index(s.Datasets, written)]) })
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
		d.checkBrowseGroups()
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
