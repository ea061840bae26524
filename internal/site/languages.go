package site

import (
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/localefile"
	"github.com/imprint/imprint/internal/page"
	"github.com/imprint/imprint/internal/translate"
)

// prepare loads the theme and the languages' interface text, and reports
// whether pages can be rendered.
func (s *Site) prepare(languages []string) bool {
	s.readable(layout.ThemeDir)
	s.theme = page.LoadTheme(s.fsys, s.Problems)
	if s.theme == nil {
		return false
	}
	english := localefile.English()
	renderers := make([]*page.Renderer, len(languages))
	s.Problems.Parallel(len(languages), func(i int, problems *diag.List) {
		lang := languages[i]
		renderers[i] = s.theme.In(localefile.ReadInterface(s.fsys, lang, problems).Locale(lang, english, problems), s.config)
		if slices.Contains(s.config.Languages, lang) {
			warnOfGaps(translate.Interface(s.fsys, lang), problems)
		}
	})
	s.renderers = map[string]*page.Renderer{}
	for i, r := range renderers {
		s.renderers[languages[i]] = r
	}
	return true
}

// inLanguages works in each language at once, and gathers the problems. The
// work must add its own to the renderer's.
func (s *Site) inLanguages(languages []string, work func(i int, r *page.Renderer)) {
	s.Problems.Parallel(len(languages), func(i int, problems *diag.List) {
		r := s.renderers[languages[i]]
		work(i, r)
		*problems, r.Problems = r.Problems, diag.List{}
	})
}

// warnOfGaps makes warnings of a translation's gaps: a draft may have them, and a release may not.
func warnOfGaps(gaps []translate.Gap, problems *diag.List) {
	for _, gap := range gaps {
		problems.Warnf(gap.Pos, "%s", gap.Message)
	}
}
