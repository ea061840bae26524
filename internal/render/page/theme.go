// Package page renders a site's HTML with its theme. The exported fields of the
// values that it hands to templates are what a site's own templates rely on;
// docs/theme.md lists them.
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

// A Theme is the built-in theme with a site's own files in place of its own.
type Theme struct {
	templates  *template.Template
	files      map[string]string
	added      []string // the site's further style sheets
	accent     config.Accent
	logo       template.URL // may be empty
	inlined    sync.Map     // of each pageKind
	chartStyle func() string
}

// BuiltinFiles names those of the built-in theme.
func BuiltinFiles() []string {
	names, _ := fs.Glob(templates.FS, "*")
	return names
}

// LoadTheme reads the theme, with the site's brand. The result is nil if a file has a mistake.
func LoadTheme(fsys fs.FS, site *config.Config, problems *diag.List) *Theme {
	t := &Theme{files: map[string]string{}, accent: site.Accent, templates: template.New("").Funcs(new(Renderer).funcs())}
	builtin := BuiltinFiles()
	for _, name := range builtin {
		data, _ := templates.FS.ReadFile(name)
		t.files[name] = string(data)
	}
	original := maps.Clone(t.files)
	passed := problems.Passes(func() {
		if site.Logo != "" {
			logo, err := config.Logo(fsys, site.Logo)
			problems.Add(site.Pos("logo"), err)
			t.logo = template.URL(logo)
		}
		problems.Add(diag.Pos{}, source.CheckFolder(fsys, paths.ThemeDir))
		own, _ := fs.Glob(fsys, paths.ThemeDir+"/[^.]*")
		for _, file := range own {
			name := path.Base(file)
			if ext := path.Ext(name); !slices.Contains([]string{".html", ".css", ".js"}, ext) {
				continue
			} else if ext == ".css" && !slices.Contains(builtin, name) {
				t.added = append(t.added, name)
			}
			text, err := source.Text(fsys, file)
			problems.Add(diag.Pos{File: file}, err)
			t.files[name] = string(text)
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
	// Readers are spared the comments of the built-in style. A sheet that the site has changed stays as it is.
	for name, text := range original {
		if path.Ext(name) == ".css" && t.files[name] == text {
			t.files[name] = withoutComments(text)
		}
	}
	t.chartStyle = sync.OnceValue(t.lightChartStyle)
	return t
}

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
