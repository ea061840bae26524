package search

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/text/numbers"
	"golang.org/x/net/html"
)

// Entries reads the appendix in a page. It gives the title of each figure, definition and fact, with the author's
// note or a definition's sentence. The rest of an entry is numbers, formulas and words that all entries share.
func Entries(page []byte, rightToLeft bool) (entries []Section) {
	page = page[max(0, bytes.Index(page, []byte(`<div class="entry"`))):]
	inOpening := false // of an entry, before its values and formula
	for z := html.NewTokenizer(bytes.NewReader(page)); ; {
		kind := z.Next()
		if kind == html.ErrorToken {
			return entries
		} else if kind != html.StartTagToken {
			continue
		}
		element, id, classes, _ := readTag(z)
		is := func(class string) bool { return slices.Contains(strings.Fields(classes), class) }
		switch {
		case is("entry") && id != "" && !numbers.IsClaimID(id): // a claim's sentence is in the text
			entries, inOpening = append(entries, Section{ID: id}), true
		case element != "p" || !inOpening:
			inOpening = false
		default:
			entry, content := &entries[len(entries)-1], paragraph(z)
			if is("title") {
				title, _, _ := bytes.Cut(content, []byte("</b>")) // the name follows it, or stands alone
				entry.Heading = textOf(title, rightToLeft)
			} else if is("note") || strings.HasPrefix(entry.ID, "define-") {
				entry.Text = cmp.Or(entry.Text, textOf(content, rightToLeft))
			}
		}
	}
}

// paragraph returns the HTML in the paragraph that has just started.
func paragraph(z *html.Tokenizer) (content []byte) {
	for z.Next() != html.ErrorToken && string(z.Raw()) != "</p>" {
		content = append(content, z.Raw()...)
	}
	return content
}
