// Package scaffold starts a site: the starter on a made-up survey, or a first
// report on the user's own CSV file. The starter freezes as it is, and the other
// once its author, publisher, licence and source are filled in.
package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"strings"
	"testing/fstest"
	"text/template"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/translate"
)

// files holds text templates, in <% %> since prose has its own braces.
//
//go:embed files
var files embed.FS

// A NewSite is the files of a new site, not yet written.
type NewSite struct {
	Report       string
	Files        outdir.Files
	Placeholders []string // the settings in report.toml that the user must fill in
}

// settings are what every new site's templates are given.
type settings struct {
	Date      string
	Languages string // the items of a TOML list
	Publisher string
	Publish   metrics.Publish
	Ignored   []string // lines for .gitignore
}

// Starter returns the site on the made-up survey, dated today. Its file is published whole, unless another choice is given.
func Starter(today time.Time, publish metrics.Publish) (*NewSite, error) {
	const dir = "files/starter"
	templates := map[string]string{}
	fs.WalkDir(files, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			templates[strings.TrimPrefix(name, dir+"/")] = name
		}
		return err
	})
	rendered, err := render(templates, settings{today.Format(time.DateOnly), `"en", "zh"`, "Example Institute", cmp.Or(publish, metrics.WholeFile), nil})
	if err != nil {
		return nil, err
	}
	accept(rendered, "en", "zh")
	return &NewSite{Report: "commute", Files: rendered, Placeholders: []string{"authors"}}, nil
}

// accept adds the records of a translation, so that it becomes stale when its source is rewritten.
func accept(site outdir.Files, sourceLang, lang string) {
	fsys, problems := fstest.MapFS{}, new(diag.List) // a test holds the starter free of them
	for name, file := range site {
		fsys[name] = &fstest.MapFile{Data: file.Data}
	}
	for _, d := range translate.Documents(fsys, sourceLang, lang, problems) {
		if record, _ := d.Accept(fsys, problems); record != nil {
			site[d.Record] = outdir.File{Data: record}
		}
	}
}

// render runs a template for each of a site's own files, and for those that all sites have.
func render(templates map[string]string, data any) (outdir.Files, error) {
	templates[".gitattributes"] = "files/common/gitattributes"
	templates[".gitignore"] = "files/common/gitignore"
	templates[paths.ConfigFile] = "files/common/imprint.toml"
	rendered := outdir.Files{}
	for name, from := range templates {
		text, err := files.ReadFile(from)
		if err != nil {
			return nil, err
		}
		t, err := template.New(from).Delims("<%", "%>").Funcs(quoting).Parse(string(text))
		if err != nil {
			return nil, err
		}
		var b bytes.Buffer
		if err := t.Execute(&b, data); err != nil {
			return nil, err
		}
		rendered[name] = outdir.File{Data: b.Bytes()}
	}
	return rendered, nil
}
