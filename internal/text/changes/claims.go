package changes

import (
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// uncited finds a claim that still stands, and whose mark has gone: from all the text, or from a sentence that is otherwise the same.
func (c comparison) uncited() (changes []metrics.Change) {
	cited, citedBy := fold.Set{}, map[string]fold.Set{} // by the words of each sentence
	c.after.eachSentence(func(s prose.Sentence, words string, claims []string) {
		cited.Add(claims...)
		if citedBy[words] == nil {
			citedBy[words] = fold.Set{}
		}
		citedBy[words].Add(claims...)
	})
	c.before.eachSentence(func(s prose.Sentence, words string, claims []string) {
		for _, claim := range claims {
			_, stands := metrics.Lookup(c.after.metrics.Claims, claim)
			if marks, same := citedBy[words]; stands && (!cited.Has(claim) || same && !marks.Has(claim)) {
				changes = append(changes, change(metrics.Removed, diag.Pos{File: s.Pos.File}, "{{claim "+claim+"}}", ""))
			}
		}
	})
	return changes
}

// eachSentence visits each with its words alone, and the report's own claims that it cites.
func (w *words) eachSentence(visit func(s prose.Sentence, words string, claims []string)) {
	for _, passage := range w.passages {
		for _, s := range passage.Sentences {
			var claims []string
			for _, ref := range s.Refs {
				if ref := w.settled(ref); ref.Claim != "" && !w.isForeign(ref) {
					claims = append(claims, ref.Claim)
				}
			}
			visit(s, unspaced(s.Words), claims)
		}
	}
}
