package preview

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/imprint/imprint/internal/project/paths"
)

// quiet is how long the sources must rest before a build, since one save is
// several events.
const quiet = 10 * time.Millisecond

// watch watches a site's folder and, at any depth, its source folders.
func watch(dir string) (*fsnotify.Watcher, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	t := tree{root: root, watcher: watcher, seen: map[string]bool{}}
	err = watcher.Add(filepath.Clean(dir))
	for _, name := range append([]string{paths.ConfigFile}, paths.SourceDirs...) {
		err = errors.Join(err, t.add(name))
	}
	if err != nil {
		watcher.Close()
		return nil, err
	}
	return watcher, nil
}

// A tree is the folders of a site that are being watched.
type tree struct {
	root    *os.Root
	watcher *fsnotify.Watcher
	seen    map[string]bool // by real path, since links may form a ring
}

// add watches a folder with all that is in it, or what a link leads to. What
// is missing, unreadable or outside the site is for the build to report.
func (t tree) add(name string) error {
	path := filepath.Join(t.root.Name(), name)
	real, _ := filepath.EvalSymlinks(path)
	info, err := t.root.Stat(name)
	if err != nil || t.seen[real] {
		return nil
	}
	t.seen[real] = true
	if err := t.watcher.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		return err
	}
	if !info.IsDir() {
		return nil
	}
	entries, _ := fs.ReadDir(t.root.FS(), name)
	for _, entry := range entries {
		if entry.Type()&(fs.ModeDir|fs.ModeSymlink) != 0 && !isScratch(entry.Name()) {
			if err := t.add(name + "/" + entry.Name()); err != nil {
				return err
			}
		}
	}
	return nil
}

// awaitChange returns once a source has changed and all is quiet, or ctx ends.
func awaitChange(ctx context.Context, watcher *fsnotify.Watcher, dir string) {
	var settled <-chan time.Time
	for {
		select {
		case event := <-watcher.Events:
			if isSource(event.Name, dir) {
				settled = time.After(quiet)
			}
		case <-watcher.Errors: // events were lost
			settled = time.After(quiet)
		case <-settled:
			return
		case <-ctx.Done():
			return
		}
	}
}

// isSource reports whether a path in a watched folder can matter to a build.
func isSource(path, dir string) bool {
	name := filepath.Base(path)
	if filepath.Dir(path) == filepath.Clean(dir) {
		return name == paths.ConfigFile || slices.Contains(paths.SourceDirs, name)
	}
	return !isScratch(name)
}

// isScratch reports whether a name is of an editor's swap, lock or backup file.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#")
}
