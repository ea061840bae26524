package diag

import (
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Parallel runs n steps on all cores. Each has a list of its own, which is then added to l.
func (l *List) Parallel(n int, step func(i int, own *List)) {
	lists := make([]List, n)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error { step(i, &lists[i]); return nil })
	}
	group.Wait()
	for i := range lists {
		l.Merge(&lists[i])
	}
}
