package preview

import (
	"bytes"
	"embed"
	"encoding/json"
	"html/template"
	"net/http"
	"net/url"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
)

// This file adds the preview's own parts to a page: its bar, the list of problems, and the scripts.

var (
	//go:embed files
	files embed.FS

	style  = joined("preview.css")
	script = joined("reload.js", "quoting.js")

	templates = sync.OnceValue(func() *template.Template {
		functions := template.FuncMap{"changes": markChanges}
		return template.Must(template.New("").Funcs(functions).ParseFS(files, "files/*.html"))
	})
)

func joined(names ...string) (text string) {
	for _, name := range names {
		data, _ := files.ReadFile("files/" + name) // it is embedded
		text += string(data)
	}
	return text
}

// A view is what the templates are given.
type view struct {
	Build, Events     string
	Failed            bool
	Problems, Remarks []diag.Problem // errors and warnings; and what stops nothing
	Report            string         // that the page belongs to; may be empty
	Draft             string         // the path of the page's draft, if the page is of the release before that
	Lines             string         // in a draft: JSON, with the line in report.toml of each entry of the appendix
	Local             bool           // report.toml and the bibliography may be shown, as they are
	Style             template.CSS
	Script            template.JS
	Tool              any // on the author's own pages
}

// view describes the preview's parts on the page of some name.
func (s *server) view(now showing, name string) view {
	b := now.build
	v := view{
		Build: now.idOf(name), Events: eventsPath + "?page=" + url.QueryEscape(name), Failed: b.files == nil,
		Local: s.local, Style: template.CSS(style), Script: template.JS(script),
	}
	for _, p := range b.problems.All() {
		if p.Level == diag.Remark {
			v.Remarks = append(v.Remarks, p)
		} else {
			v.Problems = append(v.Problems, p)
		}
	}
	var isDraft bool
	v.Report, v.Draft, isDraft = b.placeOf(name)
	if isDraft {
		lines, _ := json.Marshal(b.lines[v.Report]) // a map of numbers cannot fail
		v.Lines = string(lines)
	}
	return v
}

// send writes a page with a template's output at the end of its body.
func send(w http.ResponseWriter, status int, name string, v view, page []byte) error {
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	out := bytes.NewBuffer(bytes.Clone(page[:end]))
	if err := templates().ExecuteTemplate(out, name, v); err != nil {
		return err
	}
	out.Write(page[end:])
	w.Header().Set("Content-Type", htmlType)
	w.WriteHeader(status)
	out.WriteTo(w)
	return nil
}
