package sitepages

import (
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/release"
)

// dataDays gives the day of the data of a report's draft, and of each release that has not been withdrawn.
func (l *languagePages) dataDays(report *Report, series page.Series) map[*release.Release]exhibit.Term {
	day := func(m *metrics.Metrics, asOf string, released *release.Release) exhibit.Term {
		var label rich.Text
		if asOf != "" {
			label = l.labels(report, released).Get("names", asOf)
		}
		return l.renderer.DataDay(m, asOf, label)
	}
	days := map[*release.Release]exhibit.Term{}
	if series.Draft != nil {
		days[series.Draft] = day(report.Draft.Public.Metrics, report.Spec.AsOf, nil)
	}
	for _, r := range series.Releases {
		if r.Withdrawn || series.Broken {
			continue
		}
		var failure error
		m := l.figuresOf(r, &failure)
		if !l.renderer.Problems.Add(diag.Pos{}, failure) {
			read := func() (string, error) { return l.asOf(r, m), nil }
			asOf := readOnce(&l.figures, "as_of "+r.Dir(), &failure, read)
			days[r] = day(m, asOf, r)
		}
	}
	return days
}

// asOf names the fact that is the day of a release's data, or none. Only the report.toml in its bundle records that.
func (l *languagePages) asOf(r *release.Release, m *metrics.Metrics) string {
	for _, fact := range m.Facts {
		if fact.Type != "date" {
			continue
		}
		// Today's rules may refuse other parts of an old file.
		if frozen := spec.Read(r.Bundle(l.Files.FS), r.Report, new(diag.List)); frozen != nil {
			return frozen.AsOf
		}
	}
	return ""
}
