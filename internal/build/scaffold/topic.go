package scaffold

import (
	"slices"
)

// A topic is the section of the report on one column, or on a battery of them.
type topic struct {
	Column, Expr string
	Name, Anchor string // of its figures and its heading
	Group        string // the name of the group that divides its rows, or ""
	Words, Label string // the column's name within a sentence, and at the start of one
	Blanks       bool   // rows without a value are left out
	Checkbox     bool   // it holds one value or nothing, and all rows count

	Charted   bool     // the rows are split by its group
	Ordered   bool     // along an axis, not by frequency
	Example   string   // the value that the prose quotes
	MinRows   int      // of a value that is named, if not all are
	Separator string   // between the answers in a cell, if it may have several
	Codes     []string // that stand for no answer in it
	Coded     bool     // its answers are numbers, which need labels
	Battery   *battery // if it is several columns, of which Column is the first
	Order     []string // of its values, if they are texts that have one
	values    []value  // its answers, the commonest first

	Measured bool     // it has a median and, without a MinCount, a minimum and a maximum
	Bounds   []string // of its bins
	Decimals int      // 0 to show them exactly
	Years    bool
	Report   *proposal // for the templates

	Timeline *timeline // if it holds dates
	By       *topic    // the topic by whose group this column is compared, or nil
}

// Note says how the topic's chart is to be read. It may be empty.
func (t *topic) Note() string {
	isTicked := t.Battery != nil && t.Battery.Ticked != ""
	switch {
	case isTicked && t.Blanks:
		return "Each item has its own base: the rows that have a value for it."
	case isTicked:
		return "A row may have several answers. All rows are counted, also those that skipped the question."
	case t.Separator != "" && t.Blanks:
		return "A row may have several answers. Rows without any are left out."
	case t.Separator != "":
		return "A row may have several answers."
	case t.Blanks:
		return "Rows without a value are left out."
	}
	return ""
}

// Answers lists the values of a topic that is Coded, from the least. With a min_count it leaves out the rare ones.
func (t *topic) Answers() (texts []string) {
	common := filter(t.values, func(v value) bool { return v.rows >= t.Report.MinCount() })
	for _, v := range slices.SortedFunc(slices.Values(common), func(a, b value) int { return a.number.Cmp(b.number) }) {
		texts = append(texts, v.text)
	}
	return texts
}
