package sitepages

import (
	"cmp"
	"context"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/interrupt"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/render/pagetext"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/labels"
)

// This file adds the pages that compare releases. There are about twice as many as releases, so each is made only
// when it is written or served.

// addComparisons adds a report's comparisons. Unless the site is a preview, the last is made at once, so that a
// mistake in the template or a lack of interface text is reported before anything is written.
func (l *languagePages) addComparisons(ctx context.Context, shelf *release.Shelf) {
	pairs, fsys, r := shelf.Compared(l.lang), l.Files.FS, l.renderer
	for i, pair := range pairs {
		render := func() ([]byte, error) {
			var failure error
			old, now := l.frozen(pair.Old, &failure), l.frozen(pair.New, &failure)
			if failure != nil {
				return nil, failure
			}
			diff := readOnce(&l.figures, pair.Path(""), &failure, func() (metrics.Diff, error) {
				return metrics.Compare(old.Metrics, now.Metrics), nil
			})
			html, err := r.Comparison(fsys, shelf, old, now, diff)
			return html, cmp.Or(failure, err)
		}
		if name := pair.Path(l.lang) + urls.Index; i < len(pairs)-1 || l.Preview || shelf.Broken {
			l.later[name] = outdir.Lazy(render)
		} else {
			html, err := interrupt.Await(ctx, render)
			l.files[name] = html
			r.Problems.Add(diag.Pos{}, err)
		}
	}
}

// frozen reads a release in the language. The first error, now or from one of the result's functions, goes to failure.
func (l *languagePages) frozen(r *release.Release, failure *error) page.Frozen {
	fsys, kept := l.Files.FS, &l.words
	names, entries := l.lang+"/"+release.LabelsFile, paths.LabelsFile(r.Report, l.lang)
	f := page.Frozen{Release: r, Metrics: l.figuresOf(r, failure), Passages: l.passagesOf(r, failure)}
	f.Names = func() *labels.Labels {
		return readOnce(kept, "names "+r.Files[names], failure, func() (*labels.Labels, error) {
			data, err := r.ReadFile(fsys, names)
			found, parseErr := labels.Parse(data)
			return found, cmp.Or(err, parseErr)
		})
	}
	f.Entries = func() localefile.Entries {
		return readOnce(kept, "entries "+r.Sources[entries], failure, func() (localefile.Entries, error) {
			data, err := r.Source(fsys, entries)
			return localefile.Parse(entries, data, new(diag.List)), err // it had no mistake when it was frozen
		})
	}
	return f
}

func (l *languagePages) figuresOf(r *release.Release, failure *error) *metrics.Metrics {
	return readOnce(&l.figures, r.Dir(), failure, func() (*metrics.Metrics, error) {
		m, _, err := r.ReadMetrics(l.Files.FS)
		return m, err
	})
}

func (l *languagePages) passagesOf(r *release.Release, failure *error) (passages []pagetext.Passage) {
	for _, part := range paths.PartsOf(r.Chapters()) {
		folder := urls.Chapter(part)
		html := l.lang + "/" + folder + urls.Index
		passages = append(passages, readOnce(&l.words, r.Files[html], failure, func() ([]pagetext.Passage, error) {
			data, err := r.ReadFile(l.Files.FS, html)
			return pagetext.Read(data, folder), err
		})...)
	}
	return passages
}

// A cache keeps what the several comparisons of each release share. It is safe for concurrent use.
type cache struct {
	most int // it forgets all when it has so many values; 0 for no limit

	mutex sync.Mutex
	kept  map[string]any // each value is a function that reads once
}

// readOnce returns what read gives, or gave before under the same key. An error goes to failure, unless that has one.
func readOnce[T any](c *cache, key string, failure *error, read func() (T, error)) T {
	c.mutex.Lock()
	if c.kept[key] == nil {
		if c.kept == nil || len(c.kept) == c.most {
			c.kept = map[string]any{}
		}
		c.kept[key] = sync.OnceValues(read)
	}
	once := c.kept[key].(func() (T, error))
	c.mutex.Unlock()
	value, err := once()
	*failure = cmp.Or(*failure, err)
	return value
}
