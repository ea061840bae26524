package datalint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file finds a second row of the header: questions, units, tags or translated names.

var (
	// numeral is a number, date or amount, or anything else that starts like one.
	numeral  = pattern.Lazy(`^[-+−(<>≤≥$€£¥.\s]*\pN`)
	hxlTag   = pattern.Lazy(`^#[a-z]+(?:\s*\+\w+)*$`)
	unitSign = pattern.Lazy(`^[(\[]?[%‰°\p{Sc}][)\]]?$`)
	letters  = pattern.Lazy(`[\pL\pM]+`)
	latin    = pattern.Lazy(`\p{Latin}`)
	digits   = pattern.Lazy(`\pN+`)
	// question ends with its mark, or has the words that make one without it.
	question = pattern.Lazy(`\pL.*[?？؟]$|是否|吗$|[でま]すか。?$|^هل |^Q?[0-9]+[a-z]?[.:)] \pL+ \pL`)
	// response is what SurveyMonkey writes under each question.
	response = fold.NewSet("Response", "Open-Ended Response", "Réponse", "Antwort", "Respuesta", "Resposta", "Risposta", "Reactie", "回答")
	// refusal is an answer in words to a question that has a scale.
	refusal = pattern.Lazy(`(?i)^(?:none|unknown|missing|absent|refused|other|dk|n\.?[ad]\.?|x|tb[ad])$|\b(?:not|no|don.t|prefer|under|over|than|below|above)\b|以[上下]|未[满満]|不知|不详|不明|未知|拒|其他|その他|わから|無回答|غير|لا `)
)

// secondHeader judges the first rows by those that follow them.
func (c *checker) secondHeader() []Stray {
	const most = 3
	head := c.Table.Sample.Head
	for rows := min(most, len(head)-2); rows > 0; rows-- {
		var cell, cause string
		for _, row := range slices.Backward(head[:rows]) {
			cell, cause = c.headerCell(row, head[rows:])
			if cell == "" {
				break
			}
		}
		if cell != "" {
			return []Stray{{ID: diag.SecondHeader.Of(cell), Rows: []int{0, 1, 2}[:rows], label: cell,
				Cause: fmt.Sprintf("this row looks like part of the header, since %s %s, yet it is counted as data", diag.Quote(cell), cause)}}
		}
	}
	return nil
}

// headerCell returns the first cell that gives a row away, and why. It returns
// none if as many cells fit their columns, as nearly every row of data has some that do.
func (c *checker) headerCell(row []string, below [][]string) (found, cause string) {
	if cells := filled(row); len(cells) == 1 && isNote(cells[0]) {
		return "", ""
	}
	lead := 0 // of the cells that give it away over those that fit
	for position, cell := range row {
		if cell == "" || IsMarker(cell) || fold.Contains(c.Missing, cell) {
			continue
		}
		var others []string
		for _, other := range below {
			if text := other[position]; text != "" && !IsMarker(text) && !fold.Contains(c.Missing, text) {
				others = append(others, text)
			}
		}
		if fits(cell, others) {
			lead--
		} else if why := headerLike(cell, others); why != "" {
			lead, found, cause = lead+1, cmp.Or(found, cell), cmp.Or(cause, why)
		}
	}
	if lead <= 0 {
		return "", ""
	}
	return found, cause
}

// fits reports whether a cell is a number, or is like another of its column: the same, or a code of the same shape.
func fits(cell string, others []string) bool {
	if numeral().MatchString(cell) && !isQuestion(cell) && (len(others) == 0 || slices.ContainsFunc(others, numeral().MatchString)) || fold.Contains(others, cell) {
		return true
	}
	shape := func(text string) string { return digits().ReplaceAllString(letters().ReplaceAllString(text, "a"), "9") }
	own := shape(cell)
	return strings.Contains(own, "9") && slices.ContainsFunc(others, func(other string) bool { return shape(other) == own })
}

func isQuestion(text string) bool { return question().MatchString(text) }

// headerLike says why a cell that does not fit its column seems to head it, if it does.
func headerLike(cell string, others []string) string {
	longest := 0
	for _, other := range others {
		longest = max(longest, utf8.RuneCountInString(other))
	}
	distinct := len(fold.NewSet(others...))
	switch {
	case response.Has(cell):
		return "is what SurveyMonkey writes there"
	case hxlTag().MatchString(cell) && !slices.ContainsFunc(others, hxlTag().MatchString):
		return "is a tag for a column"
	case len(others) < 2:
	case isQuestion(cell) && !slices.ContainsFunc(others, isQuestion) && (distinct < len(others) || 2*longest <= utf8.RuneCountInString(cell)):
		return "is a question above answers"
	case refusal().MatchString(cell) && utf8.RuneCountInString(cell) < 24:
	case !slices.ContainsFunc(others, func(other string) bool { return !numeral().MatchString(other) }):
		if letters().MatchString(cell) || unitSign().MatchString(cell) {
			return "stands above numbers"
		}
	case 2*distinct <= len(others) && utf8.RuneCountInString(cell) >= 4*longest && (len(strings.Fields(cell)) > 2 || !latin().MatchString(cell)):
		return "stands above a few short answers"
	}
	return ""
}
