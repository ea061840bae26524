package main

import (
	"fmt"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/imprint/imprint/internal/metrics"
	"golang.org/x/term"
)

func (a *app) printf(format string, args ...any) { fmt.Fprintf(a.stdout, format, args...) }
func (a *app) println(args ...any)               { fmt.Fprintln(a.stdout, args...) }

func (a *app) printJSON(value any) error {
	_, err := a.stdout.Write(metrics.JSON(value))
	return err
}

// count writes "1 file" or "2 files".
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return fmt.Sprint(n, " ", thing)
}

// progress returns a function that shows how many bytes of a long job are
// done, and one that clears the display. Nothing is shown for a short job, or
// when standard error is not a terminal.
func (a *app) progress(label string) (report func(done, total int64), clear func()) {
	file, ok := a.stderr.(*os.File)
	terminal, start := ok && term.IsTerminal(int(file.Fd())), time.Now()
	var bar *progressbar.ProgressBar
	clear = func() {
		if bar != nil {
			bar.Clear()
			bar = nil
		}
	}
	return func(done, total int64) {
		if !terminal || time.Since(start) < 300*time.Millisecond {
			return
		}
		if done >= total {
			clear()
			return
		}
		if bar == nil {
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(file),
				progressbar.OptionSetDescription(label), progressbar.OptionShowBytes(true),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetWidth(20))
		}
		bar.Set64(done)
	}, clear
}
