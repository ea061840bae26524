// Package spss turns an SPSS system file (.sav, .zsav) into CSV and a codebook. It follows the appendix "System File
// Format" of GNU PSPP's manual. Start at Convert: it reads the header (here), the records that declare the variables
// (dictionary.go) and those that extend them (extensions.go), makes the codebook (variables.go), and writes the rows
// (rows.go).
package spss

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/csvout"
)

// A file is an SPSS file as far as it has been read. Its texts stay bytes until the last record has named the encoding.
type file struct {
	*binfile.Reader
	compression int64
	weightSlot  int64 // from 1; 0 for none
	rows        int64 // 0 or less if the file does not say
	bias        float64
	title       []byte

	variables  []*variable
	slots      []*variable      // a row is 8 bytes for each; nil for the further slots of a text
	extensions map[int64][]byte // by subtype

	charset *binfile.Charset
	book    codebook.Codebook
}

// The kinds of compression.
const (
	uncompressed = iota
	bytecode
	zlibBytecode
)

// Convert writes a file's rows to out. An encoding overrides the one that the file names.
func Convert(from *io.SectionReader, encoding string, out *csvout.Writer) (*codebook.Codebook, error) {
	f := &file{Reader: binfile.New(from), extensions: map[int64][]byte{}}
	f.readHeader()
	f.readDictionary()
	f.readMachine(encoding)
	if f.Err != nil {
		return nil, f.Err
	}
	f.applyExtensions()
	f.describe()
	if err := cmp.Or(f.Err, csvout.CheckSize(f.rows, int64(len(f.variables)))); err != nil {
		return nil, err
	}
	if err := out.Header(f.book.Variables); err != nil {
		return nil, err
	}
	f.findWeight()
	return &f.book, f.writeRows(out)
}

func (f *file) readHeader() {
	start := f.Bytes(min(64, f.Left())) // the format, and the program that wrote it
	switch {
	case bytes.Contains(start, []byte("ENCRYPTED")):
		f.Fail(errors.New("the file is encrypted; open it in SPSS with its password, and save a copy without one"))
	case len(start) >= 4 && !bytes.HasPrefix(start, []byte("$FL2")) && !bytes.HasPrefix(start, []byte("$FL3")):
		f.Fail(errors.New("this is not an SPSS data file, whatever its name; save it from SPSS as .sav"))
	}
	if layout := f.Int32(); layout != 2 && layout != 3 {
		f.Order = binary.BigEndian
	}
	f.Discard(4) // the number of slots, which some programs get wrong
	f.compression, f.weightSlot, f.rows = f.Int32(), f.Int32(), f.Int32()
	f.bias = math.Float64frombits(f.Uint(8))
	f.Discard(17) // the day and time of writing
	f.title = f.keep(64)
	f.Discard(3)
	if f.compression < uncompressed || f.compression > zlibBytecode {
		f.Fail(binfile.Damaged("its compression is of the unknown kind %d", f.compression))
	}
}

// keep returns a copy of the next bytes.
func (f *file) keep(n int64) []byte { return bytes.Clone(f.Bytes(n)) }

// unpadded takes off what fills a text up to its width.
func unpadded(text []byte) []byte { return bytes.TrimRight(text, " \x00") }

func (f *file) text(stored []byte) string { return f.charset.Text(f.Reader, unpadded(stored)) }

// number reads 8 bytes as a number.
func (f *file) number(stored []byte) float64 { return math.Float64frombits(f.Order.Uint64(stored)) }
