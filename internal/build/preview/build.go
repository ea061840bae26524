package preview

import (
	"context"
	"crypto/rand"
	"net/url"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/project/urls"
)

// A build is the site as it was at one moment.
type build struct {
	id       string            // random, so that it differs after a restart too
	files    outdir.Files      // nil if there is an error
	base     string            // the path of base_url
	newest   map[string]string // the folder of each report's newest release
	problems diag.List

	site    *jobs.Site     // nil if the site could not be opened
	readers sync.WaitGroup // the requests that are being answered
	retired chan struct{}  // closed once the build is no longer served
}

func newBuild(ctx context.Context, dir string, memory *workingcopy.Memory) *build {
	b := &build{id: rand.Text(), retired: make(chan struct{})}
	var problems diag.List // stays with the site, which is still used for downloads
	b.site = jobs.Open(dir, &problems)
	if b.site != nil {
		b.site.Memory = memory
		if built := b.site.Preview(ctx); built != nil {
			base, _ := url.Parse(b.site.BaseURL()) // Open has checked it
			b.files, b.base, b.newest = built.Files, base.Path, built.Newest
		}
	}
	b.problems.Merge(&problems)
	return b
}

// retire closes the site once the downloads that are under way have ended.
func (b *build) retire() {
	close(b.retired)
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
			if _, found := b.files[name]; ok && found {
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
