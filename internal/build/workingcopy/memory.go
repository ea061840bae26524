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
	figures sync.Map // by report: remembered[*computation]
}

type remembered[T any] struct {
	key   string
	files []fs.FileInfo
	value T
}

// recall returns what was kept under a name if the key and the files are as
// they were, or else works it out and, if that is to be trusted, keeps it.
func recall[T any](kept *sync.Map, name, key string, fsys fs.FS, files []string, work func() (value T, keep bool)) T {
	now := remembered[T]{key: key}
	for _, file := range files {
		info, _ := fs.Stat(fsys, file)
		now.files = append(now.files, info)
	}
	stored, _ := kept.Load(name)
	if before, ok := stored.(remembered[T]); ok && before.key == key && slices.EqualFunc(before.files, now.files, unchanged) {
		return before.value
	}
	var keep bool
	now.value, keep = work()
	if keep {
		kept.Store(name, now)
	}
	return now.value
}

func unchanged(a, b fs.FileInfo) bool {
	return a != nil && b != nil && os.SameFile(a, b) && a.Size() == b.Size() && a.Mode() == b.Mode() && a.ModTime().Equal(b.ModTime())
}

// hash is a release.Hasher.
func (m *Memory) hash(ctx context.Context, fsys fs.FS, name string) (sum string, err error) {
	if m == nil {
		return release.Hash(ctx, fsys, name)
	}
	sum = recall(&m.hashes, name, "", fsys, []string{name}, func() (string, bool) {
		sum, err = release.Hash(ctx, fsys, name)
		return sum, err == nil
	})
	return sum, err
}
