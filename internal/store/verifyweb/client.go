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

// accept is what a browser sends when it follows a link. Some hosts refuse a request without the header, and some add
// their scripts only to a page that was asked for as HTML.
const accept = "text/html,*/*;q=0.8"

// A client fetches files from one site. When the site is out of reach or time is up, ctx ends with that cause.
type client struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	base    *url.URL
	limits  Limits
	http    *http.Client
	unknown func() unknownAnswer
}

// An unknownAnswer is what the server sends for an address that has no file. Not every host answers 404: S3 answers
// 403, and others send their home page.
type unknownAnswer struct {
	status int
	sum    string // the SHA-256 of the page, if the status is 200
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
	c.unknown = sync.OnceValue(c.askForUnknown)
	return c, func() { cancel(); transport.CloseIdleConnections() }
}

func (c *client) askForUnknown() unknownAnswer {
	hash := sha256.New()
	got, err := c.askPatiently(c.pos("downloads/"+rand.Text()+".absent"), c.limits.File, hash)
	if err != nil || got.status != http.StatusOK {
		return unknownAnswer{status: got.status}
	}
	return unknownAnswer{got.status, hex.EncodeToString(hash.Sum(nil))}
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
	got, err := c.askPatiently(pos, limit, to)
	switch status := got.status; {
	case err != nil || status == http.StatusOK:
		return err
	case status == http.StatusNotFound || status == http.StatusGone:
		return c.missing(path, fmt.Sprint("the server answers ", status))
	case status == http.StatusForbidden && c.unknown().status == status:
		return c.missing(path, "the server answers 403, as it does for any unknown address")
	case status/100 == 3:
		return diag.At(pos,
			"not checked: it redirects to %s, on another host or too many times; if the site has moved, verify its new address",
			diag.Quote(got.header.Get("Location")))
	}
	return diag.At(pos, "not checked: the server answers %d; see that it lets programs fetch this file", got.status)
}

// An answer is a response without its body.
type answer struct {
	status int
	header http.Header
}

// ask makes one request, and copies the body if the status is 200.
func (c *client) ask(pos diag.Pos, limit int64, to io.Writer) (answer, error) {
	silence := time.AfterFunc(c.limits.Silence, func() {
		c.stop(diag.At(pos, "the server was silent for %s, so the check was stopped; try again later",
			c.limits.Silence))
	})
	defer silence.Stop()
	request, err := http.NewRequestWithContext(c.ctx, http.MethodGet, pos.File, nil)
	if err != nil {
		return answer{}, diag.At(pos, "%v", err)
	}
	request.Header.Set("User-Agent", "imprint-verify")
	request.Header.Set("Accept", accept)
	response, err := c.http.Do(request)
	if err != nil {
		return answer{}, c.giveUp(pos, errors.Unwrap(err))
	}
	defer response.Body.Close()
	got := answer{response.StatusCode, response.Header}
	if got.status != http.StatusOK {
		return got, nil
	}
	meter := source.Meter{Report: func(int64, int64) { silence.Reset(c.limits.Silence) }}
	size, err := source.Copy(to, meter.Watch(io.LimitReader(response.Body, limit+1)))
	switch {
	case err != nil:
		return got, c.giveUp(pos, err)
	case size > limit:
		return got, diag.At(pos,
			"not checked: the server sends more than the limit of %d MiB; download the file, and compare its SHA-256",
			limit>>20)
	}
	return got, nil
}

// giveUp ends the whole check, so that a broken connection is reported once and not for every file.
func (c *client) giveUp(pos diag.Pos, err error) error {
	c.stop(diag.At(pos, "cannot be fetched (%v), so the check was stopped; check the address and the connection", err))
	return diag.ErrReported
}
