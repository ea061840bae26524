package suspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/dataset"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/pattern"
)

// This file finds questions with several answers that are read as if they had one.

var decimalComma = pattern.Lazy(`^[+-]?[0-9]+,[0-9]+$`)

// choices flags a text that other cells list among several answers.
func (c *checker) choices() {
	found := map[*dataset.Column]map[string][]int{}
	for _, f := range c.Figures {
		for _, mention := range f.Usage.Mentions {
			table, column := c.mentioned(mention)
			if table != c.Table || column == nil || mention.Answer {
				continue
			}
			if found[column] == nil {
				found[column] = Choices(column)
			}
			lists := found[column][fold.Key(mention.Text)]
			delete(found[column], fold.Key(mention.Text))
			at := slices.IndexFunc(lists, func(code int) bool { return !c.named[column].Has(column.Values[code]) })
			if at >= 0 && !fold.Contains(c.Unseen, mention.Text) {
				c.problems.Flag(diag.SeveralAnswers.Of(column.Name, mention.Text), mention.Pos, "%s does not match %s (%s), which lists it among several answers; %s",
					diag.Quote(mention.Text), diag.Quote(column.Values[lists[at]]), table.Pos(column.Codes.First(uint32(lists[at]))), ChoicesRemedy(column, lists[at], mention.Text))
			}
		}
	}
}

// ChoicesRemedy says how to ask for one of the answers in a column, given a cell that has several.
func ChoicesRemedy(column *dataset.Column, code int, answer string) string {
	remedy := fmt.Sprintf("write %q in %s", answer, formula.Spell(column.Name))
	if column.Separator != "" {
		return remedy
	}
	separator := map[bool]string{true: ";", false: ","}[strings.Contains(column.Values[code], ";")]
	return fmt.Sprintf("set %q = { separator = %q } under [columns], and %s", column.Name, separator, remedy)
}

// Choices finds the cells that list several answers, as forms export a question
// with checkboxes. It returns their codes by the fold.Key of each answer.
func Choices(column *dataset.Column) map[string][]int {
	choices := map[string][]int{}
	separators := []string{";", ","}
	if column.Separator != "" {
		separators = []string{column.Separator}
	}
	for _, separator := range separators {
		if !slices.ContainsFunc(column.Values, func(value string) bool { return strings.Contains(value, separator) }) {
			continue
		}
		lists := make([][]string, len(column.Values))
		cells := map[string]int{} // how many show a part to be an answer in its own right
		for code, value := range column.Values {
			if !decimalComma().MatchString(value) {
				lists[code] = parts(value, separator)
			}
			for i, part := range lists[code] {
				// What only ever follows a comma is a qualifier, as in "Yes, often" and "Salem, OR".
				if i == 0 || separator != "," {
					cells[part]++
				}
			}
		}
		for code, list := range lists {
			shared := len(list) > 1 // whether other cells have each of its parts
			for i, part := range list {
				shared = shared && (cells[part] > 1 || cells[part] == 1 && i > 0 && separator == ",")
			}
			if shared || column.Separator != "" && len(list) > 1 {
				for _, part := range list {
					choices[part] = append(choices[part], code)
				}
			}
		}
	}
	return choices
}

// parts returns the keys of a cell's filled parts.
func parts(cell, separator string) (keys []string) {
	for part := range strings.SplitSeq(cell, separator) {
		if key := fold.Key(part); key != "" {
			keys = append(keys, key)
		}
	}
	return slices.Compact(keys)
}
