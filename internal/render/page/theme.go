// Package page renders a site's HTML with its theme. Start with NewSetup, which makes a Renderer for each language.
// Each kind of page has a file; report.go and report_page.go render a report. Sites' own templates rely on the exported
// fields of the values that templates receive, which docs/reference/theme.md lists.
package page

import (
	"html/template"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/templates"
)

// A theme is the built-in theme with a site's own files in place of those of the same names.
type theme struct {
	templates  *template.Template
	files      map[string]string        // as they are written
	bare       map[string]func() string // the built-in sheets and scripts that are in use, without their comments
	inlays     sync.Map                 // of func() *inlay, by pageKind
	addedStyle string                   // the site's further style sheets
	accent     config.Accent
	logo       template.URL // may be empty
	chartStyle string       // of a chart's own file, which ends up in documents and on slides, and so is never dark
}

// BuiltinFiles names the files of the built-in theme.
func BuiltinFiles() []string {
	names, _ := fs.Glob(templates.FS, "*")
	return names
}

// loadTheme reads the theme, with the site's brand. The result is nil if a file has a mistake.
func loadTheme(fsys fs.FS, site *config.Config, problems *diag.List) *theme {
	t := &theme{files: map[string]string{}, accent: site.Accent, templates: template.New("").Funcs(funcs(nil))}
	for _, name := range BuiltinFiles() {
		data, _ := templates.FS.ReadFile(name)
		t.files[name] = string(data)
	}
	builtin := maps.Clone(t.files)
	passed := problems.Passes(func() {
		if site.Logo != "" {
			logo, err := config.Logo(fsys, site.Logo)
			problems.Add(site.Pos("logo"), err)
			t.logo = template.URL(logo)
		}
		problems.Add(diag.Pos{}, source.CheckFolder(fsys, paths.ThemeDir))
		own, _ := fs.Glob(fsys, paths.ThemeDir+"/[^.]*")
		for _, file := range own {
			name, ext := path.Base(file), path.Ext(file)
			if !slices.Contains([]string{".html", ".css", ".js"}, ext) {
				continue
			}
			text, err := source.Text(fsys, file)
			problems.Add(diag.Pos{File: file}, err)
			t.files[name] = string(text)
			if ext == ".css" && builtin[name] == "" {
				t.addedStyle += string(text)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(t.files)) {
			if path.Ext(name) == ".html" {
				_, err := t.templates.New(name).Parse(t.files[name])
				problems.Add(diag.Pos{}, templateProblem(name, err))
			}
		}
	})
	if !passed {
		return nil
	}
	// Readers are spared the comments of the built-in style and script. A file that the site has changed is kept.
	t.bare = map[string]func() string{}
	for name, text := range builtin {
		switch ext := path.Ext(name); {
		case t.files[name] != text:
		case ext == ".js":
			t.bare[name] = sync.OnceValue(func() string { return bareScript(text) })
		case ext == ".css":
			t.bare[name] = sync.OnceValue(func() string { return bareSheet(text) })
		}
	}
	t.chartStyle = darkRules().ReplaceAllString(t.join(chartSheets)+t.accent.ChartStyle(), "")
	return t
}

var darkRules = pattern.Lazy(`@media[^{]*prefers-color-scheme:\s*dark[^{]*\{(?:[^{}]*\{[^{}]*\})*[^{}]*\}\s*`)

var templateError = pattern.Lazy(`(?s)^(?:html/)?template: ?([^:]+):(?:([0-9]+):)?(?:[0-9]+:)? ?(.*)`)

// templateProblem gives an error from html/template the place that its text names.
func templateProblem(name string, err error) error {
	if err == nil {
		return nil
	}
	pos, message := diag.Pos{File: paths.ThemeDir + "/" + name}, err.Error()
	if match := templateError().FindStringSubmatch(message); match != nil {
		pos.File, message = paths.ThemeDir+"/"+match[1], match[3]
		pos.Line, _ = strconv.Atoi(match[2])
	}
	return diag.At(pos, "%s; correct the template, or delete it to use the built-in one", message)
}
