// Package paths knows where each kind of file lies in a site. Package urls
// does the same for the built site. Start with the constants below.
package paths

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
)

// The fixed places in a site.
const (
	ConfigFile  = "imprint.toml"
	DataDir     = "data"
	ResearchDir = "content/research"
	guidesDir   = "content/guides"
	homeDir     = "content/home"
	localesDir  = "locales"
	ThemeDir    = "templates"
	StaticDir   = "static"
	ReleasesDir = "releases"
	PublicDir   = "public"           // where build writes, unless it is told otherwise
	RecordsDir  = "translations"     // which translations were accepted; no source of a release
	PackageFile = "datapackage.json" // these three are a bundle's
	MetricsFile = "metrics.json"
	SumsFile    = "SHA256SUMS"
	HistoryDir  = "history" // in a bundle: the metrics of earlier releases
)

// SourceDirs are the folders that a site is built from.
var SourceDirs = []string{DataDir, "content", localesDir, ThemeDir, StaticDir, ReleasesDir, HistoryDir, RecordsDir}

// DataFile is a file that lies beside a report's report.toml.
func DataFile(report, name string) string { return DataDir + "/" + report + "/" + name }

// SpecFile is a report's report.toml.
func SpecFile(report string) string { return DataFile(report, "report.toml") }

// ProseFile is a report's text in one language or, if it has chapters, that of its front page.
func ProseFile(report, lang string) string { return ChapterFile(report, FrontPage, lang) }

// ChapterFile is the text of a chapter, or of the FrontPage, in one language.
func ChapterFile(report, chapter, lang string) string {
	return path.Join(ResearchDir, report, chapter, lang+".md")
}

// SplitChapterFile is the reverse of ChapterFile.
func SplitChapterFile(name string) (report, chapter, lang string, ok bool) {
	folder, _ := strings.CutPrefix(path.Dir(name), ResearchDir+"/")
	report, chapter, _ = strings.Cut(folder, "/")
	lang = strings.TrimSuffix(path.Base(name), ".md")
	return report, chapter, lang, name == ChapterFile(report, chapter, lang) && !strings.Contains(chapter, "/")
}

// LabelsFile is a report's labels in one language.
func LabelsFile(report, lang string) string { return localesDir + "/" + report + "/" + lang + ".toml" }

// GuideFile is a guide in one language.
func GuideFile(guide, lang string) string { return guidesDir + "/" + guide + "/" + lang + ".md" }

// HomeFile is the introduction on a home page.
func HomeFile(lang string) string { return homeDir + "/" + lang + ".md" }

// InterfaceFile is a site's own interface text.
func InterfaceFile(lang string) string { return localesDir + "/" + lang + ".toml" }

var slug = pattern.Lazy(`^[A-Za-z0-9][A-Za-z0-9_-]*$`)

// IsBundle reports whether a site is an unpacked bundle. A bundle lacks the guides, releases and other reports of the
// site that it came from.
func IsBundle(fsys fs.FS) bool {
	sums, _ := fs.ReadFile(fsys, SumsFile)
	lists := func(name string) bool {
		return bytes.Contains(sums, []byte("  "+name+"\n")) && source.Exists(fsys, name)
	}
	return lists(MetricsFile) && lists(PackageFile) && lists("recompute.py")
}

// IsSlug reports whether name may be a report or guide, and so part of a URL.
func IsSlug(name string) bool { return slug().MatchString(name) }

// Reports lists the reports that have a working copy.
func Reports(fsys fs.FS, problems *diag.List) []string {
	return Folders(fsys, DataDir, problems, func(name string) bool { return source.Exists(fsys, SpecFile(name)) })
}

// Guides lists the guides.
func Guides(fsys fs.FS, problems *diag.List) []string {
	return Folders(fsys, guidesDir, problems, func(string) bool { return true })
}

// Folders lists the visible folders in dir that keep accepts. The dir need not exist.
func Folders(fsys fs.FS, dir string, problems *diag.List, keep func(name string) bool) []string {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		problems.Add(diag.Pos{}, source.Unreadable(dir, err))
	}
	var names []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.Type().IsRegular() || strings.HasPrefix(name, ".") || IsLitter(name) || !keep(name):
		case IsSlug(name):
			names = append(names, name)
		default:
			problems.Errorf(diag.Pos{File: dir + "/" + name},
				"this name becomes part of a URL; use only ASCII letters, digits, - and _")
		}
	}
	return names
}
