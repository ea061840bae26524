package assemble

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// checkTypedNumbers flags a plain number in the prose or labels that is one of the report's own, or says how many
// times as much something is. It would stay as it is when the data changes.
func (m *maker) checkTypedNumbers() {
	if !m.result.Complete {
		return
	}
	numbers := numbers.NewFinder(m.result.Metrics)
	for _, lang := range m.languages {
		for _, typed := range m.typedNumbers(lang) {
			id := diag.TypedNumber.Of(typed.Text)
			if reference := numbers.ReferenceTo(typed); reference != "" {
				m.Problems.Flag(id, typed.Pos, `%s is typed, so it would not follow the data; write %s or, if it is another number, {{"%[1]s"}}`, typed.Text, reference)
			} else if typed.IsMultiple {
				m.Problems.Flag(id, typed.Pos, `%s is typed, so it would not follow the data; define a ratio and refer to it or, if it is not from the data, write {{"%[1]s"}}`, typed.Text)
			}
		}
	}
}

func (m *maker) typedNumbers(lang string) (numbers []prose.TypedNumber) {
	var reported diag.List // by whoever renders them
	for _, part := range m.parts(lang, &reported) {
		d := part.Document
		numbers = slices.Concat(numbers, d.Title.TypedNumbers(), d.Summary.TypedNumbers(), d.Body.TypedNumbers())
	}
	for _, e := range m.Files.Entries(paths.LabelsFile(m.Report, lang), &reported) {
		if section := e.Path[0]; section == "figures" || section == "scope" {
			numbers = append(numbers, m.Files.Markdown(e).TypedNumbers()...)
		}
	}
	return numbers
}
