package dataset

import (
	"sync/atomic"

	"github.com/imprint/imprint/internal/fold"
)

// An index finds the codes of a column's values.
type index struct {
	dictionary[string]
	missing  fold.Set
	known    atomic.Pointer[dictionary[string]] // what chunks see of it
	searches int                                // for values that chunks did not see, since they were last shown
}

// maxShown bounds the values that chunks see. A column with more has few that repeat.
const maxShown = 1 << 15

// show lets later chunks see the values so far, once the copy costs less than the searches that it would have saved.
func (x *index) show() {
	if len(x.values) <= maxShown && len(x.values) > len(x.known.Load().values) && 16*x.searches >= len(x.slots) {
		x.known.Store(x.snapshot())
		x.searches = 0
	}
}
