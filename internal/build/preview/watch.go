package preview

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
)

// quiet is how long the sources must rest before a build, since one save is
// several events.
const quiet = 10 * time.Millisecond

// A watcher watches a site's sources.
type watcher struct {
	*fsnotify.Watcher
	dir  string
	logo string // its path in the site; may be empty
}

// watch watches a site's folder, its logo and, at any depth, its source folders.
func watch(dir string) (*watcher, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{Watcher: events, dir: dir, logo: config.LogoIn(root.FS())}
	t := tree{root: root, watcher: events, seen: map[string]bool{}}
	err = w.Add(filepath.Clean(dir))
	if folder := path.Dir(w.logo); folder != "." {
		err = errors.Join(err, t.add(folder))
	}
	for _, name := range append([]string{paths.ConfigFile}, paths.SourceDirs...) {
		err = errors.Join(err, t.add(name))
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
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

// await returns the paths in the site of the sources that have changed, once all is quiet or ctx ends.
func (w *watcher) await(ctx context.Context) (changed []string) {
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.Events:
			relative, _ := filepath.Rel(w.dir, event.Name) // the name starts with the folder
			if name := filepath.ToSlash(relative); w.isSource(name) {
				changed, settled = append(changed, name), time.After(quiet)
			}
		case <-w.Errors: // events were lost
			settled = time.After(quiet)
		case <-settled:
			return changed
		case <-ctx.Done():
			return nil
		}
	}
}

// isSource reports whether a file or folder in a watched folder can matter to a build, given its path in the site.
func (w *watcher) isSource(name string) bool {
	switch {
	case strings.HasPrefix(w.logo+"/", name+"/"):
		return true
	case !strings.Contains(name, "/"):
		return name == "." || name == paths.ConfigFile || slices.Contains(paths.SourceDirs, name)
	}
	return !isScratch(path.Base(name))
}

// isScratch reports whether a name is of an editor's swap, lock or backup file.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		strings.HasSuffix(name, "~") || strings.HasSuffix(name, "#")
}
