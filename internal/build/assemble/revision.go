package assemble

import (
	"context"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/changes"
)

// checkRevision checks that a new version comes after the releases, and that there is an erratum for what it changes.
// Of a language that joins a release, only the words can have changed.
func (m *maker) checkRevision(ctx context.Context, languages []string) {
	fsys, now := m.Files.FS, m.public.Metrics
	words := changes.WorkingCopyReader(fsys)
	r := changes.Revision{
		Spec: m.Spec, Result: m.public.Result, History: m.history.Releases, ReleasedErrata: m.history.Errata,
		SourceLang: m.SourceLang, Frozen: m.Frozen != nil,
		Languages: slices.DeleteFunc(slices.Clone(languages), func(lang string) bool { return !m.HasText(lang) }),
		TextChanges: func(old *metrics.Metrics) []metrics.Change {
			shelved := m.Shelf.Find(old.Version)
			if shelved == nil { // a bundle has no earlier text
				return nil
			}
			return changes.OfMeaning(ctx, fsys, shelved, old, now, words, m.SourceLang, m.Problems)
		},
		Rewordings: func(old *metrics.Metrics, lang string) []changes.Rewording {
			released := changes.ReleaseReader(fsys, m.Shelf.Find(old.Version))
			return changes.OfWords(ctx, released, words, old, now, lang, m.Problems)
		},
	}
	switch newest := m.Shelf.Newest(); {
	case r.Frozen:
		r.CheckWords(m.Problems)
	case newest != nil && newest.Version.Compare(m.Spec.Version) > 0:
		m.Problems.Flag(diag.EarlierVersion.Of(), m.Spec.VersionPos,
			"version %s is earlier than the newest release, %s; write a later one", m.Spec.Version, newest.Version)
	default:
		r.Check(m.Problems)
		m.checkErrataLanguages()
	}
}

// checkErrataLanguages reports a new erratum that is for a language which nobody reads the report in.
func (m *maker) checkErrataLanguages() {
	for _, e := range m.Spec.Errata {
		for _, lang := range e.Languages {
			// A bundle lists only its own languages.
			if e.Version == m.Spec.Version && !slices.Contains(m.Config.Languages, lang) && !m.public.Reproduced {
				m.Problems.Add(e.Pos, diag.Unknown("language", lang, m.Config.Languages))
			}
		}
	}
}
