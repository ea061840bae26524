package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file words the notes on figures: what is weighted, and why a cell lacks its value or its interval.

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

// weightings gives the weighting of figures that share a table, after their titles if the figures differ in it.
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

// basis writes the rows behind a cell, as "261/891". With separatesCounts, a weighted cell also gets the count that
// "n = 891" leaves out.
func (x Maker) basis(cell metrics.Cell) rich.Text {
	basis := x.Isolate(x.Base(cell))
	switch {
	case !x.separatesCounts || !cell.Weighted || cell.N == nil:
		return basis
	case cell.IsShare():
		return rich.JoinWith(rich.Dot, basis, x.Pair(x.Say("sample.matching"), x.count(*cell.N)))
	case lacksRows(cell):
		return rich.JoinWith(rich.Dot, basis, x.Pair(x.Say("appendix.base"), x.count(*cell.Of)))
	}
	return basis
}

// The marks of a period that the data covers only in part, of a suppressed cell, and of a total that lacks such a cell.
const partialSign, suppressedSign, lackingSign = "†", "‡", "§"

func (x Maker) whySuppressed(f *metrics.Figure) rich.Text {
	if f.Definition.MinBase == 0 {
		return x.Say("sample.suppressed_source")
	}
	return x.Say("sample.suppressed", "Count", x.count(f.Definition.MinBase))
}

// marksAfter returns the marks that follow a cell's value or dash, each with its meaning as a tooltip.
func (x Maker) marksAfter(f *figure, cell metrics.Cell) (marks rich.Text) {
	add := func(sign string, meaning rich.Text) {
		marks = rich.Join(marks, rich.Plain(sign).In("abbr", "title", meaning.String()))
	}
	if cell.Partial && cell.Value != nil {
		add(partialSign, x.Say("period.partial"))
	}
	switch cell.Reason {
	case metrics.SmallBase:
		add(suppressedSign, x.whySuppressed(f.Figure))
	case metrics.SmallPart:
		add(lackingSign, x.Say("sample.lacking"))
	}
	return marks
}

// footnotes explains the marks and gaps in some of a figure's cells.
func (x Maker) footnotes(f *metrics.Figure, cells ...metrics.Cell) (notes []rich.Text) {
	if slices.ContainsFunc(cells, isPartial) {
		meaning := rich.Sentences(x.Say("period.partial"), x.partialLook)
		notes = append(notes, rich.Join(rich.Plain(partialSign+"\u00a0"), meaning))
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

func isPartial(cell metrics.Cell) bool { return cell.Partial }

// noteOn returns all that is said under some of a figure's cells.
func (x Maker) noteOn(f *figure, cells ...metrics.Cell) rich.Text {
	return rich.Sentences(append([]rich.Text{f.note, x.weighting(f.Figure)}, x.footnotes(f.Figure, cells...)...)...)
}

// sharedNote is all that is said under figures that are shown together.
func (x Maker) sharedNote(figures []*figure) rich.Text {
	var notes, marks []rich.Text
	for _, f := range figures {
		if len(figures) == 1 {
			notes = append(notes, f.note)
		} else if !f.note.IsZero() {
			notes = append(notes, x.Pair(f.title, f.note))
		}
		for _, mark := range x.footnotes(f.Figure, f.Cells...) {
			if !slices.Contains(marks, mark) { // each is explained once
				marks = append(marks, mark)
			}
		}
	}
	return rich.Sentences(slices.Concat(notes, x.weightings(figures), marks)...)
}

// inWords sets words under a number in a table. Unlike numbers, they may wrap.
func inWords(text rich.Text) rich.Text {
	if text.IsZero() {
		return text
	}
	return text.In("small", "class", "words")
}
