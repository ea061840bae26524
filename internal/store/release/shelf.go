package release

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// A Shelf is all of a report's releases.
type Shelf struct {
	Report   string
	Releases []*Release // oldest first
	Broken   bool       // the log or a manifest could not be read, so Releases may lack some

	dir       string          // with a final slash: the shelf's folder in the site, or its address on a live site
	log       string          // the text of LOG
	signature []byte          // nil if the log is not signed
	logged    map[string]bool // the files and folders that the log's entries added
	pending   []string        // the files and folders that an interrupted Seal may have moved into place
}

const (
	logFile       = "LOG"
	signatureFile = "LOG.sig"
	stagingDir    = ".staging"
)

func shelfDir(report string) string { return paths.ReleasesDir + "/" + report }

// LogFile is the file that changes whenever a report's releases do.
func LogFile(report string) string { return shelfDir(report) + "/" + logFile }

// IsLogFile reports whether a name is that of a log or its signature.
func IsLogFile(name string) bool { return name == logFile || name == signatureFile }

// Reports lists the reports that have a folder of releases.
func Reports(fsys fs.FS, problems *diag.List) []string {
	entries, _ := fs.ReadDir(fsys, paths.ReleasesDir)
	for _, entry := range entries {
		if entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") && !paths.IsLitter(entry.Name()) {
			problems.Add(diag.Pos{}, unlisted(paths.ReleasesDir+"/"+entry.Name()))
		}
	}
	return paths.Folders(fsys, paths.ReleasesDir, problems, func(string) bool { return true })
}

// Open reads a report's log and manifests; Verify checks the other files. A
// report without releases has an empty shelf.
func Open(fsys fs.FS, report string, problems *diag.List) *Shelf {
	s := &Shelf{Report: report, dir: shelfDir(report) + "/", logged: map[string]bool{}}
	s.Broken = !problems.Passes(func() {
		pos := s.at(logFile)
		text, err := fs.ReadFile(fsys, pos.File)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			problems.Add(pos, source.Unreadable(pos.File, err))
			return
		}
		s.log = string(text)
		entries, err := parseLog(pos.File, s.log)
		if problems.Add(pos, err) {
			return
		}
		manifest := func(e entry) (*Manifest, error) { return s.readManifest(fsys, e) }
		for _, e := range entries {
			problems.Add(e.pos, s.apply(e, manifest))
		}
		s.readSignature(fsys, problems)
		s.findPending(fsys, len(entries))
		s.checkFolders(fsys, problems)
	})
	return s
}

// at is the place of a file on the shelf.
func (s *Shelf) at(name string) diag.Pos { return diag.Pos{File: s.dir + name} }

// apply updates the shelf for a line of the log. It calls manifest to read the manifest that the line names.
func (s *Shelf) apply(e entry, manifest func(entry) (*Manifest, error)) error {
	inOrder := s.mayFollow(e)
	for _, name := range e.adds() {
		s.logged[name] = true
	}
	if !inOrder {
		return diag.At(e.pos, "this line is out of order; %s", restore)
	}
	if e.action == actionRelease {
		m, err := manifest(e)
		if err == nil {
			s.Releases = append(s.Releases, &Release{Manifest: *m, manifests: e.manifestHashes()})
		}
		return err
	}
	r := s.Find(e.version)
	switch {
	case r == nil: // the line that released this version failed
		return diag.ErrReported
	case e.action != actionLanguage:
		r.withdraw(e)
		return nil
	}
	m, err := manifest(e)
	if err != nil {
		r.incomplete = true
		return err
	}
	r.Pages = append(r.Pages, m.Pages...)
	maps.Copy(r.Files, m.Files)
	maps.Copy(r.Sources, m.Sources)
	maps.Copy(r.manifests, e.manifestHashes())
	return nil
}

// mayFollow reports whether an entry is in order: a release must be the newest, and any other entry must be about a
// version that is already logged.
func (s *Shelf) mayFollow(e entry) bool {
	logged := s.logged[e.version.Folder()]
	if e.action != actionRelease {
		return logged
	}
	newest := s.Newest()
	return !logged && (newest == nil || newest.Version.Compare(e.version) < 0)
}

// findPending reads the log that a freeze had prepared but not put in place.
func (s *Shelf) findPending(fsys fs.FS, committed int) {
	text, _ := fs.ReadFile(fsys, s.dir+stagingDir+"/"+logFile)
	if entries, err := parseLog("", string(text)); err == nil && strings.HasPrefix(string(text), s.log) {
		s.pending = s.additions(entries[committed:])
	}
}

// additions lists the files and folders that further entries would bring.
func (s *Shelf) additions(entries []entry) (names []string) {
	for _, e := range entries {
		names = append(names, e.adds()...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return s.logged[name] })
}

// checkFolders reports the files and folders on the shelf that the log does not account for.
func (s *Shelf) checkFolders(fsys fs.FS, problems *diag.List) {
	entries, _ := fs.ReadDir(fsys, shelfDir(s.Report))
	for _, entry := range entries {
		switch name := entry.Name(); {
		case IsLogFile(name) || strings.HasPrefix(name, ".") || paths.IsLitter(name):
		case s.logged[name] || slices.Contains(s.pending, name):
		case strings.HasSuffix(name, markSuffix):
			problems.Errorf(s.at(logFile), "%s marks a withdrawal that the log has lost; %s", name, restore)
		case entry.IsDir():
			problems.Errorf(s.at(name),
				"this folder is not in %s; restore the log from version control, or move the folder away",
				s.dir+logFile)
		default:
			problems.Add(diag.Pos{}, unlisted(s.dir+name))
		}
	}
}

// Find returns the release of a version, or nil.
func (s *Shelf) Find(version metrics.Version) *Release {
	for _, r := range s.Releases {
		if r.Version == version {
			return r
		}
	}
	return nil
}

// Named returns the release that a user named, as "1.0" or "v1.0".
func (s *Shelf) Named(text string) (*Release, error) {
	var versions []string
	for _, r := range s.Releases {
		versions = append(versions, r.Version.String())
		if r.Version.String() == strings.TrimPrefix(text, "v") {
			return r, nil
		}
	}
	return nil, diag.Unknown("release of "+s.Report, text, versions)
}

// Newest returns the last release, or nil.
func (s *Shelf) Newest() *Release {
	if len(s.Releases) == 0 {
		return nil
	}
	return s.Releases[len(s.Releases)-1]
}

// Current returns the newest release that is not withdrawn, or nil.
func (s *Shelf) Current() *Release {
	for _, r := range slices.Backward(s.Releases) {
		if !r.Withdrawn {
			return r
		}
	}
	return nil
}

// Hides reports whether a later release has an erratum with hide_old, so that nothing new may repeat this release.
func (s *Shelf) Hides(r *Release) bool {
	return r.Version.Compare(metrics.HiddenBefore(s.Newest().Errata)) < 0
}

// AmendedSince is the kind of the errata between a release and the current one; see metrics.Amendment.
func (s *Shelf) AmendedSince(r *Release, lang string) string {
	current := s.Current()
	if current == nil {
		return ""
	}
	isLater := func(v metrics.Version) bool { return v.Compare(r.Version) > 0 }
	return metrics.Amendment(current.Errata, lang, isLater)
}
