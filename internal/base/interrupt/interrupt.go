// Package interrupt lets Ctrl-C end the wait for long work that does not watch a context itself.
package interrupt

import "context"

// Await returns the result of work or, as soon as ctx ends, that error. The work then runs on unobserved, so it must
// write no file, and change nothing that it shares with the caller.
func Await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var none, result T
	if err := ctx.Err(); err != nil {
		return none, err
	}
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
