// Package recompute holds the script that every bundle carries, so that anyone
// can check a report with nothing but Python's standard library.
//
// The script shares no code with package figures: it is a second reading of
// docs/report.md, and this package's tests hold the two to the same results.
package recompute

import _ "embed"

// Script is recompute.py.
//
//go:embed recompute.py
var Script []byte
