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
	floor      = 40 << 20
	usualFloor = 4 << 20 // the runtime's own, which it scales by GOGC
)

var keptSmall atomic.Bool

// RaiseFloor has the collector wait until the heap holds 40 MiB, and keep its usual pace above that. It sets the next
// collection's goal, and runs again after that collection.
func RaiseFloor() {
	if os.Getenv("GOGC") != "" || keptSmall.Load() {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new([32]byte), func(struct{}) { RaiseFloor() }, struct{}{})
}

// percentFor returns the GOGC that collects a heap with so many live bytes at the floor, or else at twice its size.
func percentFor(live uint64) int { return max(100, int(100*floor/max(live, usualFloor))-100) }

// KeepSmall collects whenever the heap has grown by a fifth. That is cheap for columns, which hold no pointers.
func KeepSmall() {
	keptSmall.Store(true)
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(20)
	}
}
