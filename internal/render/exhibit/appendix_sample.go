package exhibit

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file tells the appendix how the rows were sampled, and how the intervals follow from that.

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
	e := Entry{ID: surveyID, Name: "survey", Title: x.Say("sample.design"), Note: x.Say("sample.method"), Settings: s.Settings().Lines()}
	count := func(key string, n int64, shown bool) {
		if shown {
			e.Values = append(e.Values, Term{x.Say(key), x.Isolate(x.Whole(n))})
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
	if !methods["design"] && !methods["simple"] && (!methods["wilson"] || x.Metrics.Dataset.Survey == nil) { // each chart names Wilson's
		return nil
	}
	e := Entry{ID: "dataset-intervals", Name: "interval", Title: x.Say("sample.intervals")}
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
