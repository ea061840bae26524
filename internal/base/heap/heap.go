// Package heap paces the garbage collector. docs/performance.md says what each of its two paces earns.
// A GOGC in the environment takes precedence over both.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	floor      = 24 << 20
	usualFloor = 4 << 20 // the runtime's own, which it scales by GOGC
)

// growth is how much a heap above the floor may grow between collections, in percent.
var growth atomic.Int64

// Pace has the collector wait until the heap holds 24 MiB, and above that until it has grown by so many percent.
// It sets the next collection's goal, and does so again after each collection.
func Pace(percent int64) {
	if os.Getenv("GOGC") == "" && growth.Swap(percent) == 0 {
		setGoal()
	}
}

func setGoal() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(int(growth.Load()), percentFor(live[0].Value.Uint64())))
	runtime.AddCleanup(new([32]byte), func(struct{}) { setGoal() }, struct{}{})
}

// percentFor returns the GOGC that collects a heap with so many live bytes at the floor.
func percentFor(live uint64) int { return int(100*floor/max(live, usualFloor)) - 100 }
