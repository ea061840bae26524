// Package sitepages adds to a site the files that belong to no version, and that every build makes anew: home pages,
// guides, lists, comparisons, search pages, forwarding addresses, status style sheets, feeds, the sitemap, and
// copies of the files in static/. Start with Input.AddTo.
package sitepages

import (
	"context"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/build/assemble"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/feed"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/release"
)

// Drafts says what a build does with drafts, which matters when a guide or home
// page quotes a report that has no release.
type Drafts int

const (
	LeftOut Drafts = iota
	Included
	Checked // included, but quoting one is a warning, since a build without drafts would fail
)

// A Report is a working copy with its releases, and the draft that this build made of it.
type Report struct {
	*workingcopy.Copy
	Draft *assemble.Version // nil unless one was made
}

// Input is what the site's pages are made from.
type Input struct {
	*page.Setup
	Reports   []*Report
	Shelves   []*release.Shelf // of the Reports
	Languages []string
	Drafts    Drafts
	Preview   bool // the pages are served as they are asked for

	series map[string]page.Series // by report, if it has a draft or a release
	guides map[string][]string    // the languages of each guide

	// For the comparisons. Figures serve every language; words only a few neighbouring pages.
	figures, words cache
}

// Languages lists a site's languages, and then any that only its releases have:
// a language that has left imprint.toml keeps the pages that its releases link to.
func Languages(own []string, shelves []*release.Shelf) []string {
	languages := slices.Clone(own)
	for _, shelf := range shelves {
		for _, released := range shelf.Releases {
			for _, lang := range released.Languages() {
				if !slices.Contains(languages, lang) {
					languages = append(languages, lang)
				}
			}
		}
	}
	return languages
}

// AddTo adds the pages to a site's files, which already hold its releases and drafts.
func (s *Input) AddTo(ctx context.Context, files outdir.Files) {
	s.series, s.words.most = map[string]page.Series{}, 64
	for _, r := range s.Reports {
		if r.Draft != nil {
			s.series[r.Report] = page.Series{Shelf: r.Shelf, Draft: &release.Release{Manifest: r.Draft.Manifest}}
		} else if len(r.Shelf.Releases) > 0 {
			s.series[r.Report] = page.Series{Shelf: r.Shelf}
		}
	}
	s.guides = map[string][]string{}
	guides := paths.Guides(s.Files.FS, s.Problems)
	for _, guide := range guides {
		paths.CheckFolderName(guide, guides, diag.Pos{File: paths.GuideFile(guide, s.Languages[0])}, s.Problems)
		lacks := func(lang string) bool { return !source.Exists(s.Files.FS, paths.GuideFile(guide, lang)) }
		s.guides[guide] = slices.DeleteFunc(slices.Clone(s.Languages), lacks)
	}
	sitemap := make(chan []byte, 1) // a large site's sitemap takes as long to make as a language's pages
	go func() { sitemap <- feed.Sitemap(s.Config.BaseURL, s.indexed()) }()
	languages := make([]*languagePages, len(s.Languages))
	s.InLanguages(s.Languages, func(i int, r *page.Renderer) { languages[i] = s.renderLanguage(ctx, r, files) })
	s.addStatuses(files, languages)
	release.PublishList(s.Shelves, files)
	var homeLinks []page.Door
	var sections []feed.Section
	for _, l := range languages {
		files.Add("", l.files)
		maps.Copy(files, l.later)
		homeLinks, sections = append(homeLinks, l.homeLink), append(sections, l.links)
	}
	s.InLanguages(s.Languages[:1], func(_ int, r *page.Renderer) {
		files.Add("", map[string][]byte{
			urls.Index: r.Chooser(homeLinks), "404.html": r.NotFound(homeLinks),
			"sitemap.xml": <-sitemap, "robots.txt": feed.Robots(s.Config.BaseURL),
			"llms.txt": feed.LLMs(s.Config.Publisher, homeLinks[0].Summary.String(), sections),
		})
	})
}

// addStatuses adds each release's status style sheet.
func (s *Input) addStatuses(files outdir.Files, languages []*languagePages) {
	for _, shelf := range s.Shelves {
		for _, released := range shelf.Releases {
			css := page.Status(shelf, released)
			for _, l := range languages {
				css = append(css, l.statuses[released]...)
			}
			files[urls.Status(shelf.Report, released.Version.Folder())] = outdir.File{Data: css}
		}
	}
}

// editionsAround returns the report that own follows, if it has pages, and the reports that follow own.
func (s *Input) editionsAround(own page.Series) (previous, next []page.Series) {
	if other, ok := s.series[own.Follows()]; ok {
		previous = []page.Series{other}
	}
	for _, r := range s.Reports {
		if other, ok := s.series[r.Report]; ok && other.Follows() == own.Report {
			next = append(next, other)
		}
	}
	return previous, next
}

// indexed lists the pages for the sitemap.
func (s *Input) indexed() []feed.Page {
	pages := []feed.Page{{Path: urls.Home, Languages: s.Languages}}
	for _, shelf := range s.Shelves {
		pages = append(pages, feed.Releases(shelf, s.Languages)...)
	}
	if len(pages) > 1 {
		pages = append(pages, feed.Page{Path: urls.Research, Languages: s.Languages})
	}
	if len(s.guides) > 0 {
		pages = append(pages, feed.Page{Path: urls.Guides, Languages: s.Languages})
	}
	for _, guide := range slices.Sorted(maps.Keys(s.guides)) {
		path := func(lang string) string { return urls.Guide(lang, guide) }
		pages = append(pages, feed.Page{Path: path, Languages: s.guides[guide]})
	}
	return pages
}
