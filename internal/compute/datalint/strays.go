package datalint

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file gathers the strays: rows that are valid CSV and yet may not be data, and so would move a denominator or a
// sum. It finds the notes above and below the data itself; second headers, totals and members that overlap
// have their own files.

// A Stray is rows that may not be data, for one reason.
type Stray struct {
	ID     diag.ID
	Rows   []int
	Cause  string
	label  string // if unseen lists this text, the rows are not flagged
	column string // the column in which the label picks the rows out, or ""
	test   string // what the column must pass, such as `in ["2024"]`, if that is not just to differ from the label
	// byLabel says that where is the remedy even for one row, since the row is data of another kind.
	byLabel bool
}

// Lines returns the lines that the rows start on.
func (s Stray) Lines(t *dataset.Table) (lines []int) {
	for _, row := range s.Rows {
		lines = append(lines, t.Pos(row).Line)
	}
	return lines
}

// Strays finds the strays of a file that has no report yet. The table holds all the columns that matter.
func Strays(t *dataset.Table, missing, unseen []string) []Stray {
	reread := func(int, []string) *dataset.Table { return t }
	c := checker{Report: Report{Table: t, Missing: missing, Unseen: unseen, Reread: reread}}
	return c.strays()
}

func (c *checker) strays() []Stray {
	strays := slices.Concat(c.secondHeader(), c.notes())
	totals := c.labelledTotals(strays)
	totals = append(totals, c.overlappingMembers(slices.Concat(strays, totals))...)
	if totals == nil {
		totals = c.unlabelledTotals()
	}
	return slices.DeleteFunc(append(strays, totals...), func(s Stray) bool { return fold.Contains(c.Unseen, s.label) })
}

func (c *checker) strayRows() {
	const fewLines, mostLines = 8, 48
	strays := c.strays()
	for _, s := range strays {
		remedy := "set " + c.Table.SkipSetting(s.Lines(c.Table)[:min(len(s.Rows), mostLines)]...) + " in [dataset]"
		switch {
		case s.column != "" && (s.byLabel || len(s.Rows) > fewLines):
			remedy = c.whereRemedy(conditionAgainst(s, strays))
		case len(s.Rows) > mostLines:
			remedy = "leave such rows out with where or skip_lines in [dataset]"
		case c.Table.Dialect.SkipLines != nil:
			remedy += ", once you have seen that its other lines are still not data"
		case len(strays) > 1:
			remedy += ", in one list with the other lines that are not data"
		}
		c.problems.Flag(s.ID, c.Table.Pos(s.Rows[0]), "%s; %s", s.Cause, remedy)
	}
}

// conditionAgainst writes the condition that leaves out a stray, and all others that have a label in its column.
func conditionAgainst(s Stray, strays []Stray) string {
	column := rowexpr.Spell(s.column)
	if s.test != "" {
		return column + " " + s.test
	}
	var labels []string
	for _, other := range strays {
		if other.column == s.column && other.test == "" {
			labels = append(labels, other.label)
		}
	}
	if len(labels) == 1 {
		return column + " != " + strconv.Quote(s.label)
	}
	return column + " not in " + listOf(labels)
}

// listOf writes texts as a list in an expression.
func listOf(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = strconv.Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// whereRemedy says how to keep only the rows that meet a condition.
func (c *checker) whereRemedy(condition string) string {
	if c.Dataset.Where != "" {
		return "add the condition " + condition + " to where in [dataset], or to each figure's among"
	}
	quote := "'"
	if strings.Contains(condition, quote) {
		quote = "'''"
	}
	return "set where = " + quote + condition + quote + " in [dataset], or give each figure that among"
}

// sampled returns a row's cells if it is among the first or last, or else nil.
func (c *checker) sampled(row int) []string {
	sample := c.Table.Sample
	if fromEnd := c.Table.Rows - row; fromEnd <= len(sample.Tail) {
		return sample.Tail[len(sample.Tail)-fromEnd]
	} else if row < len(sample.Head) {
		return sample.Head[row]
	}
	return nil
}

// filled returns those of a row's cells that are not empty.
func filled(row []string) []string { return filter(row, func(cell string) bool { return cell != "" }) }

// noteStart is how notes begin, in several languages.
var noteStart = pattern.Lazy(
	`(?i)^(?:[*©※†]|\(c\) |copyright\b|data from |last updated|(?:data )?(?:sources?|notes?|footnotes?|units?|updated|retrieved|extracted|generated|exported|downloaded|` +
		`quelle|anmerkung(?:en)?|hinweis|stand|fuente|notas?|fonte|bron|источник|примечание|` +
		`注|注释|注記|备注|備考|说明|出典|出所|資料|资料来源|数据来源|資料來源|来源|來源|单位|単位|출처|자료|주|المصدر|ملاحظة|ملاحظات)\s*[:：)）])`)

// isNote reports whether a text starts as a note does, as with "Source:" or "*". A run of stars alone is a rating.
func isNote(text string) bool { return noteStart().MatchString(text) && letters().MatchString(text) }

// readsAsSentence tells a note from a name that has no data beside it, such as New York.
func readsAsSentence(text string) bool {
	return isNote(text) || strings.ContainsAny(text, "：。©") || strings.Contains(text, ": ") ||
		strings.HasPrefix(text, "# ") || len(strings.Fields(text)) > 5
}

// notes finds the notes that a spreadsheet has padded to the width of its table, among the nearly empty rows at both
// ends of the file.
func (c *checker) notes() (strays []Stray) {
	t := c.Table
	first, last := c.bareRows(0, 1), c.bareRows(t.Rows-1, -1)
	if len(first) == t.Rows {
		return nil
	}
	onlyAtEnds := len(t.Header) > 1 && t.Sample.Lonely <= len(first)+len(last)
	for _, rows := range [][]int{first, last} {
		// Next to the data, a run may have rows of data that are empty but for a name.
		for len(rows) > 0 && !c.isNoteRow(rows[len(rows)-1], onlyAtEnds) {
			rows = rows[:len(rows)-1]
		}
		if len(rows) == 0 {
			continue
		}
		slices.Sort(rows)
		top, bottom := filled(c.sampled(rows[0]))[0], filled(c.sampled(rows[len(rows)-1]))[0]
		strays = append(strays, Stray{ID: diag.NoteRow.Of(top), Rows: rows, label: bottom,
			Cause: fmt.Sprintf("%s looks like a note, yet its row is counted as data", diag.Quote(top))})
	}
	return strays
}

// isNoteRow judges one of bareRows. Unless rows of one cell stand only at the ends of the file, the row must pass
// isNote.
func (c *checker) isNoteRow(row int, onlyAtEnds bool) bool {
	t, cells := c.Table, filled(c.sampled(row))
	text := cells[0]
	if isNote(text) || len(cells) > 1 || onlyAtEnds && readsAsSentence(text) {
		return true
	}
	lastAndOnly := row == t.Rows-1 && t.Sample.Lonely == 1 && len(t.Header) > 1
	return lastAndOnly && c.isUnlikeName(text) && kindOf(text) == noLabel
}

// isUnlikeName reports whether the last row's only text has signs that names lack, or more words than any first cell
// above it.
func (c *checker) isUnlikeName(text string) bool {
	most := 2
	for _, row := range c.Table.Sample.Tail[:len(c.Table.Sample.Tail)-1] {
		most = max(most, len(strings.Fields(row[0])))
	}
	return strings.ContainsAny(text, ":*#") || len(strings.Fields(text)) > most
}

// bareRows lists the run of rows, starting at row and moving by step, that hold one cell or a note of two cells.
func (c *checker) bareRows(row, step int) (rows []int) {
	for ; 0 <= row && row < c.Table.Rows; row += step {
		cells := filled(c.sampled(row))
		lonely := len(cells) == 1 && (len(c.Table.Header) > 1 || isNote(cells[0]))
		// Where two cells are a whole row, Note or Source may be data.
		headed := len(cells) == 2 && !strings.ContainsAny(cells[0], "*†") &&
			(isNote(cells[0]) && strings.ContainsAny(cells[0], ":：") || len(c.Table.Header) > 2 && isNote(cells[0]+":"))
		if !lonely && !headed {
			break
		}
		rows = append(rows, row)
	}
	return rows
}

// neighbours returns the cells of one column in the first and last rows.
func (c *checker) neighbours(position int) []string {
	return cellsAt(slices.Concat(c.Table.Sample.Head, c.Table.Sample.Tail), position)
}

func cellsAt(rows [][]string, position int) (cells []string) {
	for _, row := range rows {
		cells = append(cells, row[position])
	}
	return cells
}
