package scaffold

import (
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file writes all that a codebook has as TOML, in the form of report.toml and of a file of labels.

// A question is a variable that has a group of values.
type question struct {
	*codebook.Variable
	Group           string
	Members, Unused []item
	Doubt           string // if not empty, why its members are only a comment
}

// Codebook returns the codebook of a CSV file, which is given by its name.
func Codebook(book *codebook.Codebook, csv string) ([]byte, error) {
	var entries []entry
	var questions []question
	taken := fold.Set{}
	for _, v := range book.Variables {
		taken.Add(v.Name)
	}
	for i, v := range book.Variables {
		if e := entryOf(v); e.Settings() != nil {
			entries = append(entries, e)
		}
		missing := dataset.NewMissing(v.Missing, "")
		answers := filter(v.Answers, func(a codebook.Answer) bool { return !missing.Has(a.Code) })
		if len(answers) == 0 {
			continue
		}
		q := question{Variable: v, Group: "by_" + freeName(v.Name, i, taken)}
		q.Members = itemsOf(filter(answers, func(a codebook.Answer) bool { return !a.Unused }), false)
		q.Unused = itemsOf(filter(answers, func(a codebook.Answer) bool { return a.Unused }), false)
		if holds := personalLabels(v, q.Members, func(string) int { return 1 }); holds != "" {
			q.Doubt = "These seem to be " + holds + ". A release publishes all labels; if it may, take the # off."
		} else if differOnlyInCase(v) {
			q.Doubt = "Some of these codes differ only in case, and would be counted as one. Recode them."
		}
		questions = append(questions, q)
	}
	file, err := renderFile("files/codebook.toml", map[string]any{
		"Book": book, "File": csv, "Entries": entries, "Questions": questions,
	})
	return file.Data, err
}

// entryOf returns a variable's line of [columns]. Its remark has the labels of the missing codes.
func entryOf(v *codebook.Variable) entry {
	missing := dataset.NewMissing(v.Missing, "")
	var labels []string
	for _, a := range filter(v.Answers, func(a codebook.Answer) bool { return missing.Has(a.Code) }) {
		labels = append(labels, codebook.Words(a.Code)+": "+a.Label)
	}
	return entry{Name: v.Name, Description: v.Label, Missing: v.Missing, Remark: strings.Join(labels, "; ")}
}
