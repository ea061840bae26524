package stata

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/codebook"
)

// This file reads what stands before the rows.

// readHeader returns the number of columns.
func (f *file) readHeader(encoding string) (columns int64) {
	f.readFormat()
	if f.isUTF8 {
		encoding = cmp.Or(encoding, "utf-8")
	}
	var err error
	f.charset, err = binfile.NewCharset(encoding)
	f.Fail(err)
	if f.Err != nil {
		return 0
	}
	f.expect("</byteorder><K>")
	columns = int64(f.Uint(f.columnCount))
	f.expect("</K><N>")
	f.rows = int64(min(f.Uint(f.rowCount), math.MaxInt64))
	f.expect("</N><label>")
	titleSize, stampSize := int64(81), int64(18)
	if f.isUTF8 {
		titleSize = int64(f.Uint(2))
	} else if f.isTagged {
		titleSize = int64(f.Uint(1))
	}
	f.book.Title = codebook.Words(f.text(titleSize))
	if f.isTagged {
		f.expect("</label><timestamp>")
		stampSize = int64(f.Uint(1))
	}
	f.Discard(stampSize)
	if f.isTagged {
		f.expect("</timestamp></header><map>")
		f.Discard(14 * 8)
		f.expect("</map>")
	}
	return columns
}

// readFormat finds the layout and the order of bytes.
func (f *file) readFormat() {
	const opening = "<stata_dta><header><release>"
	start := string(f.Bytes(4))
	var release int
	var isBigEndian bool
	switch {
	case f.Err != nil:
		return
	case start == opening[:4]:
		f.isTagged = true
		f.expect(opening[4:])
		release, _ = strconv.Atoi(string(f.Bytes(3)))
		f.expect("</release><byteorder>")
		isBigEndian = string(f.Bytes(3)) == "MSF"
	case start[1] <= 2 && start[2] == 1:
		release, isBigEndian = int(start[0]), start[1] == 1
	default:
		f.Fail(errors.New("this is not a Stata data file, whatever its name; save it from Stata as .dta"))
	}
	layout, isKnown := layouts[release]
	if !isKnown || layout.isTagged != f.isTagged {
		f.Fail(fmt.Errorf(
			"its format is %d, and those from 113 to 119 are read; open it in Stata, and write it with saveold",
			release))
	}
	f.layout = layout
	if isBigEndian {
		f.Order = binary.BigEndian
	}
}

// readVariables returns the size of a row.
func (f *file) readVariables(columns int64) (rowSize int64) {
	for range columns {
		v := &variable{}
		f.variables, f.book.Variables = append(f.variables, v), append(f.book.Variables, &v.Variable)
	}
	each := func(tag string, read func(*variable)) {
		f.expect("<" + tag + ">")
		for _, v := range f.variables {
			read(v)
		}
		f.expect("</" + tag + ">")
	}
	each("variable_types", func(v *variable) {
		f.readType(v)
		rowSize += v.size
	})
	each("varnames", func(v *variable) { v.Name = f.text(f.name) })
	f.expect("<sortlist>")
	f.Discard((columns + 1) * int64(f.columnCount))
	f.expect("</sortlist>")
	each("formats", func(v *variable) { v.toTime = timeFormatOf(string(untilNUL(f.Bytes(f.format)))) })
	each("value_label_names", func(v *variable) { v.labelSet = f.text(f.name) })
	each("variable_labels", func(v *variable) { v.Label = codebook.Words(f.text(f.label)) })
	return rowSize
}

// A kind is how a variable is stored.
type kind int

const (
	integer kind = iota
	float
	fixedText
	longTextKey
)

// types has the types that are not a text's width, by their codes in the tagged formats and in the older.
var types = []struct {
	tagged, older uint64
	kind          kind
	size          int64
}{
	{65530, 251, integer, 1}, {65529, 252, integer, 2}, {65528, 253, integer, 4},
	{65527, 254, float, 4}, {65526, 255, float, 8}, {32768, 256, longTextKey, 8},
}

func (f *file) readType(v *variable) {
	code, widest := f.Uint(1), uint64(244)
	if f.isTagged {
		code, widest = binfile.Uint([]byte{byte(code), byte(f.Uint(1))}, f.Order), 2045
	}
	for _, t := range types {
		if f.isTagged && code == t.tagged || !f.isTagged && code == t.older {
			v.kind, v.size = t.kind, t.size
			return
		}
	}
	v.kind, v.size = fixedText, int64(code)
	if code == 0 || code > widest {
		f.Fail(binfile.Damaged("a variable is of the unknown type %d", code))
	}
}

// readCharacteristics keeps those of the whole file that svyset has made.
func (f *file) readCharacteristics() {
	f.expect("<characteristics>")
	for f.Err == nil && (!f.isTagged || f.hasItem("<ch>", "</characteristics>")) {
		isLast := !f.isTagged && f.Uint(1) == 0
		entry := f.Part(f.Int32())
		if isLast {
			return
		}
		if owner := untilNUL(entry.Bytes(f.name)); string(owner) == "_dta" {
			if name := string(untilNUL(entry.Bytes(f.name))); strings.HasPrefix(name, "_svy_") {
				f.design[name] = f.charset.Text(f.Reader, untilNUL(entry.Bytes(min(entry.Left(), f.name))))
			}
		}
		f.expect("</ch>")
	}
}
