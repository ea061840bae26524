package main

import (
	"runtime"
	"runtime/debug"
)

// deferCollection puts off the first garbage collection until the program
// holds 40 MiB, and then restores the usual pace. A small build stays under
// that, and would otherwise spend a third of its time collecting.
func deferCollection() {
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, 40<<20))
	runtime.AddCleanup(new([32]byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
