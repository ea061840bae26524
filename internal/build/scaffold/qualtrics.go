package scaffold

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file knows the exports of Qualtrics: where they have the questions, and which rows are nobody's answers.

func (s *sheet) isFromQualtrics() bool { return slices.Contains(s.Header, "ResponseId") }

// takeQualtricsHeader reads the questions from the line below the header, if the user has skipped that.
func (s *sheet) takeQualtricsHeader(ctx context.Context, d Options) error {
	isSkipped := slices.Contains(s.Dialect.SkipLines, s.Dialect.HeaderLine+1)
	if !s.isFromQualtrics() || !isSkipped || s.variables != nil {
		return nil
	}
	file, err := d.folder().Open(filepath.Base(d.Path))
	if err != nil {
		return err
	}
	defer file.Close()
	isSought := true
	wanted := func([]byte) bool { return isSought }
	return dataset.EachRecord(ctx, file, s.Dialect, wanted, func(line int, cells [][]byte) {
		if !isSought || line <= s.Dialect.HeaderLine {
			return
		}
		isSought = false
		if len(cells) == len(s.Header) {
			s.variables = map[string]*codebook.Variable{}
			for i, name := range s.Header {
				s.variables[name] = &codebook.Variable{Name: name, Label: codebook.Words(string(cells[i]))}
			}
		}
	})
}

// notResponses are the values of the column Status, or their labels, in rows that the survey's author made or Qualtrics
// doubts.
var notResponses = []string{"Survey Preview", "Survey Test", "Spam", "Survey Preview Spam", "Offline Survey Preview"}

// leaveOutPreviews narrows the report to real responses.
func (p *proposal) leaveOutPreviews() {
	status := p.sheet.Column("Status")
	if status == nil || !p.sheet.isFromQualtrics() {
		return
	}
	labels, rows, counts := p.sheet.labelsOf(status.Name), 0, status.Counts()
	var texts []string
	for code, text := range status.Values {
		if slices.Contains(notResponses, cmp.Or(labels[fold.Key(text)], text)) {
			texts, rows = append(texts, text), rows+counts[code]
		}
	}
	if rows > 0 && rows < p.sheet.Rows {
		p.Where, p.auxiliary = append(p.Where, "Status not in "+tomlList(texts)), append(p.auxiliary, status.Name)
		p.note("%d rows are previews, tests or spam by their Status, so where in report.toml leaves them out", rows)
	}
}

// withoutBoilerplate takes out of a question what Qualtrics adds where "Other" has a text box.
func withoutBoilerplate(question string) string {
	return strings.Replace(strings.TrimSuffix(question, " - Selected Choice"), " - Selected Choice ", " - ", 1)
}
