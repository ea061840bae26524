package prose

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/text/passage"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// Exhibit is the kind of a directive. It has a place among the passages, and no words.
const Exhibit passage.Kind = "exhibit"

// A Passage is a passage of Markdown. Its Text has the references in a standard spelling, and no marks of claims.
type Passage struct {
	passage.Passage
	Line        int
	Words       string      // only what a translator would translate
	OwnWords    string      // Words, with a full stop for those in links and italics, which may be another work's title
	Code        []string    // its spans of code, or the block
	Pictures    []string    // their files
	Marks       []string    // the names of the footnotes that it refers to
	References  []Reference // with those to claims
	Cited       []string    // the keys of the sources that it cites
	Directive   *Directive  // if it is an Exhibit
	Footnote    string      // the name of the footnote that it is in
	Fingerprint string      // what records of acceptance hash. They are stored, so its form must never change

	fragment *Fragment
	node     ast.Node
}

// A Reference is a Ref where it stands.
type Reference struct {
	Ref
	Written string
	Pos     diag.Pos
}

// Quotes lists the passage's references and citations, or its directive, in a standard spelling and without units.
func (p Passage) Quotes() (all []string) {
	if p.Directive != nil {
		return []string{p.Directive.String()}
	}
	for _, r := range p.References {
		all = append(all, r.String())
	}
	for _, key := range p.Cited {
		all = append(all, "[@"+key+"]")
	}
	return all
}

// Exhibits lists what the passage shows if it is a directive, given the names of all figures; see Directive.Expand.
func (p Passage) Exhibits(figures []string) (all []Directive) {
	if p.Directive != nil {
		all, _ = p.Directive.Expand(figures) // rendering reports the error
	}
	return all
}

// A Section is a heading and the passages under it, or the title, the summary, the introduction or the footnotes.
type Section struct {
	Key      string // the Section of its passages. Under the third heading that has no id, it is "heading 3"
	Line     int
	Passages []Passage
}

// Sections divides a document, its front matter included. The caller must not change the result.
func (d *Document) Sections() []Section {
	d.dividing.Do(func() { d.sections = d.divide() })
	return d.sections
}

// Passages lists the passages of all sections.
func (d *Document) Passages() (all []Passage) {
	for _, s := range d.Sections() {
		all = append(all, s.Passages...)
	}
	return all
}

func (d *Document) divide() (sections []Section) {
	for i, f := range []*Fragment{d.Title, d.Summary} {
		if kind := []passage.Kind{passage.Title, passage.Summary}[i]; !f.IsEmpty() {
			p := f.passage(f.root, kind, string(kind))
			sections = append(sections, Section{p.Section, f.pos.Line, []Passage{p}})
		}
	}
	f, headings := d.Body, map[string]int{}
	sections = append(sections, Section{Key: passage.Introduction, Line: f.pos.Line})
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Heading:
			id := writtenID(node)
			headings[id]++
			sections = append(sections, Section{Key: sectionKey(id, headings[id]), Line: f.posOf(node).Line})
		case *east.FootnoteList:
			sections = append(sections, Section{Key: passage.Footnotes, Line: f.posOf(node.FirstChild()).Line})
		}
		last := &sections[len(sections)-1]
		if kind := kindOf(node); kind != "" {
			if p := f.passage(node, kind, last.Key); p.Fingerprint != "" {
				last.Passages = append(last.Passages, p)
			}
		}
	})
	return sections
}

// sectionKey names the section under the nth heading that has an id, or that has none.
func sectionKey(id string, nth int) string {
	switch {
	case id == "":
		return fmt.Sprint("heading ", nth)
	case nth > 1:
		return fmt.Sprintf("#%s-%d", id, nth)
	}
	return "#" + id
}

// kindOf returns the kind of passage that a node is, or "".
func kindOf(node ast.Node) passage.Kind {
	switch node.(type) {
	case *ast.Heading:
		return passage.Heading
	case *east.TableHeader, *east.TableRow:
		return passage.Row
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return passage.Code
	case *directiveNode:
		return Exhibit
	case *ast.Paragraph, *ast.TextBlock:
		switch {
		case node.Parent().Kind() == east.KindFootnote:
			return passage.Footnote
		case node.Parent().Kind() == ast.KindListItem && node.PreviousSibling() == nil:
			return passage.Item
		}
		return passage.Paragraph
	}
	return ""
}

// Label reads a whole fragment as the passage of a label.
func (f *Fragment) Label(key string) Passage { return f.passage(f.root, passage.Label, key) }

// A passageReader gathers the forms of a passage's text.
type passageReader struct {
	Passage
	text, words, ownWords, fingerprint strings.Builder
}

func (f *Fragment) passage(node ast.Node, kind passage.Kind, section string) Passage {
	r := &passageReader{Passage: Passage{Line: f.posOf(node).Line, fragment: f, node: node}}
	r.Kind, r.Section = kind, section
	r.readBlock()
	walk(node, r.read)
	r.Text, r.Words, r.Fingerprint = fold.Spaces(r.text.String()), r.words.String(), fold.Spaces(r.fingerprint.String())
	r.OwnWords = r.ownWords.String()
	if kind == passage.Code {
		r.Text = strings.Trim(r.Code[0], "\n")
	}
	return r.Passage
}

// readBlock reads what the block itself says, apart from the nodes under it.
func (r *passageReader) readBlock() {
	f := r.fragment
	switch node := r.node.(type) {
	case *directiveNode:
		r.Directive = &node.Directive
		r.fingerprint.WriteString(node.Directive.String())
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		code := string(node.Lines().Value(f.source))
		if fenced, ok := node.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
			code = string(fenced.Info.Value(f.source)) + "\n" + code
		}
		r.Code = []string{code}
		r.write(code, code)
	case *east.TableHeader, *east.TableRow:
		r.Line = f.posOf(node.FirstChild()).Line
	}
	for node := r.node; node != nil; node = node.Parent() {
		if footnote, ok := node.(*east.Footnote); ok {
			r.Footnote = string(footnote.Ref)
		}
	}
}

func (r *passageReader) write(text, fingerprint string) {
	r.text.WriteString(text)
	r.fingerprint.WriteString(fingerprint)
}

func (r *passageReader) read(node ast.Node) {
	switch f := r.fragment; node := node.(type) {
	case *wordsNode:
		r.write(node.unwrap(false), node.text)
		r.words.WriteString(node.text + " ")
		r.ownWords.WriteString(cmp.Or(stopIfCited(node), node.text) + " ")
		if node.hardBreak {
			r.write(" ", "")
		}
	case *referenceNode:
		r.readReference(node)
	case *citationNode:
		for _, c := range node.cited {
			r.Cited = append(r.Cited, c.key)
		}
		r.write(node.written, node.written)
	case *markNode:
		r.write(cmp.Or(node.shown.Marked, node.written), node.written)
	case *ast.CodeSpan:
		r.Code = append(r.Code, f.codeText(node))
		r.write(f.codeText(node), "`"+f.codeText(node)+"`")
	case *ast.Link:
		r.Links = append(r.Links, string(node.Destination))
		r.write("", "<"+string(node.Destination)+">")
	case *ast.AutoLink:
		r.write(string(node.URL(f.source)), string(node.URL(f.source)))
	case *ast.Image:
		r.Pictures = append(r.Pictures, pictureName(node))
	case *east.FootnoteLink:
		r.Marks = append(r.Marks, f.footnoteNames()[node.Index])
	case *ast.Paragraph: // of a label
		r.write(" ", "")
	case *east.TableCell:
		r.write("", passage.CellSeparator)
		if node.PreviousSibling() != nil {
			r.write(passage.CellSeparator, "")
		}
	}
}

func stopIfCited(node ast.Node) string {
	for ; node.Type() == ast.TypeInline; node = node.Parent() {
		if emphasis, ok := node.(*ast.Emphasis); ok && emphasis.Level == 1 || node.Kind() == ast.KindLink {
			return "."
		}
	}
	return ""
}

func (r *passageReader) readReference(node *referenceNode) {
	shown := node.written
	switch ref := node.ref; {
	case node.literal != nil:
		shown = *node.literal
	case node.err == nil:
		r.References = append(r.References, Reference{ref, node.written, r.fragment.posOf(node)})
		shown = strings.TrimSpace(strings.TrimSuffix(ref.String(), "}}")+" "+ref.Unit) + "}}"
		if ref.Claim != "" {
			shown = ""
		}
	}
	r.write(shown, node.written)
}

// footnoteNames returns the name of each footnote, by its number.
func (f *Fragment) footnoteNames() map[int]string {
	f.naming.Do(func() {
		f.names = map[int]string{}
		for _, footnote := range descendants[*east.Footnote](f.root) {
			f.names[footnote.Index] = string(footnote.Ref)
		}
	})
	return f.names
}
