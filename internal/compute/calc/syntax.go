package calc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"go.starlark.net/syntax"
)

// This file reads an expression without evaluating it.

// checkDepth holds an expression to the limits of package rowexpr.
func checkDepth(tree syntax.Expr) (err error) {
	var brackets []int // around each node on the way down
	syntax.Walk(tree, func(node syntax.Node) bool {
		around := 0
		if len(brackets) > 0 {
			around = brackets[len(brackets)-1]
		}
		switch node.(type) {
		case nil:
			brackets = brackets[:len(brackets)-1]
			return true
		case *syntax.ParenExpr, *syntax.CallExpr:
			around++
		}
		brackets = append(brackets, around)
		if around > rowexpr.MaxNesting || len(brackets) > rowexpr.MaxDepth {
			err = fmt.Errorf("the expression is past the limit of %d brackets or %d operations inside one another; split it into figures", rowexpr.MaxNesting, rowexpr.MaxDepth)
		}
		return true
	})
	return err
}

// References lists the figures and the quotations of releases that an expression
// names, each once. One that cannot be parsed names none.
func References(expression string) (figures, quotations []string) {
	add := func(list *[]string, text string) {
		if !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	var visit func(node syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Ident:
			add(&figures, node.Name)
		case *syntax.CallExpr:
			if len(node.Args) == 0 {
				return false
			}
			switch text, _ := rowexpr.WrittenText(node.Args[0]); rowexpr.NameOf(node.Fn) {
			case "figure":
				add(&figures, text)
			case "released":
				add(&quotations, text)
			default:
				syntax.Walk(node.Args[0], visit) // any further ones name groups
			}
			return false
		}
		owner, _ := rowexpr.Qualified(node)
		return owner != "facts"
	}
	if tree, err := rowexpr.Parse(expression); err == nil {
		syntax.Walk(tree, visit)
	}
	return figures, quotations
}

// spell writes a part of an expression for a message.
func spell(tree syntax.Expr) string {
	switch tree := tree.(type) {
	case *syntax.Ident:
		return tree.Name
	case *syntax.Literal:
		return tree.Raw
	case *syntax.ParenExpr:
		return "(" + spell(tree.X) + ")"
	case *syntax.DotExpr:
		return spell(tree.X) + "." + tree.Name.Name
	case *syntax.IndexExpr:
		return spell(tree.X) + "[" + spell(tree.Y) + "]"
	case *syntax.UnaryExpr:
		if tree.X != nil {
			return tree.Op.String() + spell(tree.X)
		}
	case *syntax.BinaryExpr:
		return spell(tree.X) + " " + tree.Op.String() + " " + spell(tree.Y)
	case *syntax.CallExpr:
		var args []string
		for _, arg := range tree.Args {
			args = append(args, spell(arg))
		}
		return spell(tree.Fn) + "(" + strings.Join(args, ", ") + ")"
	}
	return "…"
}
