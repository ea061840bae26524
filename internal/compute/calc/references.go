package calc

import (
	"slices"

	"github.com/imprint/imprint/internal/compute/expr"
)

// References lists the figures and the quotations of releases that an expression
// names, each once. An expression that cannot be parsed names none.
func References(expression string) (figures, quotations []string) {
	tree, err := expr.Parse(expression)
	if err != nil {
		return nil, nil
	}
	return referencesIn(tree)
}

func referencesIn(tree *expr.Node) (figures, quotations []string) {
	add := func(list *[]string, text string) {
		if !slices.Contains(*list, text) {
			*list = append(*list, text)
		}
	}
	var visit func(node *expr.Node)
	visit = func(node *expr.Node) {
		owner, _ := node.Qualified()
		switch function, args := node.Call(); {
		case owner == "facts" || node.Kind == expr.Call && len(args) == 0:
		case node.Kind == expr.Name:
			add(&figures, node.Word)
		case function == "figure":
			name, _ := args[0].Text()
			add(&figures, name)
		case function == "released":
			quotation, _ := args[0].Text()
			add(&quotations, quotation)
		case node.Kind == expr.Call:
			visit(args[0]) // any further arguments name groups
		default:
			for _, part := range node.Parts {
				visit(part)
			}
		}
	}
	visit(tree)
	return figures, quotations
}
