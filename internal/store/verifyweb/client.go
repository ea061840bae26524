package verifyweb

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

const maxRedirects = 5

// A client fetches files from one site. When the site is out of reach or time is up, ctx ends with that cause.
type client struct {
	ctx      context.Context
	stop     context.CancelCauseFunc
	base     *url.URL
	limits   Limits
	http     *http.Client
	fallback func() string // the SHA-256 of what the server sends in place of a 404, or ""
}

func newClient(ctx context.Context, base string, limits Limits) (c *client, done func()) {
	c = &client{limits: limits}
	c.base, _ = url.Parse(base) // the caller has checked it
	tooSlow := fmt.Errorf("the check did not end within the limit of %s; give it longer with --timeout", limits.Total)
	ctx, cancel := context.WithTimeoutCause(ctx, limits.Total, tooSlow)
	c.ctx, c.stop = context.WithCancelCause(ctx)
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = parallelRequests
	c.http = &http.Client{Transport: transport, CheckRedirect: checkRedirect}
	c.fallback = sync.OnceValue(func() string {
		sum, _ := c.hash("downloads/" + rand.Text() + ".absent")
		return sum
	})
	return c, func() { cancel(); transport.CloseIdleConnections() }
}

// checkRedirect allows a redirect that keeps the host and port, or goes from the usual port of http to that of https.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	from, to := earlier[len(earlier)-1].URL, next.URL
	staysOnHost := strings.EqualFold(from.Host, to.Host) && (from.Scheme == to.Scheme || to.Scheme == "https")
	if len(earlier) > maxRedirects || !staysOnHost {
		return http.ErrUseLastResponse
	}
	return nil
}

func (c *client) pos(path string) diag.Pos {
	return diag.Pos{File: c.base.ResolveReference(&url.URL{Path: path}).String()}
}

// absent is a problem that is also fs.ErrNotExist.
type absent struct{ error }

func (a absent) Unwrap() error        { return a.error }
func (a absent) Is(target error) bool { return target == fs.ErrNotExist }

func (c *client) missing(path, how string) error {
	return absent{diag.At(c.pos(path), "missing: %s; deploy the whole site again", how)}
}

func (c *client) hash(path string) (string, error) {
	hash := sha256.New()
	if err := c.get(path, c.limits.File, hash); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// get copies the file at a path from the site's root.
func (c *client) get(path string, limit int64, to io.Writer) error {
	pos := c.pos(path)
	silence := time.AfterFunc(c.limits.Silence, func() {
		c.stop(diag.At(pos, "the server was silent for %s, so the check was stopped; try again later",
			c.limits.Silence))
	})
	defer silence.Stop()
	request, err := http.NewRequestWithContext(c.ctx, http.MethodGet, pos.File, nil)
	if err != nil {
		return diag.At(pos, "%v", err)
	}
	request.Header.Set("User-Agent", "imprint-verify")
	response, err := c.http.Do(request)
	if err != nil {
		return c.giveUp(pos, errors.Unwrap(err))
	}
	defer response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusNotFound || status == http.StatusGone:
		return c.missing(path, fmt.Sprint("the server answers ", status))
	case status/100 == 3:
		return diag.At(pos,
			"not checked: it redirects to %s, on another host or too many times; if the site has moved, verify its new address",
			diag.Quote(response.Header.Get("Location")))
	case status != http.StatusOK:
		return diag.At(pos, "not checked: the server answers %d; see that it lets programs fetch this file", status)
	}
	meter := source.Meter{Report: func(int64, int64) { silence.Reset(c.limits.Silence) }}
	size, err := source.Copy(to, meter.Watch(io.LimitReader(response.Body, limit+1)))
	switch {
	case err != nil:
		return c.giveUp(pos, err)
	case size > limit:
		return diag.At(pos,
			"not checked: the server sends more than the limit of %d MiB; download the file, and compare its SHA-256",
			limit>>20)
	}
	return nil
}

// giveUp ends the whole check, so that a broken connection is reported once and not for every file.
func (c *client) giveUp(pos diag.Pos, err error) error {
	c.stop(diag.At(pos, "cannot be fetched (%v), so the check was stopped; check the address and the connection", err))
	return diag.ErrReported
}
