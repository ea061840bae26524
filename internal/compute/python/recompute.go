// Package python holds the script that every bundle carries, so that anyone
// can check a report with nothing but Python's standard library.
//
// The script shares no code with package engine: it is a second reading of
// the manual, and this package's tests hold the two to the same results.
package python

import (
	"embed"
	"io/fs"
	"sync"
)

// The pattern takes in __init__.py and no caches; the folder's name alone would not.
//
//go:embed recompute.py recomputation/*.py
var sources embed.FS

// Files returns the script's source files, by their paths in a bundle. The caller must not change them.
var Files = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = sources.ReadFile(name)
		}
		return err
	})
	if err != nil {
		panic(err) // embedded files can always be read
	}
	return files
})
