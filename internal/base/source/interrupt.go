package source

import (
	"context"
	"io"
)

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
