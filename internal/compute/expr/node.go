// Package expr parses the expressions of report.toml into a tree of Nodes. Start at Parse.
//
// The syntax is a subset of Python's, so that the bundle's script can read it with Python's own parser. Starlark's
// parser reads it here, and no other package sees Starlark's tree. Three packages give the Nodes a meaning: rowexpr
// evaluates them on rows, calc evaluates them on figures, and exhibit puts them into words.
package expr

import (
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
)

// A Kind is the construct that a Node stands for.
type Kind int

// The kinds, with what a Node's Word and Parts hold.
const (
	Other    Kind = iota // what reports do not have, such as a lambda
	Name                 // Word is the name
	Text                 // Word is the text inside the quotes
	Number               // any other literal
	Brackets             // (Parts[0])
	Dot                  // Parts[0].Parts[1]
	Index                // Parts[0][Parts[1]]
	Call                 // Parts[0](Parts[1:]...)
	Unary                // Word Parts[0]
	Binary               // Parts[0] Word Parts[1]; Word is "=" in a named argument
	Choice               // Parts[1] if Parts[0] else Parts[2]
	List                 // [Parts...]
	Tuple                // Parts, without square brackets
)

// A Node is an expression, or a part of one.
type Node struct {
	Kind    Kind
	Word    string
	Raw     string // a literal as it is written
	Parts   []*Node
	Depth   int // the levels of nodes from this one down
	Nesting int // how many of those levels are brackets or calls
}

// All yields the node and every node under it, each before its parts.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.visit(yield) }
}

func (n *Node) visit(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Parts, func(part *Node) bool { return !part.visit(yield) })
}

// Name returns the name that the node consists of, or "".
func (n *Node) Name() string {
	if n.Kind != Name {
		return ""
	}
	return n.Word
}

// Text returns the text in quotes that the node consists of, if it does.
func (n *Node) Text() (string, bool) {
	if n.Kind != Text {
		return "", false
	}
	return n.Word, true
}

// Number returns the value of a node whose Kind is Number.
func (n *Node) Number() (*big.Rat, error) {
	number := decimal.Parse(n.Raw)
	if number == nil || len(n.Raw) > 1 && n.Raw[0] == '0' && decimal.Digits(n.Raw[1:2]) {
		return nil, fmt.Errorf("%s is not a plain number; write one like 12, 0.5 or 1e6", diag.Quote(n.Raw))
	}
	return number, nil
}

// Call takes a call apart. The name is "" for any other node, and for a call of something that is no name.
func (n *Node) Call() (name string, args []*Node) {
	if n.Kind != Call {
		return "", nil
	}
	return n.Parts[0].Name(), n.Parts[1:]
}

// Qualified takes apart owner.name and owner["any name"]. The owner is "" for anything else.
func (n *Node) Qualified() (owner, name string) {
	if n.Kind == Dot || n.Kind == Index && n.Parts[1].Kind == Text {
		return n.Parts[0].Name(), n.Parts[1].Word
	}
	return "", ""
}

// String writes the node for a message.
func (n *Node) String() string {
	var parts []string
	for _, part := range n.Parts {
		parts = append(parts, part.String())
	}
	switch n.Kind {
	case Name:
		return n.Word
	case Text, Number:
		return n.Raw
	case Brackets:
		return "(" + parts[0] + ")"
	case Dot:
		return parts[0] + "." + parts[1]
	case Index:
		return parts[0] + "[" + parts[1] + "]"
	case Unary:
		return n.Word + parts[0]
	case Binary:
		return parts[0] + " " + n.Word + " " + parts[1]
	case Call:
		return parts[0] + "(" + strings.Join(parts[1:], ", ") + ")"
	}
	return "…"
}
