package convert

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"
)

// These files are put together from the formats' descriptions, for what haven does not write.

// pack writes an int in 4 bytes, a text as it is, and any other number in its own size.
func pack(order binary.ByteOrder, parts ...any) (data []byte) {
	for _, part := range parts {
		switch v := part.(type) {
		case int:
			part = int32(v)
		case string:
			part = []byte(v)
		}
		data, _ = binary.Append(data, order, part)
	}
	return data
}

func padded(text, fill string, size int) string { return text + strings.Repeat(fill, size-len(text)) }

type spssFile struct {
	order            binary.ByteOrder
	rows, codePage   int
	text, extensions string // the last row's text; further records
}

func smallSPSS(order binary.ByteOrder) spssFile {
	return spssFile{order, 2, 65001, "caf\xc3\xa9\xe9\x9d", ""}
}

func (f spssFile) bytes() []byte {
	const number, text, date = 0x050802, 0x010800, 0x140b00
	return pack(f.order, "$FL2", padded("", " ", 60), 2, 4, 0, 3, f.rows, 100.0, padded("", " ", 17), padded("A poll", " ", 67),
		2, 8, 0, 0, text, text, "NAME    ",
		2, 0, 1, -2, date, date, "BORN    ", 5, "Born?   ", -math.MaxFloat64, 99.0,
		2, 0, 0, 0, number, number, "W       ",
		2, 0, 0, 0, number, number, "Q       ",
		3, 2, 2.0, "\x02No     ", 1.0, "\x03Yes    ", 4, 1, 4,
		3, 1, 2.0, "\x05Never  ", 4, 1, 4,
		6, 1, padded("A document", " ", 80),
		7, 3, 4, 8, 1, 0, 0, -1, 1, 1, 2, f.codePage, f.extensions,
		999, 0,
		"a       ", 13166064000.0, 0.1, 1.0,
		padded(f.text, " ", 8), 99.0, 1e21, -math.MaxFloat64)
}

func describe(got outcome) (text string) {
	for _, v := range got.book.Variables {
		text += fmt.Sprint(*v)
	}
	return fmt.Sprint(got.csv, text, " ", got.book.Title, " ", got.book.Survey.Weight, "/", got.book.Survey.Strata, "/", got.book.Survey.Cluster, got.out.Notes)
}

func TestSPSSInBothByteOrders(t *testing.T) {
	t.Parallel()
	const want = "NAME,BORN,W,Q\na,2000-01-01,0.1,1\ncafé,99,1e+21,\n" +
		"{NAME  [] []}{BORN Born? [] [..99]}{W  [] []}{Q  [{1 Yes false} {2 Never true}] []} A poll W//[]"
	unknownRows := smallSPSS(binary.LittleEndian)
	unknownRows.rows = -1
	for _, file := range []spssFile{smallSPSS(binary.LittleEndian), smallSPSS(binary.BigEndian), unknownRows} {
		if got, err := convertBytes(SPSS, file.bytes(), ""); err != nil || describe(got) != want {
			t.Errorf("got %v, %v", got, err)
		}
	}
	data := unknownRows.bytes()
	_, err := convertBytes(SPSS, data[:len(data)-8], "")
	wantError(t, err, "cut short")
	for rows, want := range map[int]string{1: "more than the 1 rows that it claims", 1<<31 - 1: "cut short"} {
		unknownRows.rows = rows
		_, err = convertBytes(SPSS, unknownRows.bytes(), "")
		wantError(t, err, want)
	}
}

func TestAnEncodingIsNeverGuessed(t *testing.T) {
	t.Parallel()
	order := binary.LittleEndian
	for _, c := range []struct {
		codePage                 int
		named, given, text, want string
	}{
		{2, "", "", "plain", "\nplain,"},
		{2, "", "", "café", "\ncafé,"},
		{2, "", "", "caf\xe9", `row 2, column "NAME": the file names no encoding, and a text is not UTF-8; give the right one with --encoding`},
		{2, "", "windows-1252", "caf\xe9", "\ncafé,"},
		{1252, "", "", "caf\xe9", "\ncafé,"},
		{1252, "", "gbk", "\xb1\xb1\xbe\xa9\xca", "\n北京,"},
		{2, "GBK", "", "\xb1\xb1\xbe\xa9", "\n北京,"},
		{932, "CP932", "", "\x93\x8c\x8b\x9e", "\n東京,"},
		{932, "", "", "\x93\x20a", "a text is not in the encoding shift_jis"},
		{65001, "", "", "caf\xe9 a", "a text is not in the encoding utf-8"},
		{437, "", "", "a", `the unknown encoding "windows-437"`},
	} {
		file := spssFile{order, 2, c.codePage, c.text, string(pack(order, 7, 20, 1, len(c.named), c.named))}
		if got, err := convertBytes(SPSS, file.bytes(), c.given); !strings.Contains(fmt.Sprint(got.csv, err), c.want) {
			t.Errorf("%v: got %q, %v", c, got.csv, err)
		}
	}
}

func smallStata(order binary.ByteOrder, release int) []byte {
	variables := []struct {
		name, format, labels string
		older                uint8
		tagged               uint16
	}{
		{"q", "%8.0g", "yn", 251, 65530}, {"Q", "%tm", "", 252, 65529}, {"week", "%tw", "", 253, 65528},
		{"w", "%9.0g", "", 254, 65527}, {"at", "%tC", "", 255, 65526}, {"psu", "%3s", "", 3, 3},
	}
	name, format, label := 33, 49, 81
	if release == 118 {
		name, format, label = 129, 57, 321
	}
	var types, names, formats, sets, labels, characteristics []byte
	for _, v := range variables {
		types = append(types, pack(order, map[bool]any{false: v.older, true: v.tagged}[release == 118])...)
		names, formats = append(names, padded(v.name, "\x00", name)...), append(formats, padded(v.format, "\x00", format)...)
		sets, labels = append(sets, padded(v.labels, "\x00", name)...), append(labels, padded("\x00leftovers\xff", "\x00", label)...)
	}
	for _, c := range [][2]string{{"_svy_wvar", "w"}, {"_svy_su1", "psu"}, {"note1", "q"}} {
		entry := padded("_dta", "\x00", name) + padded(c[0], "\x00", name) + c[1] + "\x00"
		if release == 118 {
			characteristics = pack(order, characteristics, "<ch>", len(entry), entry, "</ch>")
		} else {
			characteristics = pack(order, characteristics, "\x01", len(entry), entry)
		}
	}
	const lastOf2016 = 1798847999000 + 26000
	rows := pack(order,
		int8(1), int16(-1), 52*64+51, float32(0.1), float64(lastOf2016), "abc",
		int8(-127), int16(770), -1, float32(16777218), float64(lastOf2016+2000), "a\x00c",
		int8(102), int16(32767), 2147483621, uint32(0x7f001000), uint64(0x7fe01a0000000000), "\x00\x00\x00")
	table := pack(order, 2, 8, 0, 4, 1, 2147483622, "Yes\x00Why\x00")
	set := pack(order, len(table), padded("yn", "\x00", name+3), table)
	isBig, sorting := order == binary.BigEndian, make([]byte, 14)
	if release != 118 {
		return pack(order, uint8(release), map[bool]string{true: "\x01", false: "\x02"}[isBig], "\x01\x00", uint16(6), 3,
			padded("A poll", "\x00", 99), types, names, sorting, formats, sets, labels, characteristics, "\x00", 0, rows, set)
	}
	data := pack(order, "<stata_dta><header><release>118</release><byteorder>", map[bool]string{true: "MSF", false: "LSF"}[isBig],
		"</byteorder><K>", uint16(6), "</K><N>", uint64(3), "</N><label>", uint16(6), "A poll</label><timestamp>\x00</timestamp></header>")
	tags := strings.Fields("map variable_types varnames sortlist formats value_label_names variable_labels characteristics data strls value_labels")
	for i, part := range [][]byte{make([]byte, 112), types, names, sorting, formats, sets, labels, characteristics, rows, nil, pack(order, "<lbl>", set, "</lbl>")} {
		data = fmt.Appendf(data, "<%s>%s</%[1]s>", tags[i], part)
	}
	return append(data, "</stata_dta>"...)
}

func TestStataInBothByteOrders(t *testing.T) {
	t.Parallel()
	const want = "q,Q_2,week,w,at,psu\n" +
		"1,1959-12-01,2024-12-23,0.1,2016-12-31T23:59:59,abc\n" +
		"-127,2024-03-01,1959-12-24,16777218,2017-01-01T00:00:00,a\n" +
		".a,.z,,.b,.z,\n" +
		"{q  [{1 Yes false} {.a Why false}] [.a]}{Q_2  [] [.z]}{week  [] []}{w  [] [.b]}{at  [] [.z]}{psu  [] []} A poll w//psu" +
		`[column 2 is written as "Q_2", since its name "Q" is empty or, but for case, another's]`
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, release := range []int{114, 118} {
			got, err := convertBytes(Stata, smallStata(order, release), "")
			check(t, err)
			if describe(got) != want {
				t.Errorf("%v, %d: got\n%s", order, release, describe(got))
			}
		}
	}
	order := binary.LittleEndian
	for claim, want := range map[uint64]string{1 << 30: "cut short", 1 << 40: "the limit is 2147483647", math.MaxUint64: "the limit is"} {
		huge := bytes.Replace(smallStata(order, 118), pack(order, "<N>", uint64(3)), pack(order, "<N>", claim), 1)
		_, err := convertBytes(Stata, huge, "")
		wantError(t, err, want)
	}
}
