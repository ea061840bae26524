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
	"github.com/imprint/imprint/internal/publish"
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
			if ref.IsOwn(s.Report, s.Version) {
				addresses = append(addresses, ref.Target())
			}
		}
	}
	return addresses
}

// earlier finds the report's releases before its version, and those of other reports that may have one of its
// protected files.
func earlier(site fs.FS, s *spec.Spec) engine.EarlierFinder {
	return func(protected []engine.ProtectedFile, problems *diag.List) iter.Seq[engine.Earlier] {
		return func(yield func(engine.Earlier) bool) {
			search := releaseSearch{site, s, protected, problems}
			for _, report := range release.Reports(site, new(diag.List)) {
				shelf := release.Open(site, report, new(diag.List))
				if shelf.Broken {
					search.flagUnreadable(diag.ReleasedCount.Of(report), "the log or a manifest of "+report)
				}
				for _, r := range shelf.Releases {
					if found, ok := search.read(r); ok && !yield(found) {
						return
					}
				}
			}
		}
	}
}

// A releaseSearch looks for releases of the same data as a new version.
type releaseSearch struct {
	site      fs.FS
	now       *spec.Spec
	protected []engine.ProtectedFile
	problems  *diag.List
}

func (s releaseSearch) flagUnreadable(id diag.ID, what string) {
	s.problems.Flag(id, s.now.Main().Pos("publish"),
		"%s cannot be read, so nothing tells whether that report has released counts that give a hidden one away; run imprint verify, and restore what it names",
		what)
}

// read returns a release with today's files, and whether the release may be of the same data.
func (s releaseSearch) read(r *release.Release) (engine.Earlier, bool) {
	isOwn := r.Report == s.now.Report
	if r.Removed || isOwn && r.Version.Compare(s.now.Version) >= 0 {
		return engine.Earlier{}, false
	}
	var old *spec.Spec
	var standIns map[string]string
	m, _, err := r.ReadMetrics(s.site)
	if err == nil && !isOwn {
		standIns = s.standIns(m)
		if len(standIns) == 0 {
			return engine.Earlier{}, false
		}
	}
	if err == nil {
		old = spec.Read(r.Bundle(s.site), r.Report, new(diag.List))
	}
	if old == nil {
		version := r.Version.String()
		s.flagUnreadable(diag.ReleasedCount.Of(r.Report, version), "version "+version+" of "+r.Report)
		return engine.Earlier{}, false
	}
	site := todaysFiles(withNames{s.site, standIns}, r, old, s.now)
	return engine.Earlier{Spec: old, Metrics: m, Site: site}, true
}

// standIns finds the files of another report's release that may be protected files. For the path of each, it gives
// the path to read.
func (s releaseSearch) standIns(m *metrics.Metrics) map[string]string {
	found := map[string]string{}
	for _, name := range m.RowFiles() {
		if standIn := s.standIn(m.Report, name, m.Files()[name]); standIn != "" {
			found[paths.DataFile(m.Report, name)] = standIn
		}
	}
	return found
}

// standIn returns the path to read for a file of another report's release, or "" if that is no protected file. The
// other report may have lost or replaced its copy, so the release's record of the file comes first.
func (s releaseSearch) standIn(report, name string, record metrics.File) string {
	theirs := paths.DataFile(report, name)
	secret, _ := publish.ReadSalt(s.site, theirs) // without the secret, the other signs decide
	info, err := fs.Stat(s.site, theirs)
	var likely string
	for _, file := range s.protected {
		own := paths.DataFile(s.now.Report, file.Name)
		if record.SHA256 == file.SHA256 || secret != nil && record.Salted == publish.SaltedHash(secret, file.SHA256) {
			return own
		}
		ownInfo, ownErr := fs.Stat(s.site, own)
		hasShape := record.Columns == file.Columns && cmp.Or(record.Rows, file.Rows) == file.Rows
		isUnknown := err != nil || secret == nil && record.SHA256 == ""
		switch {
		case err == nil && ownErr == nil && info.Size() == ownInfo.Size():
			likely = theirs
		case isUnknown && hasShape && likely != theirs && (likely == "" || file.Name == name):
			likely = own
		}
	}
	return likely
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
