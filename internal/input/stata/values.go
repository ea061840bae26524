package stata

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/csvout"
)

// This file writes the rows. A type's greatest values stand for ".", which is an empty cell, and then for .a to .z.

func (f *file) writeRows(rows *binfile.Reader, rowSize int64, out *csvout.Writer) error {
	var buffer []byte
	for range f.rows {
		row := rows.Bytes(rowSize)
		if rows.Err != nil {
			return rows.Err
		}
		for _, v := range f.variables {
			cell := row[:v.size]
			row = row[v.size:]
			var err error
			switch v.kind {
			case integer:
				out.Put(v.appendInteger(out.Open(), uint32(binfile.Uint(cell, f.Order)), v.size))
			case float:
				out.Put(v.appendFloat(out.Open(), cell, f.Order))
			case fixedText:
				err = f.writeText(untilNUL(cell), out)
			case longTextKey:
				buffer, err = f.appendLongText(buffer[:0], cell)
				err = cmp.Or(err, f.writeText(buffer, out))
			}
			if err != nil {
				return out.At(&v.Variable, err)
			}
		}
		if err := out.EndRow(); err != nil {
			return err
		}
	}
	for _, v := range f.variables {
		for reason := range uint64(lastReason + 1) {
			if v.reasons&(1<<reason) != 0 {
				v.Missing = append(v.Missing, string(v.appendMissing(nil, reason)))
			}
		}
	}
	return nil
}

func (f *file) writeText(stored []byte, out *csvout.Writer) error {
	text, err := f.charset.Decode(stored)
	return cmp.Or(err, out.Text(text))
}

// lastReason is that of .z, as 1 is that of .a.
const lastReason = 26

func (v *variable) appendMissing(row []byte, reason uint64) []byte {
	if reason == 0 || reason > lastReason {
		return row
	}
	v.reasons |= 1 << reason
	return append(row, '.', byte('a'+reason-1))
}

// appendInteger appends a signed number that is stored in so many bytes.
func (v *variable) appendInteger(row []byte, stored uint32, size int64) []byte {
	unused := 32 - 8*size
	n, dot := int32(stored<<unused)>>unused, int32(math.MaxInt32)>>unused-lastReason
	if n >= dot {
		return v.appendMissing(row, uint64(n-dot))
	}
	return v.appendNumber(row, float64(n), 64)
}

func (v *variable) appendFloat(row, cell []byte, order binary.ByteOrder) []byte {
	if len(cell) == 4 {
		bits := order.Uint32(cell)
		if x := math.Float32frombits(bits); x < 0x1p127 {
			return v.appendNumber(row, float64(x), 32)
		}
		return v.appendMissing(row, uint64(bits-0x7f000000)>>11)
	}
	bits := order.Uint64(cell)
	if x := math.Float64frombits(bits); x < 0x1p1023 {
		return v.appendNumber(row, x, 64)
	}
	return v.appendMissing(row, (bits-0x7fe<<52)>>40)
}

func (v *variable) appendNumber(row []byte, x float64, bits int) []byte {
	if v.toTime != nil {
		if m, hasTime := v.toTime(x); m.IsDate() && hasTime {
			return m.AppendDateTime(row)
		} else if m.IsDate() {
			return m.AppendDate(row)
		}
	}
	return csvout.AppendFloat(row, x, bits)
}
