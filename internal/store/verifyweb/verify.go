// Package verifyweb checks that a site on the web serves the frozen files that its logs name.
// It is the only code that opens a connection, and it stays on the host that it was given.
// Start with Verify; client.go makes the requests, and retry.go repeats them.
package verifyweb

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/store/release"
	"golang.org/x/sync/errgroup"
)

// Limits bound a check, whatever the server does.
type Limits struct {
	Total   time.Duration
	Silence time.Duration // between any two bytes
	Pause   time.Duration // before asking a busy server again, unless it names one; doubled each time
	Record  int64         // bytes in a list, log or manifest
	File    int64         // bytes in a frozen file
}

// Usual are the limits, unless the user gives more time.
var Usual = Limits{
	Total: 10 * time.Minute, Silence: 30 * time.Second, Pause: time.Second, Record: 16 << 20, File: 2 << 30,
}

const parallelRequests = 4

// Verify checks the site at an address, which ends in a slash, and returns the shelves that it could read.
func Verify(ctx context.Context, base string, limits Limits, problems *diag.List) (shelves []*release.Shelf) {
	c, done := newClient(ctx, base, limits)
	defer done()
	list, err := c.fetch(urls.Shelves)
	reports := strings.Fields(string(list))
	hasOther := slices.ContainsFunc(reports, func(name string) bool { return !paths.IsSlug(name) })
	if errors.Is(err, fs.ErrNotExist) || err == nil && (len(reports) == 0 || hasOther) {
		problems.Errorf(diag.Pos{File: base + urls.Shelves},
			"the site has no list of released reports here that programs may fetch; give its base_url or, if it was built by an older Imprint, build and deploy it again")
		return nil
	}
	problems.Add(diag.Pos{}, err)
	for _, report := range reports {
		if c.ctx.Err() != nil {
			break
		}
		shelf, err := release.OpenServed(base, report, c.fetch)
		if problems.Add(diag.Pos{}, err) {
			continue
		}
		for _, r := range shelf.Releases {
			c.verify(r, problems)
		}
		shelves = append(shelves, shelf)
	}
	problems.Add(diag.Pos{File: base}, context.Cause(c.ctx))
	return shelves
}

func (c *client) verify(r *release.Release, problems *diag.List) {
	hashes := r.Addresses()
	paths := slices.Collect(maps.Keys(hashes))
	faults := make([]error, len(paths))
	var group errgroup.Group
	group.SetLimit(parallelRequests)
	for i, path := range paths {
		group.Go(func() error {
			faults[i] = c.compare(path, hashes[path])
			return nil
		})
	}
	group.Wait()
	problems.Add(diag.Pos{}, errors.Join(faults...))
}

const sendsFallback = "the server sends its page for any unknown address"

func (c *client) compare(path, frozen string) error {
	if strings.HasSuffix(path, "/"+urls.Index) { // readers ask for the folder
		path = strings.TrimSuffix(path, urls.Index)
	}
	switch sum, err := c.hash(path); {
	case err != nil || sum == frozen:
		return err
	case sum == c.unknown().sum:
		return c.missing(path, sendsFallback)
	}
	return diag.At(c.pos(path),
		"changed: these are not the frozen bytes; deploy the site again, and turn off anything on the host that rewrites pages")
}

// fetch is a release.Fetcher.
func (c *client) fetch(path string) ([]byte, error) {
	var b bytes.Buffer
	if err := c.get(path, c.limits.Record, &b); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(b.Bytes()), []byte("<")) && release.Sum(b.Bytes()) == c.unknown().sum {
		return nil, c.missing(path, sendsFallback)
	}
	return b.Bytes(), nil
}
