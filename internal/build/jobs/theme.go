package jobs

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/templates"
)

// CopyTemplate puts a file of the built-in theme into the site, and returns its path there, or "".
func (s *Site) CopyTemplate(name string) string {
	name = strings.TrimPrefix(filepath.ToSlash(name), paths.ThemeDir+"/")
	if builtin := page.BuiltinFiles(); !slices.Contains(builtin, name) {
		s.Problems.Errorf(diag.Pos{}, "%v\nThe theme has %s",
			diag.Unknown("template", name, builtin), strings.Join(builtin, ", "))
		return ""
	}
	own := paths.ThemeDir + "/" + name
	if _, err := s.root.Lstat(own); err == nil {
		s.Problems.Errorf(diag.Pos{File: own},
			"the site has this file already; to start again from the built-in one, move it away")
		return ""
	}
	text, _ := templates.FS.ReadFile(name)
	saved := s.save(own, text)
	if !saved {
		return ""
	}
	return own
}
