package spss

import (
	"fmt"

	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/codebook"
)

// This file reads the records between the header and the rows.

// A variable is a column. Its values in missing and labels are stored as in a row: 8 bytes of a number, or a text.
type variable struct {
	codebook.Variable
	shortName, name, label []byte
	slot                   int  // its first, from 0
	width                  int  // of a text in bytes; 0 for a number
	format                 byte // the type of its print format
	missing                [][]byte
	hasRange               bool // the first two of missing are the ends of a range
	labels                 [][]label
}

type label struct{ value, text []byte }

// The types of records.
const (
	variableRecord  = 2
	labelsRecord    = 3
	labelledRecord  = 4
	documentRecord  = 6
	extensionRecord = 7
	lastRecord      = 999
)

// maxDictionary bounds the memory for the records, which are all kept.
const maxDictionary = 64 << 20

func (f *file) readDictionary() {
	for f.Err == nil {
		switch kind := f.Int32(); kind {
		case variableRecord:
			f.readVariable()
		case labelsRecord:
			f.readLabels()
		case documentRecord:
			f.Discard(80 * f.Int32())
		case extensionRecord:
			subtype, size, count := f.Int32(), f.Int32(), f.Int32()
			if f.hasRoom(count, size) {
				f.extensions[subtype] = append(f.extensions[subtype], f.Bytes(size*count)...)
			}
		case lastRecord:
			f.Discard(4)
			f.checkSlots(len(f.slots))
			return
		default:
			f.Fail(binfile.Damaged("a record is of the unknown type %d", kind))
		}
	}
}

// hasRoom reports whether the file and maxDictionary both hold so many more items of a size, and fails if not.
func (f *file) hasRoom(count, size int64) bool {
	if f.Holds(count, size) && f.Offset()+count*size > maxDictionary {
		f.Fail(fmt.Errorf(
			"its variables and labels pass the limit of %d MiB; save a copy with fewer variables", maxDictionary>>20))
	}
	return f.Err == nil
}

func (f *file) readVariable() {
	width, hasLabel, missing := f.Int32(), f.Int32(), f.Int32()
	v := &variable{slot: len(f.slots), width: int(width), format: byte(f.Int32() >> 16), hasRange: missing < 0}
	f.Discard(4) // the format for writing
	v.shortName = unpadded(f.keep(8))
	v.name = v.shortName
	if width < -1 || width > segmentWidth || missing < -3 || missing == -1 || missing > 3 || width != 0 && v.hasRange {
		f.Fail(binfile.Damaged("a variable has the width %d, and %d missing values", width, missing))
		return
	}
	if hasLabel != 0 {
		if size := f.Int32(); f.hasRoom(size, 1) {
			v.label = f.keep(size)
			f.Discard(-size & 3)
		}
	}
	for range max(missing, -missing) {
		v.missing = append(v.missing, f.keep(8))
	}
	if f.hasRoom(0, 0) && width == -1 { // the record only stands for a further slot of a text
		f.slots = append(f.slots, nil)
		return
	}
	f.checkSlots(v.slot)
	f.slots, f.variables = append(f.slots, v), append(f.variables, v)
}

// checkSlots fails unless the last variable's width fits the slots from its own up to an end.
func (f *file) checkSlots(end int) {
	want := 0
	if len(f.variables) > 0 {
		last := f.variables[len(f.variables)-1]
		want = last.slot + max(1, (last.width+7)/8)
	}
	if end != want {
		f.Fail(binfile.Damaged("a text's width does not fit its place in the row"))
	}
}

func (f *file) readLabels() {
	var labels []label
	for count := f.Int32(); count > 0 && f.hasRoom(count, 16); count-- {
		value, size := f.keep(8), int64(f.Uint(1))
		labels = append(labels, label{value, f.keep(size)})
		f.Discard(-(size + 1) & 7)
	}
	if f.Int32() != labelledRecord {
		f.Fail(binfile.Damaged("some labels belong to no variable"))
	}
	for count := f.Int32(); count > 0 && f.hasRoom(count, 4); count-- {
		if v := f.variableAt(f.Int32()); v != nil && labels != nil {
			v.labels = append(v.labels, labels)
		}
	}
}

// variableAt returns the variable that starts at a slot, from 1. If there is none, it fails.
func (f *file) variableAt(slot int64) *variable {
	if slot < 1 || slot > int64(len(f.slots)) || f.slots[slot-1] == nil {
		f.Fail(binfile.Damaged("its labels or its weight belong to no variable"))
		return nil
	}
	return f.slots[slot-1]
}
