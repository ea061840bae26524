package translate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// The kinds of gap. Only gapStale is closed by accepting the translation.
const (
	gapMissing      = "missing"      // a file, section or key
	gapUnused       = "unused"       // a section or key that the source lacks
	gapUntranslated = "untranslated" // still the source's text
	gapPlural       = "plural"       // a form that the language needs
	gapPlaceholder  = "placeholder"  // lost or unknown
	gapReferences   = "references"   // other figures than the source's
	gapStale        = "stale"        // the source changed after acceptance
)

// A Gap is work that remains in a translation.
type Gap struct {
	diag.Pos           // in the translation; the line is 0 if the text is absent
	Kind      string   `json:"kind"`
	Key       string   `json:"key,omitempty"`       // a label's key, or a section such as "#method"
	Paragraph int      `json:"paragraph,omitempty"` // in its section, from 1
	Source    diag.Pos `json:"source,omitzero"`
	Message   string   `json:"message"`
}

// A place names a label or paragraph, in the translation and in its source.
type place struct {
	key              string
	name             string // for messages
	paragraph        int
	line, sourceLine int
}

// A comparison gathers one document's gaps.
type comparison struct {
	Document
	files    *prose.Files
	accepted map[string][]string // from the record: the source's hashes, by section or label
	copied   map[string]bool     // the hashes of texts that are copies of the source
	current  []byte              // the lines that accepting today's source would record
	gaps     []Gap
}

func (c *comparison) add(kind string, at place, format string, args ...any) {
	gap := Gap{Pos: diag.Pos{File: c.File, Line: at.line}, Kind: kind, Key: at.key, Paragraph: at.paragraph}
	if at.sourceLine > 0 && c.Source != "" && c.Source != c.File {
		gap.Source = diag.Pos{File: c.Source, Line: at.sourceLine}
		at.name += " (" + gap.Source.String() + ")"
	}
	gap.Message = at.name + " " + fmt.Sprintf(format, args...)
	c.gaps = append(c.gaps, gap)
}

func (c *comparison) addStale(at place, what string) {
	c.add(gapStale, at,
		"is stale: %s since the translation was accepted; check that it says the same, then run imprint translate accept %s %s",
		what, c.Lang, c.File)
}

func (c *comparison) addUntranslated(at place) {
	c.add(gapUntranslated, at, `is untranslated; translate it or, if it reads the same in %s, write it like {{"Text"}}`,
		c.Lang)
}

func (c *comparison) addAbsentFile() {
	c.add(gapMissing, place{name: "the translation"}, "is missing; start it with imprint translate add %s", c.Lang)
}

// without returns the items of a that remain when each item of b cancels one.
func without(a, b []string) []string {
	count := map[string]int{}
	for _, item := range b {
		count[fold.Key(item)]++
	}
	var rest []string
	for _, item := range a {
		key := fold.Key(item)
		count[key]--
		if count[key] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}

// difference says what a translation lacks and adds, regardless of order. It is empty if the two agree.
func difference(source, translation []string) string {
	lacks := strings.Join(without(source, translation), ", ")
	adds := strings.Join(without(translation, source), ", ")
	switch {
	case lacks != "" && adds != "":
		return "has " + adds + " where the source has " + lacks
	case lacks != "":
		return "lacks " + lacks
	case adds != "":
		return "has " + adds + " beyond what the source has"
	}
	return ""
}

// compareReferences adds a gap if a translation quotes other figures than its source.
func (c *comparison) compareReferences(at place, source, translation []string) {
	if difference(source, translation) == "" {
		return
	}
	if d := difference(c.withoutUnits(source), c.withoutUnits(translation)); d != "" {
		c.add(gapReferences, at, "%s; quote the same figures as the source", d)
	}
}

// unitLike matches a reference whose last word is a unit if the report has one so named; see prose.Ref.Disambiguated.
var unitLike = regexp.MustCompile(
	`^\{\{(?:([\w-]+):)?(?:claim(?:@\S+)? (\S+)|.* (` + strings.Join(metrics.LaterForms, "|") + `))\}\}$`)

// withoutUnits takes the units that unitLike finds off the references, since a translation may vary them.
func (c *comparison) withoutUnits(references []string) []string {
	references = slices.Clone(references)
	for i, written := range references {
		match := unitLike.FindStringSubmatch(written)
		if match == nil {
			continue
		}
		word := match[2] + match[3]
		own, standIns := c.files.Labels(cmp.Or(match[1], c.report), c.sourceLang, c.Lang, new(diag.List))
		if _, isUnit := own.Over(standIns).Index()[metrics.Address{"units", word}.Key()]; isUnit {
			references[i] = strings.TrimSuffix(written, " "+word+"}}") + "}}"
		}
	}
	return references
}
