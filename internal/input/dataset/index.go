package dataset

import (
	"sync/atomic"

	"github.com/imprint/imprint/internal/base/fold"
)

// An index finds the codes of a column's values. Only the builder adds to it; chunks
// search a snapshot, and leave the values that are not in that to the builder.
type index struct {
	dictionary[string]
	missing  fold.Set
	known    atomic.Pointer[dictionary[string]] // the snapshot
	searches int                                // that the builder has made since the snapshot
}

// maxSnapshot bounds the values in a snapshot. A column with more has few that repeat.
const maxSnapshot = 1 << 15

// refresh takes a new snapshot, once the copy costs less than the searches that it would have saved.
func (x *index) refresh() {
	if len(x.values) <= maxSnapshot && len(x.values) > len(x.known.Load().values) && 16*x.searches >= len(x.slots) {
		x.known.Store(x.snapshot())
		x.searches = 0
	}
}
