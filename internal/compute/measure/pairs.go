package measure

import (
	"errors"

	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file holds what rate and correlation have in common: each cell is made from
// the rows in which two expressions both have a value.

// A pairing is the values of such rows in one base: at least one.
type pairing struct{ x, y sample }

func readPair(t *tomlfile.Table, key string, d *metrics.Definition) {
	d.Expressions = t.Strings(key)
	if len(d.Expressions) != 2 {
		t.Errorf(key, "%s needs two expressions; write it like ['deaths', 'population']", key)
	}
}

// paired completes a measure, given how it fills in the value of a result.
func paired(m Measure, fill func(pairing, *Result)) *Measure {
	m.Expression = rowexpr.Number
	m.Prepare = func(in *Input) (PerBase, error) {
		xs, xErr := in.Evaluator.Numbers(in.Expressions[0])
		ys, yErr := in.Evaluator.Numbers(in.Expressions[1])
		if err := errors.Join(xErr, yErr); err != nil {
			return nil, err
		}
		both, takeX, takeY := in.Evaluator.Known(xs).And(in.Evaluator.Known(ys)), in.sampler(xs), in.sampler(ys)
		return func(base rowexpr.Selection) ([]Result, error) {
			rows := base.And(both)
			p := pairing{x: takeX(rows), y: takeY(rows)}
			defer p.x.done()
			defer p.y.done()
			r := in.startResult(base, p.x.n, both)
			if p.x.n > 0 {
				fill(p, &r)
			}
			return []Result{r}, nil
		}, nil
	}
	return ofValues(m)
}
