// Package heap paces the garbage collector for a program whose heap is small.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	floor      = 40 << 20
	usualFloor = 4 << 20 // the runtime's own, which it scales by GOGC
)

// RaiseFloor has the collector wait until the heap holds 40 MiB, and keep its
// usual pace above that. Without it a small build would spend a third of its
// time collecting, and a survey half. A GOGC in the environment takes precedence.
func RaiseFloor() {
	if os.Getenv("GOGC") == "" {
		pace()
	}
}

// pace sets the next collection's goal, and runs again after it.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new([32]byte), func(struct{}) { pace() }, struct{}{})
}

// percentFor returns the GOGC at which a heap with so many live bytes is next
// collected at the floor, or at twice its size if that is more.
func percentFor(live uint64) int {
	return max(100, int(100*floor/max(live, usualFloor))-100)
}
