package scaffold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"golang.org/x/text/unicode/norm"
)

// This file makes the names of figures, groups and folders from the names of a user's columns and file.

// nameTopics gives each topic names that clash with no other, and with no column.
func (p *proposal) nameTopics() {
	taken := fold.NewSet(p.sheet.Header...)
	for _, t := range p.Topics {
		called := t.Column
		if t.Battery != nil {
			called = t.Battery.Stem
		}
		stem := slug(called, "_")
		if stem == "" || unicode.IsDigit(rune(stem[0])) {
			stem = "column_" + cmp.Or(stem, fmt.Sprint(slices.Index(p.sheet.Header, t.Column)+1))
		}
		t.Name = stem
		for n := 2; taken.Has("by_"+t.Name) || taken.Has(t.Name+"_items"); n++ {
			t.Name = fmt.Sprint(stem, "_", n)
		}
		taken.Add("by_" + t.Name)
		t.Anchor = "about-" + strings.ReplaceAll(t.Name, "_", "-")
		if t.Charted || !t.Measured {
			t.Group = "by_" + t.Name
		}
		t.Words = cmp.Or(spaced(called), t.Name)
		if utf8.RuneCountInString(t.Words) > 2*maxLabel {
			t.Words = string([]rune(t.Words)[:2*maxLabel]) + "…"
		}
		// Only a plain word is capitalised: pH and iPhone keep their spelling.
		t.Label = t.Words
		if t.Words == strings.ToLower(t.Words) && t.Words[0] < utf8.RuneSelf && !sectionName().MatchString(t.Column) {
			t.Label = strings.ToUpper(t.Words[:1]) + t.Words[1:]
		}
	}
}

func spaced(name string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(strings.ReplaceAll(name, "_", " "), "")), " ")
}

var (
	asciiWord = pattern.Lazy(`[a-z0-9]+`)
	accent    = pattern.Lazy(`\pM`)
	camelCase = pattern.Lazy(`([a-z])([A-Z])`)
)

// splitCamelCase puts a space into a name such as storeId.
func splitCamelCase(name string) string { return camelCase().ReplaceAllString(name, "$1 $2") }

// slug joins the first few of a name's Latin words, in lower case and without accents.
func slug(name, joint string) string {
	name = accent().ReplaceAllString(norm.NFKD.String(name), "")
	joined := strings.Join(asciiWord().FindAllString(fold.Key(name), 4), joint)
	return strings.TrimSuffix(joined[:min(len(joined), 40)], joint)
}
