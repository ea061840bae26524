package assemble

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// checkClaims stops at each claim that does not hold, with the sentences that cite it in every language.
func (m *maker) checkClaims() {
	for _, claim := range m.result.Refuted {
		cites := func(ref prose.Ref) bool {
			return fold.Equal(ref.Claim, claim.Name) && cmp.Or(ref.Report, m.Report) == m.Report && (ref.Version == nil || *ref.Version == m.Spec.Version)
		}
		var sentences strings.Builder
		for _, lang := range m.Config.Languages {
			m.eachSentence(lang, func(_ string, s prose.Sentence) {
				if slices.ContainsFunc(s.Refs, cites) {
					fmt.Fprintf(&sentences, "\n    %s: %s", s.Pos, strings.Join(strings.Fields(s.Text), " "))
				}
			})
		}
		stated, verdict, remedy := m.result.Metrics.Claims[claim.Name], "is false", "correct or remove it; no sentence cites it"
		if stated.Holds == nil {
			verdict = "cannot be decided, since a value is missing or two are tied"
		}
		if sentences.Len() > 0 {
			remedy = "correct it and these sentences:" + sentences.String()
		}
		facts := append([]string{metrics.OneLine(stated.Expression)}, claim.Evidence...)
		m.Problems.Errorf(claim.Pos, "the claim %s %s (%s); %s", claim.Name, verdict, strings.Join(facts, "; "), remedy)
	}
}

// checkExtremes remarks on a {{figure highest}} or lowest that ranks a partial period with whole ones.
func (m *maker) checkExtremes() {
	partial := map[string][]metrics.Cell{}
	for name, f := range m.result.Metrics.Figures {
		if f != nil && f.HasPartial() {
			partial[fold.Key(name)] = f.Cells
		}
	}
	if len(partial) == 0 || m.Frozen != nil {
		return
	}
	m.eachSentence(m.SourceLang, func(_ string, s prose.Sentence) {
		for _, ref := range s.Refs {
			if !ref.NamesMember() || ref.Version != nil {
				continue
			}
			ranked := func(c metrics.Cell) bool { return c.Partial && ref.ChoosesFrom(c) }
			if slices.ContainsFunc(partial[fold.Key(ref.Address[0])], ranked) {
				m.Problems.Flag(diag.PartialClaim.Of(ref.Address.String()), s.Pos, "%s ranks a period that the data covers only in part; make sure that the sentence says so, or compare whole periods", ref)
			}
		}
	})
}
