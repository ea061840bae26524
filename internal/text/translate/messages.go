package translate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file compares the entries of locale files, for both labels.go and interface.go.

func entryPlace(original, e localefile.Entry) place {
	key := cmp.Or(original.Key, e.Key)
	return place{key: key, name: key, line: e.Pos.Line, sourceLine: original.Pos.Line}
}

// A labelPair is a message of the source and its translation, which is the built-in one or empty if it is absent.
type labelPair struct {
	source, translation localefile.Entry
	*standing
}

// compareEntries compares each of the source's messages with its translation. Interface text is missing only where a
// page needs it, which is not known here.
func (c *comparison) compareEntries(originals, own, builtin localefile.Entries) {
	if len(originals) > 0 && len(builtin) == 0 && !source.Exists(c.files.FS, c.File) {
		c.addAbsentFile()
		return
	}
	translated, supplied := own.Index(), builtin.Index()
	for _, original := range originals {
		e, ok := translated[original.Path.Key()]
		s := c.standingOf(original)
		leftEmpty := !e.Plural && strings.TrimSpace(e.Text()) == "" && strings.TrimSpace(original.Text()) != ""
		switch {
		case ok && !(c.Kind == kindLabels && leftEmpty):
			c.compareEntry(labelPair{original, e, s})
		case c.Kind == kindLabels:
			c.addMissingEntry(original, e)
		default:
			e = supplied[original.Path.Key()]
		}
		c.labels = append(c.labels, labelPair{original, e, s})
	}
}

// standingOf adds the standing of a message, which is absent until its translation is compared.
func (c *comparison) standingOf(original localefile.Entry) *standing {
	key := fold.Key(original.Key)
	s := &standing{now: recorded{hash: c.entryHash(original), key: key, source: original.Forms}, absent: true}
	for _, was := range c.accepted[key] { // a merge may have left two
		if !s.isUnchanged() {
			s.was = was
		}
	}
	c.standings = append(c.standings, s)
	return s
}

func (c *comparison) compareEntry(p labelPair) {
	at, isCopy := entryPlace(p.source, p.translation), !c.mayCopy() && c.isCopy(p.source, p.translation)
	if c.isMarkdown(p.translation) {
		original, own := c.passage(p.source), c.passage(p.translation)
		p.now.translations = []translated{translatedOf(own)}
		c.checkMatch(at, match{[]prose.Passage{original}, []prose.Passage{own}, []*standing{p.standing}}, isCopy)
	} else {
		for _, form := range locale.Forms {
			if text := p.translation.Forms[form]; text != "" {
				p.now.translations = append(p.now.translations, translated{hash: hash(text)})
			}
		}
		c.checkForms(p.source, p.translation)
	}
	if isCopy {
		c.addUntranslated(at)
	}
	p.absent = c.Kind == kindInterface && c.mayCopy() // English that is reworded is no translation
	switch {
	case p.absent || p.isUnchanged():
	case p.was != nil:
		p.stale = true
		c.addChanged(at, p.standing)
	case c.Kind == kindLabels && len(c.record.entries) > 0: // a site may override more interface text at any time
		p.stale = true
		c.addStale(at, "the source gained this key")
	}
}

// isMarkdown tells labels from units and interface text, which have placeholders.
func (d Document) isMarkdown(e localefile.Entry) bool {
	return d.Kind == kindLabels && e.Path[0] != "units"
}

func (c *comparison) passage(e localefile.Entry) prose.Passage {
	return c.files.Markdown(e).Label(e.Key)
}

func (c *comparison) entryHash(e localefile.Entry) string {
	if c.isMarkdown(e) {
		return hash(c.passage(e).Fingerprint)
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
		return []string{c.passage(e).Words}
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
		return (c.record.copied[h] || slices.Contains(copies, h)) && hasOrdinaryWords(words)
	})
}

func (c *comparison) addMissingEntry(original, e localefile.Entry) {
	c.add(gapMissing, entryPlace(original, e), "is missing; add a translation of %s", diag.Quote(original.Text()))
}
