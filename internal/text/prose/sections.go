package prose

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// A Section is a heading and the blocks under it: the unit in which package translate compares languages.
type Section struct {
	ID     string // "#id", a name such as "title", or empty for a heading without an id
	Line   int
	Blocks []Block
}

// A Block is a paragraph, heading, table row, directive or code block.
type Block struct {
	Line  int
	Text  string   // all that it says, with its references, code and links
	Words string   // only what a translator would translate
	Refs  []string // references and directives, in a standard spelling
}

// Sections divides a document, its front matter included.
func (d *Document) Sections() (sections []Section) {
	for i, f := range []*Fragment{d.Title, d.Summary} {
		if !f.IsEmpty() {
			sections = append(sections, Section{[]string{"title", "summary"}[i], f.pos.Line, []Block{f.Block()}})
		}
	}
	f := d.Body
	sections = append(sections, Section{ID: "introduction", Line: f.pos.Line})
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *ast.Heading:
			section := Section{Line: f.posOf(node).Line}
			if id := writtenID(node); id != "" {
				section.ID = "#" + id
			}
			sections = append(sections, section)
		case *east.FootnoteList:
			sections = append(sections, Section{ID: "footnotes", Line: f.posOf(node.FirstChild()).Line})
		}
		switch node.(type) {
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading, *ast.FencedCodeBlock, *ast.CodeBlock,
			*east.TableHeader, *east.TableRow, *directiveNode:
			if block := f.block(node); block.Text != "" {
				last := &sections[len(sections)-1]
				last.Blocks = append(last.Blocks, block)
			}
		}
	})
	return sections
}

// Block reads a whole fragment, such as a label, as one block.
func (f *Fragment) Block() Block { return f.block(f.root) }

func (f *Fragment) block(root ast.Node) Block {
	b := Block{Line: f.posOf(root).Line}
	var text, words strings.Builder
	switch root := root.(type) {
	case *directiveNode:
		b.Refs = []string{root.Directive.String()}
		text.WriteString(b.Refs[0])
	case *ast.FencedCodeBlock:
		if root.Info != nil {
			text.WriteString(string(root.Info.Value(f.source)) + " ")
		}
		text.Write(root.Lines().Value(f.source))
	case *ast.CodeBlock:
		text.Write(root.Lines().Value(f.source))
	case *east.TableHeader, *east.TableRow:
		b.Line = f.posOf(root.FirstChild()).Line
	}
	walk(root, func(node ast.Node) {
		switch node := node.(type) {
		case *wordsNode:
			text.WriteString(node.text)
			words.WriteString(node.text + " ")
		case *referenceNode:
			text.WriteString(node.written)
			if node.literal == nil && node.err == nil {
				b.Refs = append(b.Refs, node.ref.String())
			}
		case *markNode:
			text.WriteString(node.written)
		case *ast.CodeSpan:
			text.WriteString("`" + f.codeText(node) + "`")
		case *ast.Link:
			text.WriteString("<" + string(node.Destination) + ">")
		case *ast.AutoLink:
			text.Write(node.URL(f.source))
		case *east.TableCell:
			text.WriteString(" | ")
		}
	})
	b.Text, b.Words = strings.Join(strings.Fields(text.String()), " "), words.String()
	return b
}
