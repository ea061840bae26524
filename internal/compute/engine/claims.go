package engine

import (
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/spec"
)

// A Refuted claim is one that is false or null.
type Refuted struct {
	Name     string
	Pos      diag.Pos
	Evidence []string // what the sides of its comparisons are
}

// judge finds whether a claim holds.
func (e *engine) judge(c spec.Claim) error {
	outcome, err := calc.Claim(c.Text, e.source(nil, c.Name, c.Pos))
	if err != nil {
		return err
	}
	verdict := outcome.Cells[0]
	e.result.Metrics.Claims[c.Name].Holds = verdict.Truth
	if outcome.DividedByZero != nil {
		outcome.Evidence = append(outcome.Evidence, "it divides by zero")
	}
	if verdict.Truth == nil || !*verdict.Truth {
		e.result.Refuted = append(e.result.Refuted, Refuted{c.Name, c.Pos, outcome.Evidence})
		return nil
	}
	e.flagDoubts(c.Name, c.Pos, outcome.Doubts)
	if verdict.Partial {
		e.problems.Flag(diag.PartialClaim.Of(c.Name), c.Pos, "%s rests on a period that the data covers only in part; make sure that its sentences say so, or compare whole periods", c.Name)
	}
	return nil
}
