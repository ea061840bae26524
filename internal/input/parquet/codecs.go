package parquet

import (
	"bytes"
	"cmp"
	"fmt"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/snappy"
	"github.com/klauspost/compress/zstd"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
	"github.com/imprint/imprint/internal/input/binfile"
)

// An unpacker decompresses the pages of all columns, within one limit on their memory.
type unpacker struct {
	held int64
	zstd *zstd.Decoder // nil until it is needed
}

func (u *unpacker) close() {
	if u.zstd != nil {
		u.zstd.Close()
	}
}

// unpack fills a column's buffer with a page of the size that its header claims.
func (u *unpacker) unpack(buffer *[]byte, codec format.CompressionCodec, stored []byte, size int64) ([]byte, error) {
	if size < 0 {
		return nil, binfile.ErrCutShort
	}
	if more := size - int64(len(*buffer)); more > 0 {
		u.held += more
		if size > binfile.MaxPiece || u.held > maxPages {
			return nil, fmt.Errorf(
				"its pages pass the limit of %d MiB each, or %d MiB for all columns; write it with smaller groups of rows",
				binfile.MaxPiece>>20, maxPages>>20)
		}
		*buffer = make([]byte, size)
	}
	page := (*buffer)[:size:size]
	var filled int
	var err error
	switch codec {
	case format.Uncompressed:
		copy(page, stored)
		filled = len(stored)
	case format.Snappy:
		filled, err = unpackSnappy(page, stored)
	case format.Zstd:
		filled, err = u.unpackZstd(page, stored)
	case format.Lz4Raw:
		filled, err = lz4.UncompressBlock(stored, page)
	case format.Gzip:
		filled, err = unpackGzip(page, stored)
	case format.Brotli:
		filled, err = readWhole(page, brotli.NewReader(bytes.NewReader(stored)))
	default:
		return nil, unsupported(codec)
	}
	if err != nil || filled != len(page) {
		return nil, binfile.Damaged("a page cannot be unpacked to the size that it claims")
	}
	return page, nil
}

func unpackSnappy(page, stored []byte) (int, error) {
	size, err := snappy.DecodedLen(stored)
	if err == nil && size == len(page) {
		_, err = snappy.Decode(page, stored)
	}
	return size, err
}

func (u *unpacker) unpackZstd(page, stored []byte) (int, error) {
	if u.zstd == nil {
		u.zstd, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecodeAllCapLimit(true))
	}
	filled, err := u.zstd.DecodeAll(stored, page[:0])
	return copy(page, filled), err
}

func unpackGzip(page, stored []byte) (int, error) {
	stream, err := gzip.NewReader(bytes.NewReader(stored))
	if err != nil {
		return 0, err
	}
	return readWhole(page, stream)
}

// readWhole reads on past the page, where a stream compares its checksum.
func readWhole(page []byte, stream io.Reader) (int, error) {
	filled, err := io.ReadFull(stream, page)
	more, errAtEnd := io.Copy(io.Discard, io.LimitReader(stream, 1))
	return filled + int(more), cmp.Or(err, errAtEnd)
}
