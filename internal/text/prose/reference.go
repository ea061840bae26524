package prose

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A Ref is a reference to a number: {{report:address@version form unit}}, in which only the address is needed.
type Ref struct {
	Report  string
	Address metrics.Address
	Version *metrics.Version
	Form    string // one of metrics.Forms, or empty for the value
	Unit    string
	Claim   string // its name, in {{claim NAME}}
}

// Target is the address of what the reference names, be that a claim or not.
func (r Ref) Target() metrics.Address {
	if r.Claim != "" {
		return metrics.ClaimAddress(r.Claim)
	}
	return r.Address
}

// IsForeign reports whether the reference, in the text of a report, is to another report.
func (r Ref) IsForeign(report string) bool { return r.Report != "" && r.Report != report }

// IsOwn reports whether the reference, in the text of a report at a version, is to that same version.
func (r Ref) IsOwn(report string, version metrics.Version) bool {
	return !r.IsForeign(report) && (r.Version == nil || *r.Version == version)
}

// Disambiguated reads a reference's last word as a unit where the report's own names call for it. {{claim kg}} is a
// figure in kg if a figure is named claim, and {{x abs}} has a unit if a unit is named abs (see metrics.LaterForms).
func (r Ref) Disambiguated(m *metrics.Metrics, isUnit func(name string) bool) Ref {
	_, isClaim := metrics.Lookup(m.Claims, r.Claim)
	if r.Claim != "" && !isClaim && fold.Contains(m.Order, "claim") {
		r.Claim, r.Unit = "", r.Claim
		if slices.Contains(metrics.Forms, r.Unit) {
			r.Form, r.Unit = r.Unit, ""
		}
	}
	if r.Unit == "" && slices.Contains(metrics.LaterForms, r.Form) && isUnit(r.Form) {
		r.Form, r.Unit = "", r.Form
	}
	return r
}

// MayHaveUnit reports whether the reference has a unit, or may once it is Disambiguated.
func (r Ref) MayHaveUnit() bool {
	return r.Unit != "" || r.Claim != "" || slices.Contains(metrics.LaterForms, r.Form)
}

// NamesMember reports whether the reference shows a member's label, not a number.
func (r Ref) NamesMember() bool { return r.Form == "highest" || r.Form == "lowest" }

// ChoosesFrom reports whether a cell is among those that {{figure highest}} or {{figure lowest}} chooses from.
func (r Ref) ChoosesFrom(cell metrics.Cell) bool {
	return len(cell.Key) == len(r.Address) && slices.EqualFunc(cell.Key[:len(cell.Key)-1], r.Address[1:], fold.Equal)
}

// String writes the reference without its unit, which translations may vary.
func (r Ref) String() string {
	written := r.Address.String()
	if r.Report != "" {
		written = r.Report + ":" + written
	}
	if r.Version != nil {
		written += "@" + r.Version.String()
	}
	return "{{" + strings.TrimSpace(written+" "+r.Form+r.Claim) + "}}"
}

var reportPrefix = pattern.Lazy(`^([A-Za-z0-9_-]+):`)

func parseRef(body string) (r Ref, err error) {
	if match := reportPrefix().FindStringSubmatch(body); match != nil {
		r.Report, body = match[1], body[len(match[0]):]
	}
	if strings.IndexAny(body, "“”‘’「«") == 0 {
		return r, errors.New(`the reference has curly quotes; retype them as plain ones, as in {{"100%"}}`)
	}
	if strings.IndexAny(body, "<%") == 0 {
		return r, errors.New(
			"this is a shortcode of Hugo or Quarto; write it in Markdown, and quote a figure as {{NAME}}")
	}
	r.Address, body, err = metrics.CutAddress(body)
	if err != nil {
		return r, errors.New("the reference is " + err.Error())
	}
	if slices.Contains(directives, r.Address[0]) {
		return r, errors.New(r.Address[0] +
			" cannot stand inside a paragraph; put it alone on a line, with the names of its figures")
	}
	words := strings.Fields(body)
	if strings.HasPrefix(body, "@") {
		version, err := metrics.ParseVersion(strings.TrimPrefix(words[0][1:], "v"))
		if err != nil {
			return r, err
		}
		r.Version, words = &version, words[1:]
	}
	if len(words) == 1 && slices.Equal(r.Address, metrics.Address{"claim"}) {
		r.Claim = words[0]
		return r, nil
	}
	if len(words) > 0 && slices.Contains(metrics.Forms, words[0]) {
		r.Form, words = words[0], words[1:]
	}
	if len(words) > 1 {
		return r, fmt.Errorf(`%w (a key with spaces needs quotes, as in {{f."Very good"}})`,
			diag.Unknown("form", words[0], metrics.Forms))
	}
	if len(words) == 1 {
		r.Unit = words[0]
	}
	return r, nil
}

// A referenceNode is {{…}}: a Ref, or a literal such as {{"100%"}}.
type referenceNode struct {
	inlineNode
	written string
	ref     Ref
	literal *string
	err     error
}

// Refs lists the fragment's references, and one for each card of its highlights.
func (f *Fragment) Refs() (refs []Ref) {
	walk(f.root, func(node ast.Node) {
		if n, ok := node.(*referenceNode); ok && n.err == nil && n.literal == nil {
			refs = append(refs, n.ref)
		}
		if n, ok := node.(*directiveNode); ok && n.err == nil && n.Directive.Kind == "highlights" {
			for _, address := range n.Addresses {
				refs = append(refs, Ref{Address: address})
			}
		}
	})
	return refs
}

// braces matches a reference, which may hold quoted braces and wrap over lines.
var braces = pattern.Lazy(`^\{\{((?:"(?:[^"\\\n]|\\.)*"|[^{}])*)\}\}`)

type referenceParser struct{}

func (referenceParser) Trigger() []byte { return []byte{'{'} }

func (referenceParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	if !bytes.HasPrefix(line, []byte("{{")) {
		return nil
	}
	n := new(referenceNode)
	n.SetPos(segment.Start)
	match := braces().FindSubmatch(line[:min(len(line), 2000)])
	if match != nil {
		block.Advance(len(match[0]))
	} else if len(line) < 2000 {
		match = block.FindSubMatch(braces())
	}
	if match == nil {
		block.Advance(2)
		n.written = "{{"
		n.err = errors.New(`{{ is never closed; end the reference with }}, or write {{"{{"}} for the braces themselves`)
		return n
	}
	n.written = string(match[0])
	body := strings.TrimSpace(string(match[1]))
	if literal, err := strconv.Unquote(strings.ReplaceAll(body, "\n", " ")); err == nil && body[0] == '"' {
		n.literal = &literal
	} else {
		n.ref, n.err = parseRef(body)
	}
	return n
}
