//go:build !linux && !darwin

package output

import (
	"io/fs"
	"time"
)

// lastTouched is when a file last changed, as far as this system tells.
func lastTouched(info fs.FileInfo) time.Time { return info.ModTime() }
