package page

import (
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/config"
	"github.com/imprint/imprint/internal/project/paths"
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
			translate.WarnOfInterface(s.Files, lang, own)
		}
	})
	return s
}

// ForReaders leaves unmarked the English that stands in for missing interface text.
func (s *Setup) ForReaders() {
	for _, r := range s.renderers {
		r.Locale.Interface.Unmarked = true
	}
}

// Watch has a function told what each reference shows, from now on. It is called from several goroutines.
func (s *Setup) Watch(shown func(prose.Reference, rich.Text)) {
	for _, r := range s.renderers {
		r.shown = shown
	}
}

// Said lists the keys of the interface text that the pages have used so far, in any language.
func (s *Setup) Said() (keys []string) {
	for _, r := range s.renderers {
		for _, message := range r.Locale.Interface.Used() {
			keys = append(keys, message.Key)
		}
	}
	return keys
}

// CheckInterface names the interface text that the pages have used so far, and that their language lacks.
func (s *Setup) CheckInterface() {
	for _, r := range s.renderers {
		var lacking []string
		for _, message := range r.Locale.Interface.Used() {
			if message.Borrowed {
				lacking = append(lacking, message.Key)
			}
		}
		// A language without the file has a gap already, unless it has left the site.
		if name := paths.InterfaceFile(r.Locale.Lang); lacking != nil && source.Exists(s.Files.FS, name) {
			s.Problems.Flag(diag.OutdatedInterface.Of(), diag.Pos{File: name},
				"pages show English in place of %s; add the translations that imprint translate status %s lists",
				diag.QuoteSome(lacking), r.Locale.Lang)
		}
	}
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
