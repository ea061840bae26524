package engine

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// A plan is a figure, compiled.
type plan struct {
	*figure
	recipe
	broken   bool
	compared bool // a difference with an interval is made from it
}

// A recipe is what a figure reads from the rows.
type recipe struct {
	expressions []*rowexpr.Expr // of its measure
	among       *rowexpr.Expr
	groups      []*named // by, then split or size
}

func (r recipe) parts() []*rowexpr.Expr {
	parts := append(slices.Clone(r.expressions), r.among)
	for _, g := range r.groups {
		parts = append(parts, g.parts()...)
	}
	return parts
}

func (p *program) plan(f *figure) *plan {
	own := *f
	pl, d := &plan{figure: &own, broken: f.broken}, &own.Definition
	want := rowexpr.Any
	if f.measure != nil {
		want = f.measure.Expression
	}
	compile := func(s setting, want rowexpr.Type) *rowexpr.Expr {
		e, ok := p.expression(s, want, nil)
		pl.broken = pl.broken || !ok
		return e
	}
	for _, text := range append([]string{d.Expression}, d.Expressions...) {
		if text != "" {
			pl.expressions = append(pl.expressions, compile(setting{text, f.measurePos}, want))
		}
	}
	pl.among = compile(setting{d.Among, f.amongPos}, rowexpr.Condition)
	spell := func(pos diag.Pos, names ...string) (spelled []string) {
		for _, name := range names {
			if n, err := p.groupNamed(name); p.problems.Add(pos, err) {
				pl.broken = true
			} else {
				pl.groups, name = append(pl.groups, n), n.name
			}
			spelled = append(spelled, name)
		}
		return spelled
	}
	d.By, d.Split = spell(f.byPos, d.By...), spell(f.measurePos, d.Split...)
	if d.Group != "" {
		d.Group = spell(f.measurePos, d.Group)[0]
	}
	pl.broken = pl.broken || p.problems.Add(f.measurePos, pl.checkColumnGroups())
	p.inherit(&own)
	parts := append(pl.parts(), p.where)
	if own.Weighted {
		parts = append(parts, p.survey.all()...)
	}
	own.Uses = rowexpr.Uses(parts...).Names
	for _, g := range pl.groups {
		own.Uses = append(own.Uses, g.name)
	}
	slices.Sort(own.Uses)
	own.Uses = slices.Compact(own.Uses)
	return pl
}

// inherit gives a figure what [dataset] sets for all.
func (p *program) inherit(f *figure) {
	if f.measure == nil {
		return
	}
	if !f.ownMinBase && f.measure.Takes("min_base") {
		f.Definition.MinBase = p.dataset.minBase
	}
	if f.measure.Weighs && p.dataset.Survey != nil {
		f.Weighted = f.weighted == nil || *f.weighted
		if !f.Weighted {
			f.Definition.Weighted = f.weighted
		}
	}
}

// markCompared finds the figures whose rows a difference needs for its interval.
func (p *program) markCompared() {
	for _, pl := range p.plans {
		for _, text := range pl.Definition.Cells {
			address, err := metrics.ParseAddress(text) // derive reports any fault
			if err == nil && pl.Definition.Interval && p.planned[fold.Key(address[0])] != nil {
				p.planned[fold.Key(address[0])].compared = true
			}
		}
	}
}
