// Package rich holds a run of text in the three forms that outputs need: HTML
// for pages, plain text with directional isolates for charts and titles, and
// bare text for CSV, citations and feeds. Building all three at once keeps
// them alike, and means that text is escaped exactly once. Start with Text and Plain.
package rich

import (
	"html"
	"html/template"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Unicode's directional isolates.
const (
	LeftToRight = "\u2066"
	RightToLeft = "\u2067"
	EndIsolate  = "\u2069"
)

var noIsolates = strings.NewReplacer(LeftToRight, "", RightToLeft, "", EndIsolate, "")

// Text is a run of text.
type Text struct {
	HTML   template.HTML
	Marked string // plain, with directional isolates
}

// String returns the bare text.
func (t Text) String() string { return noIsolates.Replace(t.Marked) }

// IsZero reports whether there is no text.
func (t Text) IsZero() bool { return t.HTML == "" }

// Plain makes a Text of characters that mean nothing but themselves.
func Plain(text string) Text { return Text{template.HTML(html.EscapeString(text)), text} }

// Dot stands between things that are named together.
var Dot = Plain(" · ")

// Join concatenates texts.
func Join(texts ...Text) Text { return JoinWith(Text{}, texts...) }

// JoinWith concatenates texts, with a separator between those that are not empty.
func JoinWith(separator Text, texts ...Text) Text {
	var markup, marked strings.Builder
	for _, t := range texts {
		if !t.IsZero() && markup.Len() > 0 {
			markup.WriteString(string(separator.HTML))
			marked.WriteString(separator.Marked)
		}
		markup.WriteString(string(t.HTML))
		marked.WriteString(t.Marked)
	}
	return Text{template.HTML(markup.String()), marked.String()}
}

// Sentences joins texts with a space, except after a full-width stop, which has its own.
func Sentences(texts ...Text) Text {
	var parts []Text
	for _, text := range texts {
		if text.IsZero() {
			continue
		}
		if len(parts) > 0 && !strings.HasSuffix(parts[len(parts)-1].String(), "。") {
			parts = append(parts, Plain(" "))
		}
		parts = append(parts, text)
	}
	return Join(parts...)
}

// After returns words that are to follow some texts. If those end in a full stop, as an abbreviation does, the words
// lose the one that would end the sentence: «в 2026 г.», not «г..».
func After(texts []Text, words string) string {
	rest, stops := strings.CutPrefix(words, ".")
	if stops && len(texts) > 0 && (rest == "" || unicode.IsSpace(rune(rest[0]))) &&
		strings.HasSuffix(texts[len(texts)-1].String(), ".") {
		return rest
	}
	return words
}

// In wraps the text in an element. Attributes come as names and values.
func (t Text) In(element string, attributes ...string) Text {
	start := "<" + element
	for i := 0; i < len(attributes); i += 2 {
		start += " " + attributes[i] + `="` + html.EscapeString(attributes[i+1]) + `"`
	}
	t.HTML = template.HTML(start+">") + t.HTML + template.HTML("</"+element+">")
	return t
}

// LTR isolates the text as a left-to-right run.
func (t Text) LTR() Text { return t.leftToRightIn("bdi") }

// IsLong reports whether a left-to-right run has more characters than the theme keeps on one line.
func IsLong(text string) bool { return utf8.RuneCountInString(text) > 24 }

func (t Text) leftToRightIn(element string) Text {
	long := IsLong(t.String())
	t.Marked = LeftToRight + t.Marked + EndIsolate
	if long {
		return t.In(element, "dir", "ltr", "class", "long")
	}
	return t.In(element, "dir", "ltr")
}

// RTL isolates the text as a right-to-left run.
func (t Text) RTL() Text {
	t.Marked = RightToLeft + t.Marked + EndIsolate
	return t.In("bdi", "dir", "rtl")
}

// Link makes the text a link, unless href is empty.
func (t Text) Link(href string) Text {
	if href == "" {
		return t
	}
	return t.In("a", "href", href)
}

// Code makes a code span, which reads left to right in every language.
func Code(text string) Text { return Plain(text).leftToRightIn("code") }

// Image makes a picture, whose plain form is its description.
func Image(source, description string) Text {
	tag := `<img src="` + html.EscapeString(source) + `" alt="` + html.EscapeString(description) + `">`
	return Text{template.HTML(tag), description}
}
