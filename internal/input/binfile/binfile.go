// Package binfile reads numbers and texts from a binary file whose counts and lengths cannot be trusted. A Reader
// compares each length with what is left of the file before it takes memory for it.
package binfile

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// ErrCutShort says that a file ends before its own counts and lengths do.
var ErrCutShort = errors.New("the file is cut short or damaged; download or save it again")

// Damaged returns the error for something that the file's format does not allow.
func Damaged(format string, args ...any) error {
	return fmt.Errorf("the file is damaged: %s; download or save it again", fmt.Sprintf(format, args...))
}

const (
	// MaxPiece is the limit for what is read in one piece, such as a record or a page.
	MaxPiece  = 256 << 20
	readAhead = 32 << 10
)

// A Reader reads a part of a file in order. After a failure it yields only zeros and nil, so
// a caller need look at Err only where it loops or ends.
type Reader struct {
	Order binary.ByteOrder
	Err   error // the first failure

	file      io.ReaderAt
	next, end int64  // offsets in the file; next is past unread
	unread    []byte // the rest of buffer
	buffer    []byte
}

// New reads a whole file, as little-endian.
func New(file *io.SectionReader) *Reader {
	return &Reader{Order: binary.LittleEndian, file: file, end: file.Size()}
}

// FromBytes reads a piece of a file. What its Bytes returns stays valid.
func FromBytes(data []byte, order binary.ByteOrder) *Reader {
	return &Reader{Order: order, next: int64(len(data)), end: int64(len(data)), unread: data}
}

// Fail records an error, unless it is nil or there is an earlier one.
func (r *Reader) Fail(err error) {
	if err != nil && r.Err == nil {
		r.Err, r.unread, r.next = err, nil, r.end
	}
}

// Offset is where the next byte lies in the file.
func (r *Reader) Offset() int64 { return r.next - int64(len(r.unread)) }

// Left is the number of bytes that are still to be read.
func (r *Reader) Left() int64 { return r.end - r.Offset() }

// Holds reports whether so many items of a size are left, and fails if not.
func (r *Reader) Holds(count, size int64) bool {
	if count < 0 || size < 0 || size > 0 && count > r.Left()/size {
		r.Fail(ErrCutShort)
	}
	return r.Err == nil
}

// Bytes returns the next n bytes, which stay valid until the next call.
func (r *Reader) Bytes(n int64) []byte {
	if uint64(n) > uint64(len(r.unread)) && !r.fill(n) {
		return nil
	}
	data := r.unread[:n:n]
	r.unread = r.unread[n:]
	return data
}

// fill reads until n bytes are unread, and reports whether it could.
func (r *Reader) fill(n int64) bool {
	if r.Holds(n, 1) && n > MaxPiece {
		r.Fail(fmt.Errorf("a part of the file is larger than the limit of %d MiB; export it as CSV", MaxPiece>>20))
	}
	if r.Err != nil {
		return false
	}
	size := min(max(n, readAhead), r.Left())
	if size > int64(len(r.buffer)) {
		r.buffer = make([]byte, size)
	}
	kept := copy(r.buffer, r.unread)
	read, err := r.file.ReadAt(r.buffer[kept:size], r.next)
	r.unread, r.next = r.buffer[:size], r.next+int64(read)
	if int64(kept+read) < size {
		r.Fail(err)
	}
	return r.Err == nil
}

// Discard passes over n bytes.
func (r *Reader) Discard(n int64) {
	if r.Holds(n, 1) {
		buffered := min(n, int64(len(r.unread)))
		r.unread, r.next = r.unread[buffered:], r.next+n-buffered
	}
}

// Part passes over n bytes of a file, and returns a reader of them.
func (r *Reader) Part(n int64) *Reader {
	part := &Reader{Order: r.Order, file: r.file, next: r.Offset(), end: r.Offset() + n}
	r.Discard(n)
	part.Fail(r.Err)
	return part
}

// Uint reads an unsigned number of up to 8 bytes.
func (r *Reader) Uint(size int) uint64 { return Uint(r.Bytes(int64(size)), r.Order) }

// Int32 reads a signed number of 4 bytes.
func (r *Reader) Int32() int64 { return int64(int32(r.Uint(4))) }

// Uint returns the unsigned number that up to 8 bytes hold.
func Uint(data []byte, order binary.ByteOrder) (n uint64) {
	isBig := order == binary.BigEndian
	for i, b := range data {
		if isBig {
			n = n<<8 | uint64(b)
		} else {
			n |= uint64(b) << (8 * i)
		}
	}
	return n
}

// ReadByte and Read let a decompressor or another decoder read on from here.
func (r *Reader) ReadByte() (byte, error) {
	if b := r.Bytes(1); b != nil {
		return b[0], nil
	}
	return 0, r.Err
}

func (r *Reader) Read(into []byte) (int, error) {
	if r.Left() == 0 {
		return 0, cmp.Or(r.Err, io.EOF)
	}
	return copy(into, r.Bytes(min(int64(len(into)), r.Left()))), r.Err
}
