package assemble

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file checks that what the text states agrees with the figures, and will follow them.

// checkClaims reports each claim that does not hold, with the sentences that cite it in every language.
func (m *maker) checkClaims() {
	for _, claim := range m.public.Refuted {
		cites := func(ref prose.Ref) bool {
			return ref.IsOwn(m.Report, m.Spec.Version) && fold.Equal(ref.Claim, claim.Name)
		}
		var sentences strings.Builder
		for _, lang := range m.Config.Languages {
			m.eachSentence(lang, func(_ string, s prose.Sentence) {
				if slices.ContainsFunc(s.Refs, cites) {
					fmt.Fprintf(&sentences, "\n    %s: %s", s.Pos, fold.Spaces(s.Text))
				}
			})
		}
		stated := m.public.Metrics.Claims[claim.Name]
		verdict, remedy := "is false", "correct or remove it; no sentence cites it"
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
	if m.Frozen != nil {
		return
	}
	m.eachSentence(m.SourceLang, func(_ string, s prose.Sentence) {
		for _, ref := range s.Refs {
			if !ref.NamesMember() || ref.Version != nil {
				continue
			}
			ranked := func(c metrics.Cell) bool { return c.Partial && ref.ChoosesFrom(c) }
			if _, f, _ := m.public.Metrics.Figure(ref.Address[0]); f != nil && slices.ContainsFunc(f.Cells, ranked) {
				m.Problems.Flag(diag.PartialClaim.Of(ref.Address.String()), s.Pos,
					"%s ranks a period that the data covers only in part; make sure that the sentence says so, or compare whole periods",
					ref)
			}
		}
	})
}

// checkTypedNumbers flags a number that is typed into the prose or labels, and so would stay when the data changes,
// if it equals one of the report's cells or is a multiple, such as "3 times".
func (m *maker) checkTypedNumbers() {
	if !m.public.Complete {
		return
	}
	finder := numbers.NewFinder(m.public.Metrics)
	for _, lang := range m.languages {
		for _, typed := range m.typedNumbers(lang) {
			id := diag.TypedNumber.Of(typed.Text)
			if reference := finder.ReferenceTo(typed); reference != "" {
				m.Problems.Flag(id, typed.Pos,
					`%s is typed, so it would not follow the data; write %s or, if it is another number, {{"%[1]s"}}`,
					typed.Text, reference)
			} else if typed.IsMultiple {
				m.Problems.Flag(id, typed.Pos,
					`%s is typed, so it would not follow the data; define a ratio and refer to it or, if it is not from the data, write {{"%[1]s"}}`,
					typed.Text)
			}
		}
	}
}

func (m *maker) typedNumbers(lang string) (numbers []prose.TypedNumber) {
	var reported diag.List // renderPage reports these
	for _, part := range m.parts(lang, &reported) {
		for _, fragment := range part.Document.Fragments() {
			numbers = append(numbers, fragment.TypedNumbers()...)
		}
	}
	for _, e := range m.Files.Entries(paths.LabelsFile(m.Report, lang), &reported) {
		if section := e.Path[0]; section == "figures" || section == "scope" {
			numbers = append(numbers, m.Files.Markdown(e).TypedNumbers()...)
		}
	}
	return numbers
}
