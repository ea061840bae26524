package translate

import (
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

func entryPlace(original, e localefile.Entry) place {
	key := original.Key
	if key == "" {
		key = e.Key
	}
	return place{key: key, name: key, line: e.Pos.Line, sourceLine: original.Pos.Line}
}

func (c *comparison) labels(problems *diag.List) {
	var originals, own localefile.Entries
	passed := problems.Passes(func() {
		originals, own = c.files.Entries(c.Source, problems), c.files.Entries(c.File, problems)
	})
	if !passed {
		return
	}
	if c.File == c.Source {
		for _, e := range own {
			c.forms(e, e)
		}
		return
	}
	originals = c.withCredit(originals, own)
	c.entries(originals, own, nil)
	inSource, accepted := originals.Index(), c.accepted.byKey()
	for _, e := range own {
		if _, ok := inSource[e.Path.Key()]; ok {
			continue
		}
		switch at := entryPlace(localefile.Entry{}, e); {
		case !c.mayAdd(e, own):
			c.add(Unused, at, "is unused, since the source has no such key; remove it, or correct its name")
		case accepted[recordKey(e)] != nil:
			c.addStale(at, "the source dropped this key")
		default:
			c.forms(e, e)
		}
	}
}

// withCredit adds the data's credit to the source's labels, if a translation has it and they do not. Its source is report.toml.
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

// mayAdd reports whether a label has a use although the source lacks it. Names, terms
// and members label themselves there, and a language may need units of its own.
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

func (c *comparison) interfaceText(problems *diag.List) {
	var text localefile.Interface
	passed := problems.Passes(func() { text = c.files.Interface(c.Lang, problems) })
	if !passed {
		return
	}
	english := localefile.English()
	text.RemarkOnNewKeys(c.Lang, problems)
	c.entries(english, text.Own, text.Builtin)
	known := english.Index()
	for _, e := range text.Own {
		if known[e.Path.Key()].Key != e.Key {
			c.add(Unused, entryPlace(localefile.Entry{}, e), "is unused, since the interface has no such key; remove it, or correct its name")
		}
	}
}

// entries compares each of the source's messages with its translation. Those
// that are built in need none.
func (c *comparison) entries(originals, own, builtin localefile.Entries) {
	if len(originals) > 0 && len(builtin) == 0 && !source.Exists(c.files.FS, c.File) {
		c.addAbsentFile()
		return
	}
	translated, supplied, accepted := own.Index(), builtin.Index(), c.accepted.byKey()
	for _, original := range originals {
		e, ok := translated[original.Path.Key()]
		at := entryPlace(original, e)
		if !ok || c.Kind == kindLabels && !e.Plural && strings.TrimSpace(e.Text()) == "" && strings.TrimSpace(original.Text()) != "" {
			if _, ok := supplied[original.Path.Key()]; !ok && !(c.Kind == kindInterface && localefile.IsNew(original.Key)) {
				c.add(Missing, at, "is missing; add a translation of %s", diag.Quote(original.Text()))
			}
			continue
		}
		if c.isMarkdown(e) {
			c.references(at, c.block(original).Refs, c.block(e).Refs)
		} else {
			c.forms(original, e)
		}
		if !c.mayCopy() && c.isCopy(original, e) {
			c.addUntranslated(at)
		}
		if c.Kind == kindInterface && c.mayCopy() {
			continue // English that is reworded is no translation
		}
		u := unit{recordKey(original), c.entryHash(original)}
		c.current = append(c.current, u)
		// A site may override more interface text at any time; a label is new only if its source is.
		if accepted[u.key] == nil && c.Kind == kindLabels && len(accepted) > 0 {
			c.addStale(at, "the source gained this key")
		} else if accepted[u.key] != nil && !slices.Contains(accepted[u.key], u.hash) {
			c.addStale(at, "the source changed")
		}
	}
}

func recordKey(e localefile.Entry) string { return fold.Key(e.Key) }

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
		if words := action().ReplaceAllString(e.Forms[form], " "); words != "" && !(e.Path[0] == "units" && unitSymbol().MatchString(words)) {
			all = append(all, words)
		}
	}
	return all
}

// entryCopies returns the hashes by which a copy of each form is known.
func (c *comparison) entryCopies(e localefile.Entry) []string {
	var hashes []string
	for _, words := range c.words(e) {
		hashes = append(hashes, hash(e.Path.Key(), words))
	}
	return hashes
}

func (c *comparison) isCopy(original, e localefile.Entry) bool {
	copies := c.entryCopies(original)
	return slices.ContainsFunc(c.words(e), func(words string) bool {
		h := hash(e.Path.Key(), words)
		return (c.accepted.copied[h] || slices.Contains(copies, h)) && hasOrdinaryWords(words)
	})
}
