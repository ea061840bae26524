package scaffold

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/memberorder"
)

// This file joins the columns that a questionnaire asks as one question: items on one scale, or boxes to tick.

// A battery is several columns with a common stem and the same answers.
type battery struct {
	Stem    string
	Columns []string
	Pattern string // fits those columns and no other; may be empty
	Items   []item // the labels that the file has for its columns
	Ticked  string // of boxes to tick: what follows the group's name in the condition, such as == 1
	Limit   int    // how many of many boxes are drawn; 0 for all
}

// An item is the label of a member: a battery's column, or a value.
type item struct{ Key, Label string }

var (
	// A name's stem ends at a mark, as in Q8_1, Q8_a and "Trust [courts]", or else where its last number starts.
	markedStem = pattern.Lazy(`^(.+?) *\[(.+)\]$|^(.+\?|.*[0-9]) +[-–:] +(.+)$|` +
		`^(.+)[_.]([0-9]+)$|^(.*[0-9])[_.]?([a-z])$`)
	bareStem = pattern.Lazy(`^(.*[^0-9])[0-9]+$`)
	unticked = pattern.Lazy(`(?i)^(?:0|false|no|not (?:selected|mentioned|marked|quoted)|unchecked|否|いいえ|لا)$`)
)

// stemOf returns the part of a column's name that a battery shares, or "", and the part that is marked as its own.
func stemOf(name string) (stem, own string) {
	if match := markedStem().FindStringSubmatch(name); match != nil {
		parts := filter(match[1:], func(part string) bool { return part != "" })
		return parts[0], parts[1]
	}
	if match := bareStem().FindStringSubmatch(name); match != nil {
		return match[1], ""
	}
	return "", ""
}

// gatherBatteries puts one topic in the place of each battery's first column, and drops those of its other columns.
func (p *proposal) gatherBatteries() {
	byStem, named := map[string][]*topic{}, map[string]int{}
	for _, name := range p.sheet.names {
		stem, _ := stemOf(name)
		named[stem]++
	}
	for _, t := range p.Topics {
		hasFewAnswers := t.Charted && !t.Measured && !t.Years && t.Separator == "" && t.MinRows == 0
		if stem, _ := stemOf(t.Column); stem != "" && hasFewAnswers {
			byStem[stem] = append(byStem[stem], t)
		}
	}
	joined := map[*topic]bool{}
	for stem, items := range byStem {
		// Q1, Q2 and Q3 are separate questions, unless all that are so named have the same answers.
		_, own := stemOf(items[0].Column)
		if len(items) < 2 || own == "" && (len(items) < several || len(items) < named[stem] || askApart(items)) {
			continue
		}
		if items[0].join(stem, items) {
			for _, t := range items[1:] {
				joined[t] = true
			}
		}
	}
	p.Topics = filter(p.Topics, func(t *topic) bool { return !joined[t] })
}

// join makes a topic the battery of some columns, and reports whether their answers allow that.
func (t *topic) join(stem string, items []*topic) bool {
	b, answers := &battery{Stem: stem}, fold.Set{}
	var codes []string
	blanks := false
	for _, column := range items {
		b.Columns, codes = append(b.Columns, column.Column), append(codes, column.Codes...)
		blanks = blanks || column.Blanks
		for _, v := range column.values {
			answers.Add(v.text)
		}
		if _, own := stemOf(column.Column); len(own) > 1 && strings.ContainsFunc(own, unicode.IsLetter) {
			b.Items = append(b.Items, item{column.Column, own})
		}
	}
	codes = slices.Compact(slices.Sorted(slices.Values(codes)))
	isOnScale := func(column *topic) bool { return 2*len(column.values) > len(answers) }
	switch {
	case all(items, (*topic).mayBeTicks) && b.findTicks(items, codes):
		t.Checkbox, codes = all(items, func(column *topic) bool { return column.Checkbox }) && codes == nil, nil
		t.Blanks, t.Coded = !t.Checkbox && slices.ContainsFunc(items, (*topic).hasEmptyCells), false
		t.Members = nil
	case len(answers) <= maxScore+1 && all(items, isOnScale) && labelAlike(items):
		t.Checkbox, t.Blanks, t.Order, t.Members = false, blanks, nil, t.membersOf(items)
		if t.Report.MinCount() == 0 && !t.Ordered {
			t.Order = memberorder.Propose(slices.Sorted(slices.Values(answers.Texts())))
		}
	default:
		return false
	}
	if question, own := splitQuestions(items); own != nil {
		t.Question, b.Items = question, own
	}
	b.Pattern = t.Report.sheet.patternOf(b.Columns)
	t.Battery, t.Codes, t.Ordered = b, codes, false
	return true
}

func (t *topic) hasEmptyCells() bool { return t.Report.sheet.Column(t.Column).Counts()[0] > 0 }

// findTicks reports whether each column holds one text for a tick, and else nothing, a code or a word such as "no".
// If the text differs from column to column, it is the column's label.
func (b *battery) findTicks(items []*topic, codes []string) bool {
	ticks, others := fold.Set{}, fold.NewSet(codes...)
	var labels []item
	for _, column := range items {
		own := filter(column.values, func(v value) bool { return !unticked().MatchString(v.text) })
		if len(own) > 1 || len(own) < len(column.values) && codes != nil {
			return false
		}
		for _, v := range column.values {
			if unticked().MatchString(v.text) {
				others.Add(v.text)
			} else if v.rows >= column.Report.MinCount() {
				labels = append(labels, item{column.Column, v.text})
			}
		}
		for _, v := range own {
			ticks.Add(v.text)
		}
	}
	switch {
	case len(ticks) == 0 || len(others) > 1:
		return false
	case len(ticks) == 1:
		b.Ticked = "== " + literal(ticks.Texts()[0], items[0].values[0].number != nil)
	default:
		b.Ticked, b.Items = "!= "+literal(strings.Join(others.Texts(), ""), false), labels
	}
	if len(items) > maxBars {
		b.Limit = maxBars
	}
	return true
}

// literal writes a value in an expression.
func literal(text string, isNumber bool) string {
	if isNumber && decimal.Parse(text) != nil {
		return text
	}
	return strconv.Quote(text)
}

// patternOf returns a name with a final * that fits some columns and no other, or "".
func (s *sheet) patternOf(columns []string) string {
	start := commonPrefix(columns)
	fitting := filter(s.Header, func(name string) bool { return strings.HasPrefix(fold.Key(name), fold.Key(start)) })
	if start != fold.Trim(start) || strings.Contains(start, "*") || !slices.Equal(fitting, columns) {
		return ""
	}
	return start + "*"
}
