package source

import (
	"io"
	"os"
	"sync"
)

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
