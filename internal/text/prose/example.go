package prose

import (
	"errors"
	"fmt"
	"html/template"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/yuin/goldmark/ast"
)

// An Example is a fenced block that starts "robots agents=A,B paths=/,/x": a
// robots.txt file, to be shown with a verdict for each agent and path.
type Example struct {
	File          string
	Agents, Paths []string
	Try           bool // the first line has the word "try": a reader can edit the file, the agents and the paths
}

func codeBlock(code string) template.HTML {
	return rich.Plain(code).In("code").In("pre", "dir", "ltr", "tabindex", "0").HTML
}

// fenced shows an example or, for any other block, its code as it is.
func (r *rendering) fenced(node *ast.FencedCodeBlock) (template.HTML, error) {
	content := string(node.Lines().Value(r.source))
	var info []string
	if node.Info != nil {
		info = strings.Fields(string(node.Info.Value(r.source)))
	}
	if len(info) < 2 || info[0] != "robots" {
		return codeBlock(content), nil
	}
	example := Example{File: content}
	for _, word := range info[1:] {
		name, list, _ := strings.Cut(word, "=")
		items := strings.FieldsFunc(strings.Trim(list, `"'`), func(r rune) bool { return r == ',' })
		switch name {
		case "agents":
			example.Agents = items
		case "paths":
			example.Paths = items
		case "try":
			if word != name {
				return "", errors.New("try takes no value; write the word alone, or leave it out")
			}
			example.Try, r.tester = true, true
		default:
			unknown := diag.Unknown("setting", name, []string{"agents", "paths", "try"})
			return "", fmt.Errorf("%w Separate a list's items with commas and no spaces", unknown)
		}
	}
	if len(example.Agents) == 0 || len(example.Paths) == 0 {
		return "", errors.New("a robots block needs both lists; write agents=GPTBot,Googlebot paths=/,/docs/")
	}
	return r.Example(example)
}
