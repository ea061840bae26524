package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file words the notes on figures: what is weighted, and why a cell lacks its value or its interval.

// weighting says whether a figure is weighted, where the question arises, and what a rate is of.
func (x Maker) weighting(f *metrics.Figure) rich.Text {
	var own, quoted rich.Text
	survey := x.Metrics.SurveyOf(f)
	if f.QuotesWeighted {
		quoted = x.Say("sample.quoted")
	}
	if survey != nil && f.Weighted {
		own = x.Say("sample.weighted", "Column", rich.Code(survey.Weight))
	} else if survey != nil && !f.QuotesWeighted {
		own = x.Say("sample.unweighted")
	}
	var per, standard rich.Text
	if d := f.Definition; f.Rows == metrics.Events && d.Per != "" && d.Unit == "" && !d.Percent {
		per = x.Say("rate.per", "Number", x.Number(d.Per))
	}
	if f.Standardized {
		standard = x.Say("rate.standardized", "Group", x.dimension(f.Definition.Standardize, nil).title)
	}
	return rich.Sentences(per, standard, own, quoted)
}

// byTitles gives a note on each of the figures that share a table, after their titles if the figures differ in it.
func (x Maker) byTitles(figures []*figure, noteOf func(*figure) rich.Text) (notes []rich.Text) {
	titles := map[rich.Text][]rich.Text{}
	for _, f := range figures {
		note := noteOf(f)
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

// The marks of a period that the data covers only in part, of a cell that min_base suppresses, of one that
// min_count hides, and of a total that lacks such a cell.
const partialSign, suppressedSign, hiddenSign, lackingSign = numbers.PartialSign, "‡", "*", "§"

// why says what a reason means for one of a figure's cells, and returns its mark, if it has one.
func (x Maker) why(f *metrics.Figure, reason metrics.Reason) (sign string, meaning rich.Text) {
	isDerived := f.Definition.Calc != "" || f.Definition.Cells != nil
	switch {
	case reason == metrics.SmallBase && f.Definition.MinBase == 0:
		return suppressedSign, x.Say("sample.suppressed_source")
	case reason == metrics.SmallBase:
		return suppressedSign, x.Say("sample.suppressed", "Count", x.count(f.Definition.MinBase))
	case reason == metrics.SmallPart:
		return lackingSign, x.Say("sample.lacking")
	case reason == metrics.SmallCount && isDerived:
		return hiddenSign, x.Say("privacy.source")
	case reason == metrics.SmallCount && f.Standardized && f.Rows == metrics.Events:
		return hiddenSign, x.Say("privacy.few_events", "Count", x.count(max(f.MinCount, metrics.LeastStandardized)))
	case reason == metrics.SmallCount:
		return hiddenSign, x.Say("privacy.hidden", "Count", x.count(f.MinCount))
	case reason == metrics.HiddenPart:
		return lackingSign, x.Say("privacy.lacking")
	case reason == metrics.NoStratum:
		return "", x.Say("rate.no_stratum")
	case reason == metrics.NoTest:
		return "", x.Say("test.no_test")
	case reason == metrics.NoDegrees:
		return "", x.Say("sample.no_degrees")
	}
	return "", rich.Text{}
}

// Hiding tells readers what min_count does to the report, if it applies.
func (x Maker) Hiding() rich.Text {
	if least := x.Metrics.MinCount(); least > 1 {
		return x.Say("privacy.intro", "Count", x.count(least))
	}
	return rich.Text{}
}

// marksAfter returns the marks that follow a cell's value or dash, each with its meaning as a tooltip.
func (x Maker) marksAfter(f *figure, cell metrics.Cell) (marks rich.Text) {
	if cell.Partial && cell.Value != nil {
		marks = numbers.Mark(partialSign, x.Say("period.partial"))
	}
	if cell.Reason.Rule() != "" {
		marks = rich.Join(marks, numbers.Mark(x.why(f.Figure, cell.Reason)))
	}
	return marks
}

// howToRead says in plain words what the values of a test or model mean.
func (x Maker) howToRead(f *figure) rich.Text {
	var exposure rich.Text
	switch d := f.Definition; {
	case d.Association != nil && f.Weighted:
		return x.Say("test.rao_scott")
	case d.Association != nil:
		return x.Say("test.chi_square")
	case !f.IsModel():
		return rich.Text{}
	case d.Exposure != "":
		p := x.phraser().of(f.Figure)
		exposure = x.Say("explain.exposure", "A", p.bracketed(p.expression(d.Exposure), function))
	}
	return rich.Sentences(x.Say("model."+f.Measure), exposure)
}

// noCause warns once, if any of some figures is a model, that it shows no cause.
func (x Maker) noCause(figures ...*figure) rich.Text {
	if !slices.ContainsFunc(figures, func(f *figure) bool { return f.IsModel() }) {
		return rich.Text{}
	}
	return x.Say("model.no_cause")
}

// netNotes says what each net among a figure's members holds.
func (x Maker) netNotes(f *figure) (notes []rich.Text) {
	seen := map[string]bool{}
	for name := range x.Metrics.Members(f.Figure) {
		if g := x.Metrics.Group(name); g != nil && !seen[name] && !f.IsModel() {
			seen[name], notes = true, append(notes, x.explainNets(name, g)...)
		}
	}
	return notes
}

func (x Maker) explainNets(name string, g *metrics.Group) (sentences []rich.Text) {
	for _, net := range g.Nets {
		var members []rich.Text
		d := x.dimension(name, nil)
		for _, member := range net.Members {
			members = append(members, d.label(member).In("em"))
		}
		sentence := x.Say("explain.net", "Member", d.label(net.Key).In("em"), "Members", x.List(members...))
		sentences = append(sentences, sentence)
	}
	return sentences
}

// footnotes explains the marks and gaps in some of a figure's cells.
func (x Maker) footnotes(f *metrics.Figure, cells ...metrics.Cell) (notes []rich.Text) {
	if slices.ContainsFunc(cells, isPartial) {
		meaning := rich.Sentences(x.Say("period.partial"), x.partialLook)
		notes = append(notes, numbers.Footnote(partialSign, meaning))
	}
	for _, reason := range metrics.Reasons {
		if !slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return cell.Reason == reason }) {
			continue
		}
		sign, meaning := x.why(f, reason)
		if sign != "" {
			meaning = numbers.Footnote(sign, meaning)
		}
		notes = append(notes, meaning)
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
		for _, mark := range append(x.netNotes(f), x.footnotes(f.Figure, f.Cells...)...) {
			if !slices.Contains(marks, mark) { // each is explained once
				marks = append(marks, mark)
			}
		}
	}
	weightings := x.byTitles(figures, func(f *figure) rich.Text { return x.weighting(f.Figure) })
	readings := append(x.byTitles(figures, x.howToRead), x.noCause(figures...))
	return rich.Sentences(slices.Concat(notes, weightings, readings, marks)...)
}

// inWords sets words under a number in a table. Unlike numbers, they may wrap.
func inWords(text rich.Text) rich.Text {
	if text.IsZero() {
		return text
	}
	return text.In("small", "class", "words")
}
