package assemble

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
)

// This file checks the report that a version follows.

func (m *maker) checkFollows() {
	report, pos := m.Spec.Follows, m.placeOf("follows")
	if report == "" || m.Frozen != nil || paths.IsBundle(m.Files.FS) { // a bundle has no other report
		return
	}
	others := slices.DeleteFunc(m.allReports(), func(name string) bool { return name == m.Report })
	switch {
	case report == m.Report:
		m.Problems.Errorf(pos,
			"a report cannot follow itself; give the next edition a folder of its own, and name the previous one here")
	case !slices.Contains(others, report):
		m.Problems.Add(pos, diag.Unknown("report", report, others))
	case m.purpose == Release && len(m.library.Shelf(report).Releases) == 0:
		m.Problems.Flag(diag.UnreleasedEdition.Of(), pos,
			"%s has no release, so the link to it would lead nowhere; run imprint freeze %[1]s first", report)
	}
}

// allReports lists the reports that have a working copy or releases, each once. Faults are left to jobs.
func (m *maker) allReports() []string {
	all := slices.Concat(paths.Reports(m.Files.FS, new(diag.List)), release.Reports(m.Files.FS, new(diag.List)))
	return slices.Compact(slices.Sorted(slices.Values(all)))
}
