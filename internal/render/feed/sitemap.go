package feed

import (
	"encoding/xml"

	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/store/release"
)

// A Page is one page in all its languages.
type Page struct {
	Path      func(lang string) string
	Languages []string
	Date      string // may be empty
}

// Releases lists a report's versions page and each release that still stands.
func Releases(s *release.Shelf, languages []string) []Page {
	var pages []Page
	for _, r := range s.Releases {
		if !r.Withdrawn {
			pages = append(pages, Page{func(lang string) string { return urls.Version(lang, s.Report, r.Version.Folder()) }, r.Languages(), r.Date})
		}
	}
	if len(s.Releases) > 0 {
		pages = append(pages, Page{Path: func(lang string) string { return urls.Versions(lang, s.Report) }, Languages: languages})
	}
	return pages
}

// Sitemap lists the pages with their translations. It is here, not in a frozen
// page, that a language added later shows.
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
