// Package parquet turns a Parquet file into CSV. It follows the apache/parquet-format specification. Start at Convert:
// it reads the footer (here), chooses how to spell each column (types.go), and takes one value of each column in turn
// from its pages (pages.go, encodings.go).
//
// Only the footer and the pages' headers are decoded by parquet-go. Its reader would add 7 MB to the program, and
// unpacks a whole page of values at once, in as much memory as the page claims.
package parquet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go/format"
	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/csvout"
)

// A footer has those fields of format.FileMetaData that are needed, so that it stays small.
type footer struct {
	Schema []format.SchemaElement `thrift:"2,required"`
	Rows   int64                  `thrift:"3,required"`
	Groups []struct {
		Chunks []chunk `thrift:"1,required"`
		Rows   int64   `thrift:"3,required"`
	} `thrift:"4,required"`
	Encryption *struct{} `thrift:"8,optional"`
}

// A chunk is the pages of one column in a group of rows.
type chunk struct {
	Path  string `thrift:"1,optional"`
	Pages struct {
		Codec      format.CompressionCodec `thrift:"4,required"`
		Size       int64                   `thrift:"7,required"`
		Data       int64                   `thrift:"9,required"`
		Dictionary int64                   `thrift:"11,optional"`
	} `thrift:"3,optional"`
}

// Limits in bytes.
const (
	maxFooter = 32 << 20
	maxNumber = 128
	maxPages  = 1 << 30 // one page and one dictionary of each column, unpacked
)

var errEncrypted = errors.New("the file is encrypted; read it with its key, and write a copy without one")

// Convert writes a file's rows to out. Its texts are always UTF-8, so it takes no encoding.
func Convert(from *io.SectionReader, out *csvout.Writer) (*codebook.Codebook, error) {
	f, err := readFooter(from)
	if err != nil {
		return nil, err
	}
	columns, leaves, err := chooseColumns(f.Schema, out)
	if err := cmp.Or(err, f.check(leaves), csvout.CheckSize(f.Rows, int64(len(columns)))); err != nil {
		return nil, err
	}
	book, pages := &codebook.Codebook{}, &unpacker{}
	defer pages.close()
	for _, c := range columns {
		book.Variables, c.unpacker = append(book.Variables, &c.Variable), pages
	}
	if err := out.Header(book.Variables); err != nil {
		return nil, err
	}
	for _, group := range f.Groups {
		for _, c := range columns {
			c.start(from, group.Chunks[c.leaf], group.Rows)
		}
		for range group.Rows {
			if err := writeRow(columns, out); err != nil {
				return nil, err
			}
		}
	}
	return book, nil
}

func writeRow(columns []*column, out *csvout.Writer) error {
	for _, c := range columns {
		value, isNull, err := c.next()
		switch {
		case err != nil:
		case isNull:
			out.Put(out.Open())
		case c.spell != nil && len(value) > maxNumber:
			err = binfile.Damaged("a number takes %d bytes", len(value))
		case c.spell != nil:
			out.Put(c.spell(out.Open(), value))
		default:
			err = out.Text(readable(value))
		}
		if err != nil {
			return out.At(&c.Variable, err)
		}
	}
	return out.EndRow()
}

func readFooter(from *io.SectionReader) (*footer, error) {
	r := binfile.New(from)
	start := string(r.Bytes(4))
	body := r.Part(r.Left() - 8)
	size, end := int64(r.Uint(4)), string(r.Bytes(4))
	switch {
	case start == "PARE":
		return nil, errEncrypted
	case start != "" && start != "PAR1":
		return nil, errors.New("this is not a Parquet file, whatever its name; export it again")
	case r.Err != nil || end != start || size > body.Left():
		return nil, cmp.Or(r.Err, binfile.ErrCutShort)
	case size > maxFooter:
		return nil, fmt.Errorf(
			"its footer is larger than the limit of %d MiB; write it with fewer columns or groups of rows",
			maxFooter>>20)
	}
	body.Discard(body.Left() - size)
	var f footer
	if err := decode(body, &f); err != nil {
		return nil, err
	} else if f.Encryption != nil {
		return nil, errEncrypted
	}
	return &f, nil
}

// check compares the groups of rows with the footer's totals.
func (f *footer) check(leaves int) error {
	left := f.Rows
	for _, group := range f.Groups {
		if len(group.Chunks) != leaves || group.Rows < 0 || group.Rows > left {
			return binfile.Damaged("a group of rows does not fit the footer")
		} else if slices.ContainsFunc(group.Chunks, func(c chunk) bool { return c.Path != "" }) {
			return errors.New("it only describes other Parquet files; import those")
		}
		left -= group.Rows
	}
	if left != 0 {
		return binfile.Damaged("it has fewer than the %d rows that it claims", f.Rows)
	}
	return nil
}
