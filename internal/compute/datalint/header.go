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
	"github.com/imprint/imprint/internal/input/dataset"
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
	// question matches a text with a question mark, a question word, or a number such as "Q3." before it.
	question = pattern.Lazy(`\pL.*[?？؟]$|是否|吗$|[でま]すか。?$|^هل |^Q?[0-9]+[a-z]?[.:)] \pL+ \pL`)
	// response is what SurveyMonkey writes under each question.
	response = fold.NewSet("Response", "Open-Ended Response", "Réponse", "Antwort", "Respuesta",
		"Resposta", "Risposta", "Reactie", "回答")
	// refusal is an answer in words to a question that has a scale.
	refusal = pattern.Lazy(
		`(?i)^(?:none|unknown|missing|absent|refused|other|dk|n\.?[ad]\.?|x|tb[ad])$|\b(?:not|no|don.t|prefer|under|over|than|below|above)\b|以[上下]|未[满満]|不知|不详|不明|未知|拒|其他|その他|わから|無回答|غير|لا `)
)

// secondHeader finds up to three first rows that belong to the header, by comparing them with the rows below.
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
			cause = fmt.Sprintf("this row looks like part of the header, since %s %s, yet it is counted as data",
				diag.Quote(cell), cause)
			return []Stray{{ID: diag.SecondHeader.Of(cell), Rows: []int{0, 1, 2}[:rows], label: cell, Cause: cause}}
		}
	}
	return nil
}

// headerCell returns the first cell that makes a row look like a header, and why. It returns "" unless such cells
// outnumber the cells that fit their columns, since nearly every row of data has some that fit.
func (c *checker) headerCell(row []string, below [][]string) (found, cause string) {
	isDashes := func(cell string) bool { return strings.Trim(cell, "-–—") == "" }
	if cells := filled(row); len(cells) == 1 && isNote(cells[0]) {
		return "", ""
	} else if len(cells) > 2 && all(cells, isDashes) {
		return cells[0], "is all that it holds"
	}
	lead := 0 // cells like a header's, less cells that fit
	for position, cell := range row {
		if c.meansEmpty(cell) {
			continue
		}
		others := slices.DeleteFunc(cellsAt(below, position), c.meansEmpty)
		if fitsColumn(cell, others) {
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

func (c *checker) meansEmpty(cell string) bool {
	return cell == "" || IsMarker(cell) || dataset.NewMissing(c.Missing, "").Has(cell)
}

// fitsColumn reports whether a cell is like the others of its column: a number, the same text, or a code of the
// same shape, as AB-12 is beside C-345.
func fitsColumn(cell string, others []string) bool {
	isNumber := isNumeral(cell) && !isQuestion(cell)
	if isNumber && (len(others) == 0 || slices.ContainsFunc(others, isNumeral)) || fold.Contains(others, cell) {
		return true
	}
	own := shapeOf(cell)
	sameShape := func(other string) bool { return shapeOf(other) == own }
	return strings.Contains(own, "9") && slices.ContainsFunc(others, sameShape)
}

func shapeOf(text string) string {
	return digits().ReplaceAllString(letters().ReplaceAllString(text, "a"), "9")
}

func isNumeral(text string) bool  { return numeral().MatchString(text) }
func isQuestion(text string) bool { return question().MatchString(text) }

// headerLike says why a cell that does not fit its column seems to head it, if it does.
func headerLike(cell string, others []string) string {
	longest := 0
	for _, other := range others {
		longest = max(longest, utf8.RuneCountInString(other))
	}
	distinct, length := len(fold.NewSet(others...)), utf8.RuneCountInString(cell)
	repeated := distinct < len(others)
	switch {
	case response.Has(cell):
		return "is what SurveyMonkey writes there"
	case hxlTag().MatchString(cell) && !slices.ContainsFunc(others, hxlTag().MatchString):
		return "is a tag for a column"
	case len(others) < 2:
	case isQuestion(cell) && !slices.ContainsFunc(others, isQuestion) && (repeated || 2*longest <= length):
		return "is a question above answers"
	case refusal().MatchString(cell) && length < 24:
	case all(others, isNumeral):
		if letters().MatchString(cell) || unitSign().MatchString(cell) {
			return "stands above numbers"
		}
	case 2*distinct <= len(others) && length >= 4*longest &&
		(len(strings.Fields(cell)) > 2 || !latin().MatchString(cell)):
		return "stands above a few short answers"
	}
	return ""
}
