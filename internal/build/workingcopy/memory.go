package workingcopy

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/store/release"
)

// Memory keeps figures and hashes from one preview to the next, for as long as
// their files keep their size and time. Nothing that is published relies on
// it. The zero value is empty, and a nil Memory keeps nothing.
type Memory struct {
	hashes  sync.Map // by file: remembered[string]
	figures sync.Map // by report and step: remembered[computation]
}

type remembered[T any] struct {
	key   string
	files []fs.FileInfo
	value T
}

// recall returns the value kept under a name, if the key and the files are as they were. Otherwise it calls work,
// and keeps the value unless there is an error.
func recall[T any](kept *sync.Map, name, key string, fsys fs.FS, files []string, work func() (T, error)) (T, error) {
	var infos []fs.FileInfo
	for _, file := range files {
		info, _ := fs.Stat(fsys, file)
		infos = append(infos, info)
	}
	stored, _ := kept.Load(name)
	if old, ok := stored.(remembered[T]); ok && old.key == key && slices.EqualFunc(old.files, infos, unchanged) {
		return old.value, nil
	}
	value, err := work()
	if err == nil {
		kept.Store(name, remembered[T]{key, infos, value})
	}
	return value, err
}

func unchanged(a, b fs.FileInfo) bool {
	return a != nil && b != nil && os.SameFile(a, b) &&
		a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}

// hash is a release.Hasher.
func (m *Memory) hash(ctx context.Context, fsys fs.FS, name string) (string, error) {
	work := func() (string, error) { return release.Hash(ctx, fsys, name) }
	if m == nil {
		return work()
	}
	return recall(&m.hashes, name, "", fsys, []string{name}, work)
}
