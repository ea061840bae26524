package recompute

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// tomlText quotes a text as both TOML and expressions read it.
func tomlText(text string) string { return strconv.Quote(text) }

func (g *generator) word() string { return tomlText(pick(g, g.words...)) }

func (g *generator) textColumn() string {
	return pick(g, "a", "A", "b", `column("the c")`, `column("the" + ' C')`, "别名")
}

// Operands often go without brackets, so the two parsers must agree on precedence.
func (g *generator) bracket(text string) string {
	return pick(g, text, text, "("+text+")", "(\n"+text+" # note\n)")
}

func (g *generator) quantity(depth int) string {
	switch choice := g.IntN(8); {
	case depth > 0 && choice < 3:
		return g.bracket(g.quantity(depth-1) + pick(g, " + ", " - ", " * ") + g.quantity(depth-1))
	case depth > 0 && choice == 3:
		return pick(g, "-", "+") + g.bracket(g.quantity(depth-1))
	case choice == 4 && len(g.groups) > 0:
		return "count(" + pick(g, g.groups...) + ")"
	case choice == 5:
		return pick(g, "0", "2", "0.1", "0.5", "2.5e-1", "1E1", "0.30000000000000001", "9007199254740993")
	}
	return pick(g, g.numbers...)
}

func (g *generator) condition(depth int) string {
	equals, in := pick(g, " == ", " != "), pick(g, " in ", " not in ")
	switch choice := g.IntN(16); {
	case depth > 0 && choice < 5:
		return g.bracket(g.condition(depth-1) + pick(g, " and ", " or ") + g.condition(depth-1))
	case depth > 0 && choice == 5:
		return "not " + g.bracket(g.condition(depth-1))
	case choice == 6 && len(g.groups) > 0:
		return pick(g, "any(", "all(") + pick(g, g.groups...) + ")"
	case choice == 7 && len(g.members) > 0:
		return pick(g, g.members...)
	case choice == 8 && len(g.conditions) > 0:
		return strings.ToUpper(pick(g, g.conditions...))
	case choice == 9:
		return g.textColumn() + in + "[" + g.word() + ", " + pick(g, g.word(), `""`, g.textColumn()) + "]"
	case choice == 10:
		return g.quantity(1) + in + "[1, " + pick(g, "2.5", `""`, g.quantity(0)) + "]"
	case choice == 11:
		return pick(g, g.textColumn(), g.quantity(1)) + equals + `""`
	case choice == 12:
		return pick(g, g.textColumn()+equals+g.textColumn(), g.word()+equals+g.textColumn(), "True", "False")
	case choice%2 == 0:
		return g.textColumn() + equals + g.word()
	}
	return g.quantity(1) + pick(g, " < ", " <= ", " > ", " >= ", equals) + g.quantity(1)
}

// group returns a group's settings and a key that it is sure to have, if any.
func (g *generator) group() (settings, key string) {
	switch g.IntN(7) {
	case 0:
		return fmt.Sprintf(`members = [{key = "Één", when = %q}, {key = "a b", when = %q}, {key = "3", when = %q}]`, g.condition(1), g.condition(1), g.condition(0)), "éÉN"
	case 1:
		return fmt.Sprintf("values = %q", pick(g, "a", "b", "the c", "n")), ""
	case 2:
		var order []string
		for _, word := range g.words[g.IntN(4)/3:] { // now and then, it leaves one out
			if !slices.ContainsFunc(order, func(other string) bool { return fold.Equal(other, tomlText(word)) }) {
				order = append(order, tomlText(word))
			}
		}
		return fmt.Sprintf("values = \"a\"\norder = [%s, \"never\"]", strings.Join(order, ", ")), "never"
	case 3:
		return fmt.Sprintf("bins = %q\nfrom = [%s, 1, %s, 4]", g.quantity(1), pick(g, "-1e40", "-1e40", "0"), pick(g, "2", "2.5")), "1"
	case 4:
		if g.hasKey {
			return fmt.Sprintf("top = %d\nsort = %q\n", 1+g.IntN(4), g.quantity(1)) + pick(g, "", fmt.Sprintf("among = %q\n", g.condition(1))) +
				pick(g, "", "attributes = [\"x\", \"a\"]\nlinks = { a = \"url\" }"), ""
		}
	}
	when := pick(g, "column(each.col) == each.word", `column(each.col + "") != `+g.word(), "x > each.limit", `each["word"] in [a, ""]`, "each.limit * 2 <= y", `a == each.word + ""`)
	return fmt.Sprintf("each = \"s.csv\"\nwhen = %q\n", when+pick(g, "", " or "+g.condition(0))) +
		pick(g, "", "only = 'each.kind == \"main\"'\n") + pick(g, "", "attributes = [\"word\", \"kind\"]\nlinks = { kind = \"the link\" }"), "M0"
}

// named returns definitions and groups, each of which may use those before it.
func (g *generator) named() string {
	define, groups := "[define]\n\"别名\" = 'a'\n", ""
	g.numbers = []string{"x", "Y", "n", `column("x")`}
	for i := range 10 {
		switch name := fmt.Sprint(pick(g, "d", "é", "Ａ", "組"), i); g.IntN(5) {
		case 0:
			define += fmt.Sprintf("%q = %q\n", name, g.quantity(2))
			g.numbers = append(g.numbers, name)
		case 1:
			define += fmt.Sprintf("%q = %q\n", name, g.condition(2))
			g.conditions, g.groups, g.members = append(g.conditions, name), append(g.groups, name), append(g.members, name+`["no"]`)
		default:
			settings, key := g.group()
			groups += fmt.Sprintf("[groups.%q]\n%s\n", name, settings)
			g.groups = append(g.groups, name)
			if key != "" {
				g.members = append(g.members, name+"["+tomlText(key)+"]")
			}
		}
	}
	return define + groups
}

var rowMeasures = []string{"count", "share", "share", "split", "split", "split", "sum", "mean", "median", "min", "max", "size"}

func (g *generator) figure() string {
	measure, dimensions := pick(g, rowMeasures...), g.IntN(3)
	group := func() string { return tomlText(pick(g, g.groups...)) }
	var value string
	switch measure {
	case "count", "share":
		value = tomlText(g.condition(2))
	case "split":
		value, dimensions = group(), g.IntN(2)
		if g.oneIn(3) {
			value, dimensions = "["+value+", "+group()+"]", 0
		}
	case "size":
		value = group()
	default:
		value = tomlText(g.quantity(1))
	}
	settings := []string{measure + " = " + value, "by = " + []string{"[]", group(), "[" + group() + ", " + group() + "]"}[dimensions]}
	add := func(n int, setting string) {
		if g.oneIn(n) {
			settings = append(settings, setting)
		}
	}
	add(3, "among = "+tomlText(g.condition(1)))
	add(2, "decimals = "+pick(g, "0", "0", "1", "2", "20"))
	if measure == "share" || measure == "split" {
		add(3, "interval = true")
	}
	if slices.Contains([]string{"count", "share", "split"}, measure) && !g.oneIn(8) {
		add(1, "blanks = "+pick(g, `"exclude"`, `"no"`))
	}
	return strings.Join(settings, "\n")
}

// derived returns a difference or ratio of two cells of a computed figure.
func (g *generator) derived(name string, f *metrics.Figure) string {
	return fmt.Sprintf("%s = [%q, %q]\n", pick(g, "difference", "ratio"), pick(g, f.Cells...).Address(name), pick(g, f.Cells...).Address(strings.ToUpper(name))) +
		pick(g, "", "decimals = 0", "decimals = 12")
}
