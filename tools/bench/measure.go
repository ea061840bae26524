//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"
)

var versionNumber = regexp.MustCompile(`[0-9]+(\.[0-9]+)+`)

// A job is a command to time.
type job struct {
	dir    string
	args   []string
	stdin  []byte
	output string // a folder to delete before each run, outside the timing
	flush  bool   // wait first for the disk to take what earlier runs wrote
}

// A sample is one run of a job, or a summary of several.
type sample struct {
	wall   time.Duration
	peak   int64 // resident bytes
	stdout string
}

func (s sample) String() string { return fmt.Sprintf("%s, %d MiB", duration(s.wall), s.peak>>20) }

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.0f ms", 1000*d.Seconds())
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func ratio[T ~int64](a, b T) float64 { return float64(a) / float64(b) }

// once runs a job that must succeed.
func (b *bench) once(j job) sample {
	s, err := b.try(j)
	b.check(err)
	return s
}

// patience is when a run is given up and repeated. DuckDB 1.5.1 now and then spins for ever.
var patience = map[string]time.Duration{"duckdb": 30 * time.Second}

func (b *bench) try(j job) (sample, error) {
	if err := os.RemoveAll(j.output); err != nil {
		return sample{}, err
	}
	if j.flush {
		syscall.Sync()
	}
	var stdout, stderr bytes.Buffer
	ctx, stop := context.WithTimeout(b.ctx, cmp.Or(patience[j.args[0]], time.Hour))
	defer stop()
	command := exec.CommandContext(ctx, j.args[0], j.args[1:]...)
	command.Dir, command.Stdin, command.Stdout, command.Stderr = j.dir, bytes.NewReader(j.stdin), &stdout, &stderr
	start := time.Now()
	if err := command.Run(); ctx.Err() == context.DeadlineExceeded && patience[j.args[0]] > 0 {
		return b.try(j)
	} else if err != nil {
		return sample{}, fmt.Errorf("%s: %w %s", strings.Join(j.args, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return sample{time.Since(start), peakMemory(command.ProcessState), stdout.String()}, nil
}

func peakMemory(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

// forgetOwnPeak lowers this program's peak memory to what it still needs. Linux
// counts that peak into the peak of each program that it starts.
func forgetOwnPeak() {
	debug.FreeOSMemory()
	os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // other systems have neither the file nor the need
}

// leastTime gives quick jobs more runs, since their times vary most.
const leastTime = 10 * time.Second

// alternate runs two jobs in turn, so that a change in the machine's load
// falls on both. The first round only warms the caches.
func (b *bench) alternate(first, second job) (sample, sample) {
	forgetOwnPeak()
	var samples [2][]sample
	for start := time.Now(); len(samples[0]) <= b.runs || time.Since(start) < leastTime; {
		for i, j := range []job{first, second} {
			s := b.once(j)
			if b.ctx.Err() != nil {
				return sample{}, sample{}
			}
			if len(samples[i]) != 1 { // the summary keeps only the output of the first timed run
				s.stdout = ""
			}
			samples[i] = append(samples[i], s)
		}
	}
	return summarise(samples[0][1:]), summarise(samples[1][1:])
}

// summarise gives the median time and the highest peak.
func summarise(samples []sample) sample {
	summary := samples[0]
	var walls []time.Duration
	for _, s := range samples {
		walls, summary.peak = append(walls, s.wall), max(summary.peak, s.peak)
	}
	slices.Sort(walls)
	summary.wall = (walls[(len(walls)-1)/2] + walls[len(walls)/2]) / 2
	return summary
}
