package engine

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/metrics"
)

// A Refuted claim is one that is false or null.
type Refuted struct {
	Name     string
	Pos      diag.Pos
	Evidence []string // what the sides of its comparisons are
}

func (s *Spec) readClaims(t *tomlfile.Table) {
	taken := fold.Set{}
	for _, name := range t.Keys() {
		switch c := (&definition{name, settingOf(t, name)}); {
		case !metrics.IsName(name) || len(name) > 100:
			t.Errorf(name, "%s cannot name a claim; use up to 100 letters, digits, - and _", diag.Quote(name))
		case slices.Contains(metrics.Forms, name): // {{claim WORD}} would be a form of a figure named claim
			t.Errorf(name, "%s has a meaning of its own in prose; rename the claim", name)
		case taken.Has(name):
			t.Errorf(name, "%s differs from another claim only by case; rename one", name)
		case strings.TrimSpace(c.text) != "":
			s.claims = append(s.claims, c)
		}
		taken.Add(name)
	}
}

// judge finds whether a claim holds.
func (e *engine) judge(c *definition) error {
	outcome, err := calc.Claim(c.text, e.source(nil, c.name, c.pos))
	if err != nil {
		return err
	}
	verdict := outcome.Cells[0]
	e.result.Metrics.Claims[c.name].Holds = verdict.Truth
	if outcome.DividedByZero != nil {
		outcome.Evidence = append(outcome.Evidence, "it divides by zero")
	}
	if verdict.Truth == nil || !*verdict.Truth {
		e.result.Refuted = append(e.result.Refuted, Refuted{c.name, c.pos, outcome.Evidence})
		return nil
	}
	e.flagDoubts(c.name, c.pos, outcome.Doubts)
	if verdict.Partial {
		e.problems.Flag(diag.PartialClaim.Of(c.name), c.pos, "%s rests on a period that the data covers only in part; make sure that its sentences say so, or compare whole periods", c.name)
	}
	return nil
}
