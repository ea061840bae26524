package interrupt

import (
	"context"
	"errors"
	"io"
	"testing"
)

func TestAwait(t *testing.T) {
	if got, err := Await(t.Context(), func() (int, error) { return 7, io.EOF }); got != 7 || err != io.EOF {
		t.Errorf("got %d, %v", got, err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	endless := func() (int, error) {
		interrupt()
		<-t.Context().Done()
		return 7, nil
	}
	if got, err := Await(ctx, endless); got != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("interrupted, got %d, %v", got, err)
	}
}
