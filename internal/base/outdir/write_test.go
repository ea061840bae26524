package outdir

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/tools/need"
)

// A folder is written again and again with one file, whose hash is known.
type folder struct {
	*testing.T
	dir, page string
	reads     int // of the file's content
}

func newFolder(t *testing.T) *folder {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		need.Missing(t, "this system does not tell when a file was last touched")
	}
	f := &folder{T: t, dir: t.TempDir()}
	f.page = filepath.Join(f.dir, "a/b/page")
	f.write("one")
	time.Sleep(20 * time.Millisecond) // the file system's clock ticks only every few milliseconds
	return f
}

func (f *folder) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// write requires that the page have the content after a Write.
func (f *folder) write(content string) {
	f.Helper()
	file := Lazy(func() ([]byte, error) { f.reads++; return []byte(content), nil })
	file.SHA256 = fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
	var problems diag.List
	Files{"a/b/page": file}.Write(f.Context(), f.dir, &problems)
	if got, err := os.ReadFile(f.page); string(got) != content || !problems.Clean() {
		f.Fatalf("the page holds %q, want %q: %v %s", got, content, err, &problems)
	}
}

// forge changes the page, and keeps its size and its time of modification.
func (f *folder) forge() {
	info, err := os.Stat(f.page)
	f.check(err)
	f.check(os.WriteFile(f.page, []byte("two"), 0o644))
	f.check(os.Chtimes(f.page, time.Time{}, info.ModTime()))
}

func TestAnUntouchedFileIsNotWrittenAgain(t *testing.T) {
	f := newFolder(t)
	f.write("one")
	f.write("one")
	if f.reads != 1 {
		t.Errorf("the content was read %d times", f.reads)
	}
}

func TestAnyOtherFileIsWrittenAgain(t *testing.T) {
	for name, change := range map[string]func(*folder){
		"deleted":                 func(f *folder) { f.check(os.Remove(f.page)) },
		"written by another site": func(f *folder) { f.write("two") },
		"forged":                  (*folder).forge,
		"forged, and then the list's mode changed": func(f *folder) {
			f.forge()
			f.check(os.Chmod(filepath.Join(f.dir, ListFile), 0o600))
		},
		"forged, and then a Write cut short": func(f *folder) {
			f.forge()
			stopped, stop := context.WithCancel(f.Context())
			stop()
			Files{"a/b/page": {}, "new": {}}.Write(stopped, f.dir, new(diag.List))
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			change(f)
			f.write("one")
		})
	}
}

func TestAFileThatLacksItsHashIsAnErrorAndIsNotTrusted(t *testing.T) {
	f := newFolder(t)
	var problems diag.List
	Files{"a/b/page": {Data: []byte("owt"), SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte("two")))}}.Write(f.Context(), f.dir, &problems)
	if !strings.Contains(problems.String(), "page changed while Imprint was working") {
		t.Errorf("got %q", &problems)
	}
	f.write("two")
}
