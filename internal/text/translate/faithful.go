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
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/mistranslation"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file checks that some passages of a translation say what their source does, as far as a program can tell.

// A match is passages of the source, their standings, and the passages that translate them.
type match struct {
	source, translation []prose.Passage
	standings           []*standing
}

// checkMatch adds the gaps of a match. A copy of the source is a gap already, and no mistranslation.
func (c *comparison) checkMatch(at place, m match, isCopy bool) {
	c.compareReferences(at, quotesOf(m.source), quotesOf(m.translation))
	if isCopy {
		return
	}
	about := sync.OnceValue(func() string {
		var texts []string
		for _, p := range slices.Concat(m.source, m.translation) {
			texts = append(texts, p.Fingerprint)
		}
		return hash(texts...)
	})
	check := mistranslation.Check{
		SourceLang: c.sourceLang, Lang: c.Lang, IsVariant: c.isVariant, RenamesFootnotes: c.renamesFootnotes,
		IsID: func(anchor string) bool { return c.Kind != kindGuide && c.Kind != kindHome || c.ids[anchor] },
	}
	for _, finding := range check.Find(m.source, m.translation) {
		c.addFinding(finding.Kind, at, finding.Message, about())
	}
	if first, second := m.swapped(); first != "" {
		message := fmt.Sprintf("has %s in the place that %s had when it was accepted", first, second)
		c.addFinding(gapSwapped, at, message, about())
	}
}

func quotesOf(passages []prose.Passage) (all []string) {
	for _, p := range passages {
		all = append(all, p.Quotes()...)
	}
	return all
}

func translatedOf(p prose.Passage) translated {
	t := translated{hash: hash(p.Markdown())}
	for _, r := range p.References {
		if r.Claim == "" {
			t.quotes = append(t.quotes, r.String())
		}
	}
	for _, name := range p.Marks {
		t.quotes = append(t.quotes, "[^"+name+"]")
	}
	return t
}

// swapped returns the first reference that stands in another's place, if the translation has the references that it
// was accepted with in another order.
func (m match) swapped() (now, was string) {
	var old, current []string
	for _, s := range m.standings {
		if !s.isUnchanged() {
			return "", ""
		}
		for _, t := range s.was.translations {
			old = append(old, t.quotes...)
		}
		for _, t := range s.now.translations {
			current = append(current, t.quotes...)
		}
	}
	if difference(old, current) != "" {
		return "", ""
	}
	for i := range current {
		if !fold.Equal(current[i], old[i]) {
			return current[i], old[i]
		}
	}
	return "", ""
}

// isVariant reports whether a unit is one that the source language lacks. A guide's may be any report's.
func (c *comparison) isVariant(unit string) bool {
	reports := []string{c.report}
	if c.Kind == kindGuide || c.Kind == kindHome {
		reports = paths.Reports(c.files.FS, new(diag.List))
	}
	return slices.ContainsFunc(reports, func(report string) bool {
		return labels.Variants(c.files.Labels(report, c.sourceLang, c.Lang, new(diag.List))).Has(unit)
	})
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
