package output

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/need"
)

// copyFixture is a folder with an original, and one that it is written to.
type copyFixture struct {
	*testing.T
	original, copy string
	reads          int
}

func newCopyFixture(t *testing.T) *copyFixture {
	f := &copyFixture{T: t, original: filepath.Join(t.TempDir(), "page"), copy: filepath.Join(t.TempDir(), "a/b/page")}
	f.set(f.original, "one")
	f.write()
	return f
}

var longAgo = time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)

// set gives a file a content, and always the same time of modification. It first
// lets the file system's clock move on, since that ticks only every few milliseconds.
func (f *copyFixture) set(name, content string) {
	time.Sleep(20 * time.Millisecond)
	if err := errors.Join(os.WriteFile(name, []byte(content), 0o644), os.Chtimes(name, longAgo, longAgo)); err != nil {
		f.Fatal(err)
	}
}

// write writes the folder, and returns what the copy then holds.
func (f *copyFixture) write() string {
	info, err := os.Stat(f.original)
	var problems diag.List
	Files{"a/b/page": {Original: info, Open: func() (io.ReadCloser, error) {
		f.reads++
		return os.Open(f.original)
	}}}.Write(f.Context(), filepath.Join(f.copy, "../../.."), &problems)
	content, readErr := os.ReadFile(f.copy)
	if err != nil || readErr != nil || !problems.Empty() {
		f.Fatal(err, readErr, &problems)
	}
	return string(content)
}

func TestAnUntouchedCopyIsNotWrittenAgain(t *testing.T) {
	f := newCopyFixture(t)
	f.write()
	if got := f.write(); got != "one" || f.reads != 1 {
		t.Errorf("the copy holds %q, and the original was read %d times", got, f.reads)
	}
}

func TestACopyIsMended(t *testing.T) {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" {
		need.Missing(t, "this system does not tell when a file was last touched")
	}
	for name, c := range map[string]struct {
		change func(*copyFixture)
		want   string
	}{
		"deleted":                       {func(f *copyFixture) { os.Remove(f.copy) }, "one"},
		"edited, keeping size and time": {func(f *copyFixture) { f.set(f.copy, "two") }, "one"},
		"of another original, as old":   {func(f *copyFixture) { f.set(f.original, "two") }, "two"},
		"of another size, before the last write": {func(f *copyFixture) {
			f.set(f.copy, "three")
			f.set(filepath.Join(f.copy, "../../..", listFile), "a/b/page\n")
		}, "one"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newCopyFixture(t)
			c.change(f)
			if got := f.write(); got != c.want {
				t.Errorf("the copy holds %q, want %q", got, c.want)
			}
		})
	}
}
