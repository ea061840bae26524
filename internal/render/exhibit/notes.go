package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file tells readers what is weighted, and why a cell lacks its value or its interval.

// weighting says whether a figure is weighted, where the question arises.
func (x Maker) weighting(f *metrics.Figure) rich.Text {
	var own, quoted rich.Text
	survey := x.Metrics.Dataset.Survey
	if f.QuotesWeighted {
		quoted = x.Say("sample.quoted")
	}
	if survey != nil && f.Weighted {
		own = x.Say("sample.weighted", "Column", rich.Code(survey.Weight))
	} else if survey != nil && !f.QuotesWeighted {
		own = x.Say("sample.unweighted")
	}
	return rich.Sentences(own, quoted)
}

// weightings says so of figures that share a table, by their titles if they differ.
func (x Maker) weightings(figures []*figure) (notes []rich.Text) {
	titles := map[rich.Text][]rich.Text{}
	for _, f := range figures {
		note := x.weighting(f.Figure)
		if titles[note] == nil && !note.IsZero() {
			notes = append(notes, note)
		}
		titles[note] = append(titles[note], f.title)
	}
	for i, note := range notes {
		if len(titles) > 1 {
			notes[i] = x.Pair(x.List(titles[note]...), note)
		}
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

// basis writes what a cell is made from. With separatesCounts, that of a weighted one has its n and its of, each by name.
func (x Maker) basis(cell metrics.Cell) rich.Text {
	basis := x.Isolate(x.Base(cell))
	switch {
	case !x.separatesCounts || !cell.Weighted || cell.N == nil:
		return basis
	case cell.IsShare():
		return rich.JoinWith(rich.Dot, basis, x.Pair(x.Say("sample.matching"), x.Isolate(x.Whole(*cell.N))))
	case *cell.N != *cell.Of:
		return rich.JoinWith(rich.Dot, basis, x.Pair(x.Say("appendix.base"), x.Isolate(x.Whole(*cell.Of))))
	}
	return basis
}

// The marks of a suppressed cell, and of a value that lacks one.
const suppressedSign, lackingSign = "‡", "§"

func (x Maker) whySuppressed(f *metrics.Figure) rich.Text {
	if f.Definition.MinBase == 0 {
		return x.Say("sample.suppressed_source")
	}
	return x.Say("sample.suppressed", "Count", x.Isolate(x.Whole(f.Definition.MinBase)))
}

// smallBaseMark follows the dash of a suppressed cell, and a value that lacks one. Other cells have none.
func (x Maker) smallBaseMark(f *metrics.Figure, cell metrics.Cell) rich.Text {
	switch cell.Reason {
	case metrics.SmallBase:
		return rich.Plain(suppressedSign).In("abbr", "title", x.whySuppressed(f).String())
	case metrics.SmallPart:
		return rich.Plain(lackingSign).In("abbr", "title", x.Say("sample.lacking").String())
	}
	return rich.Text{}
}

// marks explains the marks and gaps in some of a figure's cells.
func (x Maker) marks(f *metrics.Figure, cells ...metrics.Cell) (notes []rich.Text) {
	if slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return cell.Partial }) {
		notes = append(notes, x.partialNote())
	}
	has := func(reason metrics.Reason) bool {
		return slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return cell.Reason == reason })
	}
	if has(metrics.SmallBase) {
		notes = append(notes, rich.Join(rich.Plain(suppressedSign+"\u00a0"), x.whySuppressed(f)))
	}
	if has(metrics.SmallPart) {
		notes = append(notes, rich.Join(rich.Plain(lackingSign+"\u00a0"), x.Say("sample.lacking")))
	}
	if has(metrics.NoDegrees) {
		notes = append(notes, x.Say("sample.no_degrees"))
	}
	return notes
}

// noteOn returns all that is said under some of a figure's cells.
func (x Maker) noteOn(f *figure, cells ...metrics.Cell) rich.Text {
	return rich.Sentences(append([]rich.Text{f.note, x.weighting(f.Figure)}, x.marks(f.Figure, cells...)...)...)
}

// inWords sets words under a number in a table. Unlike numbers, they may wrap.
func inWords(text rich.Text) rich.Text {
	if text.IsZero() {
		return text
	}
	return text.In("small", "class", "words")
}
