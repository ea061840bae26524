package expr

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"go.starlark.net/syntax"
	"golang.org/x/text/unicode/norm"
)

// Limits on an expression. Python's own parser stops not far above them.
const (
	MaxLength  = 20000 // bytes
	MaxNesting = 50    // brackets
	MaxDepth   = 300   // operations inside one another, through definitions too
)

// pythonWords are reserved in Python but not all in Starlark, whose parser
// this package borrows.
var pythonWords = strings.Fields(`and as assert async await break class continue def del elif else except
	finally for from global if import in is lambda load nonlocal not or pass raise return try while with yield`)

// pythonName is what Python accepts of a name in NFKC, which turns a few
// letters into marks or spaces.
var pythonName = pattern.Lazy(`^[\pL_][\pL\pM\pN_·]*$`)

// isPythonName judges a name that Starlark has accepted. The two languages agree on ASCII.
func isPythonName(name string) bool {
	ascii := utf8.RuneCountInString(name) == len(name)
	return ascii || pythonName().MatchString(norm.NFKC.String(name)) && !strings.ContainsRune(name, '\u2e2f')
}

// IsName reports whether an expression can spell name without quotes.
func IsName(name string) bool {
	tree, err := Parse(name)
	return err == nil && tree.Name() == name && !slices.Contains([]string{"True", "False", "None", "each"}, name)
}

// Parse reads an expression, a calc or a claim.
func Parse(source string) (*Node, error) {
	switch {
	case strings.TrimSpace(source) == "":
		return nil, errors.New("the expression is empty; write a condition or a number")
	case strings.ContainsRune(source, 0):
		return nil, errors.New("the expression holds a NUL character; remove it")
	case len(source) > MaxLength:
		return nil, fmt.Errorf(
			"the expression is longer than the limit of %d bytes; split it into definitions, or use a side table",
			MaxLength)
	}
	// The parentheses allow line breaks.
	tree, err := new(syntax.FileOptions).ParseExpr("", "("+source+"\n)", 0)
	quoted := diag.Quote(source)
	if syntaxError, ok := errors.AsType[syntax.Error](err); ok {
		return nil, fmt.Errorf("cannot read the expression %s (%s); %s", quoted, syntaxError.Msg, syntaxRemedy(source))
	}
	whole, ok := tree.(*syntax.ParenExpr)
	if !ok {
		return nil, fmt.Errorf("cannot read the expression %s; balance its parentheses", quoted)
	}
	return convert(whole.X)
}

// convert turns Starlark's tree into Nodes, and checks the spelling of its names.
func convert(tree syntax.Expr) (*Node, error) {
	var err error
	open := []*Node{{}} // the nodes on the way down, under one that receives the result
	syntax.Walk(tree, func(next syntax.Node) bool {
		if next != nil {
			err = cmp.Or(err, checkSpelling(next))
			open = append(open, nodeOf(next))
			return true
		}
		done, parent := open[len(open)-1], open[len(open)-2]
		open = open[:len(open)-1]
		done.Depth++
		if done.Kind == Brackets || done.Kind == Call {
			done.Nesting++
		}
		parent.Parts = append(parent.Parts, done)
		parent.Depth, parent.Nesting = max(parent.Depth, done.Depth), max(parent.Nesting, done.Nesting)
		return true
	})
	return open[0].Parts[0], err
}

// nodeOf returns a node without its parts.
func nodeOf(node syntax.Node) *Node {
	switch node := node.(type) {
	case *syntax.Ident:
		return &Node{Kind: Name, Word: node.Name}
	case *syntax.Literal:
		if node.Token == syntax.STRING {
			return &Node{Kind: Text, Word: node.Value.(string), Raw: node.Raw}
		}
		return &Node{Kind: Number, Raw: node.Raw}
	case *syntax.ParenExpr:
		return &Node{Kind: Brackets}
	case *syntax.DotExpr:
		return &Node{Kind: Dot}
	case *syntax.IndexExpr:
		return &Node{Kind: Index}
	case *syntax.CallExpr:
		return &Node{Kind: Call}
	case *syntax.UnaryExpr:
		if node.X != nil { // unlike a bare * among a lambda's parameters
			return &Node{Kind: Unary, Word: node.Op.String()}
		}
	case *syntax.BinaryExpr:
		return &Node{Kind: Binary, Word: node.Op.String()}
	case *syntax.CondExpr:
		return &Node{Kind: Choice}
	case *syntax.ListExpr:
		return &Node{Kind: List}
	case *syntax.TupleExpr:
		return &Node{Kind: Tuple}
	}
	return &Node{Kind: Other}
}

// checkSpelling refuses the names that Starlark reads and Python does not.
func checkSpelling(node syntax.Node) error {
	switch node := node.(type) {
	case *syntax.Ident:
		if slices.Contains(pythonWords, node.Name) {
			return fmt.Errorf(`%s is a reserved word; for a column of that name write column("%[1]s")`, node.Name)
		}
		if !isPythonName(node.Name) {
			return fmt.Errorf(`%s cannot stand without quotes; write column("%[1]s")`, node.Name)
		}
	case *syntax.DotExpr:
		name := node.Name.Name
		if name == "True" || name == "False" || name == "None" || slices.Contains(pythonWords, name) {
			return fmt.Errorf(
				`%s is a reserved word; for a side table's column or a fact of that name write %s["%[1]s"]`,
				name, cmp.Or(nodeOf(node.X).Name(), "each"))
		}
	}
	return nil
}
