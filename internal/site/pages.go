package site

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/feed"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/locale"
	"github.com/imprint/imprint/internal/output"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/prose"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/rich"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/urls"
)

// surroundings are the pages that are not frozen, and are made anew by each build.
type surroundings struct {
	*Site
	reports   []*report
	shelves   []*release.Shelf
	languages []string
	guides    map[string][]string // the languages of each
	how       mode
}

// A wing is the surroundings in one language.
type wing struct {
	files map[string][]byte
	door  page.Door
	links feed.Section
}

func (s *Site) addPages(reports []*report, languages []string, how mode, files output.Files) {
	all := surroundings{Site: s, reports: reports, languages: languages, guides: map[string][]string{}, how: how}
	indexed := []feed.Page{{Path: urls.Home, Languages: languages}}
	for _, r := range reports {
		all.shelves, indexed = append(all.shelves, r.shelf), append(indexed, feed.Releases(r.shelf, languages)...)
	}
	for _, guide := range layout.Guides(s.fsys, s.Problems) {
		all.guides[guide] = slices.DeleteFunc(slices.Clone(languages), func(lang string) bool { return !source.Exists(s.fsys, layout.GuideFile(guide, lang)) })
		indexed = append(indexed, feed.Page{Path: func(lang string) string { return urls.Guide(lang, guide) }, Languages: all.guides[guide]})
	}
	wings := make([]wing, len(languages))
	s.inLanguages(languages, func(i int, r *page.Renderer) { wings[i] = all.wing(r) })
	var doors []page.Door
	var sections []feed.Section
	for _, w := range wings {
		files.Add("", w.files)
		doors, sections = append(doors, w.door), append(sections, w.links)
	}
	s.inLanguages(languages[:1], func(_ int, r *page.Renderer) {
		files.Add("", map[string][]byte{
			urls.Index: r.Chooser(doors), "404.html": r.NotFound(doors),
			"sitemap.xml": feed.Sitemap(s.config.BaseURL, indexed), "robots.txt": feed.Robots(s.config.BaseURL),
			"llms.txt": feed.LLMs(s.config.Publisher, doors[0].Summary.String(), sections),
		})
	})
	for _, shelf := range all.shelves {
		for _, r := range shelf.Releases {
			files[urls.Status(r.Report, r.Version.Folder())] = output.File{Data: page.Status(shelf, r)}
		}
	}
}

func (a surroundings) wing(r *page.Renderer) wing {
	lang := r.Locale.Lang
	w := wing{files: map[string][]byte{}, links: feed.Section{Heading: locale.Name(lang)}}
	var reports, guides []page.Teaser
	for _, report := range a.reports {
		reports = append(reports, a.addSeries(r, report, &w)...)
	}
	article := page.Article{Files: a.fsys, Quote: a.quoter(r)}
	for _, guide := range slices.Sorted(maps.Keys(a.guides)) {
		if !slices.Contains(a.guides[guide], lang) {
			continue
		}
		article.Document = prose.Read(a.fsys, layout.GuideFile(guide, lang), &r.Problems)
		if article.Document != nil {
			html, teaser := r.Guide(guide, article, a.guides[guide])
			w.files[teaser.Path+urls.Index], guides = html, append(guides, teaser)
			w.links.Links = append(w.links.Links, feed.Link{Title: teaser.Title.String(), URL: a.config.BaseURL + teaser.Path, Summary: teaser.Summary.String()})
		}
	}
	article.Document = nil
	if source.Exists(a.fsys, layout.HomeFile(lang)) {
		article.Document = prose.Read(a.fsys, layout.HomeFile(lang), &r.Problems)
	}
	html, home := r.Home(article, reports, guides, a.languages)
	w.files[home.Path+urls.Index], w.door = html, r.Door(home)
	w.files[urls.Feed(lang)] = feed.Atom(a.config, lang, a.shelves, r.Heading)
	return w
}

// addSeries adds the pages around a report's versions, and returns its entries for the home page.
func (a surroundings) addSeries(r *page.Renderer, report *report, w *wing) []page.Teaser {
	lang, series := r.Locale.Lang, page.Series{Shelf: report.shelf}
	if report.draft != nil {
		series.Draft = &release.Release{Manifest: report.draft.manifest}
	} else if len(series.Releases) == 0 {
		return nil
	}
	w.files[urls.Report(lang, report.name)+urls.Index] = r.Forward(series)
	w.files[urls.Versions(lang, report.name)+urls.Index] = r.Versions(series, a.languages)
	for _, released := range series.Releases {
		listing, translated := released.Page(lang)
		path := urls.Version(lang, report.name, released.Version.Folder())
		switch {
		case translated && released.Removed:
			w.files[path+urls.Index] = r.Removed(series, released, path)
			path = urls.Downloads(report.name, released.Version.Folder())
			if lang == released.Pages[0].Language {
				w.files[path+urls.Index] = r.Removed(series, released, path)
			}
		case translated && released == series.Current():
			title := r.Heading(released, rich.Plain(listing.Title))
			w.links.Links = append(w.links.Links, feed.Link{Title: title.String(), URL: a.config.BaseURL + path, Summary: rich.Plain(listing.Summary).String()})
		}
	}
	return r.Teasers(series)
}
