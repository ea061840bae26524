package translate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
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
	inSource, errata := originals.Index(), sync.OnceValue(c.errata)
	isForOthers := func(e localefile.Entry) bool {
		return e.Path[0] == "errata" && metrics.IsForOthers(errata(), e.Path[len(e.Path)-1], c.Lang)
	}
	c.compareEntries(slices.DeleteFunc(originals, isForOthers), own, nil)
	c.findSwappedLabels()
	for _, e := range own {
		if _, ok := inSource[e.Path.Key()]; ok {
			continue
		}
		switch at := entryPlace(localefile.Entry{}, e); {
		case e.Path[0] == "errata" && metrics.IsForOthers(errata(), e.Path[len(e.Path)-1], c.sourceLang):
		case !c.mayAdd(e, own):
			c.add(gapUnused, at, "is unused, since the source has no such key; remove it, or correct its name")
		case c.accepted[fold.Key(e.Key)] != nil:
			c.addStale(at, "the source dropped this key")
		default:
			c.checkForms(e, e)
		}
	}
}

// errata reads which languages the report's errata are for. Mistakes are left to whoever reads all of report.toml.
func (c *comparison) errata() (errata []metrics.Erratum) {
	if spec := tomlfile.Read(c.files.FS, paths.SpecFile(c.report), new(diag.List)); spec != nil {
		for _, t := range spec.Tables("errata") {
			errata = append(errata, metrics.Erratum{ID: t.String("id"), Languages: t.Strings("languages")})
		}
	}
	return errata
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
			lacking.add(gapMissing, entryPlace(p.source, p.translation), "is missing; add a translation of %s",
				diag.Quote(p.source.Text()))
		}
	}
	return lacking.gaps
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
			c.add(gapMissing, entryPlace(original, e), "is missing; add a translation of %s", diag.Quote(original.Text()))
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

// findSwappedLabels names each label that has the text which another had when they were accepted, and has given up.
func (c *comparison) findSwappedLabels() {
	hashOf := func(r *recorded) (all string) {
		for _, t := range r.translations {
			all += t.hash
		}
		return all
	}
	changed := slices.DeleteFunc(slices.Clone(c.labels), func(p labelPair) bool {
		return p.absent || !p.isUnchanged() || p.was.translations == nil || hashOf(p.was) == hashOf(&p.now)
	})
	gaveUp := map[string]labelPair{}
	for _, p := range changed {
		gaveUp[hashOf(p.was)] = p
	}
	for _, p := range changed {
		if other, ok := gaveUp[hashOf(&p.now)]; ok && other.now.hash != p.now.hash {
			keys := slices.Sorted(slices.Values([]string{p.source.Key, other.source.Key}))
			message := fmt.Sprintf("is one of two labels, %s and %s, whose texts changed places since they were accepted",
				keys[0], keys[1])
			texts := slices.Sorted(slices.Values([]string{hashOf(&p.now), hashOf(&other.now)}))
			c.addFinding(gapSwapped, entryPlace(p.source, p.translation), message, texts...)
		}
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
