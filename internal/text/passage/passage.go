// Package passage says what a passage is, and finds what became of each from one text to another. The diff, the rule on
// errata, the comparison pages and the translators' tools all compare by it. It knows neither Markdown nor HTML:
// package prose reads passages from a source, and package pagetext from a finished page.
//
// Start at Compare, which pairs passages, and then Edits, which compares the words of a pair.
package passage

// A Kind is a sort of passage.
type Kind string

// The kinds of passage.
const (
	Title     Kind = "title"
	Summary   Kind = "summary"
	Heading   Kind = "heading"
	Paragraph Kind = "paragraph"
	Item      Kind = "item" // of a list
	Row       Kind = "row"  // of a table that the author typed
	Footnote  Kind = "footnote"
	Code      Kind = "code" // a block of it
	Label     Kind = "label"
)

// The sections that no heading starts.
const (
	Introduction = "introduction" // what stands before the first heading
	Footnotes    = "footnotes"
)

// CellSeparator stands between the cells in the text of a row.
const CellSeparator = " | "

// A Passage is a piece of text that is compared and translated as one.
type Passage struct {
	Kind    Kind
	Section string   // "#id" under a heading, the key of a label, or a name such as "title"
	Text    string   // its words, without emphasis; only code has several lines
	Links   []string // where its links lead
}

// String is the text, followed by the addresses of its links.
func (p Passage) String() string {
	text := p.Text
	for _, link := range p.Links {
		text += " <" + link + ">"
	}
	return text
}

// isFixed reports whether the passage's section is its identity. Two labels that exchange their texts have changed,
// where two paragraphs would only have moved.
func (p Passage) isFixed() bool { return p.Kind == Title || p.Kind == Summary || p.Kind == Label }
