// Package mistranslation finds what a translation gets wrong that shows without knowing either language: a number,
// link or piece of code that is lacking or altered, another unit, a lacking item, and words left in the source's
// language. A finding may be meant, so package translate lets the translator dismiss it. Start with Check.Find.
package mistranslation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/imprint/imprint/internal/text/prose"
)

// A Finding is something that a translation probably gets wrong.
type Finding struct {
	Kind    string // number, link, code, unit, item or mixed
	Message string // follows the name of the passage
}

// A Check compares texts in two languages.
type Check struct {
	SourceLang, Lang string
	// IsVariant reports whether a unit is the translation's own, such as a word in another case.
	IsVariant func(unit string) bool
	// IsID reports whether the source has a heading with an id. Any other anchor is made from words, and so varies.
	IsID func(anchor string) bool
	// RenamesFootnotes says that no footnote of the translation has the name of one of the source's.
	RenamesFootnotes bool
}

// Find compares some passages with their translation, which may divide them otherwise.
func (c Check) Find(source, translation []prose.Passage) (found []Finding) {
	for _, check := range []struct {
		kind string
		find func(source, translation []prose.Passage) []string
	}{
		{"number", c.numbers}, {"link", c.links}, {"code", code},
		{"unit", c.units}, {"item", items}, {"mixed", c.mixed},
	} {
		for _, message := range check.find(source, translation) {
			found = append(found, Finding{check.kind, message})
		}
	}
	return found
}

// gather lists something of each passage.
func gather[T any](passages []prose.Passage, of func(prose.Passage) []T) (all []T) {
	for _, p := range passages {
		all = append(all, of(p)...)
	}
	return all
}

// lacking words each thing of the source that the translation lacks. If it has one that the source lacks, that is
// named as the altered form.
func lacking(what string, source, translation []string) (messages []string) {
	without := func(all, others []string) []string {
		seen := map[string]bool{}
		for _, other := range others {
			seen[other] = true
		}
		return slices.DeleteFunc(slices.Clone(all), func(item string) bool {
			had := seen[item]
			seen[item] = true
			return had
		})
	}
	return wordLacking(what, without(source, translation), without(translation, source))
}

func wordLacking(what string, lacks, adds []string) (messages []string) {
	for i, item := range lacks {
		if len(adds) == len(lacks) {
			messages = append(messages,
				fmt.Sprintf("has the %s %s where the source has %s", what, diag.Quote(adds[i]), diag.Quote(item)))
		} else {
			messages = append(messages, fmt.Sprintf("lacks the %s %s", what, diag.Quote(item)))
		}
	}
	return messages
}

var mailAddress = pattern.Lazy(`[\w.+-]+@[A-Za-z][\w-]*(?:\.[\w-]+)*\.[A-Za-z]{2,}`)

// links lets a link within the site lead to the page in either language.
func (c Check) links(source, translation []prose.Passage) []string {
	addresses := func(p prose.Passage) (all []string) {
		for _, link := range p.Links {
			if rest, inSite := strings.CutPrefix(link, "/"+c.Lang+"/"); inSite {
				link = "/" + c.SourceLang + "/" + rest
			}
			if strings.HasPrefix(link, "#") && !c.IsID(link) {
				link = "#…"
			}
			all = append(all, strings.Replace(link, "/"+c.Lang+".md", "/"+c.SourceLang+".md", 1))
		}
		for _, address, rest := urls.Cut(p.Text); address != "" && p.Kind != passage.Code; {
			all = append(all, address)
			_, address, rest = urls.Cut(rest)
		}
		if strings.Contains(p.Text, "@") {
			all = append(all, mailAddress().FindAllString(p.Text, -1)...)
		}
		return all
	}
	messages := lacking("link", gather(source, addresses), gather(translation, addresses))
	pictures := func(p prose.Passage) []string { return p.Pictures }
	if len(gather(translation, pictures)) < len(gather(source, pictures)) {
		messages = append(messages, "lacks a picture")
	}
	return append(messages, c.marks(source, translation)...)
}

// marks lets a translation have further footnotes.
func (c Check) marks(source, translation []prose.Passage) []string {
	marks := func(p prose.Passage) []string { return p.Marks }
	switch wanted, given := gather(source, marks), gather(translation, marks); {
	case !c.RenamesFootnotes:
		return lacking("mark of the footnote", wanted, given)
	case len(given) < len(wanted):
		return []string{"lacks the mark of a footnote"}
	}
	return nil
}

// comment matches a comment at the end of a line of code, which a translator may translate.
var comment = pattern.Lazy(`(?:^|\s)(?:#|//|--)\s.*`)

func code(source, translation []prose.Passage) []string {
	lines := func(p prose.Passage) (all []string) {
		for line := range strings.Lines(strings.Join(p.Code, "\n")) {
			if p.Kind == passage.Code {
				line = comment().ReplaceAllString(line, "")
			}
			if words := strings.Fields(line); len(words) > 0 {
				indent, _, _ := strings.Cut(line, words[0])
				all = append(all, indent+strings.Join(words, " "))
			}
		}
		return all
	}
	wanted, given := gather(source, lines), gather(translation, lines)
	parts := map[string]bool{} // what has been shown in a longer piece may be referred to in words
	for _, line := range wanted {
		for word := range strings.FieldsSeq(line) {
			parts[word] = parts[word] || word != line
		}
	}
	wanted = slices.DeleteFunc(wanted, func(line string) bool { return parts[line] && !slices.Contains(given, line) })
	return lacking("code", wanted, given)
}

// units lets a translation add or drop a reference's unit, but not exchange it for another of the source's.
func (c Check) units(source, translation []prose.Passage) (messages []string) {
	references := func(p prose.Passage) []prose.Reference { return p.References }
	given := map[string][]string{} // by reference; "" where it has none
	for _, r := range gather(source, references) {
		key := fold.Key(r.String())
		given[key] = append(given[key], r.Unit)
	}
	for _, r := range gather(translation, references) {
		units := given[fold.Key(r.String())]
		isOther := r.Unit != "" && units != nil && !slices.Contains(units, "") && !fold.Contains(units, r.Unit)
		if isOther && !c.IsVariant(r.Unit) {
			messages = append(messages,
				fmt.Sprintf("gives %s the unit %s where the source has %s", r.Ref, r.Unit, units[0]))
		}
	}
	return messages
}

func items(source, translation []prose.Passage) (messages []string) {
	for _, sort := range []struct {
		kind passage.Kind
		name string
	}{{passage.Item, "list items"}, {passage.Row, "table rows"}} {
		isOther := func(p prose.Passage) bool { return p.Kind != sort.kind }
		want := len(slices.DeleteFunc(slices.Clone(source), isOther))
		if have := len(slices.DeleteFunc(slices.Clone(translation), isOther)); have < want {
			messages = append(messages, fmt.Sprintf("has %d of the source's %d %s", have, want, sort.name))
		}
	}
	return messages
}
