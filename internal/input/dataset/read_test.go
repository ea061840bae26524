package dataset

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/metrics"
	"golang.org/x/text/encoding/htmlindex"
)

type dialect = metrics.Dialect

func readInChunks(text string, size int, o Options) (*Table, error) {
	fsys := fstest.MapFS{"d.csv": {Data: []byte(text)}}
	return reader{chunkSize: size}.table(context.Background(), fsys, "d.csv", o)
}

func mustRead(t *testing.T, text string, o Options) *Table {
	t.Helper()
	table, err := readInChunks(text, chunkSize, o)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func cellsOf(t *Table, names ...string) (rows [][]string) {
	for row := range t.Rows {
		var cells []string
		for _, name := range names {
			cells = append(cells, t.Column(name).Cell(row))
		}
		rows = append(rows, cells)
	}
	return rows
}

func encoded(encoding, text string) string {
	codec, _ := htmlindex.Get(encoding)
	text, _ = codec.NewEncoder().String(text)
	return text
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	for part := range strings.SplitSeq(want, "…") {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got %v, want %s", err, want)
		}
	}
}

func TestVariantsGiveTheSameCells(t *testing.T) {
	const clean = "id,city\n1,東京\n2,Paris\n"
	with := func(old, new string) string { return strings.ReplaceAll(clean, old, new) }
	for name, c := range map[string]struct {
		text      string
		given     dialect
		delimiter string
		line      int
	}{
		"clean":                  {clean, dialect{}, ",", 1},
		"BOM, quoted header":     {"\ufeff" + with("id,city", `"id","city"`), dialect{}, ",", 1},
		"CRLF":                   {with("\n", "\r\n"), dialect{}, ",", 1},
		"CR":                     {with("\n", "\r"), dialect{}, ",", 1},
		"CR CR LF":               {with("\n", "\r\r\n"), dialect{}, ",", 1},
		"no last line end":       {strings.TrimSpace(clean), dialect{}, ",", 1},
		"semicolons":             {with(",", ";"), dialect{}, ";", 1},
		"tabs":                   {with(",", "\t"), dialect{}, "\t", 1},
		"bars":                   {with(",", "|"), dialect{Delimiter: "|"}, "|", 1},
		"sep line":               {"sep=;\n" + with(",", ";"), dialect{}, ";", 2},
		"title":                  {"Cities, by \"size, 2026\n\n" + clean, dialect{}, ",", 3},
		"header_line":            {"id,city\nold,names\n" + clean, dialect{HeaderLine: 3}, ",", 3},
		"empty rows":             {"\n" + with("\n", "\n,\n \n\"\",\u3000\n"), dialect{}, ",", 2},
		"case of names":          {with("id,city", "ID,City"), dialect{}, ",", 1},
		"padding":                {with(",", "\u00a0 , \u3000"), dialect{}, ",", 1},
		"space before a quote":   {with("Paris", ` "Paris"`), dialect{}, ",", 1},
		"trailing delimiters":    {with("\n", ",,\n"), dialect{}, ",", 1},
		"index column":           {",id,city\n0,1,東京\n1,2,Paris\n", dialect{}, ",", 1},
		"wrapped name":           {"\"a\nb\",id,city\n,1,東京\n,2,Paris\n", dialect{}, ",", 1},
		"unused names repeat":    {"x,id,x,city\n,1,,東京\n,2,,Paris\n", dialect{}, ",", 1},
		"UTF-16LE with BOM":      {encoded("utf-16le", "\ufeff"+with(",", "\t")), dialect{}, "\t", 1},
		"UTF-16BE with BOM":      {encoded("utf-16be", "\ufeff"+clean), dialect{}, ",", 1},
		"GBK":                    {encoded("gbk", clean), dialect{Encoding: "GB2312"}, ",", 1},
		"Shift_JIS":              {encoded("shift_jis", clean), dialect{Encoding: "shift_jis"}, ",", 1},
		"BOM overrides encoding": {"\ufeff" + clean, dialect{Encoding: "gbk"}, ",", 1},
	} {
		t.Run(name, func(t *testing.T) {
			o := Options{Dialect: c.given, Columns: []string{"city", "id"}, Key: []string{"id"}}
			table := mustRead(t, c.text, o)
			if got := fmt.Sprint(cellsOf(table, "id", "city")); got != "[[1 東京] [2 Paris]]" {
				t.Errorf("cells = %s", got)
			}
			if d := table.Dialect; d.Delimiter != c.delimiter || d.HeaderLine != c.line {
				t.Errorf("dialect = %+v", d)
			}
			if want := fmt.Sprintf("%x", sha256.Sum256([]byte(c.text))); table.SHA256 != want {
				t.Errorf("hash = %s, want %s", table.SHA256, want)
			}
			o.Dialect = table.Dialect
			if !reflect.DeepEqual(mustRead(t, c.text, o), table) {
				t.Error("the recorded dialect gives another table")
			}
		})
	}
}

func TestFaultsNameTheLineAndCause(t *testing.T) {
	const head = "id,city,n\n1,a,5\n"
	for name, c := range map[string]struct{ text, encoding, want string }{
		"repeated key":      {head + "2,b,6\n1,c,7\n", "", `d.csv:4: the key "id" repeats "1" from line 2`},
		"key in other case": {head + "x,b,6\n\n X ,c,7\n1,d,8\n", "", `d.csv:5: the key "id" repeats "X" from line 3`},
		"key in NFD":        {head + "é,b,6\ne\u0301,c,7\n", "", "d.csv:4: …from line 3"},
		"empty key":         {head + ",b,6\n", "", `d.csv:3: the key "id" is empty`},
		"missing key":       {head + "na,b,6\n", "", `d.csv:3: the key "id" is empty`},
		"short row":         {head + "2,b\n", "", "d.csv:3: …has 3 cells but this row has 2…delimiter"},
		"long row":          {head + "2,b,6,5\n", "", "d.csv:3: …this row has 4; quote"},
		"after a wrap":      {head + "2,\"b\r\n\rc\",6\n3\n", "", "d.csv:6: "},
		"open quote":        {head + "2,\"b,6\n3,c,7\n", "", "d.csv:3: a quoted cell never ends"},
		"open in header":    {"\"id", "", "d.csv:1: a quoted cell never ends"},
		"backslash quote":   {head + `2,"b \"c\"",6`, "", "d.csv:3: text follows the closing quote"},
		"ditto marks":       {head + "2,\",6\n3,\",7\n4,d,8\n", "", "d.csv:3: a quoted cell runs over lines"},
		"stray quotes":      {head + "2,\"b,6\n\n3,c,7\n4,5\",8\n", "", "d.csv:3: a quoted cell runs over lines"},
		"joined exports":    {head + "\ufeffid,city,n\n2,b,6\n", "", "d.csv:3: the row repeats the names on line 1"},
		"joined, reordered": {head + "ID,n,City\n2,6,b\n", "", "d.csv:3: the row repeats the names on line 1"},
		"Qualtrics":         {"id,city,n\nID?,City?,Size?\n" + `"{""ImportId"":""a""}",b,c`, "", "d.csv:3: …Qualtrics"},
		"two of a name":     {"id,city,CITY\n1,a,b\n", "", `d.csv:1: two columns are named "city"…position = 1`},
		"other delimiter":   {"id|city\n1|a\n2|b, c\n", "", "d.csv:1: …set delimiter"},
		"GBK":               {encoded("gbk", head+"2,北京,6\n"), "", `d.csv:3: the text is not UTF-8…set encoding…"gbk"`},
		"Shift_JIS header":  {encoded("shift_jis", "id,都市\n1,a\n"), "", `d.csv:1: the text is not UTF-8…"shift_jis"`},
		"wrong encoding":    {head + "2,\x81 ,6\n", "shift_jis", "d.csv:3: the text is not valid shift_jis"},
		"stale encoding":    {head + "2,Zürich,6\n", "windows-1252", "the text is UTF-8, not windows-1252; remove encoding"},
		"UTF-16, no BOM":    {encoded("utf-16le", head), "", `d.csv:1: …encoding = "utf-16le"`},
		"control character": {head + "2,\x1b[0m,6\n", "", "d.csv:3: …control character"},
		"xlsx":              {"PK\x03\x04\x14\x00", "", "workbook (.xlsx…save the sheet as CSV"},
		"Parquet":           {"PAR1\x15\x00", "", "this is a Parquet file…imprint import"},
		"SPSS":              {"$FL2@(#) SPSS DATA FILE\x00", "", "an SPSS file…imprint import"},
		"Stata":             {"<stata_dta><header>\x00", "", "a Stata file…imprint import"},
		"gzip":              {"\x1f\x8b\x08", "", "gzip"},
		"empty":             {"", "", "d.csv:1: the file is empty"},
		"header only":       {"id,city\n,\n", "", "d.csv:1: no rows follow"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, size := range []int{1, 7, chunkSize} {
				_, err := readInChunks(c.text, size, Options{Dialect: dialect{Encoding: c.encoding}, Columns: []string{"city"}, Key: []string{"id"}, Missing: []string{"NA"}})
				wantError(t, err, c.want)
			}
		})
	}
}

func TestTitleThatIsAColumnsName(t *testing.T) {
	for _, text := range []string{"Price,\nid,price\na,5\n", "Price\nid;price\na;5\n", "Price\nid,price\na,5\n"} {
		_, err := readInChunks(text, chunkSize, Options{Columns: []string{"price"}})
		wantError(t, err, "d.csv:2: …header_line")
	}
}

func TestRowsThatOnlyLookSuspect(t *testing.T) {
	for text, rows := range map[string]int{
		"id,note\n1,\"Hello\nthanks, bye\"\n":         1, // prose
		"id,note\n1,\"a\nb,c\"\n2,\"plain\nlines\"\n": 2, // a file that does quote line breaks
		"Title,\nid,note\n1,a\n":                      1,
		"id,\"\"\"\",\n1,a,\n2,b,wider\n":             2,
		"id,note\nid,id\nnote,\n":                     2,
		",id,note\n0,1,5\" disk\n1,2,3\" disk\n":      2,
	} {
		if got := mustRead(t, text, Options{All: true}).Rows; got != rows {
			t.Errorf("%q has %d rows, want %d", text, got, rows)
		}
	}
}

func TestMissingCellsAreEmpty(t *testing.T) {
	table := mustRead(t, "id,x\n1,NA\n2, na\n3,\n4,NaN\n", Options{Columns: []string{"x"}, Missing: []string{"NA"}})
	if got := fmt.Sprint(cellsOf(table, "x")); got != "[[] [] [] [NaN]]" || table.Column("id") != nil {
		t.Errorf("cells = %s, unused column = %v", got, table.Column("id"))
	}
}

func TestFirstOfManyRepeatedKeys(t *testing.T) {
	var rows strings.Builder
	for i := range 20000 {
		fmt.Fprintln(&rows, i)
	}
	_, err := readInChunks("id\n"+rows.String()+rows.String(), 4096, Options{Key: []string{"id"}})
	wantError(t, err, `d.csv:20002: the key "id" repeats "0" from line 2`)
}

func TestLimitsAreExact(t *testing.T) {
	row := func(length int) string { return "a,b\n1,2\n1," + strings.Repeat("x", length-3) + "\n3,4\n" }
	cell := func(length int) string { return "a\n1\n" + strings.Repeat("x", length) }
	columns := func(n int) string { return "a" + strings.Repeat(",b", n-1) + "\n1" + strings.Repeat(",", n-1) }
	o := Options{Columns: []string{"a"}}
	for _, c := range []struct {
		text  func(int) string
		limit int
		want  string
	}{
		{row, MaxRecord, "d.csv:3: the row is longer than the limit of 8 MiB"},
		{cell, maxCell, "d.csv:3: …limit of 1 MiB"},
		{columns, MaxColumns, "d.csv:1: …limit of 16384 columns"},
	} {
		mustRead(t, c.text(c.limit), o)
		_, err := readInChunks(c.text(c.limit+1), chunkSize, o)
		wantError(t, err, c.want)
	}
}

func TestCancelStopsReading(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	data, read := []byte("a\n"+strings.Repeat(strings.Repeat("x", 1023)+"\n", 32<<10)), int64(0)
	_, err := Read(ctx, fstest.MapFS{"d.csv": {Data: data}}, "d.csv", Options{Progress: func(done, _ int64) {
		read = done
		if done > 10<<20 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || read > 12<<20 {
		t.Errorf("got %v after %d bytes", err, read)
	}
}
