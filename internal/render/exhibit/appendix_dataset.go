package exhibit

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file tells the appendix about the dataset: how its rows were chosen, joined, read and sampled.

// skipped says which lines of each file are not data, and how many rows the dataset's where leaves out.
func (x Maker) skipped() (notes []rich.Text) {
	d, files := x.Metrics.Dataset, x.Metrics.Tables
	add := func(name string, file metrics.File) {
		var lines []rich.Text
		for _, line := range file.Dialect.SkipLines {
			lines = append(lines, x.digits(line))
		}
		if lines != nil {
			notes = append(notes, x.Say("appendix.skipped", "File", rich.Code(name), "Lines", x.List(lines...)))
		}
	}
	add(d.Name, d.File)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		add(name, files[name])
	}
	if d.Excluded != nil {
		notes = append(notes, x.Say("appendix.excluded", "Condition", rich.Code("where").Link("#"+numbers.WhereID),
			"Count", x.count(int64(*d.Excluded)), "Rows", x.count(int64(d.Rows))))
	}
	return notes
}

// settingsEntry starts an entry whose title is an interface message.
func (x Maker) settingsEntry(id, name, titleKey string, settings ...string) Entry {
	return Entry{ID: id, Name: name, Title: x.Say(titleKey), Settings: settings}
}

// readingEntries has an entry for the dataset's where, for each join and for each entry of [columns].
func (p phraser) readingEntries() (entries []Entry) {
	m := p.Metrics
	if d := m.Dataset; d.Excluded != nil {
		kept, excluded := p.count(int64(d.Rows-*d.Excluded)), p.count(int64(*d.Excluded))
		e := p.settingsEntry(numbers.WhereID, "where", "appendix.where", metrics.OneLine(d.Where))
		e.Words = p.means(d.Where)
		e.Values = []Term{{p.Say("appendix.kept"), kept}, {p.Say("appendix.left_out"), excluded}}
		entries = append(entries, e)
	}
	for _, file := range slices.Sorted(maps.Keys(m.Joins)) {
		j := m.Joins[file]
		e := p.settingsEntry("join-"+j.As, file, "appendix.join", j.Settings().Lines()...)
		if j.UnmatchedRows > 0 {
			e.Unknown = p.Say("appendix.unmatched", "Count", p.count(int64(j.UnmatchedRows)))
		}
		entries = append(entries, e)
	}
	for _, key := range slices.Sorted(maps.Keys(m.Columns)) {
		settings := m.Columns[key].Settings().Lines()
		entries = append(entries, p.settingsEntry("column-"+numbers.FactID(key), key, "appendix.column", settings...))
	}
	return entries
}

const surveyID = "dataset-survey"

// weightNote says that rows are weighted, if they are.
func (x Maker) weightNote() rich.Text {
	switch d := x.Metrics.Dataset; {
	case d.Survey != nil:
		return x.Say("sample.intro", "Column", rich.Code(d.Survey.Weight).Link("#"+surveyID))
	case d.Weight != "":
		return x.Say("appendix.weighted", "Column", rich.Code(d.Weight))
	}
	return rich.Text{}
}

func (x Maker) surveyEntries() []Entry {
	s := x.Metrics.Dataset.Survey
	if s == nil {
		return nil
	}
	e := x.settingsEntry(surveyID, "survey", "sample.design", s.Settings().Lines()...)
	e.Note = x.Say("sample.method")
	count := func(key string, n int64, shown bool) {
		if shown {
			e.Values = append(e.Values, Term{x.Say(key), x.count(n)})
		}
	}
	count("sample.strata", s.StratumCount, s.Strata != "")
	count("sample.clusters", s.ClusterCount, s.Cluster != "")
	count("sample.zero_weights", s.ZeroWeightRows, s.ZeroWeightRows > 0)
	return []Entry{e}
}

// intervalEntries states the method of each kind of interval that the report has.
func (x Maker) intervalEntries() []Entry {
	methods := map[string]bool{}
	for _, f := range x.Metrics.Figures {
		if f != nil && f.Definition.Interval {
			methods[intervalMethod(f)] = true
		}
	}
	// Without a survey, Wilson's method alone needs no entry: each chart names it.
	if !methods["design"] && !methods["simple"] && (!methods["wilson"] || x.Metrics.Dataset.Survey == nil) {
		return nil
	}
	e := x.settingsEntry("dataset-intervals", "interval", "sample.intervals")
	for _, method := range slices.Sorted(maps.Keys(methods)) {
		e.Details = append(e.Details, Term{x.Say("sample." + method + "_for"), x.Say("sample." + method + "_method")})
	}
	return []Entry{e}
}

func intervalMethod(f *metrics.Figure) string {
	switch {
	case f.Weighted:
		return "design"
	case f.IsShare():
		return "wilson"
	}
	return "simple"
}
