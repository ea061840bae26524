package xlsx

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// These tests write the XML by hand. cmd/imprint/import_test.go has the files of real programs.

type parts map[string]string

const relationships = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

// sheetOf makes a workbook whose first sheet has these rows. Its styles are a number, a date, a percentage, a time and a duration.
func sheetOf(rows string) parts {
	link := func(id, kind, target string) string {
		return fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"/>`, id, relationships, kind, target)
	}
	return parts{
		"_rels/.rels": "<Relationships>" + link("a", "officeDocument", "xl/workbook.xml") + "</Relationships>",
		"xl/_rels/workbook.xml.rels": "<Relationships>" + link("a", "worksheet", "one.xml") + link("b", "worksheet", "/xl/two.xml") +
			link("c", "sharedStrings", "texts.xml") + link("d", "styles", "styles.xml") + "</Relationships>",
		"xl/workbook.xml": `<workbook xmlns:r="` + relationships + `"><sheets><sheet name="One" r:id="a"/><sheet name="Two" r:id="b"/></sheets></workbook>`,
		"xl/one.xml":      "<worksheet><sheetData>" + rows + "</sheetData></worksheet>",
		"xl/two.xml":      `<worksheet><sheetData><row><c s="1"/></row></sheetData></worksheet>`,
		"xl/texts.xml":    `<sst><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si><si><t>a_x000D_b_x005F_x0041_</t></si></sst>`,
		"xl/styles.xml":   `<styleSheet><cellXfs><xf numFmtId="3"/><xf numFmtId="14"/><xf numFmtId="10"/><xf numFmtId="21"/><xf numFmtId="46"/></cellXfs></styleSheet>`,
	}
}

func (p parts) with(name, old, new string) parts {
	p = maps.Clone(p)
	p[name] = strings.Replace(p[name], old, new, 1)
	return p
}

func (p parts) setting(element string) parts {
	return p.with("xl/workbook.xml", "<sheets>", element+"<sheets>")
}

func (p parts) zipped() []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		file, _ := w.CreateHeader(&zip.FileHeader{Name: name})
		file.Write([]byte(p[name]))
	}
	w.Close()
	return b.Bytes()
}

func readBytes(t *testing.T, data []byte, name string) (*Sheet, error) {
	path := filepath.Join(t.TempDir(), "b.xlsx")
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(t.Context(), path, Options{name, Include}, nil)
}

func cellOf(attributes, value string) parts {
	return sheetOf("<row><c " + attributes + "><v>" + value + "</v></c></row>")
}

func TestCells(t *testing.T) {
	for _, c := range []struct {
		book       parts
		want, note string
	}{
		{cellOf("", "1234.567"), "1234.567", ""},
		{cellOf("", "0.30000000000000004"), "0.3", ""},
		{cellOf("", "-1.5E-7"), "-0.00000015", ""},
		{cellOf("", "1234567890123456789"), "1234567890123460000", "more than 15 digits"},
		{cellOf(`s="2"`, "0.125"), "0.125", "12.5% is 0.125 (A1)"},
		{cellOf(`t="b"`, "1"), "TRUE", ""},
		{cellOf(`t="e"`, "#DIV/0!"), "#DIV/0!", "error values"},
		{cellOf(`t="s" s="1"`, "0"), "東京", ""},
		{cellOf(`t="s"`, "1"), "\"a\rb_x0041_\"", ""},
		{cellOf(`t="str"`, "_xD83D__xDC4D_ _x00E9__xD83D__xDC4D_"), "👍 é👍", ""},
		{cellOf(`t="str"`, "a &amp;&#x20;<![CDATA[<b>]]><!-- > -->"), "a & <b>", ""},
		{sheetOf(`<x:row><x:c t = 'inlineStr' x="a>b"><x:is><r><t>New</t></r><r><t> </t></r><r><t>York</t></r></x:is></x:c></x:row>`), "New York", ""},
		{sheetOf(`<row><c><f>1-1</f><v>0</v></c><c><f>1+1</f><v>2</v></c></row>`).setting(`<calcPr fullCalcOnLoad="1"/>`), "0,2", ""},
		{sheetOf(`<row><c><f t="array" ref="A1:B2">X</f><v>0</v></c><c><v>0</v></c></row><row><c><v>0</v></c><c><v>3</v></c></row>`).setting(`<calcPr fullCalcOnLoad="1"/>`), "0,0\n0,3", ""},
		{cellOf(`t="d"`, "2024-02-29T00:00:00"), "2024-02-29", ""},
		{cellOf(`s="1"`, "45351"), "2024-02-29", ""},
		{cellOf(`s="1"`, "45351.99999999999"), "2024-03-01", ""},
		{cellOf(`s="1"`, "45351.5625"), "2024-02-29T13:30:00", ""},
		{cellOf(`s="1"`, "43889").setting(`<workbookPr date1904="1"/>`), "2024-02-29", ""},
		{cellOf(`s="1"`, "0").setting(`<workbookPr date1904="true"/>`), "1904-01-01", ""},
		{cellOf(`s="1"`, "1"), "1900-01-01", "differ there by a day"},
		{cellOf(`s="1"`, "2").setting(`<fileVersion appName="Calc"/>`), "1900-01-01", "differ there by a day"},
		{cellOf(`s="1"`, "61"), "1900-03-01", ""},
		{cellOf(`s="1"`, "60"), "60", "no day"},
		{cellOf(`s="1"`, "20240229"), "20240229", "no day"},
		{cellOf(`s="3"`, "0.5625"), "13:30:00", ""},
		{cellOf(`s="4"`, "1.5"), "36:00:00", ""},
		{sheetOf(`<row><c><f>1-1</f><v>0</v></c><c t="str"><f>""</f><v></v></c><c><v>1</v></c></row>`), "0,,1", ""},
		{sheetOf(`<row><c><f>1+1</f><v>2</v></c></row>`).setting(`<calcPr calcMode="manual"/>`), "2", "out of date"},
		{sheetOf(`<row r="2" hidden="1"><c r="C2"><v>1</v></c></row><row r="3"><c r="A3"><v>2</v></c><c r="F3" s="1"/></row><row r="9"/>`), ",,\n,,1\n2,,", "are included like any other (C2)"},
		{cellOf("", "1").with("xl/one.xml", "</worksheet>", `<mergeCells><mergeCell ref="A1:A3"/></mergeCells></worksheet>`), "1", "(A1:A3)"},
		{cellOf("", "1").with("xl/one.xml", "<sheetData>", `<cols><col min="27" max="28" hidden="true"/></cols><sheetData>`), "1", ""},
	} {
		sheet, err := readBytes(t, c.book.zipped(), "")
		if err != nil {
			t.Errorf("%q: %v", c.want, err)
			continue
		}
		if notes := strings.Join(sheet.Notes, "\n"); string(sheet.CSV) != c.want+"\n" || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") {
			t.Errorf("got %q with %q, want %q with %q", sheet.CSV, notes, c.want, c.note)
		}
	}
}

func TestFormatCodes(t *testing.T) {
	for want, codes := range map[format][]string{
		asNumber:     {"General", "0.00E+00", `#,##0 "days"`, `0.0\ \m`, "[Red]0;yyyy", `_-[$€-407]* #,##0.00_-`, "@", `0"%"`, "# ?/?", `"Yes";"No"`, "G/標準"},
		asPercentage: {"0.0%", "[Blue]0%"},
		asDate:       {"yyyy-mm-dd", `[$-411]ggge"年"m"月"d"日"`, "mmm", "DD/MM/YY HH:MM", "[$-F800]dddd", "yyyy-mm-dd hh:mm:ss.000"},
		asTime:       {"h:mm AM/PM", "mm:ss.0"},
		asDuration:   {"[h]:mm", "[mm]:ss"},
	} {
		for _, code := range codes {
			if got := formatOfCode(code); got != want {
				t.Errorf("%s: got %d, want %d", code, got, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	good := sheetOf(`<row><c><v>1111</v></c></row><row><c><v>2</v></c></row>`)
	var huge bytes.Buffer
	w := zip.NewWriter(&huge)
	w.CreateRaw(&zip.FileHeader{Name: "_rels/.rels", UncompressedSize64: maxPart + 1})
	w.Close()
	for _, c := range []struct {
		file        []byte
		sheet, want string
	}{
		{good.zipped()[:900], "", "the file is cut short"},
		{good.with("xl/one.xml", "<row><c><v>2</v></c></row></sheetData></worksheet>", "").zipped(), "", "cut short or damaged in xl/one.xml"},
		{good.with("xl/one.xml", good["xl/one.xml"], "").zipped(), "", "cut short or damaged in xl/one.xml"},
		{good.with("xl/texts.xml", "</sst>", "").zipped(), "", "cut short or damaged in xl/texts.xml"},
		{bytes.Replace(good.zipped(), []byte("1111"), []byte("1112"), 1), "", "checksum"},
		{[]byte("\xd0\xcf\x11\xe0 E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00"), "", "the workbook is encrypted"},
		{[]byte("\xd0\xcf\x11\xe0"), "", "Excel 97–2003"},
		{[]byte("a,b\n1,2\n"), "", "if it is CSV, use it as it is"},
		{parts{"mimetype": "x"}.zipped(), "", "OpenDocument"},
		{good.with("_rels/.rels", "workbook.xml", "workbook.bin").zipped(), "", ".xlsb"},
		{huge.Bytes(), "", "larger than the limit of 256 MiB"},
		{sheetOf(`<row><c r="XFD1048576"><v>1</v></c></row>`).zipped(), "", "cell XFD1048576 would take the CSV past the limit of 512 MiB"},
		{sheetOf(`<row><c r="B7"><f>A1</f><v/></c></row>`).zipped(), "", `sheet "One": cell B7 has a formula without a stored value`},
		{sheetOf(`<row><c><f>A1</f><v>0</v></c></row>`).setting(`<calcPr fullCalcOnLoad="1"/>`).zipped(), "", "without a stored value"},
		{sheetOf(`<row><c><f t="array" ref="A1:A2">X</f><v>0</v></c><c><v>7</v></c></row><row><c><v>0</v></c></row>`).setting(`<calcPr fullCalcOnLoad="1"/>`).zipped(), "", "cell A1 has a formula without"},
		{sheetOf(strings.Repeat(`<row><c><f>1</f><v>1</v></c><c><f>A1</f><v>0</v></c></row>`, 5)).setting(`<calcPr fullCalcOnLoad="1"/>`).zipped(), "", "cell B1 has a formula without"},
		{sheetOf(`<row><c r="B1"><v>1</v></c><c r="A1"><v>1</v></c></row>`).zipped(), "", "out of order"},
		{cellOf(`t="s"`, "2").zipped(), "", "no value of its type"},
		{cellOf("", "NaN").zipped(), "", "no value of its type"},
		{good.zipped(), "Tow", `unknown sheet "Tow"; did you mean "Two"?`},
		{good.zipped(), "two", `sheet "Two": it is empty`},
		{good.with("xl/two.xml", `<c s="1"/>`, "<c><v>1</v></c>").zipped(), "", `the sheets "One", "Two" all hold values; name one with --sheet`},
		{good.with("xl/workbook.xml", `name="One"`, `name="One" state="hidden"`).zipped(), "", "no visible sheet holds a value"},
	} {
		if _, err := readBytes(t, c.file, c.sheet); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestRandomGridsReadBack(t *testing.T) {
	texts := []string{"", "", "", "a", `"`, "b,c", "d\ne", " f ", "g;h", "=1", "漢"}
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		want, width := make([][]string, 1+random.IntN(6)), 2+random.IntN(5)
		var g grid
		for row := range want {
			for column := range width {
				text := texts[random.IntN(len(texts))]
				if row == len(want)-1 && column == width-1 {
					text = "last"
				}
				want[row] = append(want[row], text)
				if text != "" && g.put(row+1, column+1, text) != nil {
					t.Fatalf("seed %d: a cell was refused", seed)
				}
			}
		}
		if got, err := csv.NewReader(bytes.NewReader(g.csv())).ReadAll(); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("seed %d: got %q (%v), want %q", seed, got, err, want)
		}
	}
}

func TestHiddenCellsNeedAChoice(t *testing.T) {
	row := func(attributes string, a int) string {
		return fmt.Sprintf("<row %s><c><v>%d</v></c><c><v>%d</v></c><c><v>%d</v></c></row>", attributes, a, a+1, a+2)
	}
	book := sheetOf(row("", 1)+row(`hidden="1"`, 4)+row("", 7)).with("xl/one.xml", "<sheetData>", `<cols><col min="2" max="2" width="0"/></cols><sheetData>`)
	for _, c := range []struct {
		book         parts
		hidden, want string
	}{
		{book, "", "cell B1 holds a value, and its column is hidden"},
		{book, Omit, "1,3\n7,9\n"},
		{book, Include, "1,2,3\n4,5,6\n7,8,9\n"},
		{sheetOf(row("", 1) + row(`hidden="1"`, 4)), "", "cell A2 holds a value, and its row is hidden"},
		{sheetOf(row("", 1) + `<row hidden="1"><c s="1"/></row>`), "", "1,2,3\n"},
	} {
		path := filepath.Join(t.TempDir(), "b.xlsx")
		if err := os.WriteFile(path, c.book.zipped(), 0o666); err != nil {
			t.Fatal(err)
		}
		sheet, err := Read(t.Context(), path, Options{Hidden: c.hidden}, nil)
		if err != nil && !strings.Contains(err.Error(), c.want) || err == nil && string(sheet.CSV) != c.want {
			t.Errorf("got %v and %v, want %q", sheet, err, c.want)
		}
	}
}
