package history

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
)

// A Library finds the releases that a version quotes, of any report on the site. It keeps what it reads, so that the
// version's bundle can be checked without those reports. It is safe for concurrent use.
type Library struct {
	fsys    fs.FS
	mu      sync.Mutex
	reports map[string]*History // with only the releases that were asked for
}

// NewLibrary returns the library of a site or a bundle.
func NewLibrary(fsys fs.FS) *Library { return &Library{fsys: fsys, reports: map[string]*History{}} }

func (l *Library) history(report string) *History {
	if l.reports[report] == nil {
		l.reports[report] = newHistory(l.fsys, release.Open(l.fsys, report, new(diag.List)))
	}
	return l.reports[report]
}

// Shelf returns a report's releases. The name must be a slug.
func (l *Library) Shelf(report string) *release.Shelf {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.history(report).shelf
}

// Find returns a release. If the release was removed or hide_old hides it, the error is ErrRemoved.
func (l *Library) Find(report string, version metrics.Version) (Release, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !paths.IsSlug(report) {
		return Release{}, l.errNoReport(report)
	}
	h := l.history(report)
	if _, known := h.Releases[version]; !known {
		if err := l.read(h, version); err != nil {
			delete(h.Releases, version)
			return Release{}, err
		}
	}
	if h.Releases[version].Metrics == nil {
		return Release{}, fmt.Errorf("version %s of %s %w", version, report, ErrRemoved)
	}
	return h.Releases[version], nil
}

func (l *Library) read(h *History, version metrics.Version) error {
	report, bundled := h.shelf.Report, MetricsFile(h.shelf.Report, version)
	switch shelved := h.shelf.Find(version); {
	case h.shelf.Broken:
		return fmt.Errorf("the releases of %s are damaged; run imprint verify", report)
	case shelved != nil && !shelved.Removed && h.shelf.Hides(shelved):
		return fmt.Errorf("version %s of %s %w", version, report, ErrRemoved)
	case shelved != nil:
		return h.readShelved(shelved)
	case source.Exists(l.fsys, bundled):
		return h.readFile(bundled, version)
	case len(h.shelf.Releases) > 0:
		_, err := h.shelf.Named(version.String())
		return err
	case source.Exists(l.fsys, paths.SpecFile(report)):
		return fmt.Errorf("%s has no release to quote; run imprint freeze %[1]s first", report)
	}
	return l.errNoReport(report)
}

func (l *Library) errNoReport(report string) error {
	return diag.Unknown("report with a release", report, release.Reports(l.fsys, new(diag.List)))
}

// Metrics is Find for a caller that needs only the release's metrics.
func (l *Library) Metrics(report string, version metrics.Version) (*metrics.Metrics, error) {
	r, err := l.Find(report, version)
	return r.Metrics, err
}

// Labels is History.ReadLabels for a release that was found.
func (l *Library) Labels(report string, version metrics.Version, lang string) (data []byte, name string, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.history(report).ReadLabels(version, lang)
}

// Versions lists the versions of a report that Find has read.
func (l *Library) Versions(report string) []metrics.Version {
	l.mu.Lock()
	defer l.mu.Unlock()
	if h := l.reports[report]; h != nil {
		return h.Releases.Versions()
	}
	return nil
}

// Files returns all that was read, by its path in a bundle.
func (l *Library) Files() outdir.Files {
	l.mu.Lock()
	defer l.mu.Unlock()
	files := outdir.Files{}
	for _, h := range l.reports {
		maps.Copy(files, h.Files)
	}
	return files
}

// Since says what has become of a quoted cell since its release, or returns "" if nothing has.
// It adds nothing to Files.
func (l *Library) Since(q metrics.Quotation) string {
	if !paths.IsSlug(q.Report) {
		return ""
	}
	shelf := l.Shelf(q.Report)
	quoted, current := shelf.Find(q.Version), shelf.Current()
	switch {
	case quoted == nil || quoted == current:
		return ""
	case quoted.Withdrawn:
		return fmt.Sprintf("version %s of %s has been withdrawn", q.Version, q.Report)
	case shelf.Hides(quoted):
		return fmt.Sprintf("a later erratum hides version %s of %s with hide_old", q.Version, q.Report)
	}
	old, _, oldErr := quoted.ReadMetrics(l.fsys)
	now, _, nowErr := current.ReadMetrics(l.fsys)
	if oldErr != nil || nowErr != nil { // Shelf.Verify reports the damage
		return ""
	}
	for _, change := range metrics.Compare(old, now).Changes {
		under := len(change.Address) >= len(q.Address) && change.Address[:len(q.Address)].Key() == q.Address.Key()
		ofValue := slices.Contains([]metrics.Subject{metrics.OfCell, metrics.OfFact, metrics.OfClaim}, change.Subject)
		if under && ofValue && change.Status != metrics.Added {
			return fmt.Sprintf("version %s of %s has %s", current.Version, q.Report, change.Summary())
		}
	}
	return ""
}
