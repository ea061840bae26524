package output

import (
	"io/fs"
	"syscall"
	"time"
)

// lastTouched is when a file last changed in any way. Unlike its time of
// modification, no program can set this back.
func lastTouched(info fs.FileInfo) time.Time {
	return time.Unix(info.Sys().(*syscall.Stat_t).Ctimespec.Unix())
}
