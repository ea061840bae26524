package datalint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file finds notes above and below the data, which a spreadsheet has padded to the width of its table.

// noteStart is how notes begin, in several languages.
var noteStart = pattern.Lazy(`(?i)^(?:[*©※†]|\(c\) |copyright\b|data from |last updated|(?:data )?(?:sources?|notes?|footnotes?|units?|updated|retrieved|extracted|generated|exported|downloaded|` +
	`quelle|anmerkung(?:en)?|hinweis|stand|fuente|notas?|fonte|bron|источник|примечание|` +
	`注|注释|注記|备注|備考|说明|出典|出所|資料|资料来源|数据来源|資料來源|来源|來源|单位|単位|출처|자료|주|المصدر|ملاحظة|ملاحظات)\s*[:：)）])`)

// isNote reports whether a text says that it is a note. A run of stars is a rating.
func isNote(text string) bool { return noteStart().MatchString(text) && letters().MatchString(text) }

// readsAsSentence tells a note from a name that has no data beside it, such as New York.
func readsAsSentence(text string) bool {
	return isNote(text) || strings.ContainsAny(text, "：。©") || strings.Contains(text, ": ") || strings.HasPrefix(text, "# ") || len(strings.Fields(text)) > 5
}

// notes looks at the runs of nearly empty rows at both ends of the file.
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

// isNoteRow judges one of bareRows. Unless rows of one cell stand only at the
// ends of the file, a note must say that it is one.
func (c *checker) isNoteRow(row int, onlyAtEnds bool) bool {
	t, cells := c.Table, filled(c.sampled(row))
	text := cells[0]
	if isNote(text) || len(cells) > 1 || onlyAtEnds && readsAsSentence(text) {
		return true
	}
	lastAndOnly := row == t.Rows-1 && t.Sample.Lonely == 1 && len(t.Header) > 1
	return lastAndOnly && c.isNoName(text) && kindOf(text) == noLabel
}

// isNoName reports whether the last row's only text has signs that names lack, or more words than any first cell above it.
func (c *checker) isNoName(text string) bool {
	most := 2
	for _, row := range c.Table.Sample.Tail[:len(c.Table.Sample.Tail)-1] {
		most = max(most, len(strings.Fields(row[0])))
	}
	return strings.ContainsAny(text, ":*#") || len(strings.Fields(text)) > most
}

// bareRows lists the rows from one on, in a direction, that hold one cell, or a note that runs on into a second.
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
