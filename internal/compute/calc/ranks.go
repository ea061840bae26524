package calc

import "github.com/imprint/imprint/internal/compute/expr"

// IsRank reports whether an expression gives ranks or differences of ranks, which are whole numbers. HasRanks says the
// same of a figure.
func IsRank(expression string, hasRanks func(figure string) bool) bool {
	var isRank func(node *expr.Node) bool
	isRank = func(node *expr.Node) bool {
		owner, _ := node.Qualified()
		switch function, args := node.Call(); {
		case owner == "facts" || node.Kind == expr.Call && len(args) == 0:
			return false
		case node.Kind == expr.Name:
			return hasRanks(node.Word)
		case function == "figure":
			name, _ := args[0].Text()
			return hasRanks(name)
		case node.Kind == expr.Call:
			return function == "rank" || functions[function].keepsRanks && isRank(args[0])
		case node.Kind == expr.Binary:
			x, y := node.Parts[0], node.Parts[1]
			if isWholeNumber(x) {
				x, y = y, x
			}
			return (node.Word == "+" || node.Word == "-") && isRank(x) && (isWholeNumber(y) || isRank(y))
		}
		return (node.Kind == expr.Brackets || node.Kind == expr.Index || node.Kind == expr.Unary) &&
			isRank(node.Parts[0])
	}
	tree, err := expr.Parse(expression)
	return err == nil && isRank(tree)
}

func isWholeNumber(node *expr.Node) bool {
	if node.Kind != expr.Number {
		return false
	}
	value, err := node.Number()
	return err == nil && value.IsInt()
}
