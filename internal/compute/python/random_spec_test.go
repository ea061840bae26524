package python

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// tomlText quotes a text as both TOML and expressions read it.
func tomlText(text string) string { return strconv.Quote(text) }

func (g *generator) word() string { return tomlText(pick(g, g.words...)) }

func (g *generator) textColumn() string {
	if g.oneIn(8) {
		return g.choice(func() string { return pick(g, g.word(), pick(g, g.texts...)) }, pick(g, g.texts...))
	}
	return pick(g, g.texts...)
}

// choice chooses between a value and another, or None.
func (g *generator) choice(other func() string, value string) string {
	sides := []string{value, pick(g, other(), other(), "None")}
	first := g.IntN(2)
	return fmt.Sprintf("(%s if %s else %s)", sides[first], g.simpleCondition(), sides[1-first])
}

func (g *generator) simpleCondition() string {
	return pick(g, g.numbers...) + pick(g, " > 2", " <= 1", ` != ""`)
}

func (g *generator) date() string {
	if g.oneIn(8) {
		return g.choice(func() string { return pick(g, "day", "facts.start") }, pick(g, g.dates...))
	}
	return pick(g, g.dates...)
}

// Operands often go without brackets, so the two parsers must agree on precedence.
func (g *generator) bracket(text string) string {
	return pick(g, text, text, "("+text+")", "(\n"+text+" # note\n)")
}

func (g *generator) quantity(depth int) string {
	switch choice := g.IntN(12); {
	case depth > 0 && choice == 8:
		return g.choice(func() string { return g.quantity(depth - 1) }, g.quantity(depth-1))
	case depth > 0 && choice == 9:
		return pick(g, pick(g, "abs(", "abs(", "sqrt(", "ln(", "exp(0.001 * ")+g.quantity(depth-1)+")", "year("+g.date()+")", "month("+g.date()+")", "days("+pick(g, "end", g.date())+", "+g.date()+")")
	case depth > 0 && choice < 3:
		return g.bracket(g.quantity(depth-1) + pick(g, " + ", " - ", " * ", " / ") + g.quantity(depth-1))
	case depth > 0 && choice == 3:
		return pick(g, "-", "+") + g.bracket(g.quantity(depth-1))
	case choice == 4 && len(g.groups) > 0:
		return "count(" + pick(g, g.groups...) + ")"
	case choice == 5:
		return pick(g, "0", "2", "0.1", "0.5", "2.5e-1", "1E1", "0.30000000000000001", "9007199254740993", "facts.rate", `facts["Rate"]`)
	}
	return pick(g, g.numbers...)
}

func (g *generator) condition(depth int) string {
	equals, in := pick(g, " == ", " != "), pick(g, " in ", " not in ")
	switch choice := g.IntN(19); {
	case choice == 16:
		return g.date() + pick(g, " < ", " >= ", equals) + pick(g, g.date(), "end", `date("2020-01-15")`, "facts.start")
	case choice == 17:
		return pick(g, g.word(), "facts.word") + in + "several"
	case choice == 18:
		return pick(g, g.date()+equals+`""`, g.textColumn()+equals+"facts.word")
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
	switch g.IntN(10) {
	case 7, 8:
		step := pick(g, calendar.StepNames()...)
		start := map[string]string{
			"week": fmt.Sprintf("week_start = %q\n", pick(g, calendar.Weekdays...)), "year": "year_start = 2\n",
			"quarter": fmt.Sprintf("year_start = %d\n", 1+g.IntN(12)),
		}[step]
		return fmt.Sprintf("periods = %q\nstep = %q\n", pick(g, "day", "day", g.date()), step) + pick(g, "", start, start) +
			pick(g, "", "from = 2019-12-01\n") + pick(g, "", "to = 2020-03-31\n"), ""
	case 9:
		return fmt.Sprintf("values = %q", pick(g, g.valued...)) + g.other(), ""
	case 0:
		return fmt.Sprintf(`members = [{key = "Één", when = %q}, {key = "a b", when = %q}, {key = "3", when = %q}]`, g.condition(1), g.condition(1), g.condition(0)), "éÉN"
	case 1:
		return fmt.Sprintf("values = %q", pick(g, "a", "b", "the c", "n")) + g.other(), ""
	case 2:
		var order []string
		for _, word := range g.words[g.IntN(4)/3:] { // now and then, it leaves one out
			if !slices.ContainsFunc(order, func(other string) bool { return fold.Equal(other, tomlText(word)) }) {
				order = append(order, tomlText(word))
			}
		}
		return fmt.Sprintf("values = \"a\"\norder = [%s, \"never\"]", strings.Join(order, ", ")) + pick(g, "", "\nother = 'Rest'"), "never"
	case 3:
		return fmt.Sprintf("bins = %q\nfrom = [%s, 1, %s, 4]", g.quantity(1), pick(g, "-1e40", "-1e40", "0"), pick(g, "2", "2.5")), "1"
	case 4:
		if g.hasKey {
			count, sort, among := 1+g.IntN(4), g.quantity(1), g.condition(1)
			settings := fmt.Sprintf("top = %d\nsort = %q\n", count, sort) + pick(g, "", fmt.Sprintf("among = %q\n", among))
			if count == 4 {
				settings = fmt.Sprintf("rows = true\namong = %q\n", "("+among+") and x > 2")
			}
			return settings + pick(g, "", "attributes = [\"x\", \"a\"]\nlinks = { a = \"url\" }"), ""
		}
	}
	when := pick(g, "column(each.col) == each.word", `column(each.col + "") != `+g.word(), "x > each.limit", `each["word"] in [a, ""]`, "each.limit * 2 <= y", `a == each.word + ""`, "each.word in several", `date(each["from"]) < day`)
	return fmt.Sprintf("each = \"s.csv\"\nwhen = %q\n", when+pick(g, "", " or "+g.condition(0))) +
		pick(g, "", "only = 'each.kind == \"main\"'\n") + pick(g, "", "attributes = [\"word\", \"kind\"]\nlinks = { kind = \"the link\" }"), "M0"
}

// other sometimes gathers rare values, under a key that an answer may have too.
func (g *generator) other() string {
	return pick(g, "", "", "\nother = "+pick(g, `"Rest"`, g.word())+pick(g, "", "\nmin_rows = 3", "\nmin_rows = 9"))
}

// named returns definitions and groups, each of which may use those before it.
func (g *generator) named() string {
	define, groups := "[define]\n\"别名\" = 'a'\nhalved = 'sw / 2'\nmerged = '\"p\" if k1 == \"\" or k1 == \"r\" else k1'\n", ""
	for i := range 14 {
		switch name := fmt.Sprint(pick(g, "d", "é", "Ａ", "組"), i); g.IntN(7) {
		case 5:
			if g.oneIn(2) {
				define, g.dates = define+fmt.Sprintf("%q = %q\n", name, g.date()), append(g.dates, name)
			} else {
				define, g.texts = define+fmt.Sprintf("%q = %q\n", name, g.textColumn()), append(g.texts, name)
			}
			g.valued = append(g.valued, name)
		case 0:
			define += fmt.Sprintf("%q = %q\n", name, g.quantity(2))
			g.numbers, g.valued = append(g.numbers, name), append(g.valued, name)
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
	// These depend on a group of columns.
	define += fmt.Sprintf("much = %q\n", "items * 2 > "+g.quantity(0))
	groups = fmt.Sprintf(`[groups]
		items = { columns = %s }
		others = { columns = ["n", "twice"] }
		levels = { values = "items"%s }
		halves = { values = "k2", standard = { 1 = 3, 2 = 0.7 } }
		thirds = { bins = 'n', from = [-9, 2, 3], standard = { "-9" = 1, 2 = 5, 3 = 5 } }
		bands = { bins = %q, from = [-1e40, 1, 2] }
		marks = { members = [{ key = "one", when = 'not any(levels) or items == "2"' }, { key = "much", when = 'much' }] }
	`, pick(g, `"q*"`, `["q3", "x", "Q1"]`, `["price", "q*"]`), pick(g, "", ", other = 'few', min_rows = 6"), pick(g, "items", "items / 2")) + groups
	g.wide = []string{"levels", "bands", "marks", "much"}
	return fmt.Sprintf("[facts]\nrate = 2.5\nstart = 2020-01-31\nword = %s\n", g.word()) + define + groups
}

// start gives expressions the columns to name.
func (g *generator) start() {
	g.numbers = []string{"x", "Y", "n", `column("x")`, "price", "twice"}
	g.texts = []string{"a", "A", "b", `column("the c")`, `column("the" + ' C')`, "别名"}
	g.dates, g.valued = []string{"date(day)", "date(day)", `date(column("end"))`}, []string{"several", "month", "price"}
	if g.joined {
		g.numbers, g.texts, g.dates = append(g.numbers, `j["size"]`), append(g.texts, "j.region"), append(g.dates, "date(J.since)")
		g.valued = append(g.valued, "j.region", "j.region", "j.size")
	}
}

var rowMeasures = []string{"count", "share", "share", "split", "split", "split", "sum", "mean", "median", "min", "max", "size", "percentile", "rate", "distinct", "correlation", "sd", "mean"}

func (g *generator) figure() string {
	measure, dimensions := pick(g, rowMeasures...), g.IntN(3)
	groups, wide := g.groups, g.oneIn(5)
	if wide { // the figure's expressions may name the group of columns
		defer func(numbers, conditions []string) { g.numbers, g.conditions = numbers, conditions }(g.numbers, g.conditions)
		g.numbers, g.conditions, groups = []string{"items", "items", "x"}, []string{"much"}, slices.Concat(g.wide, g.wide, g.groups)
	}
	group := func() string { return tomlText(pick(g, groups...)) }
	var value string
	switch measure {
	case "count", "share":
		value = tomlText(g.condition(2))
	case "split":
		value, dimensions = group(), g.IntN(2)
		if !wide && g.oneIn(3) {
			value, dimensions = "["+value+", "+group()+"]", 0
		}
	case "size":
		value = pick(g, group(), group(), `"items"`)
	case "percentile":
		value = tomlText(g.quantity(1)) + "\nat = " + pick(g, "0", "25", "33.3", "90", "100")
	case "rate", "correlation":
		value = fmt.Sprintf("[%q, %q]", g.quantity(1), g.quantity(0)) + map[string]string{"rate": pick(g, "", "\nper = 1e5")}[measure]
	case "distinct":
		value = tomlText(pick(g, "several", "psu", g.textColumn(), g.quantity(1), g.date()))
	default:
		value = tomlText(g.quantity(1))
	}
	settings := []string{measure + " = " + value, "by = " + []string{"[]", group(), "[" + group() + ", " + group() + "]"}[dimensions]}
	if wide && measure == "split" {
		settings[1] = `by = "items"`
	} else if wide {
		settings[1] = "by = " + pick(g, `"items"`, `["items", `+group()+"]", "["+group()+`, "ITEMS"]`, `["others", "items"]`)
	}
	add := func(n int, setting string) {
		if g.oneIn(n) {
			settings = append(settings, setting)
		}
	}
	add(3, "among = "+tomlText(g.condition(1)))
	add(2, "decimals = "+pick(g, "0", "0", "1", "2", "20"))
	if measure == "share" || measure == "split" || measure == "mean" {
		add(2, "interval = true")
	}
	if measure == "share" || measure == "mean" {
		add(3, "standardize = "+pick(g, `"halves"`, `"halves"`, `"thirds"`))
	}
	if g.survey {
		add(5, "weighted = false")
	}
	if measure != "size" {
		add(6, "min_base = "+pick(g, "0", "2", "5", "12"))
	}
	if measure != "count" {
		add(6, "percent = true")
	}
	if slices.Contains([]string{"count", "share", "split"}, measure) && !g.oneIn(8) {
		add(1, "blanks = "+pick(g, `"exclude"`, `"no"`))
	}
	return strings.Join(settings, "\n")
}

// derived returns a difference or ratio of two cells of a computed figure.
func (g *generator) derived(name string, f *metrics.Figure) string {
	return fmt.Sprintf("%s = [%q, %q]\n", pick(g, "difference", "ratio"), pick(g, f.Cells...).Address(name), pick(g, f.Cells...).Address(strings.ToUpper(name))) +
		pick(g, "", "decimals = 0", "decimals = 12", "percent = true")
}

// gap returns a difference with an interval. The engine refuses it unless both figures are shares or means, alike in weight.
func (g *generator) gap(m *metrics.Metrics, names []string) string {
	a := pick(g, names...)
	b := pick(g, a, pick(g, names...))
	return fmt.Sprintf("difference = [%q, %q]\ninterval = true\ndecimals = %d", pick(g, m.Figures[a].Cells...).Address(a), pick(g, m.Figures[b].Cells...).Address(b), pick(g, 0, 1, 20))
}
