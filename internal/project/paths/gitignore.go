package paths

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/source"
)

// IgnoreFile tells git which of a site's files to leave out.
const IgnoreFile = ".gitignore"

var globSigns = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`)

// IgnoreLine returns the line of IgnoreFile that leaves out one path in the site.
func IgnoreLine(name string) string { return "/" + globSigns.Replace(name) }

// IsIgnored reports whether the site's IgnoreFile has the IgnoreLine of a path.
func IsIgnored(fsys fs.FS, name string) bool {
	text, _ := source.Text(fsys, IgnoreFile)
	return slices.Contains(strings.Split(string(text), "\n"), IgnoreLine(name))
}
