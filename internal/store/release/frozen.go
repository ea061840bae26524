package release

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/project/paths"
)

// CheckNotFrozen refuses to write to a path on the disk that lies under the releases of any site.
func CheckNotFrozen(path string) error {
	for dir := outdir.Resolved(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(dir), paths.ConfigFile)); err == nil && strings.EqualFold(filepath.Base(dir), paths.ReleasesDir) {
			return diag.At(diag.Pos{File: path}, "this lies among a site's releases, which only freeze, withdraw and sign may change; name another place")
		}
	}
	return nil
}
