package source

import (
	"context"
	"io"

	"github.com/imprint/imprint/internal/diag"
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

// ChangedMeanwhile is the error for a file that was edited between two readings of one job.
func ChangedMeanwhile(name string) error {
	return diag.At(diag.Pos{File: name}, "the file changed while Imprint was working; run the command again")
}
