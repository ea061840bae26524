package parquet

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/csvout"
)

// This file chooses the columns that CSV can hold, and spells their values.

// A speller appends a value, given as the PLAIN encoding stores it, to a row. Texts have none.
type speller func(row, value []byte) []byte

// chooseColumns walks the schema, a tree that is listed depth first. It also counts the leaves, which have chunks.
func chooseColumns(schema []format.SchemaElement, out *csvout.Writer) (columns []*column, leaves int, err error) {
	var nested, unknown, inUTC []string
	for rest := schema[min(1, len(schema)):]; len(rest) > 0; {
		field, leaf := rest[0], leaves
		for open := int64(1); open > 0; open, rest = open-1+int64(rest[0].NumChildren.V), rest[1:] {
			if len(rest) == 0 || rest[0].NumChildren.V < 0 {
				return nil, 0, binfile.Damaged("its schema is no tree")
			} else if rest[0].NumChildren.V == 0 && rest[0].Type.Valid {
				leaves++
			}
		}
		if field.NumChildren.V > 0 || !field.Type.Valid || field.RepetitionType.V == format.Repeated {
			nested = append(nested, field.Name)
			continue
		}
		c := &column{leaf: leaf, kind: field.Type.V, isOptional: field.RepetitionType.V == format.Optional}
		c.Name, c.width = string(readable([]byte(field.Name))), widthOf(field)
		meaning := logicalType(field)
		if c.width < 0 || !c.chooseSpelling(meaning) {
			unknown = append(unknown, field.Name)
			continue
		}
		if stamp, ok := meaning.(*format.TimestampType); ok && stamp.IsAdjustedToUTC {
			inUTC = append(inUTC, c.Name)
		}
		columns = append(columns, c)
	}
	note := func(names []string, format string) {
		if names != nil {
			out.Note(format, quoteAll(names))
		}
	}
	note(nested, "columns of lists or records are left out: %s")
	note(unknown, "columns of a type that CSV cannot hold are left out: %s")
	note(inUTC, "times are in UTC, and so are their days, in %s")
	return columns, leaves, nil
}

func quoteAll(names []string) string {
	for i, name := range names {
		names[i] = diag.Quote(name)
	}
	return strings.Join(names, ", ")
}

// widthOf returns the size of a field's values in bytes: 0 if each has its own, and less if the type is unknown.
func widthOf(field format.SchemaElement) int64 {
	switch field.Type.V {
	case format.Boolean:
		return 1
	case format.Int32, format.Float:
		return 4
	case format.Int64, format.Double:
		return 8
	case format.Int96:
		return 12
	case format.ByteArray:
		return 0
	case format.FixedLenByteArray:
		return cmp.Or(int64(field.TypeLength.V), -1)
	}
	return -1
}

// logicalType returns what a field's values mean, which older programs say in another way. It may be nil.
func logicalType(field format.SchemaElement) format.LogicalTypeValue {
	if field.LogicalType.Value != nil || !field.ConvertedType.Valid {
		return field.LogicalType.Value
	}
	milli, micro := format.TimeUnit{Value: &format.MilliSeconds{}}, format.TimeUnit{Value: &format.MicroSeconds{}}
	switch field.ConvertedType.V {
	case deprecated.Decimal:
		return &format.DecimalType{Scale: field.Scale.V}
	case deprecated.Date:
		return &format.DateType{}
	case deprecated.TimeMillis:
		return &format.TimeType{Unit: milli}
	case deprecated.TimeMicros:
		return &format.TimeType{Unit: micro}
	case deprecated.TimestampMillis:
		return &format.TimestampType{IsAdjustedToUTC: true, Unit: milli}
	case deprecated.TimestampMicros:
		return &format.TimestampType{IsAdjustedToUTC: true, Unit: micro}
	case deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64:
		return &format.IntType{}
	case deprecated.Bson, deprecated.Interval:
		return &format.BsonType{} // neither is written
	}
	return nil
}

// maxScale keeps a decimal within the digits of a dataset's number.
const maxScale = 300

// chooseSpelling reports whether the column's values can be written.
func (c *column) chooseSpelling(meaning format.LogicalTypeValue) bool {
	isInteger := c.kind == format.Int32 || c.kind == format.Int64
	switch t := meaning.(type) {
	case nil, *format.StringType, *format.EnumType, *format.JsonType, *format.NullType:
		c.spell = plainSpellers[c.kind]
		return true
	case *format.IntType:
		c.spell = appendUnsigned
		if t.IsSigned {
			c.spell = appendSigned
		}
	case *format.DecimalType:
		c.spell = decimals(int(t.Scale), isInteger)
		return 0 <= t.Scale && t.Scale <= maxScale && (isInteger || c.kind >= format.ByteArray)
	case *format.DateType:
		c.spell = appendDay
	case *format.TimeType:
		c.spell = func(row, value []byte) []byte { return momentIn(t.Unit, value).AppendClock(row) }
	case *format.TimestampType:
		c.spell = timestamps(t)
	case *format.UUIDType:
		c.spell = appendUUID
		return c.width == 16
	case *format.Float16Type:
		c.spell = appendFloat16
		return c.width == 2
	}
	return c.spell != nil && isInteger
}

var plainSpellers = [format.FixedLenByteArray + 1]speller{
	format.Boolean: func(row, value []byte) []byte { return strconv.AppendBool(row, value[0] != 0) },
	format.Int32:   appendSigned,
	format.Int64:   appendSigned,
	format.Int96:   appendInt96,
	format.Float: func(row, value []byte) []byte {
		return csvout.AppendFloat(row, float64(math.Float32frombits(uint32(unsigned(value)))), 32)
	},
	format.Double: func(row, value []byte) []byte {
		return csvout.AppendFloat(row, math.Float64frombits(unsigned(value)), 64)
	},
}

// readable returns a text as it is, and other bytes in hexadecimal. Older programs do not tell the two apart.
func readable(value []byte) []byte {
	if utf8.Valid(value) && bytes.IndexByte(value, 0) < 0 {
		return value
	}
	return hex.AppendEncode([]byte("0x"), value)
}

func unsigned(value []byte) uint64 { return binfile.Uint(value, binary.LittleEndian) }

func signed(value []byte) int64 {
	unused := 64 - 8*len(value)
	return int64(unsigned(value)<<unused) >> unused
}

func appendSigned(row, value []byte) []byte   { return strconv.AppendInt(row, signed(value), 10) }
func appendUnsigned(row, value []byte) []byte { return strconv.AppendUint(row, unsigned(value), 10) }

func appendUUID(row, v []byte) []byte {
	return fmt.Appendf(row, "%x-%x-%x-%x-%x", v[:4], v[4:6], v[6:8], v[8:10], v[10:])
}

func appendFloat16(row, value []byte) []byte {
	bits := uint32(unsigned(value))
	x := math.Float32frombits(bits>>15<<31|bits&0x7fff<<13) * 0x1p112
	if bits&0x7c00 == 0x7c00 { // infinite, or no number
		x = math.Float32frombits(math.Float32bits(x) | 0xff<<23)
	}
	return csvout.AppendFloat(row, float64(x), 32)
}

// decimals spells whole numbers with a point before their last digits. As bytes, they are big-endian and signed.
func decimals(scale int, isInteger bool) speller {
	var n, span big.Int
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(0, min(scale, maxScale)))), nil)
	return func(row, value []byte) []byte {
		switch {
		case isInteger:
			n.SetInt64(signed(value))
		case len(value) > 0 && value[0] >= 0x80:
			n.Sub(n.SetBytes(value), span.Lsh(big.NewInt(1), uint(8*len(value))))
		default:
			n.SetBytes(value)
		}
		return append(row, new(big.Rat).SetFrac(&n, unit).FloatString(scale)...)
	}
}

func momentIn(unit format.TimeUnit, value []byte) csvout.Moment {
	inSecond := int64(1e9)
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		inSecond = 1e3
	case *format.MicroSeconds:
		inSecond = 1e6
	}
	return csvout.MomentOf(signed(value), inSecond, 0)
}

// A day or a time outside the years 1 to 9999, such as DuckDB's infinity, is written as the number that is stored.

func appendDay(row, value []byte) []byte {
	if m := (csvout.Moment{Seconds: signed(value[:4]) * csvout.SecondsInDay}); m.IsDate() {
		return m.AppendDate(row)
	}
	return appendSigned(row, value)
}

func timestamps(t *format.TimestampType) speller {
	return func(row, value []byte) []byte {
		m := momentIn(t.Unit, value)
		switch {
		case !m.IsDate():
			return appendSigned(row, value)
		case t.IsAdjustedToUTC:
			return append(m.AppendDateTime(row), 'Z')
		}
		return m.AppendDateTime(row)
	}
}

// appendInt96 spells the timestamps of Impala and Spark: nanoseconds, and then a Julian day.
func appendInt96(row, value []byte) []byte {
	const dayOf1970 = 2440588
	day := signed(value[8:]) - dayOf1970
	if m := csvout.MomentOf(signed(value[:8]), 1e9, day*csvout.SecondsInDay); m.IsDate() {
		return m.AppendDateTime(row)
	}
	return strconv.AppendInt(row, day, 10)
}
