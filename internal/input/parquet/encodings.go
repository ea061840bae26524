package parquet

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/parquet-go/parquet-go/format"
	"github.com/imprint/imprint/internal/input/binfile"
)

// This file decodes a page's values one at a time, so that they take no memory whatever their number. Each decoder is a
// function that returns the next value, and records a fault in the page's reader.

// plainDictionary is what files of the format's first version call format.RLEDictionary.
const plainDictionary format.Encoding = 2

// values returns the decoder for the rest of the column's page. It gives each value as PLAIN stores it.
func (c *column) values(encoding format.Encoding) func() []byte {
	page := c.page
	isInteger, isBytes := c.kind == format.Int32 || c.kind == format.Int64, c.kind >= format.ByteArray
	switch {
	case encoding == format.Plain && c.kind == format.Boolean:
		return asBytes((&bitPacked{data: page.Bytes(page.Left()), width: 1}).decoder(page), 1)
	case encoding == format.Plain && c.width == 0:
		return func() []byte { return page.Bytes(page.Int32()) }
	case encoding == format.Plain:
		return func() []byte { return page.Bytes(c.width) }
	case encoding == format.RLE && c.kind == format.Boolean:
		return asBytes(runs(page, page.Bytes(page.Int32()), 1), 1)
	case encoding == plainDictionary || encoding == format.RLEDictionary:
		width := page.Uint(1)
		index := runs(page, page.Bytes(page.Left()), width)
		return func() []byte { return c.dictionary.at(page, index()) }
	case encoding == format.DeltaBinaryPacked && isInteger:
		return asBytes(deltas(page), c.width)
	case encoding == format.DeltaLengthByteArray && isBytes:
		return withLengths(page)
	case encoding == format.DeltaByteArray && isBytes:
		return withPrefixes(page)
	case encoding == format.ByteStreamSplit && c.width > 0:
		return splitBytes(page, c.width)
	}
	page.Fail(unsupported(encoding))
	return func() []byte { return nil }
}

func asBytes(next func() uint64, width int64) func() []byte {
	var value [8]byte
	return func() []byte {
		binary.LittleEndian.PutUint64(value[:], next())
		return value[:width]
	}
}

// A dictionary is the values that a chunk's pages refer to by their index.
type dictionary struct {
	data         []byte
	count, width int64
	ends         []uint32 // of each value, if the width is 0
}

func (d *dictionary) read(data []byte, width, count int64) error {
	*d = dictionary{data: data, count: count, width: width}
	r := binfile.FromBytes(data, binary.LittleEndian)
	if r.Holds(count, cmp.Or(width, 4)) && width == 0 {
		d.ends = make([]uint32, 1, count+1)
		for range count {
			r.Discard(r.Int32())
			d.ends = append(d.ends, uint32(r.Offset()))
		}
	}
	return r.Err
}

func (d *dictionary) at(page *binfile.Reader, index uint64) []byte {
	switch {
	case index >= uint64(d.count):
		page.Fail(binfile.Damaged("a value is not in its dictionary"))
		return nil
	case d.width == 0:
		return d.data[d.ends[index]+4 : d.ends[index+1]]
	}
	return d.data[int64(index)*d.width:][:d.width]
}

// bitPacked holds numbers of some bits each, the lowest bit first.
type bitPacked struct {
	data      []byte
	width, at uint64 // in bits
}

func (b *bitPacked) next(page *binfile.Reader) (n uint64) {
	if b.width > 64 || b.at+b.width > 8*uint64(len(b.data)) {
		page.Fail(binfile.ErrCutShort)
		return 0
	}
	for got := uint64(0); got < b.width; {
		taken := min(8-b.at%8, b.width-got)
		n |= uint64(b.data[b.at/8]) >> (b.at % 8) & (1<<taken - 1) << got
		b.at, got = b.at+taken, got+taken
	}
	return n
}

func (b *bitPacked) decoder(page *binfile.Reader) func() uint64 {
	return func() uint64 { return b.next(page) }
}

func uvarint(r *binfile.Reader) uint64 {
	n, err := binary.ReadUvarint(r)
	if err != nil {
		r.Fail(binfile.ErrCutShort)
	}
	return n
}

// zigzag reads a signed number, in two's complement.
func zigzag(r *binfile.Reader) uint64 {
	n := uvarint(r)
	return n>>1 ^ -(n & 1)
}

// runs decodes the hybrid encoding: runs of one number, and runs of packed ones.
func runs(page *binfile.Reader, data []byte, width uint64) func() uint64 {
	r := binfile.FromBytes(data, binary.LittleEndian)
	var left, repeated uint64
	var packed bitPacked
	var isPacked bool
	return func() uint64 {
		for left == 0 && page.Err == nil {
			header := uvarint(r)
			left, isPacked = min(header>>1, math.MaxInt32), header&1 == 1
			if isPacked { // some programs cut the last run's padding
				packed, left = bitPacked{data: r.Bytes(min(int64(left*width), r.Left())), width: width}, 8*left
			} else {
				repeated = r.Uint(int(width+7) / 8)
			}
			page.Fail(r.Err)
		}
		left--
		if isPacked {
			return packed.next(page)
		}
		return repeated
	}
}

// deltaBlocks walks through DELTA_BINARY_PACKED: a first number, and blocks of differences, each in some parts.
type deltaBlocks struct {
	*binfile.Reader
	parts, partSize uint64
	left            uint64 // differences in the parts that are still to come
	first, least    uint64
	widths          []byte // of the block's further parts
}

func openDeltas(r *binfile.Reader) *deltaBlocks {
	blockSize, parts, count := uvarint(r), uvarint(r), uvarint(r)
	d := &deltaBlocks{Reader: r, parts: parts, left: max(count, 1) - 1, first: zigzag(r)}
	if parts == 0 || blockSize < parts || blockSize > math.MaxInt32 || blockSize/parts%8 != 0 {
		r.Fail(binfile.Damaged("a page has blocks of an impossible size"))
	} else {
		d.partSize = blockSize / parts
	}
	return d
}

// nextPart returns a part's differences, each less d.least, and their number.
func (d *deltaBlocks) nextPart() (bitPacked, uint64) {
	if len(d.widths) == 0 {
		d.least = zigzag(d.Reader)
		d.widths = d.Bytes(int64(d.parts))
	}
	if d.left == 0 || d.Err != nil {
		d.Fail(binfile.ErrCutShort)
		return bitPacked{}, 1
	}
	width, count := uint64(d.widths[0]), min(d.partSize, d.left)
	d.widths, d.left = d.widths[1:], d.left-count
	return bitPacked{data: d.Bytes(min(int64(d.partSize*width/8), d.Left())), width: width}, count
}

// deltas decodes whole numbers, and moves the page's reader past them.
func deltas(page *binfile.Reader) func() uint64 {
	own := *page
	for end := openDeltas(page); end.left > 0 && page.Err == nil; {
		end.nextPart()
	}
	d := openDeltas(&own)
	var part bitPacked
	var inPart uint64
	n, isFirst := d.first, true
	return func() uint64 {
		if isFirst {
			isFirst = false
			return n
		}
		if inPart == 0 {
			part, inPart = d.nextPart()
			page.Fail(d.Err)
		}
		n, inPart = n+d.least+part.next(page), inPart-1
		return n
	}
}

// withLengths decodes texts that follow all their lengths.
func withLengths(page *binfile.Reader) func() []byte {
	length := deltas(page)
	return func() []byte { return page.Bytes(int64(int32(length()))) }
}

// withPrefixes decodes texts that each repeat the start of the one before.
func withPrefixes(page *binfile.Reader) func() []byte {
	shared, rest := deltas(page), withLengths(page)
	var value []byte
	return func() []byte {
		if n := uint64(uint32(shared())); n <= uint64(len(value)) {
			value = append(value[:n], rest()...)
		} else {
			page.Fail(binfile.Damaged("a text repeats more than the one before it holds"))
		}
		return value
	}
}

// splitBytes decodes values whose first bytes all stand before their second bytes, and so on.
func splitBytes(page *binfile.Reader, width int64) func() []byte {
	data := page.Bytes(page.Left())
	count, row := int64(len(data))/width, int64(0)
	var value []byte
	return func() []byte {
		if row == count {
			page.Fail(binfile.ErrCutShort)
			return nil
		}
		value = value[:0]
		for i := range width {
			value = append(value, data[i*count+row])
		}
		row++
		return value
	}
}
