package dataset

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"runtime"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"golang.org/x/sync/errgroup"
)

// chunkSize is small enough that a chunk stays in cache from reading to parsing.
const chunkSize = 128 << 10

// Read reads a CSV file. A wanted column that the header lacks is left out,
// for the caller to report where the report names it.
func Read(ctx context.Context, fsys fs.FS, name string, o Options) (*Table, error) {
	return reader{chunkSize: chunkSize}.table(ctx, fsys, name, o)
}

// A reader holds what differs from one reading of a file to another.
type reader struct {
	chunkSize int             // tests vary it; it may only decide which of a file's several faults is reported
	repeated  map[uint64]bool // set for a second reading, which keeps only the keys with these hashes
}

func (r reader) table(ctx context.Context, fsys fs.FS, name string, o Options) (*Table, error) {
	b, err := r.read(ctx, fsys, name, o)
	if err != nil {
		return nil, err
	}
	if o.hasBlankRows(b.table) {
		o.Dialect.BlankRowsTo = b.table.Records.lastWritten
		withBlanks, err := r.read(ctx, fsys, name, o)
		if err != nil {
			return nil, err
		}
		if withBlanks.table.Rows > b.table.Rows {
			b = withBlanks
		}
	}
	if keepsKey(o, b.table.Header) && len(b.table.kept(o.Key)) == len(o.Key) {
		if err := b.table.CheckKey(o.Key...); err != nil {
			return nil, err
		}
	}
	if repeated, count := b.keys.repeats(); b.parser.key == nil {
		b.table.Repeats = count
	} else if count > 0 {
		// Only hashes were kept. Read the keys themselves to name the lines.
		r.repeated = repeated
		ids := Options{Dialect: b.table.Dialect, Columns: o.Key, Key: o.Key, Readings: o.Readings, Progress: o.Progress}
		again, err := r.read(ctx, fsys, name, ids)
		if err != nil {
			return nil, err
		}
		key := again.table.kept(o.Key)
		if _, err := again.table.rowsByKey(key, key); err != nil {
			return nil, err
		}
	}
	return b.table, b.table.chooseDecimalMark(o)
}

// hasBlankRows reports whether a first reading may have skipped rows. In a dataset of one
// column, a row without an answer is a blank line. A key says that there is no such row.
func (o Options) hasBlankRows(t *Table) bool {
	return len(t.Header) == 1 && t.Records.Blanks > 0 && o.Key == nil && !o.Side && !o.OldRules && !o.Extract
}

func (r reader) read(ctx context.Context, fsys fs.FS, name string, o Options) (*builder, error) {
	file, err := source.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, source.Unreadable(name, err)
	}
	hash := sha256.New()
	meter := &source.Meter{Total: info.Size(), Report: o.Progress}
	text, encoding, err := decode(meter.Watch(io.TeeReader(file, hash)), o.Dialect.Encoding)
	if err != nil {
		return nil, diag.At(diag.Pos{File: name, Line: 1}, "%v", err)
	}
	start, err := readStart(text, cmp.Or(o.Dialect.HeaderLine, maxHeaderLine), info.Size())
	if err != nil {
		return nil, source.Unreadable(name, err)
	}
	o.Dialect.Encoding = encoding
	b, err := newBuilder(name, start, info.Size(), o)
	if err != nil {
		return nil, err
	}
	b.parser.repeated = r.repeated
	rows := io.MultiReader(bytes.NewReader(start[b.parser.header.end:]), text)
	if err := b.readRows(ctx, rows, min(r.chunkSize, cap(start))); err != nil {
		return nil, err
	}
	b.table.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return b, b.finish()
}

// readStart reads enough of a file to hold a header that starts in its first so
// many lines, or to show that the header is too long.
func readStart(text io.Reader, lines int, fileSize int64) ([]byte, error) {
	most := int(min(MaxRecord+1, 3*fileSize+16)) // decoding makes text at most three times as long
	var start []byte
	for size := min(chunkSize, most); ; size = min(4*size, most) {
		start = slices.Grow(start, size-len(start))
		n, err := readFull(text, start[len(start):size])
		start = start[:len(start)+n]
		if err != nil && err != io.EOF {
			return nil, err
		}
		searched := start[:max(0, len(start)-wrappedHeader)]
		lineEnds := max(bytes.Count(searched, []byte("\n")), bytes.Count(searched, []byte("\r")))
		if err == io.EOF || size == most || lineEnds > lines {
			return start, nil
		}
	}
}

// readRows cuts the input into chunks, parses them in parallel and merges
// them in order.
func (b *builder) readRows(ctx context.Context, input io.Reader, size int) error {
	inFlight := 2 * min(runtime.GOMAXPROCS(0), 8)
	free, ordered := make(chan *chunk, inFlight), make(chan *chunk, inFlight)
	for range inFlight {
		columns := make([]chunkColumn, len(b.parser.kept))
		free <- &chunk{width: len(b.table.Header), columns: columns, parsed: make(chan struct{}, 1)}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		for c := range ordered {
			<-c.parsed
			if err := b.merge(c); err != nil {
				return err
			}
			free <- c
		}
		return nil
	})
	group.Go(func() error {
		defer close(ordered)
		cutter := cutter{input: input, delimiter: b.parser.header.delimiter, size: size}
		line := b.parser.header.lastLine + 1
		for !cutter.done && ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case c := <-free:
				c.errLine, c.err = 0, cutter.fill(c)
				if d := &b.parser.dialect; d.SkipLines != nil || d.BlankRowsTo > 0 { // only these go by lines
					c.start, line = line, line+countLines(c.data)
				}
				ordered <- c
				group.Go(func() error {
					if c.err == nil {
						b.parser.parse(c)
					}
					c.parsed <- struct{}{}
					return nil
				})
			}
		}
		return ctx.Err()
	})
	return group.Wait()
}
