//go:build browser

package browser

import (
	"bytes"
	"image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestAPictureIsLightInADarkPage(t *testing.T) {
	dir, b := t.TempDir(), newTab(t, desktop)
	b.scheme("dark")
	wait := chromium.Timeout(patience).WaitDownload(dir)
	b.open(stress.url(history("ar", "2.0"))).click("button[data-picture]")
	download := wait()
	if want := "history-v2.0-ar-answers.png"; download.SuggestedFilename != want {
		t.Errorf("the picture is named %s, want %s", download.SuggestedFilename, want)
	}
	file, err := os.ReadFile(filepath.Join(dir, download.GUID))
	must(t, err)
	picture, err := png.Decode(bytes.NewReader(file))
	must(t, err)
	var light, dark int
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if _, green, _, _ := picture.At(x, y).RGBA(); green > 0xe000 {
				light++
			} else {
				dark++
			}
		}
	}
	if dark == 0 || light < dark {
		t.Errorf("the picture has %d light pixels and %d others", light, dark)
	}
}
