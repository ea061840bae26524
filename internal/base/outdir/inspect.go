package outdir

import (
	"io/fs"
	"os"
	"path"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// A tree is the files that are to go into one folder, and into those under it.
type tree struct {
	files   []string // by their paths from the root
	folders map[string]*tree
}

func treeOf(files Files) *tree {
	trees := map[string]*tree{"": {folders: map[string]*tree{}}} // by path, with its final slash
	var at func(dir string) *tree
	at = func(dir string) *tree {
		if trees[dir] == nil {
			trees[dir] = &tree{folders: map[string]*tree{}}
			parent, _ := path.Split(dir[:len(dir)-1])
			at(parent).folders[dir[:len(dir)-1]] = trees[dir]
		}
		return trees[dir]
	}
	for name, file := range files {
		if file.Kept {
			continue
		}
		dir, _ := path.Split(name)
		t := at(dir)
		t.files = append(t.files, name)
	}
	return trees[""]
}

// An inspection compares what is to be written with what a folder holds.
type inspection struct {
	files     Files
	listed    []string  // sorted
	lastWrite time.Time // when Write last ended there
	cores     errgroup.Group

	mutex   sync.Mutex
	due     Files
	foreign []string
}

// inspect returns the files that need writing, and lists what exists where a
// file or its folders must go and is not listed. A link counts too: writing
// through it would change another file.
func (f Files) inspect(root *os.Root, listed []string) (due Files, foreign []string) {
	in := &inspection{files: f, listed: listed, due: Files{}}
	if list, err := root.Lstat(ListFile); err == nil {
		in.lastWrite = list.ModTime()
	}
	in.cores.SetLimit(runtime.GOMAXPROCS(0))
	in.folder(root, treeOf(f))
	in.cores.Wait()
	slices.Sort(in.foreign)
	return in.due, in.foreign
}

// folder inspects a tree in its folder. That is nil if it does not exist, or
// cannot be read; writing will then meet the same error.
func (in *inspection) folder(dir *os.Root, t *tree) {
	for _, name := range t.files {
		info := existing(dir, name)
		_, ours := slices.BinarySearch(in.listed, name)
		switch {
		case info != nil && !(ours && info.Mode().IsRegular()):
			in.noteForeign(name)
		case info == nil || !isCurrent(info, in.files[name].SHA256, in.lastWrite):
			in.noteDue(name)
		}
	}
	for name, inside := range t.folders {
		var opened *os.Root
		if info := existing(dir, name); info != nil && !info.IsDir() {
			in.noteForeign(name)
		} else if info != nil {
			opened, _ = dir.OpenRoot(path.Base(name))
		}
		work := func() error {
			in.folder(opened, inside)
			if opened != nil {
				opened.Close()
			}
			return nil
		}
		elsewhere := len(inside.folders) > 2 && in.cores.TryGo(work) // a small tree is not worth a goroutine
		if !elsewhere {
			work()
		}
	}
}

// existing describes what lies in a folder under the last part of a path, or returns nil.
func existing(dir *os.Root, name string) fs.FileInfo {
	if dir == nil {
		return nil
	}
	info, _ := dir.Lstat(path.Base(name))
	return info
}

func (in *inspection) noteForeign(name string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.foreign = append(in.foreign, name)
}

func (in *inspection) noteDue(name string) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.due[name] = in.files[name]
}
