package site

import (
	"context"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/source"
	"github.com/imprint/imprint/internal/urls"
)

// Frozen is what a freeze did.
type Frozen struct {
	Version   metrics.Version
	Languages []string // those that it sealed; none if the release had them all
	Added     bool     // they joined an existing release
}

// Freeze seals a working copy in the languages named, or else in all the
// site's. The result is nil if it is refused, as it is on any warning.
func (s *Site) Freeze(ctx context.Context, name string, languages []string) *Frozen {
	defer s.lock(ctx)()
	if !s.known(name, layout.Reports(s.fsys, new(diag.List))) {
		return nil
	}
	r := s.openReport(ctx, name)
	languages = s.chooseLanguages(r, languages)
	if r.spec == nil {
		return nil
	}
	frozen := &Frozen{Version: r.spec.Version, Languages: languages, Added: r.frozen != nil}
	switch {
	case !r.open():
		s.Problems.Errorf(r.spec.VersionPos, "version %s is released, and is withdrawn or not the newest; write a version later than %s", r.spec.Version, r.shelf.Newest().Version)
	case len(languages) == 0 && r.frozen != nil && s.Problems.Empty():
		s.acceptFrozen(r, r.frozen.Languages()) // in case the freeze was killed between sealing and this
	case len(languages) > 0 && s.prepare(languages):
		if e := s.render(ctx, r, languages, false); e != nil && s.Problems.Empty() && s.seal(ctx, e) {
			s.acceptFrozen(r, languages)
			return frozen
		}
	}
	if !s.Problems.Empty() || ctx.Err() != nil {
		return nil
	}
	return frozen
}

// chooseLanguages returns the languages to seal, in the order of imprint.toml.
func (s *Site) chooseLanguages(r *report, named []string) []string {
	for _, lang := range named {
		s.knownLanguage(lang)
	}
	if r.frozen == nil && named != nil && !slices.Contains(named, r.source) {
		s.Problems.Errorf(diag.Pos{File: layout.ConfigFile}, "a new version must include its source language; add %s to --languages", r.source)
	}
	return slices.DeleteFunc(r.unreleased(s.config.Languages), func(lang string) bool { return named != nil && !slices.Contains(named, lang) })
}

func (s *Site) seal(ctx context.Context, e *edition) bool {
	parts := s.releaseParts
	if e.frozen != nil {
		parts = s.languageParts
	}
	sealed, err := parts(ctx, e)
	s.Problems.Add(diag.Pos{}, err)
	if !s.Problems.Empty() {
		return false
	}
	return !s.Problems.Add(diag.Pos{}, e.shelf.Seal(ctx, s.root, sealed...))
}

// releaseParts makes a new release.
func (s *Site) releaseParts(ctx context.Context, e *edition) ([]release.Part, error) {
	b := s.bundle(e)
	beside, packed, err := downloads(ctx, b, e.spec.Version.Folder())
	if err != nil {
		return nil, err
	}
	part := release.Part{Manifest: e.manifest, Content: map[string][]byte{}}
	part.Sources = b.Sources
	part.Add(release.DownloadsDir, beside)
	for i, files := range s.finish(e, packed) {
		part.Add(e.languages[i]+"/", files)
	}
	return []release.Part{part}, nil
}

// languageParts makes an addition for each language. Its page links to the
// release's bundle, which lacks its sources, so they are stored beside it.
func (s *Site) languageParts(_ context.Context, e *edition) ([]release.Part, error) {
	zip := release.DownloadsDir + urls.Bundle(e.name, e.spec.Version.Folder())
	info, err := fs.Stat(s.fsys, e.frozen.Dir()+"/"+zip)
	if err != nil {
		return nil, err
	}
	var parts []release.Part
	for i, files := range s.finish(e, page.Bundle{Size: info.Size(), SHA256: e.frozen.Files[zip]}) {
		lang, part := e.languages[i], release.Part{Manifest: e.manifest, Content: map[string][]byte{}}
		part.Pages, part.Sources = e.manifest.Pages[i:i+1], map[string]string{}
		part.Add(lang+"/", files)
		for _, name := range append([]string{layout.ProseFile(e.name, lang), layout.LabelsFile(e.name, lang)}, e.pages[i].Images...) {
			if pinned, ok := e.sources[name]; ok {
				data, _ := source.Bytes(s.fsys, name)
				if release.Sum(data) != pinned {
					return nil, source.ChangedMeanwhile(name)
				}
				part.Sources[name], part.Content[release.SourcesDir(lang)+name] = pinned, data
			}
		}
		parts = append(parts, part)
	}
	return parts, nil
}
