// Package search makes the index that the search page reads. It takes the words from
// finished pages, so a release of any age and theme is found as it was published.
// Matching them, in any script, is the work of templates/search.js.
package search

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/rich"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// WholeReports is how many reports have their text in an index. Older ones have only
// their summary and headings, since a reader must load all of it before the first result.
const WholeReports = 30

// A Page is a report or guide in the index.
type Page struct {
	Path     string    `json:"path"` // from the site's root
	Lang     string    `json:"lang"`
	Dir      string    `json:"dir"`
	Title    string    `json:"title"`
	Version  string    `json:"version,omitempty"`
	Rows     bool      `json:"rows,omitempty"` // it has a page of rows
	Sections []Section `json:"sections"`
}

// A Section is a heading and the text up to the next. The first has no heading.
type Section struct {
	ID      string `json:"id,omitempty"`
	Heading string `json:"heading,omitempty"`
	Text    string `json:"text,omitempty"`
}

// What repeats other text, or is the same on every page, or is only numbers.
var (
	skippedElements = []atom.Atom{atom.Svg, atom.Script, atom.Style, atom.Nav, atom.Form, atom.Dialog, atom.Caption, atom.H1, atom.Summary}
	skippedClasses  = strings.Fields("notices opening changes dock links hint numbers-hint claim footnote-ref footnote-backref num appendix entry citation")
	headings        = []atom.Atom{atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}
	inlineElements  = []atom.Atom{atom.A, atom.Abbr, atom.B, atom.Bdi, atom.Code, atom.Data, atom.Em, atom.Mark, atom.Span, atom.Strong, atom.Sup, atom.Time}
)

// Sections divides the main part of a page. The summary opens the first. Unless whole, the others have no text.
// A page that runs from right to left keeps its isolates, without which 28.3% would read %28.3.
func Sections(page []byte, summary string, whole, rightToLeft bool) []Section {
	if start := bytes.Index(page, []byte("<main")); start >= 0 {
		page, _, _ = bytes.Cut(page[start:], []byte("</main>"))
	}
	sections := []Section{{Text: summary}}
	var text []byte
	end := func(field *string, kept bool) {
		if kept {
			*field = runTogether(*field + blockEnd + string(text))
		}
		text = text[:0]
	}
	inHeading := false
	var isolating []atom.Atom // the elements that are open
	for z := html.NewTokenizer(bytes.NewReader(page)); ; {
		last := &sections[len(sections)-1]
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			end(&last.Text, whole)
			return sections
		case html.TextToken:
			text = append(text, z.Text()...)
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			element, id, classes, dir := readTag(z)
			switch isHeading := slices.Contains(headings, element); {
			case kind == html.StartTagToken && isSkipped(element, classes):
				skip(z, element)
			case isHeading && id != "":
				end(&last.Text, whole)
				sections, inHeading = append(sections, Section{ID: id}), true
			case isHeading && inHeading:
				end(&last.Heading, true)
				inHeading = false
			case !slices.Contains(inlineElements, element):
				text = append(text, blockEnd...)
			case rightToLeft && isolates[dir] != "":
				text, isolating = append(text, isolates[dir]...), append(isolating, element)
			case kind == html.EndTagToken && len(isolating) > 0 && isolating[len(isolating)-1] == element:
				text, isolating = append(text, rich.EndIsolate...), isolating[:len(isolating)-1]
			}
		}
	}
}

var isolates = map[string]string{"ltr": rich.LeftToRight, "rtl": rich.RightToLeft}

// blockEnd stands for the edge of a paragraph, item or cell. No page holds it.
const blockEnd = "\x00"

// runTogether puts blocks on one line. A dot ends one that is no sentence, or a card's number would seem to belong to the words before it.
func runTogether(blocks string) string {
	var b strings.Builder
	separator := ""
	for block := range strings.SplitSeq(blocks, blockEnd) {
		block = strings.Join(strings.Fields(block), " ")
		if block == "" {
			continue
		}
		b.WriteString(separator + block)
		separator = " · "
		if last, _ := utf8.DecodeLastRuneInString(block); unicode.Is(unicode.Terminal_Punctuation, last) {
			separator = " "
		}
	}
	return b.String()
}

func readTag(z *html.Tokenizer) (element atom.Atom, id, classes, dir string) {
	name, more := z.TagName()
	for more {
		var key, value []byte
		key, value, more = z.TagAttr()
		switch string(key) {
		case "id":
			id = string(value)
		case "class":
			classes = string(value)
		case "dir":
			dir = string(value)
		}
	}
	return atom.Lookup(name), id, classes, dir
}

func isSkipped(element atom.Atom, classes string) bool {
	return slices.Contains(skippedElements, element) || slices.ContainsFunc(strings.Fields(classes), func(class string) bool { return slices.Contains(skippedClasses, class) })
}

// skip reads to the end of the element that has just started.
func skip(z *html.Tokenizer, element atom.Atom) {
	for depth := 1; depth > 0; {
		kind := z.Next()
		switch name, _ := z.TagName(); {
		case kind == html.ErrorToken:
			return
		case atom.Lookup(name) != element:
		case kind == html.StartTagToken:
			depth++
		case kind == html.EndTagToken:
			depth--
		}
	}
}
