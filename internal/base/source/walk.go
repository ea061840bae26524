package source

import (
	"io/fs"
	"os"
	"syscall"
)

// A visitor is given each file and folder of a walk, or the error of reading a
// folder. With opener, a regular file is opened at the cost of one system call.
type visitor func(path string, entry fs.DirEntry, opener fs.FS, err error) error

// Walk is fs.WalkDir for many small files. An os.Root opens every folder on the
// way each time that it opens a file, which takes longer than reading the file;
// Walk opens each folder once. It does not visit dir itself.
func Walk(root *os.Root, dir string, visit visitor) error { return walk(root, dir, dir, visit) }

// walk goes through the folder that has a name in its parent, and a path in the site.
func walk(parent *os.Root, name, path string, visit visitor) error {
	folder, err := parent.OpenRoot(name)
	if err != nil {
		return visit(path, nil, nil, err)
	}
	defer folder.Close()
	entries, err := fs.ReadDir(folder.FS(), ".")
	if err != nil {
		return visit(path, nil, nil, err)
	}
	for _, entry := range entries {
		inside := path + "/" + entry.Name()
		err := visit(inside, entry, entryOpener{folder, entry}, nil)
		if err == nil && entry.IsDir() {
			err = walk(folder, entry.Name(), inside, visit)
		}
		if err != nil && err != fs.SkipDir {
			return err
		}
	}
	return nil
}

// An entryOpener opens one entry of a folder that is already open. It is an fs.FS
// so that Open and its callers can take it; they use the name only in messages.
type entryOpener struct {
	folder *os.Root
	entry  fs.DirEntry
}

func (f entryOpener) Stat(string) (fs.FileInfo, error) { return f.entry.Info() }

func (f entryOpener) Open(string) (fs.File, error) {
	// O_NONBLOCK means nothing for a regular file, but spares Go four system calls to set and clear it.
	return f.folder.OpenFile(f.entry.Name(), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
