package exhibit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file tells the appendix about the datasets: how their rows were chosen, joined, read and sampled.

// about puts the name of a dataset's file before a sentence, if the report has several datasets.
func (x Maker) about(s *metrics.Source, sentence rich.Text) rich.Text {
	if x.Metrics.Datasets == nil || sentence.IsZero() {
		return sentence
	}
	return x.Pair(rich.Code(s.Dataset.Called()), sentence)
}

// rowsOf returns a dataset's number of rows, and how many of them its where leaves out and keeps.
func rowsOf(d *metrics.Dataset) (rows, excluded, kept metrics.Tally) {
	rows, excluded, kept = cmp.Or(metrics.Tally(d.Rows), metrics.Withheld), metrics.Withheld, metrics.Withheld
	if d.Excluded != nil {
		excluded = metrics.Tally(*d.Excluded)
	}
	if rows != metrics.Withheld && excluded != metrics.Withheld {
		kept = rows - excluded
	}
	return rows, excluded, kept
}

// skipped says which lines of each file are not data, and how many rows each dataset's where leaves out.
func (x Maker) skipped() (notes []rich.Text) {
	files := x.Metrics.Files()
	for _, name := range x.Metrics.FileNames() {
		var lines []rich.Text
		for _, line := range files[name].Dialect.SkipLines {
			lines = append(lines, x.digits(line))
		}
		if lines != nil {
			notes = append(notes, x.Say("appendix.skipped", "File", rich.Code(name), "Lines", x.List(lines...)))
		}
	}
	for _, s := range x.Metrics.Sources() {
		if rows, excluded, kept := rowsOf(s.Dataset); s.Dataset.Where != "" && kept != metrics.Withheld {
			where := rich.Code("where").Link("#" + numbers.DatasetID(s.Name, "where"))
			notes = append(notes, x.about(s,
				x.Say("appendix.excluded", "Condition", where, "Count", x.tally(excluded), "Rows", x.tally(rows))))
		}
	}
	return notes
}

// settingsEntry starts an entry whose title is an interface message.
func (x Maker) settingsEntry(id, name, titleKey string, settings ...string) Entry {
	return Entry{ID: id, Name: name, Title: x.Say(titleKey), Settings: settings}
}

// ownName tells a further dataset's entry from the main one's of the same name or id.
func ownName(s *metrics.Source, name string) string {
	if s.Name == metrics.MainDataset {
		return name
	}
	return s.Name + "." + name
}

// readingEntries has an entry for each dataset's where, for each join and for each entry of [columns].
func (p phraser) readingEntries() (entries []Entry) {
	for _, s := range p.Metrics.Sources() {
		if d := s.Dataset; d.Where != "" {
			_, excluded, kept := rowsOf(d)
			id := numbers.DatasetID(s.Name, "where")
			e := p.settingsEntry(id, ownName(s, "where"), "appendix.where", metrics.OneLine(d.Where))
			e.Words = p.in(s).means(e.Title, d.Where)
			e.Values = []Term{{p.Say("appendix.kept"), p.tally(kept)}, {p.Say("appendix.left_out"), p.tally(excluded)}}
			e.Rows = p.Browsed.waysToKept(s)
			entries = append(entries, e)
		}
		for _, file := range slices.Sorted(maps.Keys(s.Joins)) {
			j := s.Joins[file]
			e := p.settingsEntry("join-"+ownName(s, j.As), file, "appendix.join", j.Settings().Lines()...)
			e.Title = p.about(s, e.Title)
			if j.UnmatchedRows != 0 {
				e.Unknown = p.Say("appendix.unmatched", "Count", p.tally(j.UnmatchedRows))
			}
			entries = append(entries, e)
		}
		for _, key := range slices.Sorted(maps.Keys(s.Columns)) {
			id, settings := "column-"+ownName(s, numbers.FactID(key)), s.Columns[key].Settings().Lines()
			entries = append(entries, p.settingsEntry(id, ownName(s, key), "appendix.column", settings...))
		}
	}
	return entries
}

// weightNote says that a dataset's rows are weighted, if they are.
func (x Maker) weightNote(s *metrics.Source) rich.Text {
	switch d := s.Dataset; {
	case d.Survey != nil:
		return x.Say("sample.intro", "Column", rich.Code(d.Survey.Weight).Link("#"+numbers.DatasetID(s.Name, "survey")))
	case d.Weight != "":
		return x.Say("appendix.weighted", "Column", rich.Code(d.Weight))
	}
	return rich.Text{}
}

func (x Maker) surveyEntries() (entries []Entry) {
	for _, source := range x.Metrics.Sources() {
		s := source.Dataset.Survey
		if s == nil {
			continue
		}
		id := numbers.DatasetID(source.Name, "survey")
		e := x.settingsEntry(id, ownName(source, "survey"), "sample.design", s.Settings().Lines()...)
		e.Note = x.Say("sample.method")
		count := func(key string, n metrics.Tally, shown bool) {
			if shown {
				e.Values = append(e.Values, Term{x.Say(key), x.tally(n)})
			}
		}
		count("sample.strata", metrics.Tally(s.StratumCount), s.Strata != "")
		count("sample.clusters", s.ClusterCount, s.Cluster != "")
		count("sample.zero_weights", s.ZeroWeightRows, s.ZeroWeightRows != 0)
		if s.EffectiveSize != "" {
			e.Note = rich.Sentences(e.Note, x.Say("sample.effective_note"))
			e.Values = append(e.Values, Term{x.Say("sample.effective_size"), x.Number(s.EffectiveSize)},
				Term{x.Say("sample.design_effect"), x.Number(s.DesignEffect)})
		}
		entries = append(entries, e)
	}
	return entries
}

// intervalEntries states the method of each kind of interval that the report has.
func (x Maker) intervalEntries() []Entry {
	methods := map[string]bool{}
	for _, f := range x.Metrics.Figures {
		if f != nil && f.Definition.Compare {
			methods["letters"] = true
		}
		if f != nil && f.Definition.Interval {
			methods[intervalMethod(f)] = true
			if f.Weighted { // a standardised one rests on the design too
				methods["design"] = true
			}
		}
	}
	// Without a survey, Wilson's method alone needs no entry: each chart names it.
	if len(methods) == 0 || len(methods) == 1 && methods["wilson"] && x.Metrics.SurveyOf(new(metrics.Figure)) == nil {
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
	case f.IsModel():
		return "model"
	case f.Rows == metrics.Events && f.Standardized:
		return "gamma"
	case f.Rows == metrics.Events:
		return "poisson"
	case f.Standardized:
		return "standard"
	case f.Weighted:
		return "design"
	case f.IsShare():
		return "wilson"
	}
	return "simple"
}
