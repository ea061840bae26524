// Package heap paces the garbage collector. docs/development/architecture.md says what that earns.
// A GOGC in the environment takes precedence.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

// A Pace has the collector wait until the heap has reached a floor, and above that until it has grown by a percentage.
type Pace struct{ floor, growth uint64 }

// The paces of the commands.
var (
	Usual   = Pace{24 << 20, 100}
	Streams = Pace{40 << 20, 100} // for work that keeps little of what it reads
	Columns = Pace{24 << 20, 20}  // they hold no pointers, so collecting often is cheap
)

var current atomic.Pointer[Pace]

// Keep sets the next collection's goal, and does so again after each collection.
func (p Pace) Keep() {
	if os.Getenv("GOGC") == "" && current.Swap(&p) == nil {
		setGoal()
	}
}

func setGoal() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(current.Load().percentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new([32]byte), func(struct{}) { setGoal() }, struct{}{})
}

// percentFor returns the GOGC for a heap with so many live bytes.
func (p Pace) percentFor(live uint64) int {
	const usualFloor = 4 << 20 // the runtime's own, which it scales by GOGC
	return int(max(100+p.growth, 100*p.floor/max(live, usualFloor)) - 100)
}
