package preview

import (
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
)

// A build is the site as it was at one moment.
type build struct {
	id       string                    // random, so that it differs after a restart too
	files    outdir.Files              // nil if there is an error
	base     string                    // the path of base_url
	newest   map[string]string         // the folder of each report's newest release
	lines    map[string]map[string]int // see jobs.Built
	problems diag.List

	site    *jobs.Site     // nil if the site could not be opened
	readers sync.WaitGroup // the requests that are being answered
}

func newBuild(ctx context.Context, dir string, memory *workingcopy.Memory) *build {
	b := &build{id: rand.Text()}
	var problems diag.List // stays with the site, which is still used for downloads
	b.site = openSite(dir, memory, &problems)
	if b.site != nil {
		if built := b.site.Preview(ctx); built != nil {
			base, _ := url.Parse(b.site.BaseURL()) // Open has checked it
			b.files, b.base, b.newest, b.lines = built.Files, base.Path, built.Newest, built.Lines
		}
	}
	b.problems.Merge(&problems)
	return b
}

// openSite returns nil after a problem.
func openSite(dir string, memory *workingcopy.Memory, problems *diag.List) *jobs.Site {
	site := jobs.Open(dir, problems)
	if site != nil {
		site.Memory = memory
	}
	return site
}

// hasChapterPage reports whether a source file is the text of one of the pages of a draft in chapters.
func (b *build) hasChapterPage(file string) bool {
	report, _, lang, ok := paths.SplitChapterFile(file)
	return ok && b != nil && b.has(urls.Version(lang, report, urls.Draft)+urls.Appendix+urls.Index)
}

func (b *build) has(name string) bool { _, found := b.files[name]; return found }

// retire closes the site once the downloads that are under way have ended.
func (b *build) retire() {
	if b.site != nil {
		go func() {
			b.readers.Wait()
			b.site.Close()
		}()
	}
}

// find returns the name of the file that a URL's path stands for, and the path
// at which it is served. Both are empty if there is no such file. The site is
// served at the root, but its 404 page links to paths under that of base_url.
func (b *build) find(path string) (name, proper string) {
	for _, prefix := range []string{"/", b.base} {
		for _, candidate := range []string{path, path + "/"} {
			rest, ok := strings.CutPrefix(candidate, prefix)
			name = rest
			if strings.HasSuffix(candidate, "/") {
				name += urls.Index
			}
			if ok && b.has(name) {
				return name, "/" + rest
			}
		}
	}
	return "", ""
}

// findFrozen is find for the address of a draft that is gone. It leads to the same file in the report's newest release.
func (b *build) findFrozen(path string) (name, proper string) {
	before, after, isDraft := strings.Cut(path, "/"+urls.Draft+"/")
	if folder := b.newest[before[strings.LastIndex(before, "/")+1:]]; isDraft && folder != "" {
		return b.find(before + "/" + folder + "/" + after)
	}
	return "", ""
}

// inReport matches a file among a report's pages: its language, the report, its version's folder and the rest.
var inReport = pattern.Lazy(`^([^/]+)/research/([^/]+)/([^/]+)/(.*)$`)

// placeOf returns the report that a file belongs to, or "". For a page of its newest release, draft is the path of that
// page in the draft that follows, if there is one.
func (b *build) placeOf(name string) (report, draft string, isDraft bool) {
	match := inReport().FindStringSubmatch(name)
	if match == nil {
		return "", "", false
	}
	lang, report, folder, rest := match[1], match[2], match[3], match[4]
	front := urls.Version(lang, report, urls.Draft)
	switch {
	case folder != b.newest[report] || !b.has(front+urls.Index):
	case b.has(front + rest):
		draft = "/" + front + strings.TrimSuffix(rest, urls.Index)
	default:
		draft = "/" + front
	}
	return report, draft, folder == urls.Draft
}
