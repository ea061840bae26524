package scaffold

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/codebook"
)

// This file fits a battery to the questions and labels of its columns.

// labelAlike reports whether some columns give each code that they share one label, or none.
func labelAlike(columns []*topic) bool {
	labels := map[string]string{}
	for _, column := range columns {
		for _, v := range column.values {
			code := fold.Key(v.text)
			if other, seen := labels[code]; seen && !fold.Equal(other, column.labels[code]) {
				return false
			}
			labels[code] = column.labels[code]
		}
	}
	return true
}

// mayBeTicks reports whether the column's labels agree with its codes on what is a tick: 0 may be "Male", and 2 "No".
func (t *topic) mayBeTicks() bool {
	return all(t.values, func(v value) bool {
		return !t.isLabelled(v.text) || unticked().MatchString(v.text) == unticked().MatchString(t.meaning(v.text))
	})
}

var (
	// sharedStart and sharedEnd cut what some questions share to a clause that a mark ends or starts.
	sharedStart = pattern.Lazy(`^.*\pL.*(?:[?？؟:：]|\p{Han}-+|[.\])] | [-–—] | [\[(])`)
	sharedEnd   = pattern.Lazy(`(?:[?？؟:：\])]|\. | [-–—] | [\[(]).*\pL.*$`)
)

// splitQuestions returns the question that a battery's columns share, if any, and the rest of each. It returns nil
// if none has a question.
func splitQuestions(columns []*topic) (shared string, own []item) {
	var questions []string
	var rests []codebook.Answer
	for _, column := range columns {
		questions = append(questions, column.Question)
	}
	if strings.Join(questions, "") == "" {
		return "", nil
	}
	start := sharedStart().FindString(commonPrefix(questions))
	for i := range questions {
		questions[i] = questions[i][len(start):]
	}
	end := sharedEnd().FindString(commonSuffix(questions))
	const marks = " -–—:：[]"
	for i, column := range columns {
		rest := strings.Trim(strings.TrimSuffix(questions[i], end), marks)
		rests = append(rests, codebook.Answer{Code: column.Column, Label: cmp.Or(rest, column.Column)})
	}
	return strings.Trim(strings.Trim(start, marks+"(")+" "+strings.Trim(end, marks+")."), marks), itemsOf(rests, false)
}

// askApart reports whether some columns have questions that share nothing.
func askApart(columns []*topic) bool {
	shared, own := splitQuestions(columns)
	return own != nil && shared == ""
}

func commonPrefix(texts []string) string {
	start := texts[0]
	for !all(texts, func(text string) bool { return strings.HasPrefix(text, start) }) {
		_, size := utf8.DecodeLastRuneInString(start)
		start = start[:len(start)-size]
	}
	return start
}

func commonSuffix(texts []string) string {
	end := texts[0]
	for !all(texts, func(text string) bool { return strings.HasSuffix(text, end) }) {
		_, size := utf8.DecodeRuneInString(end)
		end = end[size:]
	}
	return end
}
