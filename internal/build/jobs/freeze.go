package jobs

import (
	"bytes"
	"context"
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/assemble"
	"github.com/imprint/imprint/internal/build/workingcopy"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/render/page"
	"github.com/imprint/imprint/internal/store/release"
)

// Frozen is what a freeze did.
type Frozen struct {
	Version   metrics.Version
	Languages []string // the languages sealed; none if the release had them all
	Added     bool     // the languages joined an existing release
	Public    []string // what became public of each CSV file
	Private   []string // the withheld files and their secrets, by their paths in the site
}

// Freeze seals a working copy in the languages named, or else in all the
// site's. The result is nil if it is refused, as it is on any warning.
func (s *Site) Freeze(ctx context.Context, report string, named []string) *Frozen {
	defer s.lock(ctx)()
	s.checkReport(report, paths.Reports(s.fsys, new(diag.List)))
	if s.Problems.Failed() {
		return nil
	}
	copies := s.copies()
	copies.NewSalt = publish.NewSalt()
	c := copies.Open(ctx, report, s.Problems)
	languages := s.chooseLanguages(c, named)
	switch {
	case c.Spec == nil:
		return nil
	case !c.CanFreeze():
		s.Problems.Errorf(c.Spec.VersionPos,
			"version %s is released, and is withdrawn or not the newest; write a version later than %s",
			c.Spec.Version, c.Shelf.Newest().Version)
		return nil
	case len(languages) == 0:
		return s.alreadyFrozen(ctx, c)
	}
	return s.seal(ctx, c, languages)
}

// alreadyFrozen is Freeze when no language is left to seal.
func (s *Site) alreadyFrozen(ctx context.Context, c *workingcopy.Copy) *Frozen {
	if c.Frozen != nil && s.Problems.Clean() {
		s.acceptFrozen(c, c.Frozen.Languages()) // in case the last freeze was killed between sealing and this
	}
	if !s.Problems.Clean() || ctx.Err() != nil {
		return nil
	}
	return &Frozen{Version: c.Spec.Version}
}

// chooseLanguages returns the languages to seal, in the order of imprint.toml.
func (s *Site) chooseLanguages(c *workingcopy.Copy, named []string) []string {
	for _, lang := range named {
		s.checkLanguage(lang)
	}
	if c.Frozen == nil && named != nil && !slices.Contains(named, c.SourceLang) {
		s.Problems.Errorf(diag.Pos{File: paths.ConfigFile},
			"a new version must include its source language; add %s to --languages", c.SourceLang)
	}
	isLeftOut := func(lang string) bool { return named != nil && !slices.Contains(named, lang) }
	return slices.DeleteFunc(c.LanguagesLeft(), isLeftOut)
}

// seal freezes a working copy in some languages. The result is nil if that fails.
func (s *Site) seal(ctx context.Context, c *workingcopy.Copy, languages []string) *Frozen {
	setup := page.NewSetup(s.fsys, s.config, languages, s.Problems)
	if setup == nil {
		return nil
	}
	v, addition := s.prepareRelease(ctx, setup, c, languages, s.published())
	if addition == nil {
		return nil
	}
	if c.Frozen == nil && !v.Public.Reproduced {
		s.keepPrivate(v.Public)
	}
	if s.Problems.Failed() || s.Problems.Add(diag.Pos{}, c.Shelf.Seal(ctx, s.root, addition)) {
		return nil
	}
	s.acceptFrozen(c, languages)
	frozen := &Frozen{Version: c.Spec.Version, Languages: languages, Added: c.Frozen != nil}
	if !frozen.Added {
		frozen.Public, frozen.Private = v.Public.Summary(), v.Public.PrivateFiles()
	}
	return frozen
}

// keepPrivate has git ignore the files that a release withholds, and then saves their new secrets.
func (s *Site) keepPrivate(public *publish.Public) {
	before, _ := fs.ReadFile(s.fsys, paths.IgnoreFile)
	text := before
	for _, name := range public.PrivateFiles() {
		if paths.IsIgnored(s.fsys, name) {
			continue
		}
		if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
			text = append(text, '\n')
		}
		text = append(text, paths.IgnoreLine(name)+"\n"...)
	}
	if len(text) > len(before) {
		s.save(paths.IgnoreFile, text)
	}
	for name, secret := range public.NewSalts {
		s.save(name, secret)
	}
}

// prepareRelease is all of freezing but the writing, so Check runs it too. The results are nil after any problem.
func (s *Site) prepareRelease(
	ctx context.Context, setup *page.Setup, c *workingcopy.Copy, languages []string, published *release.Published,
) (*assemble.Version, *release.Addition) {
	setup.Browser = s.Browser
	v := assemble.Make(ctx, setup, c, languages, assemble.Release)
	if v == nil || s.stopped(ctx) {
		return nil, nil
	}
	setup.CheckInterface()
	addition, err := c.Shelf.Prepare(ctx, v.Manifest, v.Files)
	if s.Problems.Add(diag.Pos{}, err) {
		return nil, nil
	}
	if c.Frozen == nil {
		published.GuardFreeze(ctx, c.Shelf, addition, s.Problems)
	}
	if !s.Problems.Clean() {
		return nil, nil
	}
	return v, addition
}
