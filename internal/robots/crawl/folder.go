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
	folder string
	host   string
	paths  []string // those of robotsPath and llmsPath that it holds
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
		if info, err := os.Stat(filepath.Join(f.path, name)); strings.HasPrefix(name, ".") || err == nil && !info.IsDir() {
			continue
		}
		host, ok := hostName(name)
		if !ok {
			return in, diag.At(diag.Pos{File: filepath.Join(f.name, name)}, "the folder's name is not a domain; rename it, or move it elsewhere")
		}
		s := site{folder: name, host: host}
		for _, path := range []string{robotsPath, llmsPath} {
			info, err := os.Stat(filepath.Join(f.path, name, path))
			switch {
			case errors.Is(err, fs.ErrNotExist):
				continue
			case err != nil:
				return in, source.Unreadable(filepath.Join(f.name, name, path), err)
			case !info.Mode().IsRegular():
				return in, diag.At(diag.Pos{File: filepath.Join(f.name, name, path)}, "this is not a regular file; put the file itself here")
			}
			s.paths, in.size, found = append(s.paths, path), in.size+info.Size(), true
		}
		in.sites = append(in.sites, s)
	}
	if !found {
		return in, errors.New("the folder holds no <domain>/robots.txt or <domain>/llms.txt; name the folder above the domains, or the WARC files themselves")
	}
	return in, nil
}

func (s *Survey) readFolder(ctx context.Context, in input, meter *source.Meter) error {
	judge := judge{tokens: s.tokens}
	for _, site := range in.sites {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.read++
		s.index.addRequest(address{true, site.host, robotsPath}, s.read)
		for _, path := range site.paths {
			name := filepath.Join(site.folder, path)
			file, err := os.Open(filepath.Join(in.path, name))
			if err != nil {
				return source.Unreadable(filepath.Join(in.name, name), err)
			}
			s.index.add(address{true, site.host, path}, judge.judgeBody(meter.Watch(file), delivery{}), s.read)
			file.Close()
		}
	}
	return nil
}
