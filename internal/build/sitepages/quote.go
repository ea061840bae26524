package sitepages

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file resolves the references of guides and home pages, such as {{report:figure}}.

// A quotedVersion is a release of a report or, if released is nil, the report's draft.
type quotedVersion struct {
	report   *Report
	released *release.Release
}

// quote shows a number and links it to the version that it is from or, if that
// has no page in this language, to the list of versions.
func (l *languagePages) quote(ref prose.Ref, root string) (prose.Value, error) {
	r, err := l.quotedReport(ref)
	if err != nil {
		return prose.Value{}, err
	}
	m, released, err := l.quotedRelease(r, ref.Version)
	if err != nil {
		return prose.Value{}, err
	}
	w := numbers.Writer{Locale: l.renderer.Locale}
	if ref.MayHaveUnit() {
		w = l.writer(quotedVersion{r, released})
	}
	w.Member = func(m *metrics.Metrics, group, key string) rich.Text {
		maker := exhibit.Maker{Writer: w, Metrics: m, Labels: l.labels(r, released), Problems: &l.renderer.Problems}
		return maker.MemberLabel(group, key)
	}
	value, err := w.Reference(m, ref)
	switch lang := w.Lang; {
	case released == nil && slices.Contains(r.Draft.Languages, lang):
		front := root + urls.Version(lang, r.Report, urls.Draft)
		value.Href = front + numbers.FromFront(value.Href, m, r.Spec.Chapters != nil)
	case released != nil && slices.Contains(released.Languages(), lang):
		front := root + urls.Version(lang, r.Report, released.Version.Folder())
		value.Href = front + numbers.FromFront(value.Href, m, released.Chapters() != nil)
	default:
		value.Href = root + urls.Versions(lang, r.Report)
	}
	return value, err
}

// writer returns a Writer that words units as the quoted version does. The working copy supplies only the units that
// a release lacks, and translations of the units that have not been reworded since.
func (l *languagePages) writer(v quotedVersion) numbers.Writer {
	if w, ok := l.writers[v]; ok {
		return w
	}
	lang, problems := l.lang, &l.renderer.Problems
	own, standIns := l.Files.Labels(v.report.Report, v.report.SourceLang, lang, problems)
	units, variants := own.Over(standIns), labels.Variants(own, standIns)
	if v.released != nil {
		source := v.released.Pages[0].Language
		frozen := l.releasedUnits(v.released, source)
		now := l.Files.Entries(paths.LabelsFile(v.report.Report, source), problems).Index()
		isUnchanged := func(e localefile.Entry) bool { return maps.Equal(e.Forms, now[e.Path.Key()].Forms) }
		reworded := slices.DeleteFunc(frozen, isUnchanged)
		units = l.releasedUnits(v.released, lang).Over(reworded.Borrowed().Over(units))
	}
	l.writers[v] = numbers.Writer{Locale: l.renderer.Locale, Units: labels.Units(lang, units), Variants: variants}
	return l.writers[v]
}

// labels returns the labels of a release or, given nil, of the draft. They are empty if it lacks this language.
func (l *languagePages) labels(r *Report, released *release.Release) *labels.Labels {
	var data []byte
	var err error
	if name := l.lang + "/" + release.LabelsFile; released == nil {
		data = r.Draft.Files[name].Data
	} else {
		data, err = released.ReadFile(l.Files.FS, name)
	}
	found, parseErr := labels.Parse(data)
	l.renderer.Problems.Add(diag.Pos{}, cmp.Or(err, parseErr))
	return found
}

func (l *languagePages) releasedUnits(r *release.Release, lang string) localefile.Entries {
	name := paths.LabelsFile(r.Report, lang)
	data, err := r.Source(l.Files.FS, name)
	l.renderer.Problems.Add(diag.Pos{}, err)
	return localefile.Parse(name, data, &l.renderer.Problems).Units()
}

func (l *languagePages) quotedReport(ref prose.Ref) (*Report, error) {
	var names []string
	for _, r := range l.Reports {
		names = append(names, r.Report)
		if r.Report == ref.Report {
			return r, nil
		}
	}
	if ref.Report == "" {
		return nil, fmt.Errorf("outside a report, a reference must name one; write {{REPORT:%s}} with one of [%s]",
			ref.Address, diag.QuoteSome(names))
	}
	return nil, diag.Unknown("report", ref.Report, names)
}

// quotedRelease finds the named release, or else the current release, or else the draft, whose release is nil.
func (l *languagePages) quotedRelease(r *Report, named *metrics.Version) (*metrics.Metrics, *release.Release, error) {
	var err error
	released := r.Shelf.Current()
	switch {
	case r.Shelf.Broken:
		err = diag.ErrReported
	case named != nil:
		released, err = r.Shelf.Named(named.String())
	case released == nil && r.Draft != nil:
		if l.Drafts == Checked {
			l.renderer.Problems.Flag(diag.QuotedDraft.Of(), r.Spec.VersionPos,
				"a guide or home page quotes this draft, so the site builds only with --drafts; run imprint freeze %s",
				r.Report)
		}
		return r.Draft.Public.Metrics, nil, nil
	case released == nil && len(r.Shelf.Releases) > 0:
		err = fmt.Errorf("every release of %s is withdrawn; take the reference out, or freeze a new version", r.Report)
	case released == nil && l.Drafts == LeftOut:
		err = fmt.Errorf("%s has no release to quote; run imprint freeze %[1]s, or build with --drafts", r.Report)
	case released == nil:
		err = diag.ErrReported // by the draft that failed
	}
	if err == nil && (released.Removed || r.Shelf.Hides(released)) {
		err = fmt.Errorf("version %s %w", released.Version, history.ErrRemoved)
	}
	if err == nil && l.metrics[released] == nil {
		l.metrics[released], _, err = released.ReadMetrics(l.Files.FS)
	}
	if err != nil {
		return nil, nil, err
	}
	return l.metrics[released], released, nil
}
