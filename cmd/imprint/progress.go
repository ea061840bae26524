package main

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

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
			bar = progressbar.NewOptions64(total, progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(label),
				progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetWidth(20))
		}
		bar.Set64(done)
	}, clear
}
