package dataset

import (
	"encoding/csv"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func addSeeds(f *testing.F) {
	for i, text := range []string{
		"id,n\n1,2\n", "\ufeff\"id\";n\r\nx;1,5\r\n\r\n", "Title\rid\tn\r\"a\r\nb\"\t\"\"\"\"", "id,n\n \"a\",5\" disk\nA,\",\n\"\n",
		"id,n\n\"a\"b,1\n", "id,n\n1,\"2", "\xff\xfei\x00d\x00\n\x001\x00", "id,n\na,1\nn,id\nTotal,1.000\n",
		"id" + strings.Repeat(",-", 70) + "\n1" + strings.Repeat(",¬", 70),
	} {
		f.Add(text, uint8(i))
		f.Add(text, uint8(3*i))
	}
}

// FuzzScanner holds the scanner to encoding/csv: the same records on the same
// lines, and the same faults. The comparison ends at a quote inside an unquoted
// cell, which only the scanner accepts.
func FuzzScanner(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		delimiter := ",;\t"[choice%3]
		s := newScanner([]byte(text), delimiter)
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
		peer, lines := csv.NewReader(strings.NewReader(text)), strings.Split(text, "\n")
		peer.Comma, peer.FieldsPerRecord = rune(delimiter), -1
		for {
			for s.more() && lines[s.lines] == "" { // encoding/csv skips empty lines
				s.next()
			}
			want, peerErr := peer.Read()
			if (peerErr == io.EOF) == s.more() {
				t.Fatalf("more = %v, but encoding/csv gives %q, %v", s.more(), want, peerErr)
			}
			if peerErr == io.EOF || errors.Is(peerErr, csv.ErrBareQuote) {
				return
			}
			line := s.lines + 1
			err := s.next()
			if err == errManyCells || err != nil && peerErr != nil {
				return
			} else if err != nil || peerErr != nil {
				t.Fatalf("line %d: got %v, encoding/csv %v", line, err, peerErr)
			}
			var got []string
			for i := range s.cells {
				got = append(got, string(s.cell(i)))
			}
			if wantLine, _ := peer.FieldPos(0); !slices.Equal(got, want) || line != wantLine {
				t.Fatalf("got %q on line %d, want %q on line %d", got, line, want, wantLine)
			}
		}
	})
}

// FuzzRead checks that a table depends neither on where the chunks are cut nor
// on whether its dialect was found or given, and that every fault has a line.
func FuzzRead(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		o := Options{All: true, Columns: []string{"n"}, Numeric: []string{"n"}, Key: [][]string{nil, {"id"}}[choice%2], Missing: []string{"-"}}
		whole, wholeErr := readInChunks(text, chunkSize, o)
		cut, cutErr := readInChunks(text, 1+int(choice/2), o)
		if wholeErr != nil || cutErr != nil {
			for _, err := range []error{wholeErr, cutErr} {
				if problem := new(diag.Problem); !errors.As(err, problem) || problem.Line < 1 {
					t.Fatalf("whole: %v; in chunks: %v", wholeErr, cutErr)
				}
			}
			return
		}
		o.Dialect = whole.Dialect
		given, err := readInChunks(text, chunkSize, o)
		if !reflect.DeepEqual(given, whole) {
			t.Fatalf("with the recorded dialect: %+v, %v; want %+v", given, err, whole)
		}
		for row := range min(whole.Rows, cut.Rows) {
			if whole.Pos(row) != cut.Pos(row) {
				t.Fatalf("row %d is at %v, and in chunks at %v", row, whole.Pos(row), cut.Pos(row))
			}
		}
		cut.lines = whole.lines
		if !reflect.DeepEqual(cut, whole) {
			t.Fatalf("in chunks: %+v; want %+v", cut, whole)
		}
		if n := whole.Column("n"); n != nil {
			if _, err := whole.Numbers(n); err != nil && !errors.As(err, new(diag.Problem)) {
				t.Fatal(err)
			}
		}
	})
}
