package parquet

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/parquet-go/parquet-go/format"
	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/codebook"
)

// A column reads the values of one leaf of the schema, a page at a time.
type column struct {
	codebook.Variable
	leaf       int
	kind       format.Type
	width      int64 // see widthOf
	isOptional bool
	spell      speller
	unpacker   *unpacker

	pages      *binfile.Reader // the rest of the chunk
	codec      format.CompressionCodec
	rowsLeft   int64 // in those pages
	dictionary dictionary
	buffers    struct{ dictionary, page []byte }

	page      *binfile.Reader // which records the faults of the next two
	isFilled  func() uint64   // nil if every row has a value
	nextValue func() []byte
	inPage    int64 // rows that are left
}

// start goes to the first page of a chunk.
func (c *column) start(file *io.SectionReader, ch chunk, rows int64) {
	offset := ch.Pages.Data
	if ch.Pages.Dictionary > 0 && (ch.Pages.Dictionary < offset || offset == 0) {
		offset = ch.Pages.Dictionary
	}
	r := binfile.New(file)
	r.Discard(offset)
	c.pages, c.codec, c.rowsLeft, c.dictionary = r.Part(ch.Pages.Size), ch.Pages.Codec, rows, dictionary{}
}

// next returns the next row's value, which stays valid until the next call.
func (c *column) next() (value []byte, isNull bool, err error) {
	for c.inPage == 0 {
		if err := c.readPage(); err != nil {
			return nil, false, err
		}
	}
	c.inPage--
	if c.isFilled != nil && c.isFilled() == 0 {
		return nil, true, c.page.Err
	}
	value = c.nextValue()
	if c.width > 0 && int64(len(value)) != c.width {
		c.page.Fail(binfile.Damaged("a value is not of its column's width"))
	}
	return value, false, c.page.Err
}

func (c *column) readPage() error {
	var h format.PageHeader
	if err := decode(c.pages, &h); err != nil {
		return err
	}
	stored, size := c.pages.Bytes(int64(h.CompressedPageSize)), int64(h.UncompressedPageSize)
	switch {
	case c.pages.Err != nil:
		return c.pages.Err
	case h.CRC != 0 && uint32(h.CRC) != crc32.ChecksumIEEE(stored):
		return binfile.Damaged("a page does not fit its checksum")
	case h.Type == format.DictionaryPage:
		data, err := c.unpacker.unpack(&c.buffers.dictionary, c.codec, stored, size)
		if err != nil {
			return err
		}
		return c.dictionary.read(data, c.width, int64(h.DictionaryPageHeader.V.NumValues))
	case h.Type == format.DataPage:
		return c.openPage(h.DataPageHeader.V, stored, size)
	case h.Type == format.DataPageV2:
		return c.openPageV2(h.DataPageHeaderV2.V, stored, size)
	}
	return nil // an index, which the format lets readers pass over
}

func (c *column) openPage(h format.DataPageHeader, stored []byte, size int64) error {
	data, err := c.unpacker.unpack(&c.buffers.page, c.codec, stored, size)
	c.page = binfile.FromBytes(data, binary.LittleEndian)
	c.page.Fail(err)
	var levels []byte
	if c.isOptional && h.DefinitionLevelEncoding != format.RLE {
		c.page.Fail(unsupported(h.DefinitionLevelEncoding))
	} else if c.isOptional {
		levels = c.page.Bytes(c.page.Int32())
	}
	return c.startValues(levels, h.Encoding, int64(h.NumValues))
}

// openPageV2 opens a page whose levels stand before its compressed part.
func (c *column) openPageV2(h format.DataPageHeaderV2, stored []byte, size int64) error {
	r := binfile.FromBytes(stored, binary.LittleEndian)
	r.Discard(int64(h.RepetitionLevelsByteLength))
	levels, codec := r.Bytes(int64(h.DefinitionLevelsByteLength)), c.codec
	size -= r.Offset()
	if h.IsCompressed.Valid && !h.IsCompressed.V || r.Left() == 0 {
		codec = format.Uncompressed
	}
	data, err := c.unpacker.unpack(&c.buffers.page, codec, r.Bytes(r.Left()), size)
	c.page = binfile.FromBytes(data, binary.LittleEndian)
	c.page.Fail(cmp.Or(r.Err, err))
	return c.startValues(levels, h.Encoding, int64(h.NumValues))
}

// startValues prepares to read the rest of c.page. Levels says which of its rows have a value.
func (c *column) startValues(levels []byte, encoding format.Encoding, rows int64) error {
	if rows < 0 || rows > c.rowsLeft {
		c.page.Fail(binfile.Damaged("a page has more rows than its group"))
	}
	if c.page.Err != nil {
		return c.page.Err
	}
	c.inPage, c.rowsLeft = rows, c.rowsLeft-rows
	if c.isOptional {
		c.isFilled = runs(c.page, levels, 1)
	}
	// A page without any value may lack even the start of its encoding, so that is read at the first.
	c.nextValue = func() []byte {
		c.nextValue = c.values(encoding)
		return c.nextValue()
	}
	return nil
}

func unsupported(method fmt.Stringer) error {
	return fmt.Errorf("it is stored as %v, which is not read; write the file again with a program's defaults", method)
}
