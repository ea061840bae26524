//go:build browser

package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

func TestGallery(t *testing.T) { checkCharts(t, "../../examples/gallery", "en", "ar") }

func TestPublications(t *testing.T) { checkCharts(t, need.SharedPath(t, "publications"), "en") }

// checkCharts builds a copy of a site, and holds its reports and their chart files to every check of a single page.
func checkCharts(t *testing.T, source string, langs ...string) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), filepath.Base(source))
	must(t, os.CopyFS(dir, os.DirFS(source)))
	need.Upgrade(t, dir)
	s, err := build(dir)
	must(t, err)
	defer s.server.Close()
	b := newTab(t, desktop)
	for _, lang := range langs {
		for _, name := range s.reports(t, lang) {
			checkPage(b.open(s.url(name)), name)
		}
		b.resize(desktop)
		for _, name := range s.find(t, lang+`/.*\.svg`) {
			none(t, name, faultsOfFile(b, s.url(name)))
		}
	}
}

// checkPage holds the open page to the checks of layout, accessibility and direction, wide and narrow.
func checkPage(b tab, name string) {
	loadAxe(b).unfold()
	none(b.t, name, probe[[]string](b, "names"))
	for width, scheme := range map[int]string{desktop: "light", phone: "dark"} {
		b.resize(width)
		b.scheme(scheme)
		where := fmt.Sprintf("%s at %d px", name, width)
		none(b.t, where, misfits(b))
		none(b.t, where, violations(b))
		if strings.HasPrefix(name, "ar/") {
			none(b.t, where, disordered(b))
		}
	}
}
