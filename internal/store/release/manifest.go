package release

import (
	"encoding/json"
	"io/fs"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// manifestFormat is the version of the manifests that this program writes.
const manifestFormat = 1

// hashes holds the SHA-256 of files, by name.
type hashes = map[string]string

// A Manifest records a release, or one language that was added to it.
type Manifest struct {
	Format    int               `json:"format"`
	Report    string            `json:"report"`
	Version   metrics.Version   `json:"version"`
	Date      string            `json:"date"`
	BaseURL   string            `json:"base_url"`
	Publisher string            `json:"publisher"`
	Errata    []metrics.Erratum `json:"errata"`            // of this version and earlier ones
	Follows   string            `json:"follows,omitempty"` // the report whose next edition this is
	Quotes    []string          `json:"quotes,omitempty"`  // other reports' cells; see metrics.Quotation
	Pages     []Page            `json:"pages"`
	Files     map[string]string `json:"files"`   // SHA-256 by path in the release
	Sources   map[string]string `json:"sources"` // SHA-256 by path in the site
}

// A Page is what lists and feeds say of a release in one language. Its texts
// are plain, with directional isolates.
type Page struct {
	Language string            `json:"language"`
	Title    string            `json:"title"`
	Summary  string            `json:"summary"`
	Errata   map[string]string `json:"errata,omitempty"` // this version's, by id
	Chapters []Chapter         `json:"chapters,omitempty"`
}

// A Chapter is what lists say of one of a release's chapters.
type Chapter struct {
	Name    string `json:"name"` // of its folder
	Title   string `json:"title"`
	Summary string `json:"summary"`
}

func manifestName(addedLanguage string) string {
	if addedLanguage == "" {
		return "manifest.json"
	}
	return "manifest." + addedLanguage + ".json"
}

// readManifest reads the manifest that a line of the log stands for.
func (s *Shelf) readManifest(fsys fs.FS, e entry) (*Manifest, error) {
	dir := s.dir + e.version.Folder()
	name := dir + "/" + manifestName(e.language)
	data, err := fs.ReadFile(fsys, name)
	switch {
	case !source.Exists(fsys, dir):
		return nil, errorIn(dir, "the log lists this release, but its folder is missing; %s", restore)
	case err != nil:
		return nil, unreadable(name, err)
	case Sum(data) != e.hash:
		return nil, changed(fsys, name, e.hash)
	}
	return parseManifest(name, data, s.Report, e)
}

func parseManifest(name string, data []byte, report string, e entry) (*Manifest, error) {
	m := new(Manifest)
	if err := json.Unmarshal(data, m); m.Format != manifestFormat {
		return nil, errorIn(name, "format %d is not one that this Imprint reads; install a newer Imprint", m.Format)
	} else if err != nil || !m.wellFormed() {
		return nil, errorIn(name, "this is not a manifest that freeze wrote; %s", restore)
	}
	if m.Report != report || m.Version != e.version {
		return nil, errorIn(name, "this is version %s of %s, and a release cannot be renamed; move it back to %s",
			m.Version, m.Report, shelfDir(m.Report))
	}
	return m, nil
}

func (m *Manifest) wellFormed() bool {
	names := slices.AppendSeq(slices.Collect(maps.Keys(m.Files)), maps.Keys(m.Sources))
	return len(m.Pages) > 0 &&
		!slices.ContainsFunc(names, func(name string) bool { return !source.IsLocal(name) }) &&
		!slices.ContainsFunc(m.Pages, func(p Page) bool { return locale.CheckTag(p.Language) != nil }) &&
		!slices.ContainsFunc(m.Chapters(), func(name string) bool { return !paths.IsSlug(name) })
}

// Chapters names the version's chapters, which are the same in every language.
func (m *Manifest) Chapters() (names []string) {
	for _, page := range m.Pages[:min(len(m.Pages), 1)] {
		for _, chapter := range page.Chapters {
			names = append(names, chapter.Name)
		}
	}
	return names
}
