package release

import (
	"cmp"
	"io/fs"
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

	log       log
	signature []byte          // nil if it has none
	served    string          // its address, if it was read from a live site
	logged    map[string]bool // the files and folders that the log's entries added
	pending   []string        // what a commit that was cut short may have moved into place
}

const (
	logFile    = "LOG"
	stagingDir = ".staging"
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
	s := &Shelf{Report: report, logged: map[string]bool{}}
	s.Broken = !problems.Passes(func() {
		pos := diag.Pos{File: LogFile(report)}
		text, err := fs.ReadFile(fsys, pos.File)
		if err != nil && !isMissing(err) {
			problems.Add(pos, source.Unreadable(pos.File, err))
			return
		}
		s.log = log(text)
		entries, err := s.log.entries(pos.File)
		if problems.Add(pos, err) {
			return
		}
		for i, e := range entries {
			pos.Line = i + 1
			problems.Add(pos, s.apply(e, pos, func(e entry) (*Manifest, error) { return readManifest(fsys, report, e) }))
		}
		s.readSignature(fsys, problems)
		s.findPending(fsys, len(entries))
		s.checkFolders(fsys, problems)
	})
	return s
}

// at is the place of the log or its signature.
func (s *Shelf) at(name string) diag.Pos {
	return diag.Pos{File: cmp.Or(s.served, shelfDir(s.Report)+"/") + name}
}

// apply follows a line of the log, and reads the manifest that it names.
func (s *Shelf) apply(e entry, pos diag.Pos, manifest func(entry) (*Manifest, error)) error {
	inOrder := s.mayFollow(e)
	for _, name := range e.adds() {
		s.logged[name] = true
	}
	if !inOrder {
		return diag.At(pos, "this line is out of order; %s", restore)
	}
	if e.action == actionRelease {
		m, err := manifest(e)
		if err == nil {
			s.Releases = append(s.Releases, &Release{Manifest: *m, manifests: map[string]string{manifestName(""): e.hash}})
		}
		return err
	}
	r := s.Find(e.version)
	switch {
	case r == nil: // its own line failed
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
	r.addLanguage(e, m)
	return nil
}

// mayFollow reports whether an entry releases a version later than all so far, or else is about one that was logged.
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
	text, _ := fs.ReadFile(fsys, shelfDir(s.Report)+"/"+stagingDir+"/"+logFile)
	if entries, err := log(text).entries(""); err == nil && strings.HasPrefix(string(text), string(s.log)) {
		s.pending = s.additions(entries[committed:])
	}
}

// additions lists the files and folders that further entries would bring.
func (s *Shelf) additions(entries []entry) []string {
	var names []string
	for _, e := range entries {
		names = append(names, e.adds()...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return s.logged[name] })
}

// checkFolders reports what lies beside the log and is not in it.
func (s *Shelf) checkFolders(fsys fs.FS, problems *diag.List) {
	entries, _ := fs.ReadDir(fsys, shelfDir(s.Report))
	for _, entry := range entries {
		switch name := entry.Name(); {
		case IsLogFile(name) || strings.HasPrefix(name, ".") || paths.IsLitter(name) || s.logged[name] || slices.Contains(s.pending, name):
		case strings.HasSuffix(name, markSuffix):
			problems.Errorf(diag.Pos{File: shelfDir(s.Report) + "/" + logFile}, "%s marks a withdrawal that the log has lost; %s", name, restore)
		case entry.IsDir():
			problems.Errorf(diag.Pos{File: shelfDir(s.Report) + "/" + name}, "this folder is not in %s/%s; restore the log from version control, or move the folder away", shelfDir(s.Report), logFile)
		default:
			problems.Add(diag.Pos{}, unlisted(shelfDir(s.Report)+"/"+name))
		}
	}
}

// Find returns the release of a version, or nil.
func (s *Shelf) Find(version metrics.Version) *Release {
	if i, ok := slices.BinarySearchFunc(s.Releases, version, func(r *Release, v metrics.Version) int { return r.Version.Compare(v) }); ok {
		return s.Releases[i]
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

// AmendedSince is the kind of the errata between a release and the current one; see metrics.Amendment.
func (s *Shelf) AmendedSince(r *Release) string {
	current := s.Current()
	if current == nil {
		return ""
	}
	return metrics.Amendment(current.Errata, func(v metrics.Version) bool { return v.Compare(r.Version) > 0 })
}
