package rowexpr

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

// isPythonName judges a name that Starlark has accepted. The two agree on ASCII.
func isPythonName(name string) bool {
	ascii := utf8.RuneCountInString(name) == len(name)
	return ascii || pythonName().MatchString(norm.NFKC.String(name)) && !strings.ContainsRune(name, '\u2e2f')
}

// IsName reports whether an expression can spell name without quotes.
func IsName(name string) bool {
	tree, err := Parse(name)
	ident, ok := tree.(*syntax.Ident)
	return err == nil && ok && ident.Name == name && !slices.Contains([]string{"True", "False", "None", "each"}, name)
}

// Parse reads the syntax that expressions, calc and claims share.
func Parse(source string) (syntax.Expr, error) {
	switch {
	case strings.TrimSpace(source) == "":
		return nil, errors.New("the expression is empty; write a condition or a number")
	case strings.ContainsRune(source, 0):
		return nil, errors.New("the expression holds a NUL character; remove it")
	case len(source) > MaxLength:
		return nil, fmt.Errorf("the expression is longer than the limit of %d bytes; split it into definitions, or use a side table", MaxLength)
	}
	// The parentheses allow line breaks.
	tree, err := new(syntax.FileOptions).ParseExpr("", "("+source+"\n)", 0)
	if syntaxError, ok := errors.AsType[syntax.Error](err); ok {
		return nil, fmt.Errorf("cannot read the expression %s (%s); %s", diag.Quote(source), syntaxError.Msg, syntaxRemedy(source))
	}
	whole, ok := tree.(*syntax.ParenExpr)
	if !ok {
		return nil, fmt.Errorf("cannot read the expression %s; balance its parentheses", diag.Quote(source))
	}
	syntax.Walk(whole, func(node syntax.Node) bool {
		err = cmp.Or(err, checkSpelling(node))
		return err == nil
	})
	return whole.X, err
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
		if name := node.Name.Name; name == "True" || name == "False" || name == "None" || slices.Contains(pythonWords, name) {
			return fmt.Errorf(`%s is a reserved word; for a side table's column or a fact of that name write %s["%[1]s"]`, name, cmp.Or(NameOf(node.X), "each"))
		}
	}
	return nil
}

// EachColumns lists the side-table columns that an expression names. One that
// cannot be parsed names none.
func EachColumns(source string) []string {
	var names []string
	if tree, err := Parse(source); err == nil {
		syntax.Walk(tree, func(node syntax.Node) bool {
			if owner, name := Qualified(node); owner == "each" {
				names = append(names, name)
			}
			return true
		})
	}
	return names
}

// Qualified takes apart owner.name and owner["any name"]. The owner is "" for anything else.
func Qualified(node syntax.Node) (owner, name string) {
	switch node := node.(type) {
	case *syntax.DotExpr:
		return NameOf(node.X), node.Name.Name
	case *syntax.IndexExpr:
		if name, ok := WrittenText(node.Y); ok {
			return NameOf(node.X), name
		}
	}
	return "", ""
}

// WrittenText returns the text in quotes that a node consists of, if it does.
func WrittenText(node syntax.Expr) (string, bool) {
	literal, ok := node.(*syntax.Literal)
	if !ok || literal.Token != syntax.STRING {
		return "", false
	}
	return literal.Value.(string), true
}

// NameOf returns the name that a node consists of, or "".
func NameOf(node syntax.Expr) string {
	if ident, ok := node.(*syntax.Ident); ok {
		return ident.Name
	}
	return ""
}
