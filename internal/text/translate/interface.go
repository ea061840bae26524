package translate

import (
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/localefile"
)

// This file compares a language's interface text with the built-in English.

func (c *comparison) compareInterface(problems *diag.List) {
	var text localefile.Interface
	passed := problems.Passes(func() { text = c.files.Interface(c.Lang, problems) })
	if !passed {
		return
	}
	english := localefile.English()
	c.compareEntries(english, text.Own, text.Builtin)
	known := english.Index()
	for _, e := range text.Own {
		if known[e.Path.Key()].Key != e.Key {
			c.add(gapUnused, entryPlace(localefile.Entry{}, e),
				"is unused, since the interface has no such key; remove it, or correct its name")
		}
	}
}

// unsaid lists the interface text that the site uses and the language lacks.
func (c *comparison) unsaid(needs Needs) []Gap {
	lacking := comparison{Document: c.Document}
	for _, p := range c.labels {
		if c.Kind == kindInterface && p.translation.Forms == nil && needs.Says(p.source.Key) {
			lacking.addMissingEntry(p.source, p.translation)
		}
	}
	return lacking.gaps
}
