package prose

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A Directive is {{chart A}}, {{table A B…}} or {{highlights A B…}}, alone on a line.
// In a chart or table, a name may be a pattern such as usage_*; see Expand.
type Directive struct {
	Kind      string
	Addresses []metrics.Address
}

var (
	directives    = []string{"chart", "table", "highlights"}
	directiveLine = regexp.MustCompile(
		`^\s*\{\{\s*(` + strings.Join(directives, "|") + `)\s+([^{}]*)\}\}[\s\x{a0}\x{3000}]*$`)
)

func (d Directive) String() string {
	words := []string{d.Kind}
	for _, address := range d.Addresses {
		if isPattern(address) {
			words = append(words, address[0])
		} else {
			words = append(words, address.String())
		}
	}
	return "{{" + strings.Join(words, " ") + "}}"
}

var namePattern = pattern.Lazy(`^[\pL\pM\pN_-]*(?:\*[\pL\pM\pN_-]*)+`)

func isPattern(address metrics.Address) bool {
	return len(address) == 1 && namePattern().FindString(address[0]) == address[0]
}

// Expand puts the figures that fit a pattern in its place, given all names in the order of report.toml.
// A chart becomes a chart for each figure, and a table stays one table.
func (d Directive) Expand(figures []string) (all []Directive, err error) {
	var addresses []metrics.Address
	for _, address := range d.Addresses {
		if !isPattern(address) {
			addresses = append(addresses, address)
			continue
		}
		names, err := metrics.Fitting(address[0], figures)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			addresses = append(addresses, metrics.Address{name})
		}
	}
	if d.Kind != "chart" {
		return []Directive{{d.Kind, addresses}}, nil
	}
	for one := range slices.Chunk(addresses, 1) {
		all = append(all, Directive{d.Kind, one})
	}
	return all, nil
}

// Directives lists those of the document's directives that are well written, in the order that Render shows them.
func (d *Document) Directives() (all []Directive) {
	for _, node := range descendants[*directiveNode](d.Body.root) {
		if node.err == nil {
			all = append(all, node.Directive)
		}
	}
	return all
}

var kindDirective = ast.NewNodeKind("Directive")

type directiveNode struct {
	ast.BaseBlock
	Directive
	err error
}

func (*directiveNode) Kind() ast.NodeKind { return kindDirective }
func (*directiveNode) Dump([]byte, int)   {}

type directiveParser struct{}

func (directiveParser) Trigger() []byte             { return []byte{'{'} }
func (directiveParser) CanInterruptParagraph() bool { return true }
func (directiveParser) CanAcceptIndentedLine() bool { return false }

func (directiveParser) Close(ast.Node, text.Reader, parser.Context) {}

func (directiveParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (directiveParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	match := directiveLine.FindSubmatch(line)
	if match == nil {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	n := &directiveNode{Directive: Directive{Kind: string(match[1])}}
	n.SetPos(segment.Start)
	for rest := strings.TrimSpace(string(match[2])); rest != "" && n.err == nil; rest = strings.TrimSpace(rest) {
		address := metrics.Address{namePattern().FindString(rest)}
		if address[0] != "" && n.Directive.Kind != "highlights" {
			rest = rest[len(address[0]):]
		} else {
			address, rest, n.err = metrics.CutAddress(rest)
		}
		n.Addresses = append(n.Addresses, address)
	}
	switch {
	case n.err != nil || len(n.Addresses) == 0:
		n.err = errors.New(n.Directive.Kind +
			" needs the names of this report's figures; write them with spaces between")
	case n.Directive.Kind == "chart" && len(n.Addresses) > 1:
		n.err = errors.New("a chart shows one figure; write a line for each, or a pattern such as usage_*")
	}
	return n, parser.NoChildren
}

// mistypedDirective returns the error for a reference, such as {{chrat x}}, that was meant as a directive, or nil.
func (c Context) mistypedDirective(node *referenceNode) error {
	words := strings.Fields(strings.Trim(node.written, "{}"))
	if len(words) < 2 || slices.Contains(directives, words[0]) || diag.Near(words[0], directives) == "" ||
		c.IsFigure == nil || c.IsFigure(words[0]) {
		return nil
	}
	return diag.Unknown("figure or directive", words[0], directives)
}
