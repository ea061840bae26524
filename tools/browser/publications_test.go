//go:build browser

package browser

import (
	"fmt"
	"os"
	"path/filepath"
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
			loadAxe(b.open(s.url(name))).unfold()
			none(t, name, probe[[]string](b, "names"))
			for width, scheme := range map[int]string{desktop: "light", phone: "dark"} {
				b.resize(width)
				b.scheme(scheme)
				where := fmt.Sprintf("%s at %d px", name, width)
				none(t, where, misfits(b))
				none(t, where, violations(b))
				if lang == "ar" {
					none(t, where, disordered(b))
				}
			}
		}
		b.resize(desktop)
		for _, name := range s.find(t, lang+`/.*\.svg`) {
			none(t, name, faultsOfFile(b, s.url(name)))
		}
	}
}
