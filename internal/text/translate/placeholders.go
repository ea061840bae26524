package translate

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/project/localefile"
)

// This file checks the plural forms and placeholders of units and interface text.

const count = "{{.Count}}"

// checkForms checks that a message has the language's plural forms, and that each form has the source's placeholders.
func (c *comparison) checkForms(original, e localefile.Entry) {
	if c.isMarkdown(e) {
		return
	}
	at, want := entryPlace(original, e), locale.Placeholders(original.Text())
	e.Plural = e.Plural || original.Plural // only a unit such as mm has one text for every number
	if e.Path[0] == "units" {              // the number is needed even if the source forgot it
		want = append(slices.DeleteFunc(want, func(p string) bool { return p == count }), count)
	}
	if !e.Plural {
		if d := difference(want, locale.Placeholders(e.Text())); d != "" {
			c.add(gapPlaceholder, at, "%s; its placeholders are [%s]", d, strings.Join(want, ", "))
		}
		return
	}
	if missing := e.MissingForms(c.Lang); len(missing) > 0 {
		c.add(gapPlural, at, "lacks plural forms that %s needs; add %s", c.Lang, strings.Join(missing, ", "))
	}
	examples := locale.PluralExamples(c.Lang)
	for _, form := range locale.Forms {
		if strings.TrimSpace(e.Forms[form]) == "" {
			continue
		}
		have := locale.Placeholders(e.Forms[form])
		if form != "other" && !standsForMany(examples[form]) && !slices.Contains(have, count) {
			have = append(have, count)
		}
		if d := difference(want, have); d != "" {
			at.name = at.key + "." + form
			c.add(gapPlaceholder, at, "%s; write %s where the number goes", d, count)
		}
	}
}

// standsForMany reports whether a form must show its number. Arabic's "one" is
// only ever 1 and may spell it out, but French uses it for 0 and Russian for 21.
func standsForMany(examples []string) bool {
	whole := slices.DeleteFunc(slices.Clone(examples), func(n string) bool { return strings.Contains(n, ".") })
	return len(examples) > 0 && len(whole) != 1
}
