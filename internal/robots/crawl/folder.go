package crawl

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// A site is one domain's folder.
type site struct {
	folder file
	host   string
	paths  []string // those of robotsPath and llmsPath that it holds
}

func (f file) join(name string) file {
	return file{filepath.Join(f.name, name), filepath.Join(f.path, name)}
}

// listFolder finds the sites in a folder, and measures their files.
func listFolder(f file) (input, error) {
	entries, err := os.ReadDir(f.path)
	if err != nil {
		return input{}, source.Unreadable(f.name, err)
	}
	in, found := input{file: f}, false
	for _, entry := range entries {
		name := entry.Name()
		folder := f.join(name)
		if info, err := os.Stat(folder.path); strings.HasPrefix(name, ".") || err == nil && !info.IsDir() {
			continue
		}
		host, ok := hostName(name)
		if !ok {
			return in, diag.At(diag.Pos{File: folder.name},
				"the folder's name is not a domain; rename it, or move it elsewhere")
		}
		s := site{folder: folder, host: host}
		for _, path := range []string{robotsPath, llmsPath} {
			served := folder.join(path)
			info, err := os.Stat(served.path)
			switch {
			case errors.Is(err, fs.ErrNotExist):
				continue
			case err != nil:
				return in, source.Unreadable(served.name, err)
			case !info.Mode().IsRegular():
				return in, diag.At(diag.Pos{File: served.name}, "this is not a regular file; put the file itself here")
			}
			s.paths, found = append(s.paths, path), true
			in.size += info.Size()
		}
		in.sites = append(in.sites, s)
	}
	if !found {
		return in, errors.New(
			"the folder holds no <domain>/robots.txt or <domain>/llms.txt; name the folder above the domains, or the WARC files themselves")
	}
	return in, nil
}

func (s *Survey) readFolder(ctx context.Context, in input, meter *source.Meter) error {
	for _, site := range in.sites {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.read++
		s.index.addRequest(address{true, site.host, robotsPath}, s.read)
		for _, path := range site.paths {
			served := site.folder.join(path)
			file, err := os.Open(served.path)
			if err != nil {
				return source.Unreadable(served.name, err)
			}
			s.index.add(address{true, site.host, path}, s.judgeBody(meter.Watch(file), delivery{}), s.read)
			file.Close()
		}
	}
	return nil
}
