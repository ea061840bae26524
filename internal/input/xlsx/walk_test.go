package xlsx

import (
	"encoding/xml"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// FuzzWalk holds the walker to encoding/xml, on what that accepts: the names of the root's children, their attribute r,
// and their texts.
func FuzzWalk(f *testing.F) {
	f.Add(`<?xml version="1.0"?><a><b r="1">x</b><x:c t='>' r = '2'/><!-- <d> --><e>&lt;<![CDATA[<&]]>\r\n</e></a>`)
	f.Add("<a><b>é\r\n</b>\n<b\tr=\"\"></b ></a>")
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		w := newWalker(iotest.OneByteReader(strings.NewReader(text)))
		for w.descend(0) {
			got = append(got, string(w.name()), w.attribute("r"), w.text())
		}
		var root struct {
			Children []struct {
				XMLName xml.Name
				R       []xml.Attr `xml:",any,attr"`
				Text    string     `xml:",chardata"`
				Inner   []struct{} `xml:",any"`
			} `xml:",any"`
		}
		if xml.Unmarshal([]byte(text), &root) != nil || hasOddMarkup(text) {
			return
		}
		var want []string
		for _, child := range root.Children {
			r := append(slices.DeleteFunc(child.R, func(a xml.Attr) bool { return a.Name.Local != "r" }), xml.Attr{})[0].Value
			if child.Inner != nil || r != "" && !strings.Contains(text, r) || strings.ContainsAny(r, "&\n") {
				return
			}
			want = append(want, child.XMLName.Local, r, child.Text)
		}
		if w.err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, w.err, want)
		}
	})
}

// hasOddMarkup reports a document type, a name with a stray colon or a numbered entity in a tag: workbooks have none.
func hasOddMarkup(text string) bool {
	decoder := xml.NewDecoder(strings.NewReader(text))
	for {
		before := decoder.InputOffset()
		token, err := decoder.RawToken()
		if err != nil {
			return err != io.EOF
		}
		switch token := token.(type) {
		case xml.Directive:
			return true
		case xml.StartElement:
			hasColon := func(a xml.Attr) bool { return strings.Contains(a.Name.Local, ":") }
			if hasColon(xml.Attr{Name: token.Name}) || slices.ContainsFunc(token.Attr, hasColon) || strings.Contains(text[before:decoder.InputOffset()], "&") {
				return true
			}
		}
	}
}

// FuzzSheet asks only that no sheet makes the reader panic or hang, and that its CSV has the rows that it counts.
func FuzzSheet(f *testing.F) {
	f.Add(`<row r="2"><c r="B2" t="s"><v>1</v></c><c s="1"><f t="array" ref="C2:D3">1</f><v>45351.5</v></c><c t="inlineStr"><is><t>_x000A_</t></is></c></row><mergeCell ref="A1:A2"/>`)
	f.Fuzz(func(t *testing.T, rows string) {
		sheet, err := readBytes(t, sheetOf(rows).setting(`<calcPr fullCalcOnLoad="1"/>`).zipped(), "One")
		if err == nil && strings.Count(string(sheet.CSV), "\n") < sheet.Rows {
			t.Errorf("%d rows in %q", sheet.Rows, sheet.CSV)
		}
	})
}
