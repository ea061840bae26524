package site

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/labels"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/prose"
	"github.com/imprint/imprint/internal/quote"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/urls"
)

// A quoter resolves the references of guides and home pages in one language.
type quoter struct {
	surroundings
	renderer *page.Renderer
	writers  map[*report]quote.Writer
	metrics  map[*release.Release]*metrics.Metrics
}

func (a surroundings) quoter(r *page.Renderer) page.Quoter {
	return quoter{a, r, map[*report]quote.Writer{}, map[*release.Release]*metrics.Metrics{}}.quote
}

// quote shows a number and links it to the version that it is from or, if that
// has no page in this language, to the list of versions.
func (q quoter) quote(ref prose.Ref, root string) (prose.Value, error) {
	r, err := q.find(ref)
	if err != nil {
		return prose.Value{}, err
	}
	m, folder, languages, err := q.version(r, ref.Version)
	if err != nil {
		return prose.Value{}, err
	}
	lang := q.renderer.Locale.Lang
	if _, ok := q.writers[r]; !ok {
		own, original := q.labels(r, lang, &q.renderer.Problems)
		q.writers[r] = quote.Writer{Locale: q.renderer.Locale, Units: labels.Units(lang, own.Over(original))}
	}
	value, err := q.writers[r].Reference(m, ref)
	value.Href = root + urls.Version(lang, r.name, folder) + value.Href
	if !slices.Contains(languages, lang) {
		value.Href = root + urls.Versions(lang, r.name)
	}
	return value, err
}

func (q quoter) find(ref prose.Ref) (*report, error) {
	var names []string
	for _, r := range q.reports {
		names = append(names, r.name)
		if r.name == ref.Report {
			return r, nil
		}
	}
	if ref.Report == "" {
		return nil, fmt.Errorf("outside a report, a reference must name one; write {{REPORT:%s}} with one of [%s]", ref.Address, diag.Some(names))
	}
	return nil, diag.Unknown("report", ref.Report, names)
}

// version finds the release that is named, or else the current one, or else the draft.
func (q quoter) version(r *report, named *metrics.Version) (m *metrics.Metrics, folder string, languages []string, err error) {
	released := r.shelf.Current()
	switch {
	case r.shelf.Broken:
		err = diag.ErrReported
	case named != nil:
		released, err = r.shelf.Named(named.String())
	case released == nil && r.draft != nil:
		if q.how == checking {
			q.renderer.Problems.Warnf(r.spec.VersionPos, "a guide or home page quotes this draft, so the site builds only with --drafts; run imprint freeze %s", r.name)
		}
		return r.draft.result.Metrics, urls.Draft, r.draft.languages, nil
	case released == nil && len(r.shelf.Releases) > 0:
		err = fmt.Errorf("every release of %s is withdrawn; take the reference out, or freeze a new version", r.name)
	case released == nil && q.how == withoutDrafts:
		err = fmt.Errorf("%s has no release to quote; run imprint freeze %[1]s, or build with --drafts", r.name)
	case released == nil:
		err = diag.ErrReported // by the draft that failed
	}
	if err == nil && released.Removed {
		err = fmt.Errorf("version %s %w", released.Version, quote.ErrRemoved)
	}
	if err == nil && q.metrics[released] == nil {
		q.metrics[released], _, err = released.ReadMetrics(q.fsys)
	}
	if err != nil {
		return nil, "", nil, err
	}
	return q.metrics[released], released.Version.Folder(), released.Languages(), nil
}
