package source

import (
	"errors"
	"io/fs"
	"path"

	"golang.org/x/text/unicode/norm"
)

// Composed returns a file's name with its accents composed (NFC). Two names that are the same in this form are one file
// on macOS, and Git, Finder and archivers change a name from one form to the other as they copy the file.
func Composed(name string) string { return norm.NFC.String(name) }

// InAnyComposition returns a file system that finds a file whether its name is composed or decomposed, as macOS does.
// A file that has the very name comes first.
func InAnyComposition(fsys fs.FS) fs.FS { return anyComposition{fsys} }

type anyComposition struct{ fs.FS }

func (a anyComposition) Open(name string) (fs.File, error) { return a.FS.Open(a.stored(name)) }

func (a anyComposition) Stat(name string) (fs.FileInfo, error) { return fs.Stat(a.FS, a.stored(name)) }

func (a anyComposition) ReadDir(name string) ([]fs.DirEntry, error) {
	return fs.ReadDir(a.FS, a.stored(name))
}

// stored returns a name as it is on the disk or, if no file has it, as it is given.
func (a anyComposition) stored(name string) string {
	hasOneForm := norm.NFC.IsNormalString(name) && norm.NFD.IsNormalString(name)
	if hasOneForm || !fs.ValidPath(name) {
		return name
	}
	if _, err := fs.Stat(a.FS, name); !errors.Is(err, fs.ErrNotExist) {
		return name
	}
	folder, base := a.stored(path.Dir(name)), path.Base(name)
	// The two usual forms spare a listing of the folder, which may hold thousands of charts.
	for _, form := range []string{base, Composed(base), norm.NFD.String(base)} {
		if Exists(a.FS, path.Join(folder, form)) {
			return path.Join(folder, form)
		}
	}
	entries, _ := fs.ReadDir(a.FS, folder)
	for _, entry := range entries {
		if Composed(entry.Name()) == Composed(base) {
			return path.Join(folder, entry.Name())
		}
	}
	return name
}
