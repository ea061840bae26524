package scaffold

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file writes all that a codebook has as TOML, in the form of report.toml and of a file of labels.

// CodebookFile returns the path of the codebook beside a CSV file.
func CodebookFile(csv string) string {
	return strings.TrimSuffix(csv, filepath.Ext(csv)) + ".codebook.toml"
}

// A question is a variable that has a group of values.
type question struct {
	*codebook.Variable
	Group           string
	Members, Unused []item
	Personal        string // what its labels seem to be, if they may be private
}

// WriteCodebook writes the codebook of a CSV file, which is given by its name.
func WriteCodebook(out io.Writer, book *codebook.Codebook, csv string) error {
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
		missing, seen := dataset.NewMissing(v.Missing, ""), fold.Set{}
		var used, unused []codebook.Answer
		for _, a := range filter(v.Answers, func(a codebook.Answer) bool { return !missing.Has(a.Code) }) {
			if a.Unused || seen.Has(a.Code) {
				unused = append(unused, a)
			} else {
				used = append(used, a)
				seen.Add(a.Code)
			}
		}
		if len(used)+len(unused) > 0 {
			group := "by_" + freeName(v.Name, i, taken)
			q := question{v, group, itemsOf(used, false), itemsOf(unused, false), personalLabels(v)}
			questions = append(questions, q)
		}
	}
	file, err := renderFile("files/codebook.toml", map[string]any{
		"Book": book, "File": csv, "Entries": entries, "Questions": questions,
	})
	if err == nil {
		_, err = out.Write(file.Data)
	}
	return err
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
