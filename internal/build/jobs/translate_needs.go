package jobs

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/build/assemble"
	"github.com/imprint/imprint/internal/build/sitepages"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/text/prose"
)

// needs answers what package translate asks of a site. It computes and renders only when it is asked, and once.
// Mistakes in the site are left to Check.
type needs struct {
	ctx    context.Context
	site   *Site
	copies map[string]*workingcopy.Copy

	rendering sync.Once
	said      map[string]bool
	revised   bool
	values    sync.Map // by shownAt
}

type shownAt struct {
	pos     diag.Pos
	written string
}

func (s *Site) needs(ctx context.Context) *needs {
	return &needs{ctx: ctx, site: s, copies: map[string]*workingcopy.Copy{}, said: map[string]bool{}}
}

func (n *needs) open(report string) *workingcopy.Copy {
	if n.copies[report] == nil {
		n.copies[report] = n.site.copies().Open(n.ctx, report, new(diag.List))
	}
	return n.copies[report]
}

func (n *needs) CanChange(report, lang string) bool {
	c := n.open(report)
	return c.CanFreeze() && !c.IsFrozenIn(lang)
}

func (n *needs) Metrics(report string) *metrics.Metrics {
	return n.open(report).Figures(n.ctx, new(diag.List)).Metrics
}

// alwaysSaid are the tables of interface text that a site needs as soon as a version is frozen, superseded or
// withdrawn, whatever its pages say today.
var alwaysSaid = []string{"page", "notice", "report", "versions", "cite"}

// saidOfChanges are those that it needs once a report has a second version.
var saidOfChanges = []string{"errata", "compare"}

func (n *needs) Says(key string) bool {
	n.rendering.Do(n.render)
	table, _, _ := strings.Cut(key, ".")
	return n.said[key] || slices.Contains(alwaysSaid, table) || n.revised && slices.Contains(saidOfChanges, table)
}

func (n *needs) Value(r prose.Reference) string {
	n.rendering.Do(n.render)
	value, _ := n.values.Load(shownAt{r.Pos, r.Written})
	text, _ := value.(string)
	return text
}

// render makes the site's pages in memory, with every report as a draft in each language that it has a text in.
func (n *needs) render() {
	s, problems := n.site, new(diag.List)
	pages := &sitepages.Input{Drafts: sitepages.Included, Languages: s.config.Languages}
	pages.Setup = page.NewSetup(s.fsys, s.config, pages.Languages, problems)
	if pages.Setup == nil {
		return
	}
	pages.Watch(func(r prose.Reference, value rich.Text) {
		n.values.LoadOrStore(shownAt{r.Pos, r.Written}, value.String())
	})
	files := outdir.Files{}
	for _, report := range s.reports(problems) {
		r := &sitepages.Report{Copy: n.open(report)}
		pages.Reports, pages.Shelves = append(pages.Reports, r), append(pages.Shelves, r.Shelf)
		r.Shelf.Publish(s.fsys, files)
		hasNext := r.Spec != nil && r.Frozen == nil
		n.revised = n.revised || len(r.Shelf.Releases) > 1 || len(r.Shelf.Releases) == 1 && hasNext
		if r.Spec != nil && slices.Contains(pages.Languages, r.SourceLang) {
			r.Draft = assemble.Make(n.ctx, pages.Setup, r.Copy, pages.Languages, assemble.Preview)
		}
	}
	pages.AddTo(n.ctx, files)
	for _, key := range pages.Said() {
		n.said[key] = true
	}
}
