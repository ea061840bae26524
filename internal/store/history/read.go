package history

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
)

// A History is the releases before one version. A site has
// them on its shelf. A bundle has no shelf, and keeps under history/<report>/:
//
//	v1.0.json                that version's metrics.json
//	v1.0.removed             only its date, if it was removed or hidden
//	labels/v1.0/<lang>.json  its labels, if an erratum compares that version
//	labels/v1.0/<lang>.toml  its locale file, if its numbers are shown with a unit
type History struct {
	Releases Releases
	Errata   []metrics.Erratum // as the last of the releases had them
	Files    outdir.Files      // all that was read, for the next bundle

	fsys  fs.FS
	shelf *release.Shelf
	dir   string
	mu    sync.Mutex // guards Files in ReadUnits
}

// Read reads the releases before a version.
func Read(fsys fs.FS, shelf *release.Shelf, before metrics.Version, problems *diag.List) *History {
	h := newHistory(fsys, shelf)
	h.readBundled(before, problems)
	if last := h.Releases.Before(before); last != nil {
		h.Errata = last.Errata
	}
	for _, r := range shelf.Releases {
		if r.Version.Compare(before) < 0 {
			problems.Add(diag.Pos{}, h.readShelved(r))
		}
	}
	return h
}

func newHistory(fsys fs.FS, shelf *release.Shelf) *History {
	dir := paths.HistoryDir + "/" + shelf.Report
	return &History{Releases: Releases{}, Files: outdir.Files{}, fsys: fsys, shelf: shelf, dir: dir}
}

// MetricsFile is where a later bundle keeps a release's metrics.
func MetricsFile(report string, version metrics.Version) string {
	return paths.HistoryDir + "/" + report + "/" + version.Folder() + ".json"
}

const removedSuffix = ".removed"

func (h *History) readBundled(before metrics.Version, problems *diag.List) {
	problems.Add(diag.Pos{}, source.CheckFolder(h.fsys, h.dir))
	names, _ := fs.Glob(h.fsys, h.dir+"/v*")
	for _, name := range names {
		version, err := metrics.ParseVersion(strings.TrimSuffix(path.Base(name), path.Ext(name))[1:])
		if err == nil && version.Compare(before) < 0 && h.shelf.Find(version) == nil {
			err = h.readFile(name, version)
		}
		problems.Add(diag.Pos{File: name}, err)
	}
}

func (h *History) readFile(name string, version metrics.Version) error {
	data, err := fs.ReadFile(h.fsys, name)
	if err != nil {
		return err
	}
	r := Release{Date: strings.TrimSpace(string(data))}
	if path.Ext(name) != removedSuffix {
		m, err := engine.ParseMetrics(data)
		if err != nil {
			return err
		}
		r = Release{Date: m.Date, Metrics: m}
	}
	h.Releases[version], h.Files[name] = r, outdir.File{Data: data}
	return nil
}

func (h *History) readShelved(shelved *release.Release) (err error) {
	r := Release{Date: shelved.Date, Withdrawn: shelved.Withdrawn, Languages: shelved.Languages()}
	r.Chaptered = shelved.Chapters() != nil
	suffix, data := removedSuffix, []byte(shelved.Date+"\n")
	if !shelved.Removed {
		r.Metrics, data, err = shelved.ReadMetrics(h.fsys)
		suffix = ".json"
	}
	h.Releases[shelved.Version], h.Errata = r, shelved.Errata
	h.Files[h.dir+"/"+shelved.Version.Folder()+suffix] = outdir.File{Data: data}
	return err
}

// HideBefore carries out hide_old: it drops the metrics of the releases before a version, as if they were removed.
func (h *History) HideBefore(version metrics.Version) {
	for earlier, r := range h.Releases {
		if earlier.Compare(version) < 0 {
			r.Metrics = nil
			h.Releases[earlier] = r
			delete(h.Files, MetricsFile(h.shelf.Report, earlier))
			h.Files[h.dir+"/"+earlier.Folder()+removedSuffix] = outdir.File{Data: []byte(r.Date + "\n")}
		}
	}
}

// ReadLabels returns a release's labels.json in a language, with the path that it was read from, and adds it to Files.
// The data is nil if there is no such file.
func (h *History) ReadLabels(version metrics.Version, lang string) (data []byte, name string, err error) {
	bundled := path.Join(h.dir, "labels", version.Folder(), lang+".json")
	name = bundled
	if shelved := h.shelf.Find(version); shelved != nil && !shelved.Removed {
		name = path.Join(shelved.Dir(), lang, release.LabelsFile)
		data, err = shelved.ReadFile(h.fsys, lang+"/"+release.LabelsFile)
	} else if source.Exists(h.fsys, name) {
		data, err = fs.ReadFile(h.fsys, name)
	}
	if data != nil {
		h.Files[bundled] = outdir.File{Data: data}
	}
	return data, name, err
}

// ReadUnits reads the units that a release had in a language, and adds their file
// to Files. It is safe for concurrent use.
func (h *History) ReadUnits(version metrics.Version, lang string, problems *diag.List) localefile.Entries {
	bundled := path.Join(h.dir, "labels", version.Folder(), lang+".toml")
	var data []byte
	var err error
	if shelved := h.shelf.Find(version); shelved != nil {
		data, err = shelved.Source(h.fsys, paths.LabelsFile(h.shelf.Report, lang))
	} else if source.Exists(h.fsys, bundled) {
		data, err = source.Bytes(h.fsys, bundled)
	}
	if problems.Add(diag.Pos{}, err) || data == nil {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.Files[bundled] = outdir.File{Data: data}
	return localefile.Parse(bundled, data, problems).Units()
}
