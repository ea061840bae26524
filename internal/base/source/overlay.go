package source

import (
	"io/fs"
	"slices"
)

// Overlay returns a file system that reads the named files from other, and all else from site.
func Overlay(site, other fs.FS, names []string) fs.FS { return overlay{site, other, names} }

type overlay struct {
	site, other fs.FS
	names       []string
}

func (o overlay) holder(name string) fs.FS {
	if slices.Contains(o.names, name) {
		return o.other
	}
	return o.site
}

func (o overlay) Open(name string) (fs.File, error) { return o.holder(name).Open(name) }

func (o overlay) Stat(name string) (fs.FileInfo, error) { return fs.Stat(o.holder(name), name) }
