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
		t.Name = freeName(called, slices.Index(p.sheet.Header, t.Column), taken)
		t.Anchor = "about-" + strings.ReplaceAll(t.Name, "_", "-")
		if t.Charted || !t.Measured {
			t.Group = "by_" + t.Name
		}
		t.Words = cmp.Or(t.Question, spaced(called), t.Name)
		t.Words = clipped(t.Words, maxQuestion)
		// Only a plain word is capitalised: pH and iPhone keep their spelling.
		t.Label = t.Words
		if t.Words == strings.ToLower(t.Words) && t.Words[0] < utf8.RuneSelf && !sectionName().MatchString(t.Column) {
			t.Label = strings.ToUpper(t.Words[:1]) + t.Words[1:]
		}
	}
}

// freeName returns a name for a column's figures, and takes that of its group. Position counts from 0.
func freeName(column string, position int, taken fold.Set) string {
	stem := slug(column, "_")
	if stem == "" || unicode.IsDigit(rune(stem[0])) {
		stem = "column_" + cmp.Or(stem, fmt.Sprint(position+1))
	}
	name := stem
	for n := 2; taken.Has("by_"+name) || taken.Has(name+"_items"); n++ {
		name = fmt.Sprint(stem, "_", n)
	}
	taken.Add("by_" + name)
	return name
}

// clipped cuts a text to so many characters.
func clipped(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		return string([]rune(text)[:most]) + "…"
	}
	return text
}

func spaced(name string) string {
	return fold.Spaces(strings.ToValidUTF8(strings.ReplaceAll(name, "_", " "), ""))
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
