package scaffold

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/input/dataset"
)

// examineTexts is examine for a column that holds neither dates nor only numbers.
func (p *proposal) examineTexts(t *topic, column *dataset.Column, values []value) *topic {
	areCodes := holdsCodes(column)
	if stray, ok := strayText(values); ok && !areCodes {
		if dataset.HoldsValue(stray.text) {
			return p.omitAt(column, stray.code, "%s is not a plain number, as its other cells are; %s",
				diag.Quote(stray.text), dataset.PlainNumberRemedy(column, stray.text))
		}
		return p.omitAt(column, stray.code,
			"%s is not a plain number, as its other cells are; correct it or, if it stands for an empty cell, give --missing=%[1]s",
			diag.Quote(stray.text))
	}
	if p.sheet.guessed && fold.Contains(p.sheet.missing, "NA") && t.Blanks && datalint.HoldsPlaces(column) {
		return p.omit(column, `NA is read as an empty cell, but may be one of its codes`)
	}
	isList := func(v value) bool { return !p.isAccepted(diag.SeveralAnswers.Of(column.Name, v.text), v.text) }
	separator := datalint.SeparatorOf(column)
	if areTickedCodes(column.Values[1:]) {
		separator = ","
	}
	if separator != "" && all(values, isList) {
		t.Separator, t.values = separator, answersIn(values, separator)
		p.noteInseparable(t, values)
	} else if len(values) > maxBars && all(column.Values[1:], dateCell().MatchString) {
		return p.omit(column, "its dates are in no usual format; set one under [columns], and add a group with periods")
	} else if len(values) > 1 && len(values) == countRows(values) {
		return p.omit(column, "no two of its rows are the same")
	} else if a, b, ok := p.lookalikes(values); ok && len(values) <= maxBars {
		return p.omitAt(column, b.code, "%s and %s look alike but would be counted apart; correct the cells",
			diag.Quote(a.text), diag.Quote(b.text))
	}
	at := slices.IndexFunc(values, func(v value) bool { return datalint.IsMarker(v.text) })
	if at >= 0 && p.sheet.guessed && datalint.Markers(column) == nil {
		p.noteAt(column, values[at].code,
			"%s is counted as a value of %s; if it stands for an empty cell, add it to missing in report.toml",
			diag.Quote(values[at].text), diag.Quote(column.Name))
	}
	t.chartTexts(countRows(values), areCodes, p.MinCount())
	return t
}

// noteInseparable tells the user of two answers that are only ever given together, as the halves of "Pen, paper" are.
func (p *proposal) noteInseparable(t *topic, cells []value) {
	common := filter(t.values[:min(len(t.values), maxListed)], func(v value) bool { return v.rows >= leastOffered })
	for i, a := range common {
		for _, b := range common[i+1:] {
			if a.rows != b.rows {
				break
			}
			isTogether := func(cell value) bool {
				answers := dataset.SplitAnswers(cell.text, t.Separator)
				return fold.Contains(answers, a.text) == fold.Contains(answers, b.text)
			}
			if all(cells, isTogether) {
				p.note(
					"%s and %s in %s always stand together, so they may be one answer; if so, label one with all its words, and leave the other out of the chart with only",
					diag.Quote(a.text), diag.Quote(b.text), diag.Quote(t.Column))
			}
		}
	}
}

// leastOffered is how many rows an answer needs to be taken for one that was offered.
const leastOffered = 5

// answersIn counts the answers in cells that may list several, and returns the commonest first.
func answersIn(cells []value, separator string) (answers []value) {
	index := map[string]int{}
	for _, cell := range cells {
		counted := fold.NewSet("")
		for _, answer := range dataset.SplitAnswers(cell.text, separator) {
			key := fold.Key(answer)
			if counted.Has(answer) {
				continue
			} else if _, seen := index[key]; !seen {
				index[key], answers = len(answers), append(answers, value{text: fold.Trim(answer), code: cell.code})
			}
			counted.Add(answer)
			answers[index[key]].rows += cell.rows
		}
	}
	slices.SortFunc(answers, commonestFirst)
	return answers
}

// chartTexts chooses which of a topic's values to name, given how many rows have any. It charts none if they are rare
// or long. The rest are gathered: the many of a long list, and what a few people wrote in beside the offered answers.
func (t *topic) chartTexts(rows int, areCodes bool, minCount int) {
	values, least, most, kept := t.values, 1, maxBars, maxCommonest
	if t.Separator != "" {
		least, most, kept = max(rows/100, min(rows/20, leastOffered)), maxListed, maxListed
	}
	if len(filter(values, func(v value) bool { return v.rows >= least })) > most {
		least = values[kept].rows + 1 // one that ties with a value that is left out is not among the commonest
	}
	var shown []string
	for _, v := range values {
		if v.rows >= max(least, minCount) {
			shown = append(shown, v.text)
		}
	}
	if len(shown) == 0 || 100*values[0].rows < rows || !all(shown, fitsLabel) {
		return
	}
	t.Charted, t.Example = true, shown[0]
	if values[len(values)-1].rows < least {
		t.MinRows = least
	} else if !areCodes && len(shown) == len(values) {
		t.Order = memberorder.Propose(shown)
	}
}

func fitsLabel(text string) bool { return utf8.RuneCountInString(text) <= maxLabel }

// strayText finds the first of a few texts in a column of numbers. On a short scale, a text with a digit, such as
// "5 or more", is a step of the scale.
func strayText(values []value) (value, bool) {
	texts := filter(values, func(v value) bool { return !areNumbers([]string{v.text}) })
	stray := 4*len(texts) <= len(values)
	if len(values) <= maxSteps+1 {
		stray = 2*len(texts) < len(values) && 2*countRows(texts) < countRows(values) &&
			all(texts, func(v value) bool { return !strings.ContainsAny(v.text, "0123456789") })
	}
	if len(texts) == 0 || !stray {
		return value{}, false
	}
	return slices.MinFunc(texts, func(a, b value) int { return a.code - b.code }), true
}

// lookalikes finds two values that are probably one, typed in two ways, such as "Yes." and "yes".
func (p *proposal) lookalikes(values []value) (a, b value, found bool) {
	seen := map[string]value{}
	for _, v := range values {
		key := datalint.Likeness(p.sheet.Table, v.text)
		if other, ok := seen[key]; ok {
			return other, v, true
		}
		seen[key] = v
	}
	return a, b, false
}
