package page

import (
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/text/prose"
	"github.com/imprint/imprint/internal/text/translate"
)

// This file loads what all the pages of one job need: the theme, each
// language's interface text, and the site's parsed files.

// A Setup is ready to render pages in some languages.
type Setup struct {
	Config   *config.Config
	Files    *prose.Files
	Problems *diag.List
	Browser  string // the program that the user named for the extras; may be empty

	languages []string
	renderers []*Renderer // one for each language
}

// NewSetup prepares the languages. The result is nil if the theme has a mistake.
func NewSetup(fsys fs.FS, site *config.Config, languages []string, problems *diag.List) *Setup {
	loaded := loadTheme(fsys, site, problems)
	if loaded == nil {
		return nil
	}
	s := &Setup{Config: site, Files: prose.FilesIn(fsys), Problems: problems, languages: languages}
	s.renderers = make([]*Renderer, len(languages))
	problems.Parallel(len(languages), func(i int, own *diag.List) {
		lang := languages[i]
		s.renderers[i] = newRenderer(loaded, s.Files.Interface(lang, own).Locale(lang, own), site)
		if slices.Contains(site.Languages, lang) {
			translate.Warn(translate.Interface(s.Files, lang), own)
		}
	})
	return s
}

// InLanguages works in each language at once, and gathers the problems. The
// work must add its problems to the renderer's.
func (s *Setup) InLanguages(languages []string, work func(i int, r *Renderer)) {
	s.Problems.Parallel(len(languages), func(i int, problems *diag.List) {
		r := s.renderers[slices.Index(s.languages, languages[i])]
		work(i, r)
		*problems, r.Problems = r.Problems, diag.List{}
	})
}
