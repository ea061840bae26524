package stata

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/csvout"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file reads what follows the rows: the long texts that they refer to, and the labels of values.

// A longText is the place in the file of a strL.
type longText struct {
	row, column  uint64 // of the first cell that has it, which other cells give as its key
	offset, size int64
}

func compareKeys(a, b longText) int {
	return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
}

func (f *file) readLongTexts() {
	f.expect("<strls>")
	for f.isTagged && f.hasItem("GSO", "</strls>") {
		t := longText{column: f.Uint(4), row: f.Uint(f.rowCount)}
		f.Discard(1) // whether it is binary
		t.size = int64(f.Uint(4))
		t.offset = f.Offset()
		f.Discard(t.size)
		f.longTexts = append(f.longTexts, t)
	}
	slices.SortFunc(f.longTexts, compareKeys)
}

func (f *file) findLongText(cell []byte) (at int, found bool) {
	column, row := binfile.Uint(cell[:f.textColumn], f.Order), binfile.Uint(cell[f.textColumn:], f.Order)
	return slices.BinarySearchFunc(f.longTexts, longText{row: row, column: column}, compareKeys)
}

// appendLongText appends the text that a cell refers to. One that is too long for a row is cut, and still too long.
func (f *file) appendLongText(text, cell []byte) ([]byte, error) {
	if binfile.Uint(cell, f.Order) == 0 {
		return text, nil
	}
	at, found := f.findLongText(cell)
	if !found && !f.hasFoundText && f.textColumn == 3 { // haven writes format 119 with the keys of 118
		f.textColumn = 2
		at, found = f.findLongText(cell)
	}
	if !found {
		return nil, binfile.Damaged("a long text is lacking")
	}
	f.hasFoundText = true
	stored, start := f.longTexts[at], len(text)
	text = append(text, make([]byte, min(stored.size, dataset.MaxRecord+utf8.UTFMax))...)
	_, err := f.whole.ReadAt(text[start:], stored.offset)
	return bytes.TrimSuffix(text, []byte{0}), err
}

// readLabels gives the variables the labels of the sets that they name.
func (f *file) readLabels(out *csvout.Writer) {
	users := map[string][]*variable{}
	for _, v := range f.variables {
		if v.labelSet != "" && (v.kind == integer || v.kind == float) {
			users[v.labelSet] = append(users[v.labelSet], v)
		}
	}
	f.expect("<value_labels>")
	for f.isTagged && f.hasItem("<lbl>", "</value_labels>") || !f.isTagged && f.Left() > 0 {
		size, name := f.Int32(), f.text(f.name)
		f.Discard(3)
		if table := f.Bytes(size); users[name] != nil {
			f.Fail(f.addLabels(users[name], binfile.FromBytes(table, f.Order)))
			delete(users, name)
		}
		f.expect("</lbl>")
	}
	if len(users) > 0 { // Stata allows it, and an older format has no end by which to tell
		out.Note("it names the labels %s and lacks them; if it should have them, it is cut short",
			diag.QuoteSome(slices.Sorted(maps.Keys(users))))
	}
}

// addLabels reads a set of labels, and adds them to some variables.
func (f *file) addLabels(variables []*variable, table *binfile.Reader) error {
	count, size := table.Int32(), table.Int32()
	offsets, codes, texts := table.Bytes(4*count), table.Bytes(4*count), table.Bytes(size)
	for ; table.Err == nil && len(offsets) > 0; offsets, codes = offsets[4:], codes[4:] {
		offset := f.Order.Uint32(offsets)
		if int64(offset) >= size {
			return binfile.Damaged("a label lies outside its list")
		}
		label := f.charset.Text(table, untilNUL(texts[offset:]))
		for _, v := range variables {
			code := v.appendInteger(nil, f.Order.Uint32(codes), 4)
			table.Fail(f.book.AddAnswer(&v.Variable, string(code), label))
		}
	}
	return table.Err
}
