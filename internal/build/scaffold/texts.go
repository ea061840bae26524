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
	if len(values) > 1 && len(values) == countRows(values) {
		return p.omit(column, "no two of its rows are the same")
	}
	if a, b, ok := p.lookalikes(values); ok {
		return p.omitAt(column, b.code, "%s and %s look alike but would be counted apart; correct the cells",
			diag.Quote(a.text), diag.Quote(b.text))
	}
	choices := datalint.Choices(column)
	for _, v := range values {
		lists := choices[fold.Key(v.text)]
		if lists != nil && !p.isAccepted(diag.SeveralAnswers.Of(column.Name, v.text), v.text) {
			return p.omitAt(column, lists[0], "%s lists several answers; %s",
				diag.Quote(column.Values[lists[0]]), datalint.ChoicesRemedy(column, lists[0], v.text))
		}
	}
	at := slices.IndexFunc(values, func(v value) bool { return datalint.IsMarker(v.text) })
	if at >= 0 && p.sheet.guessed && datalint.Markers(column) == nil {
		p.noteAt(column, values[at].code,
			"%s is counted as a value of %s; if it stands for an empty cell, add it to missing in report.toml",
			diag.Quote(values[at].text), diag.Quote(column.Name))
	}
	t.chartTexts(values, areCodes, p.MinCount())
	return t
}

// chartTexts chooses which of the values, given commonest first, to chart. It charts none if they are rare or long.
func (t *topic) chartTexts(values []value, areCodes bool, minCount int) {
	var shown []string
	for _, v := range values {
		// Of many values, one that ties with a value that is left out is not among the commonest.
		if v.rows >= minCount && (len(values) <= maxBars || v.rows > values[maxCommonest].rows) {
			shown = append(shown, v.text)
		}
	}
	if len(shown) == 0 || 100*values[0].rows < countRows(values) || !all(shown, fitsLabel) {
		return
	}
	t.Charted, t.Example = true, shown[0]
	if len(values) > maxBars {
		t.Commonest = shown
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
