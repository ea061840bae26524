// Package stata turns a Stata file (.dta) into CSV and a codebook. It follows Stata's "help dta", for the formats of
// Stata 8 and later. Start at Convert: it reads the variables (header.go), then the long texts and labels that follow
// the rows (labels.go), and last the rows (values.go).
package stata

import (
	"bytes"
	"cmp"
	"io"

	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/csvout"
	"github.com/imprint/imprint/internal/metrics"
)

// A layout has what differs between the formats. Sizes are in bytes.
type layout struct {
	isTagged              bool // its parts stand between tags such as <data>
	isUTF8                bool
	columnCount, rowCount int
	name, format, label   int64
	textColumn            int // of the 8 bytes that refer to a long text, those that hold its column
}

var layouts = map[int]layout{
	113: {false, false, 2, 4, 33, 12, 81, 0}, // Stata 8 and 9
	114: {false, false, 2, 4, 33, 49, 81, 0},
	115: {false, false, 2, 4, 33, 49, 81, 0},
	117: {true, false, 2, 4, 33, 49, 81, 4}, // Stata 13
	118: {true, true, 2, 8, 129, 57, 321, 2},
	119: {true, true, 4, 8, 129, 57, 321, 3},
}

// A file is a Stata file as far as it has been read.
type file struct {
	*binfile.Reader
	layout
	whole     io.ReaderAt
	charset   *binfile.Charset
	rows      int64
	variables []*variable
	design    map[string]string // the variables that svyset names, by characteristic
	longTexts []longText        // in the order of their keys
	book      codebook.Codebook

	hasFoundText bool // which settles textColumn
}

// A variable is a column.
type variable struct {
	codebook.Variable
	kind     kind
	size     int64 // in a row
	labelSet string
	toTime   timeFormat // nil for a plain number
	reasons  uint32     // a bit for each of .a to .z that it holds or labels, from bit 1
}

// Convert writes a file's rows to out. An encoding overrides the file's, which before Stata 14 is unknown.
func Convert(from *io.SectionReader, encoding string, out *csvout.Writer) (*codebook.Codebook, error) {
	f := &file{Reader: binfile.New(from), whole: from, design: map[string]string{}}
	columns := f.readHeader(encoding)
	if err := cmp.Or(f.Err, csvout.CheckSize(f.rows, columns)); err != nil {
		return nil, err
	}
	rowSize := f.readVariables(columns)
	f.readCharacteristics()
	f.expect("<data>")
	f.Holds(f.rows, rowSize)
	rows := f.Part(f.rows * rowSize)
	f.expect("</data>")
	f.readLongTexts()
	f.readLabels(out)
	f.expect("</stata_dta>")
	if f.Err != nil {
		return nil, f.Err
	}
	weight, strata, cluster := f.designed("_svy_wvar"), f.designed("_svy_strata1"), f.designed("_svy_su1")
	if err := out.Header(f.book.Variables); err != nil {
		return nil, err
	}
	f.book.Survey = metrics.Survey{Weight: weight.Name, Strata: strata.Name, Cluster: cluster.Name}
	return &f.book, f.writeRows(rows, rowSize, out)
}

// designed returns the variable that a characteristic of svyset names, or one without a name.
func (f *file) designed(characteristic string) *variable {
	for _, v := range f.variables {
		if v.Name == f.design[characteristic] {
			return v
		}
	}
	return &variable{}
}

// expect reads tags, in a format that has them.
func (f *file) expect(tags string) {
	if f.isTagged && string(f.Bytes(int64(len(tags)))) != tags {
		f.Fail(binfile.Damaged("%s is not in its place", tags))
	}
}

// hasItem reads the start of a list's next item and reports true, or reads the list's end. The
// item's tag must be the shorter.
func (f *file) hasItem(tag, end string) bool {
	start := string(f.Bytes(int64(len(tag))))
	if start != tag && start+string(f.Bytes(int64(len(end)-len(tag)))) != end {
		f.Fail(binfile.Damaged("%s is not in its place", end))
	}
	return start == tag
}

// untilNUL returns the text in a field. Its rest may hold anything.
func untilNUL(field []byte) []byte {
	text, _, _ := bytes.Cut(field, []byte{0})
	return text
}

// text reads a field of a size.
func (f *file) text(size int64) string { return f.charset.Text(f.Reader, untilNUL(f.Bytes(size))) }
