package sitepages

import (
	"cmp"
	"io"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/render/search"
)

// addSearch adds the search page, for the reports and guides that the home page lists.
// Versions has the files of the site's releases and drafts.
func (l *languagePages) addSearch(versions outdir.Files, reports, guides []page.Teaser) {
	index := []search.Page{}
	add := func(t page.Teaser, html []byte, whole bool) {
		_, hasRows := versions[t.Path+urls.Rows+urls.Index]
		index = append(index, search.Page{
			Path: t.Path, Lang: t.Lang, Dir: t.Dir, Title: t.Title.Marked, Version: t.Version.Marked, Rows: hasRows,
			Sections: search.Sections(html, t.Summary.Marked, whole, t.Dir == "rtl"),
		})
	}
	newestFirst := func(a, b page.Teaser) int { return cmp.Compare(b.Date.ISO, a.Date.ISO) }
	for i, t := range slices.SortedStableFunc(slices.Values(reports), newestFirst) {
		// A report that is withdrawn, or not in this language, leads to its list of versions, and has no text here.
		for j, part := range append([]page.Teaser{t}, t.Chapters...) {
			html, err := read(versions[part.Path+urls.Index])
			l.renderer.Problems.Add(diag.Pos{}, err)
			if j > 0 {
				part.Title = rich.JoinWith(rich.Dot, part.Title, t.Title)
			}
			add(part, html, i < search.WholeReports)
		}
	}
	for _, t := range guides {
		add(t, l.files[t.Path+urls.Index], true)
	}
	l.files[urls.Search(l.lang)+urls.Index] = l.renderer.Search(index, len(reports) > search.WholeReports, l.Languages)
}

func read(file outdir.File) ([]byte, error) {
	content, err := file.Reader()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}
