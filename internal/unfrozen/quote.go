package unfrozen

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/history"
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
	*Site
	renderer *page.Renderer
	writers  map[string]quote.Writer
	metrics  map[*release.Release]*metrics.Metrics
}

func (s *Site) quoter(r *page.Renderer) page.Quoter {
	return quoter{s, r, map[string]quote.Writer{}, map[*release.Release]*metrics.Metrics{}}.quote
}

// quote shows a number and links it to the version that it is from or, if that
// has no page in this language, to the list of versions.
func (q quoter) quote(ref prose.Ref, root string) (prose.Value, error) {
	r, err := q.find(ref)
	if err != nil {
		return prose.Value{}, err
	}
	m, folder, languages, err := q.quoted(r, ref.Version)
	if err != nil {
		return prose.Value{}, err
	}
	lang := q.renderer.Locale.Lang
	if _, ok := q.writers[r.Report]; !ok {
		own, standIns := q.Files.Labels(r.Report, r.SourceLang, lang, &q.renderer.Problems)
		q.writers[r.Report] = quote.Writer{Locale: q.renderer.Locale, Units: labels.Units(lang, own.Over(standIns))}
	}
	value, err := q.writers[r.Report].Reference(m, ref)
	value.Href = root + urls.Version(lang, r.Report, folder) + value.Href
	if !slices.Contains(languages, lang) {
		value.Href = root + urls.Versions(lang, r.Report)
	}
	return value, err
}

func (q quoter) find(ref prose.Ref) (*Report, error) {
	var names []string
	for _, r := range q.Reports {
		names = append(names, r.Report)
		if r.Report == ref.Report {
			return r, nil
		}
	}
	if ref.Report == "" {
		return nil, fmt.Errorf("outside a report, a reference must name one; write {{REPORT:%s}} with one of [%s]", ref.Address, diag.Some(names))
	}
	return nil, diag.Unknown("report", ref.Report, names)
}

// quoted finds the release that is named, or else the current one, or else the draft.
func (q quoter) quoted(r *Report, named *metrics.Version) (m *metrics.Metrics, folder string, languages []string, err error) {
	released := r.Shelf.Current()
	switch {
	case r.Shelf.Broken:
		err = diag.ErrReported
	case named != nil:
		released, err = r.Shelf.Named(named.String())
	case released == nil && r.Draft != nil:
		if q.Drafts == Checked {
			q.renderer.Problems.Warnf(r.Spec.VersionPos, "a guide or home page quotes this draft, so the site builds only with --drafts; run imprint freeze %s", r.Report)
		}
		return r.Draft.Metrics, urls.Draft, r.Draft.Languages, nil
	case released == nil && len(r.Shelf.Releases) > 0:
		err = fmt.Errorf("every release of %s is withdrawn; take the reference out, or freeze a new version", r.Report)
	case released == nil && q.Drafts == LeftOut:
		err = fmt.Errorf("%s has no release to quote; run imprint freeze %[1]s, or build with --drafts", r.Report)
	case released == nil:
		err = diag.ErrReported // by the draft that failed
	}
	if err == nil && released.Removed {
		err = fmt.Errorf("version %s %w", released.Version, history.ErrRemoved)
	}
	if err == nil && q.metrics[released] == nil {
		q.metrics[released], _, err = released.ReadMetrics(q.Files.FS)
	}
	if err != nil {
		return nil, "", nil, err
	}
	return q.metrics[released], released.Version.Folder(), released.Languages(), nil
}
