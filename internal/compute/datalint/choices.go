package datalint

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file finds questions with several answers that are read as if they had one.

var decimalComma = pattern.Lazy(`^[+-]?[0-9]+,[0-9]+$`)

// separators are what forms write between answers. If a cell holds two, the first in this list is the likelier.
var separators = []string{"┋", "|", "｜", "\n", ";", "；", "؛", "、", ",", "，", "،", " "}

// compassPoints make names with a space, such as North East, whose words are names too.
var compassPoints = fold.NewSet("north", "south", "east", "west", "central")

// severalAnswers flags q == "Bus" where some cells of q hold "Bus; Train".
func (c *checker) severalAnswers() {
	found := map[*dataset.Column]map[string][]int{}
	for _, f := range c.Figures {
		for _, mention := range f.Usage.Mentions {
			table, column := c.mentioned(mention)
			if table != c.Table || column == nil || mention.Answer {
				continue
			}
			if found[column] == nil {
				found[column] = choicesIn(column)
			}
			lists := found[column][fold.Key(mention.Text)]
			delete(found[column], fold.Key(mention.Text))
			at := slices.IndexFunc(lists, func(code int) bool { return !c.named[column].Has(column.Values[code]) })
			if at >= 0 && !fold.Contains(c.Unseen, mention.Text) {
				c.problems.Flag(diag.SeveralAnswers.Of(column.Name, mention.Text), mention.Pos,
					"%s does not match %s (%s), which lists it among several answers; %s",
					diag.Quote(mention.Text), diag.Quote(column.Values[lists[at]]), firstPos(table, column, lists[at]),
					choicesRemedy(column, lists[at], mention.Text))
			}
		}
	}
}

// choicesRemedy says how to ask for one of the answers in a column, given a cell that has several.
func choicesRemedy(column *dataset.Column, code int, answer string) string {
	remedy := fmt.Sprintf("write %q in %s", answer, rowexpr.Spell(column.Name))
	if column.Separator != "" {
		return remedy
	}
	at := slices.IndexFunc(separators, func(mark string) bool { return strings.Contains(column.Values[code], mark) })
	return fmt.Sprintf("set %q = { separator = %q } under [columns], and %s", column.Name, separators[at], remedy)
}

// SeparatorOf returns the mark between the answers in a column's cells, or "" if none lists several.
func SeparatorOf(column *dataset.Column) (best string) {
	most := 0
	for _, separator := range separators {
		lists := filter(answerLists(column, separator), func(list []string) bool { return list != nil })
		if len(lists) > most {
			best, most = separator, len(lists)
		}
	}
	if best != "" {
		return best
	}
	// An answer that is offered may never come first, as in GHC,GHCJS beside GHC. Prose would have a space there.
	alone := fold.NewSet(column.Values...)
	isList := func(value string) bool {
		first, rest, _ := strings.Cut(value, ",")
		next, _ := utf8.DecodeRuneInString(rest)
		return rest != "" && first != "" && unicode.IsLetter(next) && alone.Has(first)
	}
	if len(filter(column.Values, isList)) > 1 {
		return ","
	}
	return ""
}

// choicesIn finds the cells that list several answers, as forms export a question
// with checkboxes. It returns their codes by the fold.Key of each answer.
func choicesIn(column *dataset.Column) map[string][]int {
	choices := map[string][]int{}
	tried := separators
	if column.Separator != "" {
		tried = []string{column.Separator}
	}
	for _, separator := range tried {
		for code, list := range answerLists(column, separator) {
			for _, answer := range list {
				choices[answer] = append(choices[answer], code)
			}
		}
	}
	return choices
}

// answerLists returns the answers of each value that lists several, by its code. Unless
// the report names the separator, each part must be an answer in some other value too.
func answerLists(column *dataset.Column, separator string) [][]string {
	if !slices.ContainsFunc(column.Values, func(value string) bool { return strings.Contains(value, separator) }) {
		return nil
	}
	// What only ever follows a comma is a qualifier, as in "Yes, often" and "Salem, OR".
	showsAnswer := func(place int) bool { return place == 0 || !strings.Contains(",，، ", separator) }
	lists, shown := make([][]string, len(column.Values)), map[string]int{}
	for code, value := range column.Values {
		if !decimalComma().MatchString(value) {
			lists[code] = answerKeys(value, separator)
		}
		severalWords := separator == " " && column.Separator == "" && len(lists[code]) > 1
		if severalWords && slices.ContainsFunc(lists[code], compassPoints.Has) {
			lists[code] = nil
		}
		for place, part := range lists[code] {
			if showsAnswer(place) && (separator != " " || len(lists[code]) == 1) { // a phrase's words are no answers
				shown[part]++
			}
		}
	}
	shownElsewhere := func(list []string) bool {
		for place, part := range list {
			others := shown[part]
			if showsAnswer(place) && separator != " " {
				others--
			}
			if others == 0 {
				return false
			}
		}
		return true
	}
	for code, list := range lists {
		if len(list) < 2 || column.Separator == "" && !shownElsewhere(list) {
			lists[code] = nil
		}
	}
	return lists
}

// answerKeys returns the fold.Key of each filled answer in a cell.
func answerKeys(cell, separator string) (keys []string) {
	for _, part := range dataset.SplitAnswers(cell, separator) {
		if key := fold.Key(part); key != "" {
			keys = append(keys, key)
		}
	}
	return slices.Compact(keys)
}
