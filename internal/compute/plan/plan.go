// Package plan compiles a report.toml: it resolves every name, gives every expression its type, and finds which
// columns are needed. It comes between package spec, which reads the file, and package engine, which measures the
// figures. It sees no row of a dataset.
package plan

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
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
