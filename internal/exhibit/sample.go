package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/rich"
)

// This file tells readers what is weighted, and why a cell lacks its value or its interval.

// weighting says whether a figure is weighted, in a report on a survey.
func (x Maker) weighting(f *metrics.Figure) rich.Text {
	survey := x.Metrics.Dataset.Survey
	if survey == nil {
		return rich.Text{}
	}
	if !f.Weighted {
		return x.Say("sample.unweighted")
	}
	return x.Say("sample.weighted", "Column", rich.Code(survey.Weight))
}

// weightings says so of figures that share a table, by their titles if they differ.
func (x Maker) weightings(figures []*figure) (notes []rich.Text) {
	for _, weighted := range []bool{true, false} {
		var titles []rich.Text
		var note rich.Text
		for _, f := range figures {
			if f.Weighted == weighted {
				titles, note = append(titles, f.title), x.weighting(f.Figure)
			}
		}
		if len(titles) < len(figures) {
			note = x.Pair(x.List(titles...), note)
		}
		notes = append(notes, note)
	}
	return notes
}

// measureName heads the values of a measure.
func (x Maker) measureName(measure string, weighted bool) rich.Text {
	if weighted {
		return x.Say("sample.measure", "Measure", x.Say("measure."+measure))
	}
	return x.Say("measure." + measure)
}

// basis writes what a cell is made from. In an audit, that of a weighted one has both its n and its of, each by name.
func (x Maker) basis(cell metrics.Cell) rich.Text {
	basis := x.Isolate(x.Base(cell))
	switch {
	case !x.audit || !cell.Weighted || cell.N == nil:
		return basis
	case cell.IsShare():
		return rich.JoinWith(rich.Plain(" · "), basis, x.Pair(x.Say("sample.matching"), x.Isolate(x.Whole(*cell.N))))
	case *cell.N != *cell.Of:
		return rich.JoinWith(rich.Plain(" · "), basis, x.Pair(x.Say("appendix.base"), x.Isolate(x.Whole(*cell.Of))))
	}
	return basis
}

const suppressedSign = "‡"

func (x Maker) whySuppressed(f *metrics.Figure) rich.Text {
	if f.Definition.MinBase == 0 {
		return x.Say("sample.suppressed_source")
	}
	return x.Say("sample.suppressed", "Count", x.Isolate(x.Whole(f.Definition.MinBase)))
}

// suppressedMark follows the dash of a suppressed cell.
func (x Maker) suppressedMark(f *metrics.Figure) rich.Text {
	return rich.Plain(suppressedSign).In("abbr", "title", x.whySuppressed(f).String())
}

// marks explains the marks and gaps in some of a figure's cells.
func (x Maker) marks(f *metrics.Figure, cells ...metrics.Cell) (notes []rich.Text) {
	if slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return cell.Partial }) {
		notes = append(notes, x.partialNote())
	}
	if slices.ContainsFunc(cells, metrics.Cell.Suppressed) {
		notes = append(notes, rich.Join(rich.Plain(suppressedSign+"\u00a0"), x.whySuppressed(f)))
	}
	if slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return cell.Reason == metrics.NoDegrees }) {
		notes = append(notes, x.Say("sample.no_degrees"))
	}
	return notes
}

// noteOn returns all that is said under some of a figure's cells.
func (x Maker) noteOn(f *figure, cells ...metrics.Cell) rich.Text {
	return sentences(append([]rich.Text{f.ownNote, x.weighting(f.Figure)}, x.marks(f.Figure, cells...)...)...)
}

func sentences(texts ...rich.Text) rich.Text { return rich.JoinWith(rich.Plain(" "), texts...) }
