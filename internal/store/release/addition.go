package release

import (
	"context"
	"errors"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// An Addition is a new release, or more languages for the newest, ready to be sealed.
type Addition struct {
	files    outdir.Files // by path on the shelf, manifests included
	entries  []entry
	version  metrics.Version
	sumsHash string // of a new release's SHA256SUMS
}

// Prepare does all of freezing but the writing. It takes a manifest without
// Format and Files, and the version's files by their paths in the release.
func (s *Shelf) Prepare(ctx context.Context, m Manifest, files outdir.Files) (*Addition, error) {
	a := &Addition{files: outdir.Files{}, version: m.Version}
	if s.Find(m.Version) == nil {
		return a, a.add(ctx, entry{action: actionRelease, version: m.Version}, m, files)
	}
	for _, page := range m.Pages { // each added language has a manifest of its own
		lang, own, ownFiles := page.Language, m, outdir.Files{}
		own.Pages, own.Sources = []Page{page}, map[string]string{}
		for name, file := range files {
			if source, ok := strings.CutPrefix(name, SourcesDir(lang)); ok {
				ownFiles[name], own.Sources[source] = file, m.Sources[source]
			} else if strings.HasPrefix(name, lang+"/") {
				ownFiles[name] = file
			}
		}
		if err := a.add(ctx, entry{action: actionLanguage, version: m.Version, language: lang}, own, ownFiles); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// add adds one manifest, with its files and its line of the log.
func (a *Addition) add(ctx context.Context, e entry, m Manifest, files outdir.Files) error {
	folder := m.Version.Folder() + "/"
	m.Format, m.Files = Format, map[string]string{}
	for name, file := range files {
		content, err := file.Reader()
		if err != nil {
			return err
		}
		m.Files[name], err = sumOf(ctx, content)
		if err := errors.Join(err, content.Close()); err != nil {
			return err
		}
		a.files[folder+name] = file
	}
	if !m.wellFormed() { // it could never be read again
		return diag.At(diag.Pos{File: paths.SpecFile(m.Report)}, `a file of the release would have \, : or a control character in its name; rename the figure or file`)
	}
	a.sumsHash = m.Files[DownloadsDir+sumsFile]
	manifest := metrics.JSON(m)
	e.hash = Sum(manifest)
	a.entries, a.files[folder+manifestName(e.language)] = append(a.entries, e), outdir.File{Data: manifest}
	return nil
}
