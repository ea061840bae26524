package scaffold

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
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
	Coded     bool     // its answers are codes, which have or need labels
	Battery   *battery // if it is several columns, of which Column is the first
	Order     []string // of its values, if they are texts that have one
	values    []value  // its answers, the commonest first

	Question string            // from the codebook; may be empty
	Members  []item            // the labels of the values that are named
	labels   map[string]string // all that the codebook has, by fold.Key

	Measured bool     // it has a median and, without a MinCount, a minimum and a maximum
	Bounds   []string // of its bins
	Decimals int      // 0 to show them exactly
	Years    bool
	Report   *proposal // for the templates

	Timeline *timeline // if it holds dates
	By       *topic    // the topic by whose group this column is compared, or nil
}

// Title returns the title of one of the topic's figures, in Markdown. What says which, such as "median".
func (t *topic) Title(what string) string {
	if t.Question != "" {
		return markdownText(t.Label) + " (" + what + ")"
	}
	return markdownText(t.Label) + ": " + what
}

// Comparison says how the topic's figure compares the members of t.By, in Markdown.
func (t *topic) Comparison() string {
	what, by := "share within each ", markdownText(t.By.Words)
	switch {
	case t.By.Question != "" && t.Measured:
		return "median, by “" + by + "”"
	case t.By.Question != "":
		return "by “" + by + "”"
	case t.Measured:
		what = "median for each "
	}
	return what + by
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

// An entry is a line of [columns].
type entry struct {
	Name, Description, Date, Separator string
	Missing                            []string
	Remark                             string
}

// Settings lists the keys that the entry has, with their values.
func (e entry) Settings() (settings []string) {
	for _, setting := range [][2]string{{"description", e.Description}, {"date", e.Date}, {"separator", e.Separator}} {
		if setting[1] != "" {
			settings = append(settings, setting[0]+" = "+tomlString(setting[1]))
		}
	}
	if e.Missing != nil {
		settings = append(settings, "missing = "+tomlList(e.Missing))
	}
	return settings
}

// entries says how the topic's columns are read.
func (t *topic) entries() (entries []entry) {
	s, names := t.Report.sheet, []string{t.Column}
	if b := t.Battery; b != nil && b.Pattern != "" && s.variables == nil {
		names = []string{b.Pattern}
	} else if b != nil {
		names = b.Columns
	}
	for _, name := range names {
		e := entryOf(s.variable(name))
		e.Separator, e.Missing = t.Separator, slices.Concat(e.Missing, t.Codes)
		if line := t.Timeline; line != nil && (line.Format != "" || line.Missing != nil) {
			e.Date, e.Missing = cmp.Or(line.Format, calendar.ISO), slices.Concat(e.Missing, line.Missing)
		}
		entries = append(entries, e)
	}
	return entries
}
