package sitepages

import (
	"cmp"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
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
func (l *languagePages) addComparisons(shelf *release.Shelf) {
	pairs, fsys, r := shelf.Compared(l.lang), l.Files.FS, l.renderer
	for i, pair := range pairs {
		render := func() ([]byte, error) {
			var failure error
			old, now := l.frozen(pair.Old, &failure), l.frozen(pair.New, &failure)
			if failure != nil {
				return nil, failure
			}
			html, err := r.Comparison(fsys, shelf, old, now)
			return html, cmp.Or(failure, err)
		}
		if name := pair.Path(l.lang) + urls.Index; i < len(pairs)-1 || l.Preview || shelf.Broken {
			l.later[name] = outdir.Lazy(render)
		} else {
			html, err := render()
			l.files[name] = html
			r.Problems.Add(diag.Pos{}, err)
		}
	}
}

// frozen reads a release in the language. The first error, now or from one of the result's functions, goes to failure.
func (l *languagePages) frozen(r *release.Release, failure *error) page.Frozen {
	fsys, lang := l.Files.FS, l.lang
	note := func(err error) { *failure = cmp.Or(*failure, err) }
	m, err := l.recentMetrics.get(r.Dir(), func() (*metrics.Metrics, error) {
		m, _, err := r.ReadMetrics(fsys)
		return m, err
	})
	note(err)
	passages, err := l.recentPages.get(r.Dir()+"/"+lang, func() ([]pagetext.Passage, error) {
		html, err := r.ReadFile(fsys, lang+"/"+urls.Index)
		return pagetext.Read(html), err
	})
	note(err)
	names := sync.OnceValue(func() *labels.Labels {
		data, err := r.ReadFile(fsys, lang+"/"+release.LabelsFile)
		found, parseErr := labels.Parse(data)
		note(cmp.Or(err, parseErr))
		return found
	})
	entries := sync.OnceValue(func() localefile.Entries {
		name := paths.LabelsFile(r.Report, lang)
		data, err := r.Source(fsys, name)
		note(err)
		return localefile.Parse(name, data, new(diag.List)) // it had no mistake when it was frozen
	})
	return page.Frozen{Release: r, Metrics: m, Passages: passages, Names: names, Entries: entries}
}

// recent keeps what was read last, for the several comparisons of each release. It forgets all when it is full, which
// bounds its memory on a large site. It is safe for concurrent use.
type recent[T any] struct {
	mutex sync.Mutex
	kept  map[string]func() (T, error)
}

func (c *recent[T]) get(key string, read func() (T, error)) (T, error) {
	const most = 128
	c.mutex.Lock()
	if c.kept[key] == nil {
		if len(c.kept)%most == 0 {
			c.kept = map[string]func() (T, error){}
		}
		c.kept[key] = sync.OnceValues(read)
	}
	once := c.kept[key]
	c.mutex.Unlock()
	return once()
}
