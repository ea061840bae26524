// Package release stores frozen versions and checks them against their hashes.
// It renders nothing and computes nothing. Start with Open in shelf.go, then Seal in write.go and Verify in verify.go.
//
//	releases/<report>/LOG                   what was released and withdrawn, in order
//	releases/<report>/LOG.sig               its signature, if it has one
//	releases/<report>/v1.0/manifest.json    the hash of each file below, and of each source
//	releases/<report>/v1.0/<lang>/          a page and the files beside it
//	releases/<report>/v1.0/downloads/       the bundle, metrics.json and SHA256SUMS
//	releases/<report>/v1.0/manifest.fr.json the manifest of a language that was added later
//	releases/<report>/v1.0/sources.fr/      that language's sources, which the bundle lacks
//	releases/<report>/v1.0.withdrawn        marks a withdrawal; see markSuffix
//
// The log holds the manifests' hashes. Only the log and its signature ever change.
package release

import (
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// DownloadsDir is the folder in a release that holds its downloads.
const DownloadsDir = "downloads/"

// LabelsFile is where, beside a page, its labels are kept, so that a later
// version's errata can say what each old value was called.
const LabelsFile = "labels.json"

// A Release is a frozen version: its manifest, merged with the manifests of languages that were added later.
type Release struct {
	Manifest
	Withdrawn, Removed bool
	Reason             string
	withdrawnOn        string // may be empty
	manifests          hashes // each manifest's SHA-256, by file name
	incomplete         bool   // an added language's manifest cannot be read
}

func (r *Release) withdraw(e entry) {
	r.Withdrawn, r.Reason, r.withdrawnOn = true, e.reason, e.day
	r.Removed = r.Removed || e.action == actionRemove
}

// Updated is when the release was published or withdrawn, in RFC 3339. A withdrawal always sorts after its release.
func (r *Release) Updated() string {
	if r.Withdrawn {
		return max(r.withdrawnOn, r.Date) + "T00:00:01Z"
	}
	return r.Date + "T00:00:00Z"
}

// Amendment is the kind of the release's own errata; see metrics.Amendment.
func (r *Release) Amendment(lang string) string {
	return metrics.Amendment(r.Errata, lang, func(v metrics.Version) bool { return v == r.Version })
}

// Dir is the release's folder in the site.
func (r *Release) Dir() string { return shelfDir(r.Report) + "/" + r.Version.Folder() }

// Page returns the page in a language or, if there is none, the source language's.
func (r *Release) Page(lang string) (page Page, ok bool) {
	at := slices.IndexFunc(r.Pages, func(p Page) bool { return p.Language == lang })
	return r.Pages[max(at, 0)], at >= 0
}

// Languages lists the languages that have a page.
func (r *Release) Languages() (languages []string) {
	for _, page := range r.Pages {
		languages = append(languages, page.Language)
	}
	return languages
}

// ReadFile returns one of the release's files, if it is as it was frozen. The data is nil if it has no such file.
func (r *Release) ReadFile(fsys fs.FS, name string) ([]byte, error) {
	if r.Files[name] == "" {
		return nil, nil
	}
	data, err := fs.ReadFile(fsys, r.Dir()+"/"+name)
	if err != nil || Sum(data) != r.Files[name] {
		return nil, missingOrChanged(r.Dir() + "/" + name)
	}
	return data, nil
}

// ReadMetrics returns the release's metrics.json, parsed and as it is stored.
func (r *Release) ReadMetrics(fsys fs.FS) (*metrics.Metrics, []byte, error) {
	const name = DownloadsDir + paths.MetricsFile
	data, err := r.ReadFile(fsys, name)
	if err != nil {
		return nil, nil, err
	}
	m, err := engine.ParseMetrics(data)
	if err != nil {
		return nil, nil, errorIn(r.Dir()+"/"+name, "%v", err)
	}
	return m, data, nil
}
