package dataset

import (
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/fold"
)

// This file divides a cell that holds several answers.

// Answers divides one of the column's values at its separator. The answers are not trimmed, and may be empty.
func (c *Column) Answers(cell string) []string {
	if c.plainSplit {
		return strings.Split(cell, c.Separator)
	}
	return SplitAnswers(cell, c.Separator)
}

// SplitAnswers divides a cell at a separator, but not inside a pair of brackets or an answer that is in quotes.
func SplitAnswers(cell, separator string) (answers []string) {
	closing := bracketPairs(cell)
	for start := 0; start <= len(cell); {
		answer, length, quoted := quotedAnswer(cell[start:], separator)
		end := start + length
		if !quoted {
			for end < len(cell) && !strings.HasPrefix(cell[end:], separator) {
				end = max(end+1, closing[end])
			}
			answer = cell[start:end]
		}
		answers, start = append(answers, answer), end+len(separator)
	}
	return answers
}

// bracketPairs gives the offset after each closing bracket, by the offset of the bracket that it closes.
func bracketPairs(cell string) map[int]int {
	const opening, closing = "([（【", ")]）】"
	if !strings.ContainsAny(cell, opening) {
		return nil
	}
	pairs := map[int]int{}
	var open []int
	for at, r := range cell {
		if strings.ContainsRune(opening, r) {
			open = append(open, at)
		} else if last := len(open) - 1; last >= 0 && strings.ContainsRune(closing, r) {
			pairs[open[last]], open = at+utf8.RuneLen(r), open[:last]
		}
	}
	return pairs
}

// quotedAnswer reads an answer that is wholly in quotes, as CSV writes a cell, from the start of a text.
func quotedAnswer(text, separator string) (answer string, length int, ok bool) {
	inside, opens := strings.CutPrefix(strings.TrimLeft(text, fold.Blank), `"`)
	for at := 0; opens && at < len(inside); at++ {
		switch rest := inside[at+1:]; {
		case inside[at] != '"':
		case strings.HasPrefix(rest, `"`):
			at++
		default:
			if !strings.HasPrefix(rest, separator) {
				rest = strings.TrimLeft(rest, fold.Blank)
			}
			if rest != "" && !strings.HasPrefix(rest, separator) {
				return "", 0, false
			}
			return strings.ReplaceAll(inside[:at], `""`, `"`), len(text) - len(rest), true
		}
	}
	return "", 0, false
}
