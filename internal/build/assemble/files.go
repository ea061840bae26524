package assemble

import (
	"cmp"
	"context"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/render/page"
)

// gatherFiles lists every file of the version, by its path in the release:
//
//	downloads/       the bundle, metrics.json, SHA256SUMS and the dataset
//	<lang>/          a page and the files beside it, which page.Report.Finish lists, and the extras
//	sources.<lang>/  in place of downloads/, for a language that joins a release
//
// The pages come last, since they show the bundle's size and hash.
func (m *maker) gatherFiles(ctx context.Context) outdir.Files {
	files := outdir.Files{}
	m.manifest.Sources = map[string]string{}
	var zip page.Bundle
	var err error
	switch {
	case m.Problems.Failed(): // the pages are still finished, for the mistakes in their templates
	case m.joinsRelease():
		zip, err = m.releasedBundle()
		err = cmp.Or(err, m.addJoiningSources(files))
	default:
		zip, err = m.addDownloads(ctx, files)
	}
	m.Problems.Add(diag.Pos{}, err)
	finished := make([]map[string][]byte, len(m.pages))
	m.InLanguages(m.languages, func(i int, _ *page.Renderer) { finished[i] = m.pages[i].Finish(zip) })
	for i, lang := range m.languages {
		files.Add(lang+"/", finished[i])
	}
	m.addExtras(ctx, files)
	return files
}
