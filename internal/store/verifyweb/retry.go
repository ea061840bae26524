package verifyweb

import (
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
)

// maxTries is how often one file is asked for while the server says that it is busy.
const maxTries = 6

// askPatiently is ask, repeated after a pause for as long as the server is busy. A server that stays busy, or that asks
// for a longer pause than the check has left, ends the whole check.
func (c *client) askPatiently(pos diag.Pos, limit int64, to io.Writer) (answer, error) {
	deadline, _ := c.ctx.Deadline()
	for try := 1; ; try++ {
		got, err := c.ask(pos, limit, to)
		if err != nil || !got.isBusy() {
			return got, err
		}
		pause := got.retryAfter(c.limits.Pause << (try - 1))
		if try == maxTries {
			c.stop(diag.At(pos, "the server answered %d to %d tries, so the check was stopped; try again later",
				got.status, try))
		} else if pause > time.Until(deadline) {
			c.stop(diag.At(pos,
				"the server answers %d, and a pause of %s would pass the limit of %s; try again later, or give the check longer with --timeout",
				got.status, pause, c.limits.Total))
		}
		select {
		case <-c.ctx.Done():
			return got, diag.ErrReported
		case <-time.After(pause):
		}
	}
}

func (a answer) isBusy() bool {
	return a.status == http.StatusTooManyRequests || a.status == http.StatusServiceUnavailable
}

// retryAfter returns the pause that the server asks for, in seconds or as a date (RFC 9110, 10.2.3), or else the usual.
func (a answer) retryAfter(usual time.Duration) time.Duration {
	value := a.header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return usual
	}
	now, err := http.ParseTime(a.header.Get("Date")) // the server's clock may differ from ours
	if err != nil {
		now = time.Now()
	}
	return until.Sub(now)
}
