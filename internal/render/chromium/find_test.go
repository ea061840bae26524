//go:build linux

package chromium

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func install(t *testing.T, path string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestBrowsersInTheirUsualPlaces(t *testing.T) {
	for _, c := range []struct{ system, variable, program string }{
		{"darwin", "HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"},
		{"darwin", "HOME", "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"},
		{"windows", "ProgramFiles", "Google/Chrome/Application/chrome.exe"},
		{"windows", "ProgramFiles(x86)", "Microsoft/Edge/Application/msedge.exe"},
		{"windows", "LocalAppData", "Google/Chrome/Application/chrome.exe"},
	} {
		t.Run(c.program, func(t *testing.T) {
			folder, bin := t.TempDir(), t.TempDir()
			t.Setenv("PATH", bin)
			t.Chdir(folder)
			usual := filepath.Join(folder, c.program)
			install(t, usual)
			t.Setenv(c.variable, "")
			if got, err := findOn(c.system); err == nil {
				t.Errorf("found %s in the current folder", got)
			}
			t.Setenv(c.variable, folder)
			if got, err := findOn(c.system); string(got) != usual {
				t.Errorf("found %q, %v", got, err)
			}
			install(t, bin+"/chromium")
			if got, err := findOn(c.system); string(got) != bin+"/chromium" {
				t.Errorf("the path should come first, but found %q, %v", got, err)
			}
		})
	}
	if places := usualPlaces("darwin"); !slices.Contains(places, "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome") {
		t.Errorf("on macOS: %q", places)
	}
}
