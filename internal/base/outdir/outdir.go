// Package outdir holds the files of a built site, and writes them to a folder
// that it may have to share with files of other people's.
package outdir

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
	"slices"
)

// A File is its Data or, if Open is not nil, what that yields.
type File struct {
	Data []byte
	Open func() (io.ReadCloser, error)
	// SHA256 is the content's hash, if that is known. Write then need not write
	// the file again while its copy is untouched; see stamp.go.
	SHA256 string
	// Kept stands for a file that Write once wrote, and is to leave as it is.
	Kept bool
}

// Stored returns a file that is read from fsys when it is needed.
func Stored(fsys fs.FS, name string) File {
	return File{Open: func() (io.ReadCloser, error) { return fsys.Open(name) }}
}

// Lazy returns a file whose content is made when it is read.
func Lazy(content func() ([]byte, error)) File {
	return File{Open: func() (io.ReadCloser, error) {
		data, err := content()
		return io.NopCloser(bytes.NewReader(data)), err
	}}
}

// Reader starts reading the file.
func (f File) Reader() (io.ReadCloser, error) {
	if f.Open != nil {
		return f.Open()
	}
	return io.NopCloser(bytes.NewReader(f.Data)), nil
}

// Files maps paths from the site's root to files.
type Files map[string]File

// Add puts files into a folder, whose name ends in a slash.
func (f Files) Add(folder string, files map[string][]byte) {
	for name, data := range files {
		f[folder+name] = File{Data: data}
	}
}

// Names lists the files in order.
func (f Files) Names() []string { return slices.Sorted(maps.Keys(f)) }
