package page

import (
	"bytes"
	"errors"
	"html/template"
	"net/mail"
	"net/url"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/exhibit"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/numbers"
	"github.com/imprint/imprint/internal/text/prose"
)

// A Renderer renders pages in one language. It serves one goroutine at a time.
type Renderer struct {
	Locale   *locale.Locale
	Problems diag.List

	words     exhibit.Maker // without a report
	theme     *theme
	templates *template.Template
	config    *config.Config
	shelves   map[string]*release.Shelf        // of the reports that pages link to
	shown     func(prose.Reference, rich.Text) // may be nil; see Setup.Watch
}

func newRenderer(t *theme, l *locale.Locale, site *config.Config) *Renderer {
	r := &Renderer{Locale: l, theme: t, config: site, shelves: map[string]*release.Shelf{}}
	r.words = exhibit.Maker{Writer: numbers.Writer{Locale: l}, Problems: &r.Problems}
	// Clone fails only for templates that were run, and the theme's own never are.
	r.templates = template.Must(t.templates.Clone()).Funcs(funcs(l))
	return r
}

// forked returns a renderer of the same language for another goroutine, with problems of its own.
func (r *Renderer) forked() *Renderer {
	fork := &Renderer{Locale: r.Locale, theme: r.theme, templates: r.templates, config: r.config}
	fork.words = exhibit.Maker{Writer: numbers.Writer{Locale: r.Locale}, Problems: &fork.Problems}
	return fork
}

// funcs returns the functions that templates can call. For parsing alone, the locale may be nil.
func funcs(l *locale.Locale) template.FuncMap {
	return template.FuncMap{"say": l.T, "t": func(key string, placeholders ...any) (template.HTML, error) {
		text, err := l.T(key, placeholders...)
		return text.HTML, err
	}}
}

// execute runs the template of a whole page.
func (r *Renderer) execute(name string, data any) []byte { return withEmailOff(r.run(name, data)) }

// block runs the template of a part of a page.
func (r *Renderer) block(name string, data any) template.HTML {
	return template.HTML(bytes.TrimSpace(r.run(name, data)))
}

// run runs a template, and adds its mistakes to the problems.
func (r *Renderer) run(name string, data any) []byte {
	var b bytes.Buffer
	err := r.templates.ExecuteTemplate(&b, name, data)
	if !errors.As(err, new(diag.Problem)) {
		err = templateProblem(name, err)
	}
	r.Problems.Add(diag.Pos{}, err)
	return b.Bytes()
}

// withEmailOff puts a page's body between the comments that keep Cloudflare from rewriting e-mail addresses. It would
// change a frozen page, and add a script that the page's policy blocks. Templates cannot hold the comments, since
// html/template drops them.
func withEmailOff(page []byte) []byte {
	_, tag, _ := bytes.Cut(page, []byte("<body"))
	_, body, _ := bytes.Cut(tag, []byte(">"))
	start, length := len(page)-len(body), bytes.LastIndex(body, []byte("</body>"))
	if length < 0 {
		return page
	}
	return slices.Concat(page[:start], []byte("<!--email_off-->"), body[:length], []byte("<!--/email_off-->"),
		body[length:])
}

// Page is what every template receives.
type Page struct {
	Lang, Dir          string
	Title, Summary     rich.Text
	Publisher, Contact rich.Text
	Root               string // leads to the site's root
	Home, Feed, Search string
	URL                string // canonical; empty if the page is not to be indexed
	Languages          []Language
	Style              template.CSS
	Script             template.JS
	Policy             string
	Logo               template.URL // the picture itself; may be empty
	Website            rich.Text    // a link to the publisher's; may be empty

	inlay *inlay
}

// A Language is a page's counterpart in one language, or the page itself.
type Language struct {
	Lang, Name, Href, URL string
	Current               bool
}

// A place is where a page lies in each of its languages.
type place struct {
	path      func(lang string) string
	languages []string
	base      string // the site's address; empty if the page is not to be indexed
}

// onlyAt is the place of a page that has no counterparts in other languages, and is not to be indexed.
func onlyAt(path string) place { return place{path: func(string) string { return path }} }

// page fills in what every page has.
func (r *Renderer) page(kind pageKind, title, summary rich.Text, at place) Page {
	l := r.Locale
	p := Page{Lang: l.Lang, Dir: l.Dir(), Title: title, Summary: summary, Logo: r.theme.logo}
	p.Publisher = l.Literal(r.config.Publisher)
	p.Contact = l.Literal(r.config.Contact).Link(contactURL(r.config.Contact))
	if address, err := url.Parse(r.config.Website); err == nil && address.Host != "" {
		p.Website = l.Isolate(strings.TrimPrefix(address.Host, "www.")).Link(r.config.Website)
	}
	p.startAt(urls.Root(at.path(l.Lang)))
	for _, lang := range at.languages {
		language := Language{Lang: lang, Name: locale.Name(lang), Href: p.Root + at.path(lang), Current: lang == l.Lang}
		if at.base != "" {
			language.URL = at.base + at.path(lang)
		}
		p.Languages = append(p.Languages, language)
	}
	if at.base != "" {
		p.URL = at.base + at.path(l.Lang)
	}
	p.inlay = r.theme.inlay(kind)
	p.Style, p.Script, p.Policy = p.inlay.style, p.inlay.script, p.inlay.wholePolicy
	return p
}

// startAt sets the way to the site's root, and the addresses that follow from it.
func (p *Page) startAt(root string) {
	p.Root, p.Home, p.Feed, p.Search = root, root+urls.Home(p.Lang), root+urls.Feed(p.Lang), root+urls.Search(p.Lang)
}

// teaser returns what lists say of the page, which lies at a path.
func (p Page) teaser(path string) Teaser {
	return Teaser{Path: path, Lang: p.Lang, Dir: p.Dir, Title: p.Title, Summary: p.Summary}
}

func contactURL(contact string) string {
	if urls.IsWeb(contact) {
		return contact
	}
	if address, err := mail.ParseAddress(contact); err == nil {
		return "mailto:" + address.Address
	}
	return ""
}

func (r *Renderer) say(key string, placeholders ...any) rich.Text {
	return r.words.Say(key, placeholders...)
}
