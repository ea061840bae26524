package page

import (
	"cmp"
	"net/url"

	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/prose"
)

// HomePage is what home.html receives.
type HomePage struct {
	Page
	Text
	Reports, Guides []Teaser
}

// Home renders a language's home page. The introduction's Document may be nil.
func (r *Renderer) Home(introduction Article, reports, guides []Teaser, languages []string) ([]byte, Teaser) {
	at, path := place{urls.Home, languages, r.config.BaseURL}, urls.Home(r.Locale.Lang)
	v := HomePage{Text: Text{ContentID: "content"}, Reports: reports, Guides: guides}
	var rendered prose.Rendered
	if introduction.Document != nil {
		rendered, v.Text = r.article(introduction, path)
	}
	title := cmp.Or(rendered.Title, r.Locale.Literal(r.config.Publisher))
	v.Page = r.page(homeKind.withTester(rendered), title, rendered.Summary, at)
	return r.execute("home.html", v), v.teaser(path)
}

// A Door is the link to one language's home page, on a page that is in no one
// language: the site's root, or the 404 page.
type Door struct {
	Teaser
	Name                  string    // the language's own
	Missing, Explain, Way rich.Text // the title, text and link of the 404 page
	Search                rich.Text // the link to its search page
}

// Door returns the link to the language's home page.
func (r *Renderer) Door(home Teaser) Door {
	title, text, link := r.say("not_found.title"), r.say("not_found.text"), r.say("not_found.home")
	return Door{home, locale.Name(home.Lang), title, text, link, r.say("search.title")}
}

// DoorsPage is what chooser.html and 404.html receive.
type DoorsPage struct {
	Page
	Doors []Door
}

// Chooser renders the site's root. With one language there is nothing to choose, and it forwards.
func (r *Renderer) Chooser(doors []Door) []byte {
	kind, canonical := listKind, ""
	if len(doors) == 1 {
		kind, canonical = loneKind, doors[0].Path
	}
	v := DoorsPage{r.page(kind, r.Locale.Literal(r.config.Publisher), doors[0].Summary, onlyAt("")), doors}
	v.URL = r.config.BaseURL + canonical
	for _, door := range doors {
		language := Language{Lang: door.Lang, Name: door.Name, Href: door.Path, URL: r.config.BaseURL + door.Path}
		v.Languages = append(v.Languages, language)
	}
	return r.execute("chooser.html", v)
}

// NotFound renders the page that a server shows at any depth, so its links
// alone start from the host's root.
func (r *Renderer) NotFound(doors []Door) []byte {
	v := DoorsPage{r.page(missingKind, r.say("not_found.title"), rich.Text{}, onlyAt("")), doors}
	base, _ := url.Parse(r.config.BaseURL) // config.Read has checked it
	v.startAt(base.EscapedPath())
	return r.execute("404.html", v)
}
