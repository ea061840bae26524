package dataset

import (
	"bytes"
	"errors"
	"fmt"
)

// This file refuses rows that are valid CSV and certainly not data. Package
// datalint warns of those that only may not be.

// checkRow refuses a row that is a header itself.
func (h *header) checkRow(s *scanner) error {
	if bytes.HasPrefix(s.cell(0), []byte(`{"ImportId":`)) {
		return strayError{errors.New(
			"this row and the one above it belong to the header of a Qualtrics export; to leave them out"), true}
	}
	if h.named == 1 && h.headedBy(s) {
		return dialectErrorf("this row looks like the header, and line %d like a title; set header_line", h.line)
	}
	if h.repeatedBy(s) {
		return strayError{error: fmt.Errorf(
			"the row repeats the names on line %d, as when exports are joined; if the columns below it are in the same order",
			h.line)}
	}
	return nil
}

// headedBy reports whether a row holds the header's one name among others, as
// "id;price" does below the title "Price".
func (h *header) headedBy(s *scanner) bool {
	for i := range s.cells {
		if len(s.cells) == 1 && !bytes.ContainsAny(s.cell(i), ";\t") {
			break
		}
		for name := range bytes.FieldsFuncSeq(s.cell(i), func(r rune) bool { return r == ';' || r == '\t' }) {
			if h.keys[string(foldKey(name))] > 0 {
				return true
			}
		}
	}
	return false
}

// repeatedBy reports whether a row holds the header's names in any order and case.
func (h *header) repeatedBy(s *scanner) bool {
	var seen map[string]int
	names := 0
	for i := range s.cells {
		cell := s.cell(i)
		if len(cell) >= 3 && string(cell[:3]) == "\ufeff" {
			cell = cell[3:]
		}
		cell = trim(cell)
		if len(cell) == 0 {
			continue
		}
		if !h.outlines[outline(cell)] {
			return false
		}
		key := foldKey(cell)
		allowed := h.keys[string(key)]
		if allowed == 0 {
			return false
		}
		names++
		if seen == nil {
			seen = map[string]int{}
		}
		seen[string(key)]++
		if seen[string(key)] > allowed {
			return false
		}
	}
	return names == h.named
}

// shapes sums up the rows of a chunk or file that span lines.
type shapes struct {
	multiline      int // rows that span lines
	swallowing     int // multiline rows whose every line could be a row
	swallowingLine int // the first of them
}

// add notes the scanner's record, which starts on line. It spans several, and is not blank.
func (all *shapes) add(s *scanner, line int) {
	all.multiline++
	if swallowsRows(s) {
		all.swallowing++
		if all.swallowing == 1 {
			all.swallowingLine = line
		}
	}
}

// merge adds a chunk that starts on line.
func (all *shapes) merge(c shapes, line int) {
	if all.swallowing == 0 {
		all.swallowingLine = line + c.swallowingLine
	}
	all.multiline, all.swallowing = all.multiline+c.multiline, all.swallowing+c.swallowing
}

// swallowsRows reports whether every line of a record would have the right
// number of cells if its quotes were plain text. Prose is told apart by the
// space after each of its commas.
func swallowsRows(s *scanner) bool {
	cells, tight := 0, false
	for i := range s.cells {
		cells++
		text := s.cell(i)
		for j, c := range text {
			switch {
			case c == s.delimiter:
				cells++
				tight = tight || j+1 < len(text) && text[j+1] != ' ' && text[j+1] != '\n'
			case c != '\n' || j > 0 && text[j-1] == '\n':
			case cells != len(s.cells):
				return false
			default:
				cells = 1
			}
		}
	}
	return tight && cells == len(s.cells)
}
