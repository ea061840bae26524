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

func (p *proposal) examineTexts(t *topic, column *dataset.Column, values []value, filled int) *topic {
	areCodes := isCode(column.Name, column.Values[1:])
	if stray, ok := strayText(values, filled); ok && !areCodes {
		if dataset.HoldsValue(stray.text) {
			return p.omitAt(column, stray.code, "%s is not a plain number, as its other cells are; %s", diag.Quote(stray.text), dataset.PlainNumberRemedy(column, stray.text))
		}
		return p.omitAt(column, stray.code, "%s is not a plain number, as its other cells are; correct it or, if it stands for an empty cell, give --missing=%[1]s", diag.Quote(stray.text))
	}
	if p.sheet.guessed && fold.Contains(p.sheet.missing, "NA") && t.Blanks && datalint.HoldsPlaces(column) {
		return p.omit(column, `NA is read as an empty cell, but may be one of its codes`)
	}
	if len(values) == filled && filled > 1 {
		return p.omit(column, "no two of its rows are the same")
	}
	if a, b, ok := p.lookalikes(values); ok {
		return p.omitAt(column, b.code, "%s and %s look alike but would be counted apart; correct the cells", diag.Quote(a.text), diag.Quote(b.text))
	}
	choices := datalint.Choices(column)
	for _, v := range values {
		if lists := choices[fold.Key(v.text)]; lists != nil && !fold.Contains(p.Unseen, v.text) && !fold.Contains(p.Accept, diag.SeveralAnswers.Of(column.Name, v.text).String()) {
			return p.omitAt(column, lists[0], "%s lists several answers; %s", diag.Quote(column.Values[lists[0]]), datalint.ChoicesRemedy(column, lists[0], v.text))
		}
	}
	if at := slices.IndexFunc(values, func(v value) bool { return datalint.IsMarker(v.text) }); at >= 0 && p.sheet.guessed && datalint.Markers(column) == nil {
		p.noteAt(column, values[at].code, "%s is counted as a value of %s; if it stands for an empty cell, add it to missing in report.toml", diag.Quote(values[at].text), diag.Quote(column.Name))
	}
	t.chartTexts(values, filled, areCodes)
	return t
}

// chartTexts chooses the values to chart, which are given with the commonest first.
// If they are too rare or too long, they are only counted.
func (t *topic) chartTexts(values []value, filled int, areCodes bool) {
	shown := values
	if len(values) > maxBars {
		// A value that ties with one that is left out is not among the commonest.
		shown = slices.DeleteFunc(slices.Clone(values[:maxCommonest]), func(v value) bool { return v.rows == values[maxCommonest].rows })
	}
	if len(shown) == 0 || 100*shown[0].rows < filled || !all(shown, func(v value) bool { return utf8.RuneCountInString(v.text) <= maxLabel }) {
		return
	}
	t.Charted, t.Example = true, shown[0].text
	if len(shown) < len(values) {
		for _, v := range shown {
			t.Commonest = append(t.Commonest, v.text)
		}
	} else if !areCodes {
		var members []string
		for _, v := range values {
			members = append(members, v.text)
		}
		t.Order = memberorder.OwnOrder(members)
	}
}

// strayText finds the first of a few texts in a column of numbers. On a short
// scale, a text with a digit is a step of it, such as "5 or more".
func strayText(values []value, filled int) (value, bool) {
	texts := slices.DeleteFunc(slices.Clone(values), func(v value) bool { return areNumbers([]string{v.text}) })
	stray := 4*len(texts) <= len(values)
	if len(values) <= maxSteps+1 {
		rows := 0
		for _, v := range texts {
			rows += v.rows
		}
		stray = 2*len(texts) < len(values) && 2*rows < filled && all(texts, func(v value) bool { return !strings.ContainsAny(v.text, "0123456789") })
	}
	if len(texts) == 0 || !stray {
		return value{}, false
	}
	return slices.MinFunc(texts, func(a, b value) int { return a.code - b.code }), true
}

// lookalikes finds two values that check would take for one, typed in two ways.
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
