package preview

import (
	"bytes"
	_ "embed"
	"html/template"
	"net/http"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
)

var (
	//go:embed problems.html
	markup string
	//go:embed problems.css
	style string
	//go:embed reload.js
	script string

	templates = sync.OnceValue(func() *template.Template { return template.Must(template.New("failed.html").Parse(markup)) })
)

// A view is what the templates are given.
type view struct {
	Build, Events string
	Failed        bool
	Problems      []diag.Problem
	Style         template.CSS
	Script        template.JS
}

// send writes a page with a template's output at the end of its body.
func (b *build) send(w http.ResponseWriter, status int, name string, page []byte) error {
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	out := bytes.NewBuffer(bytes.Clone(page[:end]))
	// Remarks stop nothing, so they are left to the terminal.
	stopping := slices.DeleteFunc(b.problems.All(), func(p diag.Problem) bool { return p.Level == diag.Remark })
	v := view{b.id, eventsPath, b.files == nil, stopping, template.CSS(style), template.JS(script)}
	if err := templates().ExecuteTemplate(out, name, v); err != nil {
		return err
	}
	out.Write(page[end:])
	w.Header().Set("Content-Type", htmlType)
	w.WriteHeader(status)
	out.WriteTo(w)
	return nil
}
