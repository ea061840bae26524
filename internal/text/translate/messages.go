package translate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file compares the entries of locale files: a report's labels, and interface text.

func entryPlace(original, e localefile.Entry) place {
	key := cmp.Or(original.Key, e.Key)
	return place{key: key, name: key, line: e.Pos.Line, sourceLine: original.Pos.Line}
}

func (c *comparison) compareLabels(problems *diag.List) {
	var originals, own localefile.Entries
	passed := problems.Passes(func() {
		originals, own = c.files.Entries(c.Source, problems), c.files.Entries(c.File, problems)
	})
	if !passed {
		return
	}
	if c.File == c.Source {
		for _, e := range own {
			c.checkForms(e, e)
		}
		return
	}
	originals = c.withCredit(originals, own)
	c.compareEntries(originals, own, nil)
	inSource := originals.Index()
	for _, e := range own {
		if _, ok := inSource[e.Path.Key()]; ok {
			continue
		}
		switch at := entryPlace(localefile.Entry{}, e); {
		case !c.mayAdd(e, own):
			c.add(gapUnused, at, "is unused, since the source has no such key; remove it, or correct its name")
		case c.accepted[fold.Key(e.Key)] != nil:
			c.addStale(at, "the source dropped this key")
		default:
			c.checkForms(e, e)
		}
	}
}

// withCredit adds the dataset's credit in report.toml to the source's labels, if only the translation has that label.
func (c *comparison) withCredit(originals, own localefile.Entries) localefile.Entries {
	credit, translated := own.Index()["credit"]
	if _, labelled := originals.Index()["credit"]; labelled || !translated {
		return originals
	}
	if spec := tomlfile.Read(c.files.FS, paths.SpecFile(c.report), new(diag.List)); spec != nil {
		dataset := spec.Table("dataset")
		credit.Pos, credit.Forms = dataset.Pos("credit"), map[string]string{"other": dataset.String("credit")}
	}
	return append(slices.Clip(originals), credit)
}

// mayAdd reports whether a label has a use although the source lacks it. In the source language a name, term or member
// needs no label, and another language may need units of its own.
func (c *comparison) mayAdd(e localefile.Entry, own localefile.Entries) bool {
	if len(e.Path) < 2 {
		return false
	}
	name := regexp.QuoteMeta(fold.Key(e.Path[1]))
	mentions := func(expression string, text []byte) bool {
		return regexp.MustCompile(expression).MatchString(fold.Key(string(text)))
	}
	switch e.Path[0] {
	case "names", "members", "terms":
		spec, _ := source.Text(c.files.FS, paths.SpecFile(c.report))
		return mentions(`(^|[^\pL\pN_])`+name+`($|[^\pL\pN_])`, spec)
	case "units":
		text, _ := source.Text(c.files.FS, paths.ProseFile(c.report, c.Lang))
		for _, label := range own {
			text = append(text, label.Text()...)
		}
		return mentions(`\s`+name+`\s*\}\}`, text)
	}
	return false
}

func (c *comparison) compareInterface(problems *diag.List) {
	var text localefile.Interface
	passed := problems.Passes(func() { text = c.files.Interface(c.Lang, problems) })
	if !passed {
		return
	}
	english := localefile.English()
	text.RemarkOnNewKeys(c.Lang, problems)
	c.compareEntries(english, text.Own, text.Builtin)
	known := english.Index()
	for _, e := range text.Own {
		if known[e.Path.Key()].Key != e.Key {
			c.add(gapUnused, entryPlace(localefile.Entry{}, e),
				"is unused, since the interface has no such key; remove it, or correct its name")
		}
	}
}

// compareEntries compares each of the source's messages with its translation. A built-in message needs none.
func (c *comparison) compareEntries(originals, own, builtin localefile.Entries) {
	if len(originals) > 0 && len(builtin) == 0 && !source.Exists(c.files.FS, c.File) {
		c.addAbsentFile()
		return
	}
	translated, supplied := own.Index(), builtin.Index()
	for _, original := range originals {
		e, ok := translated[original.Path.Key()]
		at := entryPlace(original, e)
		leftEmpty := !e.Plural && strings.TrimSpace(e.Text()) == "" && strings.TrimSpace(original.Text()) != ""
		if !ok || c.Kind == kindLabels && leftEmpty {
			_, isBuiltin := supplied[original.Path.Key()]
			if !isBuiltin && !(c.Kind == kindInterface && localefile.IsNew(original.Key)) {
				c.add(gapMissing, at, "is missing; add a translation of %s", diag.Quote(original.Text()))
			}
			continue
		}
		if c.isMarkdown(e) {
			c.compareReferences(at, c.block(original).Refs, c.block(e).Refs)
		} else {
			c.checkForms(original, e)
		}
		if !c.mayCopy() && c.isCopy(original, e) {
			c.addUntranslated(at)
		}
		if c.Kind == kindInterface && c.mayCopy() {
			continue // English that is reworded is no translation
		}
		key, h := fold.Key(original.Key), c.entryHash(original)
		c.noteSource(key, h)
		// A site may override more interface text at any time; a label is new only if its source is.
		if c.accepted[key] == nil && c.Kind == kindLabels && len(c.accepted) > 0 {
			c.addStale(at, "the source gained this key")
		} else if c.accepted[key] != nil && !slices.Contains(c.accepted[key], h) {
			c.addStale(at, "the source changed")
		}
	}
}

// isMarkdown tells labels from units and interface text, which have placeholders.
func (d Document) isMarkdown(e localefile.Entry) bool {
	return d.Kind == kindLabels && e.Path[0] != "units"
}

func (c *comparison) block(e localefile.Entry) prose.Block { return c.files.Markdown(e).Block() }

func (c *comparison) entryHash(e localefile.Entry) string {
	if c.isMarkdown(e) {
		return hash(c.block(e).Text)
	}
	var texts []string
	for _, form := range locale.Forms {
		texts = append(texts, e.Forms[form])
	}
	return hash(texts...)
}

var (
	action     = pattern.Lazy(`(?s)\{\{.*?\}\}`)
	unitSymbol = pattern.Lazy(`^\s*[a-z]{1,2}\s*$`) // mm, kg
)

// words returns what there is to translate in each of a message's forms.
func (c *comparison) words(e localefile.Entry) []string {
	if c.isMarkdown(e) {
		return []string{c.block(e).Words}
	}
	var all []string
	for _, form := range locale.Forms {
		words := action().ReplaceAllString(e.Forms[form], " ")
		if words != "" && !(e.Path[0] == "units" && unitSymbol().MatchString(words)) {
			all = append(all, words)
		}
	}
	return all
}

// entryCopies returns the hashes by which a copy of each form is known.
func (c *comparison) entryCopies(e localefile.Entry) (hashes []string) {
	for _, words := range c.words(e) {
		hashes = append(hashes, hash(e.Path.Key(), words))
	}
	return hashes
}

func (c *comparison) isCopy(original, e localefile.Entry) bool {
	copies := c.entryCopies(original)
	return slices.ContainsFunc(c.words(e), func(words string) bool {
		h := hash(e.Path.Key(), words)
		return (c.copied[h] || slices.Contains(copies, h)) && hasOrdinaryWords(words)
	})
}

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
