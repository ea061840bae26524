// Package feed writes the files that tell programs what a site holds: the
// sitemap, Atom feeds, robots.txt and llms.txt. Drafts are in none of them.
package feed

import (
	"cmp"
	"encoding/xml"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/config"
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

// Atom writes a language's feed of releases, newest first. Describe words a release's entry.
func Atom(site *config.Config, lang string, shelves []*release.Shelf, describe func(*release.Release) (title, summary rich.Text)) []byte {
	type entry struct {
		ID      string `xml:"id"`
		Title   string `xml:"title"`
		Updated string `xml:"updated"`
		Link    link   `xml:"link"`
		Summary string `xml:"summary,omitempty"`
	}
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
		Language: lang, ID: site.BaseURL + urls.Feed(lang), Title: site.Publisher, Author: site.Publisher, Updated: "1970-01-01T00:00:00Z",
		Links: []link{{Rel: "self", Href: site.BaseURL + urls.Feed(lang)}, {Rel: "alternate", Href: site.BaseURL + urls.Home(lang)}},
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
