package scaffold

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file knows two things about what Qualtrics exports: where its CSV file has the questions, and which of its rows
// are nobody's answers.

// takeQualtricsHeader reads the questions from the header's second row, if its third is that of Qualtrics.
func (s *sheet) takeQualtricsHeader(ctx context.Context, d Options) error {
	if len(s.Dialect.SkipLines) < 2 || s.variables != nil {
		return nil
	}
	file, err := d.folder().Open(filepath.Base(d.Path))
	if err != nil {
		return err
	}
	defer file.Close()
	var rows [][]string
	wanted := func([]byte) bool { return len(rows) < 3 }
	err = dataset.EachRecord(ctx, file, s.Dialect, wanted, func(_ int, cells [][]byte) {
		if wanted(nil) {
			rows = append(rows, strings.Split(string(bytes.Join(cells, []byte{0})), "\x00"))
		}
	})
	if len(rows) == 3 && strings.HasPrefix(rows[2][0], `{"ImportId":`) && len(rows[1]) == len(s.Header) {
		s.variables = map[string]*codebook.Variable{}
		for i, name := range s.Header {
			s.variables[name] = &codebook.Variable{Name: name, Label: codebook.Words(rows[1][i])}
		}
	}
	return err
}

// notResponses are the values of the column Status, or their labels, in rows that the survey's author made or Qualtrics
// doubts.
var notResponses = []string{"Survey Preview", "Survey Test", "Spam", "Survey Preview Spam", "Offline Survey Preview"}

// leaveOutPreviews narrows the report to real responses.
func (p *proposal) leaveOutPreviews() {
	status := p.sheet.Column("Status")
	if status == nil || !slices.Contains(p.sheet.Header, "ResponseId") {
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
		p.Where, p.filtered = append(p.Where, "Status not in "+tomlList(texts)), status.Name
		p.note("%d rows are previews, tests or spam by their Status, so where in report.toml leaves them out", rows)
	}
}
