package sitepages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// A quoter resolves the references of guides and home pages in one language.
type quoter struct {
	*Input
	renderer *page.Renderer
	writers  map[quotedVersion]numbers.Writer
	metrics  map[*release.Release]*metrics.Metrics
}

// A quotedVersion is a release of a report or, with none, its draft.
type quotedVersion struct {
	*Report
	released *release.Release
}

func (s *Input) quoter(r *page.Renderer) page.Quoter {
	return quoter{s, r, map[quotedVersion]numbers.Writer{}, map[*release.Release]*metrics.Metrics{}}.quote
}

// quote shows a number and links it to the version that it is from or, if that
// has no page in this language, to the list of versions.
func (q quoter) quote(ref prose.Ref, root string) (prose.Value, error) {
	r, err := q.find(ref)
	if err != nil {
		return prose.Value{}, err
	}
	m, released, err := q.quoted(r, ref.Version)
	if err != nil {
		return prose.Value{}, err
	}
	w := numbers.Writer{Locale: q.renderer.Locale}
	if ref.MayHaveUnit() {
		w = q.writer(quotedVersion{r, released})
	}
	w.Member = func(m *metrics.Metrics, group, key string) rich.Text {
		return exhibit.Maker{Writer: w, Metrics: m, Labels: q.labels(r, released), Problems: &q.renderer.Problems}.MemberLabel(group, key)
	}
	value, err := w.Reference(m, ref)
	switch lang := w.Lang; {
	case released == nil && slices.Contains(r.Draft.Languages, lang):
		value.Href = root + urls.Version(lang, r.Report, urls.Draft) + value.Href
	case released != nil && slices.Contains(released.Languages(), lang):
		value.Href = root + urls.Version(lang, r.Report, released.Version.Folder()) + value.Href
	default:
		value.Href = root + urls.Versions(lang, r.Report)
	}
	return value, err
}

// writer words units as the quoted version does. The working copy supplies only
// those that a release lacks, and translations of those that it has not reworded.
func (q quoter) writer(v quotedVersion) numbers.Writer {
	if w, ok := q.writers[v]; ok {
		return w
	}
	lang, problems := q.renderer.Locale.Lang, &q.renderer.Problems
	own, standIns := q.Files.Labels(v.Report.Report, v.SourceLang, lang, problems)
	units, variants := own.Over(standIns), labels.Variants(own, standIns)
	if v.released != nil {
		source := v.released.Pages[0].Language
		frozen, now := q.releasedUnits(v.released, source), q.Files.Entries(paths.LabelsFile(v.Report.Report, source), problems).Index()
		reworded := slices.DeleteFunc(slices.Clone(frozen), func(e localefile.Entry) bool { return maps.Equal(e.Forms, now[e.Path.Key()].Forms) })
		units = q.releasedUnits(v.released, lang).Over(reworded.Borrowed().Over(units))
	}
	q.writers[v] = numbers.Writer{Locale: q.renderer.Locale, Units: labels.Units(lang, units), Variants: variants}
	return q.writers[v]
}

// labels returns those of a release or, given nil, of the draft, in this language if it has that.
func (q quoter) labels(r *Report, released *release.Release) *labels.Labels {
	var data []byte
	var err error
	switch name := q.renderer.Locale.Lang + "/" + release.LabelsFile; {
	case released == nil:
		data = r.Draft.Files[name].Data
	case released.Files[name] != "":
		data, err = source.Bytes(q.Files.FS, released.Dir()+"/"+name)
	}
	found, parseErr := labels.Parse(data)
	q.renderer.Problems.Add(diag.Pos{}, cmp.Or(err, parseErr))
	return found
}

func (q quoter) releasedUnits(r *release.Release, lang string) localefile.Entries {
	name := paths.LabelsFile(r.Report, lang)
	data, err := r.Source(q.Files.FS, name)
	q.renderer.Problems.Add(diag.Pos{}, err)
	return localefile.Parse(name, data, &q.renderer.Problems).Units()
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
		return nil, fmt.Errorf("outside a report, a reference must name one; write {{REPORT:%s}} with one of [%s]", ref.Address, diag.QuoteSome(names))
	}
	return nil, diag.Unknown("report", ref.Report, names)
}

// quoted finds the release that is named, or else the current one, or else the draft,
// for which the release is nil.
func (q quoter) quoted(r *Report, named *metrics.Version) (m *metrics.Metrics, released *release.Release, err error) {
	released = r.Shelf.Current()
	switch {
	case r.Shelf.Broken:
		err = diag.ErrReported
	case named != nil:
		released, err = r.Shelf.Named(named.String())
	case released == nil && r.Draft != nil:
		if q.Drafts == Checked {
			q.renderer.Problems.Flag(diag.QuotedDraft.Of(), r.Spec.VersionPos, "a guide or home page quotes this draft, so the site builds only with --drafts; run imprint freeze %s", r.Report)
		}
		return r.Draft.Metrics, nil, nil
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
		return nil, nil, err
	}
	return q.metrics[released], released, nil
}
