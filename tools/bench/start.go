//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"time"
)

// withoutReaders is the last commit that could not read SPSS, Stata and Parquet.
const withoutReaders = "1ddbb67"

// start times the program's start and end, beside that of an earlier commit.
func (b *bench) start(commit string) {
	const script = `mkdir "$1" && git archive "$2" | tar -xC "$1" && CGO_ENABLED=0 go build -C "$1" ./cmd/imprint`
	b.once(job{args: []string{"sh", "-c", script, "sh", b.dir, commit}})
	earlier := filepath.Join(b.dir, "imprint")
	now, then := b.alternate(job{args: []string{b.imprint, "--version"}}, job{args: []string{earlier, "--version"}})
	exact := func(d time.Duration) string { return fmt.Sprintf("%.1f ms", 1000*d.Seconds()) }
	b.line("`--version`", exact(now.wall), "without the readers of those three: "+exact(then.wall),
		exact(now.wall-then.wall)+" later", "at most 3 ms", met(now.wall-then.wall <= 3*time.Millisecond))
}
