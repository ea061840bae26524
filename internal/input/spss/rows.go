package spss

import (
	"bufio"
	"cmp"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"
	"github.com/imprint/imprint/internal/input/binfile"
	"github.com/imprint/imprint/internal/input/csvout"
)

// This file unpacks the rows, and writes them.

func (f *file) writeRows(out *csvout.Writer) error {
	row := make([]byte, 8*len(f.slots))
	read := f.rowReader(int64(len(row)))
	var text []byte
	for f.Err == nil {
		err := read(row)
		switch isPast := f.rows > 0 && int64(out.Rows) == f.rows; {
		case isPast && err == nil:
			return binfile.Damaged("it has more than the %d rows that it claims", f.rows)
		case err == io.EOF && f.rows <= 0, isPast && (err == io.EOF || err == io.ErrUnexpectedEOF):
			return f.Err
		case err == io.EOF || err == io.ErrUnexpectedEOF:
			return cmp.Or(f.Err, binfile.ErrCutShort)
		case err != nil:
			return err
		}
		for _, v := range f.variables {
			if v.width == 0 {
				out.Put(f.appendNumber(out.Open(), v, f.number(row[8*v.slot:])))
				continue
			}
			text = text[:0]
			for at := 8 * v.slot; len(text) < v.width; at += segmentSize {
				text = append(text, row[at:at+min(segmentWidth, v.width-len(text))]...)
			}
			decoded, err := f.charset.Decode(unpadded(text))
			if err := cmp.Or(err, out.Text(decoded)); err != nil {
				return out.At(&v.Variable, err)
			}
		}
		f.Fail(out.EndRow())
	}
	return f.Err
}

// rowReader returns a function that fills a row as io.ReadFull does. It fails at once if the rows cannot all be there.
func (f *file) rowReader(size int64) func(row []byte) error {
	switch f.compression {
	case uncompressed:
		f.Holds(max(f.rows, 0), size)
		return func(row []byte) error {
			_, err := io.ReadFull(f.Reader, row)
			return err
		}
	case bytecode:
		f.Holds(max(f.rows, 0), size/8)
		return f.newUnpacker(f.Reader).read
	}
	f.Discard(8) // the offset of these three numbers
	trailer, trailerSize := int64(f.Uint(8)), int64(f.Uint(8))
	blocks := f.Part(trailer - f.Offset())
	f.Holds(trailerSize, 1)
	return f.newUnpacker(&inflater{blocks: blocks}).read
}

// An inflater reads zlib streams that follow each other.
type inflater struct {
	blocks *binfile.Reader
	block  io.Reader // nil between two
}

func (z *inflater) Read(into []byte) (n int, err error) {
	for n == 0 && err == nil {
		if z.block == nil && z.blocks.Left() == 0 {
			return 0, io.EOF
		} else if z.block == nil {
			z.block, err = zlib.NewReader(z.blocks)
			continue
		}
		n, err = z.block.Read(into)
		if err == io.EOF {
			z.block, err = nil, nil
		}
	}
	if err != nil {
		err = cmp.Or(z.blocks.Err, binfile.Damaged("its rows cannot be unpacked (%v)", err))
	}
	return n, err
}

// An unpacker reads rows in which groups of eight codes each stand for eight slots.
type unpacker struct {
	from   *bufio.Reader
	slots  [256][8]byte // what each code stands for
	group  [8]byte
	unread []byte // the rest of group
}

// The codes that are no small number.
const (
	padding   = 0
	endOfRows = 252
	follows   = 253 // the slot's bytes follow the group
	spaces    = 254
	noValue   = 255
)

func (f *file) newUnpacker(from io.Reader) *unpacker {
	u := &unpacker{from: bufio.NewReaderSize(from, 64<<10)}
	for code := range u.slots {
		f.Order.PutUint64(u.slots[code][:], math.Float64bits(float64(code)-f.bias))
	}
	copy(u.slots[spaces][:], "        ")
	f.Order.PutUint64(u.slots[noValue][:], math.Float64bits(-math.MaxFloat64))
	return u
}

func (u *unpacker) read(row []byte) error {
	for rest := row; len(rest) > 0; {
		code, err := u.nextCode()
		switch {
		case err == io.EOF && len(rest) < len(row):
			return io.ErrUnexpectedEOF
		case err != nil:
			return err
		case code == follows:
			_, err = io.ReadFull(u.from, rest[:8])
		default:
			copy(rest, u.slots[code][:])
		}
		if err == io.EOF {
			return io.ErrUnexpectedEOF
		} else if err != nil {
			return err
		}
		rest = rest[8:]
	}
	return nil
}

// nextCode returns the next code that stands for a slot, or io.EOF.
func (u *unpacker) nextCode() (byte, error) {
	for {
		if len(u.unread) == 0 {
			if _, err := io.ReadFull(u.from, u.group[:]); err != nil {
				return 0, err
			}
			u.unread = u.group[:]
		}
		code := u.unread[0]
		u.unread = u.unread[1:]
		if code == endOfRows {
			_, err := u.from.Peek(8) // which has zlib compare its last checksum
			return 0, cmp.Or(err, io.EOF)
		} else if code != padding {
			return code, nil
		}
	}
}
