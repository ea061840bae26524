package prose

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/yuin/goldmark/ast"
)

const (
	typedNumber = `\p{Nd}+(?:[.,．，٫٬]\p{Nd}+)*`
	hanNumber   = `[\p{Nd}〇零一二两兩三四五六七八九十百千点點.．]+`
	gap         = `[\s\p{Zs}\p{Cf}]*`
	slash       = `[/／⁄∕]`
	percent     = `(?:[%％﹪٪‰؉]|per ?cento?\b|pct\b|pour ?cent\b|pro[zc]ent\b|por cie?nto\b|por cento\b|процент(?:а|ов)?(?:\PL|$)|אחוז|パーセント|퍼센트|(?:في |بال|في ال)م(?:ئ|ائ)ة)`
)

var percentSign = pattern.Lazy(`(?i)^` + gap + percent)

// wordsAfter returns the words that follow a node, also past the end of an emphasis.
func wordsAfter(node ast.Node) string {
	for node.NextSibling() == nil && node.Parent().Type() == ast.TypeInline {
		node = node.Parent()
	}
	return edgeText(node.NextSibling(), ast.Node.FirstChild)
}

// typedFigure finds percentages and fractions in any script. Its first
// alternatives, outside the group, pass over addresses and dates.
var typedFigure = pattern.Lazy(`(?i)https?://[!-~]+|\p{Nd}{1,4}` + slash + `\p{Nd}{1,2}` + slash + `\p{Nd}{1,4}|(` +
	typedNumber + gap + percent +
	`|[%％٪]` + typedNumber +
	`|` + typedNumber + gap + slash + gap + typedNumber +
	`|` + hanNumber + `分[之の]` + gap + hanNumber +
	`|[¼½¾⅐-⅞])`)

// mayBeFigure accepts a character of every match of typedFigure, which is slow.
func mayBeFigure(r rune) bool { return unicode.IsNumber(r) || r == '分' }

// isSeason reports whether a fraction is a pair of years, such as 2019/20.
func isSeason(typed string) bool {
	var first, second int
	fmt.Sscanf(typed, "%d/%d", &first, &second)
	return len(typed) == len("2019/20") && 1800 <= first && first < 2200 && (first+1)%100 == second
}

// CheckTyped checks the title, summary and body.
func (d *Document) CheckTyped(problems *diag.List) {
	for _, f := range []*Fragment{d.Title, d.Summary, d.Body} {
		f.CheckTyped(problems)
	}
}

// CheckTyped reports the percentages and fractions that are typed rather than
// referred to. Such a number would not follow the data.
func (f *Fragment) CheckTyped(problems *diag.List) {
	f.eachTypedText(func(text string, posAt func(offset int) diag.Pos) {
		for _, match := range typedFigure().FindAllStringSubmatchIndex(text, -1) {
			if match[2] >= 0 && !isSeason(text[match[2]:match[3]]) {
				problems.Errorf(posAt(match[2]), "%s is typed, so it would not follow the data; write a reference such as {{NAME}} or {{NAME fraction}} or, if it is meant, {{%[1]s}}",
					diag.Quote(text[match[2]:match[3]]))
			}
		}
	})
}

// eachTypedText visits the words of each block that may hold a number. They are joined, so that **29.3**% is found too.
func (f *Fragment) eachTypedText(visit func(text string, posAt func(offset int) diag.Pos)) {
	walk(f.root, func(block ast.Node) {
		if block.Type() != ast.TypeBlock || !block.HasChildren() || block.FirstChild().Type() != ast.TypeInline {
			return
		}
		var text strings.Builder
		var starts []int
		var nodes []*wordsNode
		walk(block, func(node ast.Node) {
			switch node := node.(type) {
			case *wordsNode:
				starts, nodes = append(starts, text.Len()), append(nodes, node)
				text.WriteString(node.text)
			case *referenceNode, *ast.CodeSpan, *ast.AutoLink, *markNode:
				text.WriteString("\uFFFC")
			}
		})
		if !strings.ContainsFunc(text.String(), mayBeFigure) {
			return
		}
		lineEnds := source.LineEnds([]byte(text.String()))
		visit(text.String(), func(offset int) diag.Pos {
			at, _ := slices.BinarySearch(starts, offset+1)
			pos := f.posOf(nodes[at-1])
			if f.lineEnds != nil {
				first, _ := slices.BinarySearch(lineEnds, starts[at-1])
				last, _ := slices.BinarySearch(lineEnds, offset)
				pos.Line += last - first
			}
			return pos
		})
	})
}
