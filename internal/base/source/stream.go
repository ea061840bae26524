package source

import (
	"context"
	"io"
	"os"
	"sync"
)

// This file copies long or many inputs, with progress and until interrupted.

var buffers = sync.Pool{New: func() any { return new([64 << 10]byte) }}

// Copy is io.Copy for many small files: it does not allocate a buffer for each.
func Copy(w io.Writer, r io.Reader) (int64, error) {
	buffer := buffers.Get().(*[64 << 10]byte)
	defer buffers.Put(buffer)
	if _, isFile := r.(*os.File); isFile {
		r = struct{ io.Reader }{r} // without its WriteTo, which would allocate one
	}
	return io.CopyBuffer(w, r, buffer[:])
}

// Interruptible returns a reader that fails once ctx is done, so that Ctrl-C
// stops the copying of a large file.
func Interruptible(ctx context.Context, r io.Reader) io.Reader { return interruptible{ctx, r} }

type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.r.Read(p)
}

// A Meter reports how much of a long input has been read.
type Meter struct {
	Total  int64
	Report func(done, total int64) // may be nil
	done   int64
}

// Watch returns a reader that adds what is read from r to the meter.
func (m *Meter) Watch(r io.Reader) io.Reader { return io.TeeReader(r, m) }

func (m *Meter) Write(data []byte) (int, error) {
	m.done += int64(len(data))
	if m.Report != nil {
		m.Report(m.done, m.Total)
	}
	return len(data), nil
}
