package workingcopy

import (
	"cmp"
	"io/fs"
	"iter"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file gathers what a new version with a min_count depends on, besides its report.toml and its data.

// withMinCountInputs adds what the text in a language quotes, and the earlier releases, if the engine needs them.
func withMinCountInputs(in engine.Inputs, s *spec.Spec, lang string) engine.Inputs {
	if in.Published == nil && s.HidesCounts() {
		in.Quoted, in.Earlier = quoted(in.Site, s, lang), earlier(in.Site, s)
	}
	return in
}

// quoted lists what a report's text and labels refer to in its own version.
func quoted(site fs.FS, s *spec.Spec, lang string) (addresses []metrics.Address) {
	for _, text := range prose.FilesIn(site).Fragments(s.Report, lang) {
		for _, ref := range text.Refs() {
			if ref.Claim != "" {
				ref.Address = metrics.Address{"claims", ref.Claim}
			}
			if cmp.Or(ref.Report, s.Report) == s.Report && *cmp.Or(ref.Version, &s.Version) == s.Version {
				addresses = append(addresses, ref.Address)
			}
		}
	}
	return addresses
}

// earlier yields the report's releases before its version, and those of other reports that may have one of its
// protected files. It passes over one that cannot be read, which opening its report reports.
func earlier(site fs.FS, s *spec.Spec) iter.Seq[engine.Earlier] {
	size := func(report, file string) int64 {
		info, err := fs.Stat(site, paths.DataFile(report, file))
		if err != nil {
			return 0
		}
		return info.Size()
	}
	mayShare := func(m *metrics.Metrics) bool {
		return slices.ContainsFunc(s.Datasets, func(d *spec.Dataset) bool {
			return d.MinCount > 0 && slices.ContainsFunc(d.FileNames(), func(own string) bool {
				isAsLarge := func(theirs string) bool { return size(m.Report, theirs) == size(s.Report, own) }
				return slices.ContainsFunc(m.RowFiles(), isAsLarge)
			})
		})
	}
	return func(yield func(engine.Earlier) bool) {
		var reported diag.List
		for _, report := range release.Reports(site, &reported) {
			for _, r := range release.Open(site, report, &reported).Releases {
				m, _, err := r.ReadMetrics(site)
				isOwn := report == s.Report
				if r.Removed || err != nil || isOwn && r.Version.Compare(s.Version) >= 0 || !isOwn && !mayShare(m) {
					continue
				}
				old := spec.Read(r.Bundle(site), report, &reported)
				if old != nil && !yield(engine.Earlier{Spec: old, Metrics: m, Site: todaysFiles(site, r, old, s)}) {
					return
				}
			}
		}
	}
}

// todaysFiles finds the files that a release names and the site no longer has. A dataset's file is taken to have been
// renamed, and any other comes from the release's bundle.
func todaysFiles(site fs.FS, r *release.Release, old, now *spec.Spec) fs.FS {
	var fromBundle []string
	renamed := map[string]string{}
	for _, file := range old.CSVFiles() {
		name, then := paths.DataFile(old.Report, file), old.DatasetOf(file)
		isSame := func(d *spec.Dataset) bool {
			return then != nil && d.ID == then.ID && d.Name != "" && then.Name != ""
		}
		switch at := slices.IndexFunc(now.Datasets, isSame); {
		case source.Exists(site, name):
		case at >= 0 && old.Report == now.Report:
			renamed[name] = paths.DataFile(now.Report, now.Datasets[at].Name)
		default:
			fromBundle = append(fromBundle, name)
		}
	}
	return source.Overlay(withNames{site, renamed}, r.Bundle(site), fromBundle)
}

// withNames has some files under further names.
type withNames struct {
	files fs.FS
	names map[string]string
}

func (f withNames) Open(name string) (fs.File, error) {
	return f.files.Open(cmp.Or(f.names[name], name))
}
