// Package release stores frozen versions and checks them against their hashes.
// It renders nothing and computes nothing.
//
//	releases/<report>/LOG                   what was released and withdrawn, in order
//	releases/<report>/LOG.sig               its signature, if it has one
//	releases/<report>/v1.0/manifest.json    the hash of each file below, and of each source
//	releases/<report>/v1.0/<lang>/          a page and the files beside it
//	releases/<report>/v1.0/downloads/       the bundle, metrics.json and SHA256SUMS
//	releases/<report>/v1.0/manifest.fr.json the same for a language that was added later,
//	releases/<report>/v1.0/sources.fr/      whose sources the bundle lacks
//	releases/<report>/v1.0.withdrawn        a mark that the log must agree with
//
// The log holds the manifests' hashes, and with its signature is all that changes.
package release

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/metrics"
)

// DownloadsDir is the folder in a release that holds its downloads.
const DownloadsDir = "downloads/"

// LabelsFile is where, beside a page, its labels are kept, so that a later
// version's errata can say what each old value was called.
const LabelsFile = "labels.json"

// A Release is a manifest with the languages added since, and its fate.
type Release struct {
	Manifest
	Withdrawn, Removed bool
	Reason             string
	withdrawnOn        string            // may be empty
	manifests          map[string]string // the SHA-256 of each, by name
	incomplete         bool              // an added language's manifest cannot be read
}

func (r *Release) addLanguage(e entry, m *Manifest) {
	r.Pages = append(r.Pages, m.Pages...)
	maps.Copy(r.Files, m.Files)
	maps.Copy(r.Sources, m.Sources)
	r.manifests[manifestName(e.language)] = e.hash
}

func (r *Release) withdraw(e entry) {
	r.Withdrawn, r.Removed, r.Reason = true, r.Removed || e.action == actionRemove, e.reason
	r.withdrawnOn = e.day
}

// Updated is when the release was published or, always later than that, withdrawn. It is in UTC, as RFC 3339 writes it.
func (r *Release) Updated() string {
	if r.Withdrawn {
		return max(r.withdrawnOn, r.Date) + "T00:00:01Z"
	}
	return r.Date + "T00:00:00Z"
}

// Amendment is the kind of the release's own errata; see metrics.Amendment.
func (r *Release) Amendment() string {
	return metrics.Amendment(r.Errata, func(v metrics.Version) bool { return v == r.Version })
}

// Dir is the release's folder in the site.
func (r *Release) Dir() string { return shelfDir(r.Report) + "/" + r.Version.Folder() }

// Page returns the page in a language or, if there is none, the source language's.
func (r *Release) Page(lang string) (page Page, ok bool) {
	at := slices.IndexFunc(r.Pages, func(p Page) bool { return p.Language == lang })
	return r.Pages[max(at, 0)], at >= 0
}

// Languages lists the languages that have a page.
func (r *Release) Languages() []string {
	var languages []string
	for _, page := range r.Pages {
		languages = append(languages, page.Language)
	}
	return languages
}

// ReadMetrics returns the release's metrics.json, parsed and as it is stored.
func (r *Release) ReadMetrics(fsys fs.FS) (*metrics.Metrics, []byte, error) {
	name := r.Dir() + "/" + DownloadsDir + "metrics.json"
	data, err := fs.ReadFile(fsys, name)
	if err != nil || Sum(data) != r.Files[DownloadsDir+"metrics.json"] {
		return nil, nil, missingOrChanged(name)
	}
	m, err := engine.ParseMetrics(data)
	if err != nil {
		return nil, nil, diag.At(diag.Pos{File: name}, "%v", err)
	}
	return m, data, nil
}
