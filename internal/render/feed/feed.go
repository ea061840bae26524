// Package feed writes the files that tell programs what a site holds, with one function for each: Atom, Sitemap,
// Robots and LLMs. Drafts are in none of the files.
package feed

import (
	"cmp"
	"encoding/xml"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/store/release"
)

type link struct {
	Rel      string `xml:"rel,attr"`
	Language string `xml:"hreflang,attr,omitempty"`
	Href     string `xml:"href,attr"`
}

func encode(document any) []byte {
	text, _ := xml.MarshalIndent(document, "", " ") // structs of strings cannot fail
	return slices.Concat([]byte(xml.Header), text, []byte("\n"))
}

// Atom writes a language's feed of releases, newest first. Describe gives the words of a release's entry.
func Atom(site *config.Config, lang string, shelves []*release.Shelf,
	describe func(*release.Release) (title, summary rich.Text)) []byte {
	type entry struct {
		ID      string `xml:"id"`
		Title   string `xml:"title"`
		Updated string `xml:"updated"`
		Link    link   `xml:"link"`
		Summary string `xml:"summary,omitempty"`
	}
	self := site.BaseURL + urls.Feed(lang)
	feed := struct {
		XMLName  xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		Language string   `xml:"xml:lang,attr"`
		ID       string   `xml:"id"`
		Title    string   `xml:"title"`
		Updated  string   `xml:"updated"`
		Author   string   `xml:"author>name"`
		Links    []link   `xml:"link"`
		Entries  []entry  `xml:"entry"`
	}{
		Language: lang, ID: self, Title: site.Publisher, Author: site.Publisher, Updated: "1970-01-01T00:00:00Z",
		Links: []link{{Rel: "self", Href: self}, {Rel: "alternate", Href: site.BaseURL + urls.Home(lang)}},
	}
	for _, s := range shelves {
		for _, r := range slices.Backward(s.Releases) {
			_, translated := r.Page(lang)
			title, summary := describe(r)
			path := urls.Version(lang, r.Report, r.Version.Folder())
			e := entry{ID: r.BaseURL + path, Title: title.String(), Summary: summary.String(), Updated: r.Updated()}
			if !translated || r.Withdrawn {
				path = urls.Versions(lang, r.Report)
			}
			e.Link = link{Rel: "alternate", Href: site.BaseURL + path}
			feed.Entries, feed.Updated = append(feed.Entries, e), max(feed.Updated, e.Updated)
		}
	}
	slices.SortStableFunc(feed.Entries, func(a, b entry) int { return cmp.Compare(b.Updated, a.Updated) })
	return encode(feed)
}

// A Page is one page in all its languages.
type Page struct {
	Path      func(lang string) string
	Languages []string
	Date      string // may be empty
}

// Releases lists a report's versions page and each release that still stands, with its chapters.
func Releases(s *release.Shelf, languages []string) (pages []Page) {
	for _, r := range s.Releases {
		if r.Withdrawn {
			continue
		}
		for _, part := range paths.PartsOf(r.Chapters()) {
			path := func(lang string) string {
				return urls.Version(lang, s.Report, r.Version.Folder()) + urls.Chapter(part)
			}
			pages = append(pages, Page{path, r.Languages(), r.Date})
		}
	}
	if len(s.Releases) > 0 {
		path := func(lang string) string { return urls.Versions(lang, s.Report) }
		pages = append(pages, Page{Path: path, Languages: languages})
	}
	return pages
}

// Sitemap lists the pages with their translations. A frozen page cannot name a language that was added later, so
// search engines learn of that language here.
func Sitemap(base string, pages []Page) []byte {
	type url struct {
		Location string `xml:"loc"`
		Modified string `xml:"lastmod,omitempty"`
		Links    []link `xml:"xhtml:link"`
	}
	set := struct {
		XMLName xml.Name `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		XHTML   string   `xml:"xmlns:xhtml,attr"`
		URLs    []url    `xml:"url"`
	}{XHTML: "http://www.w3.org/1999/xhtml", URLs: []url{{Location: base}}}
	for _, page := range pages {
		var links []link
		for _, lang := range page.Languages {
			links = append(links, link{"alternate", lang, base + page.Path(lang)})
		}
		for _, own := range links {
			set.URLs = append(set.URLs, url{own.Href, page.Date, links})
		}
	}
	return encode(set)
}

// Robots writes a robots.txt that allows everything and names the sitemap.
func Robots(base string) []byte {
	return []byte("User-agent: *\nAllow: /\n\nSitemap: " + base + "sitemap.xml\n")
}
