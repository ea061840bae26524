package python

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/metrics"
)

// A calculator writes random calcs and claims on the figures of a report that has been computed.
// Some do not fit their figures, and the engine refuses those.
type calculator struct {
	*generator
	*metrics.Metrics
}

// grid returns an expression, and a figure that has its groups and maybe more.
func (c calculator) grid(depth int) (string, *metrics.Figure) {
	name := pick(c.generator, c.Order...)
	f := c.Figures[name]
	text := fmt.Sprintf("figure(%q)", name)
	if !strings.Contains(name, "-") {
		text = strings.ToUpper(name)
	}
	if depth > 0 {
		text, f = c.grid(depth - 1)
	}
	if len(f.Cells) == 0 || len(f.Dimensions()) == 0 {
		return c.arithmetic(text, text), f
	}
	d := c.IntN(len(f.Dimensions()))
	group, key := f.Dimensions()[d], pick(c.generator, f.Keys(d)...)
	part := pick(c.generator,
		fmt.Sprintf("at(%s, %s=%q)", text, group, key), fmt.Sprintf("%s[%q]", text, pick(c.generator, f.Keys(0)...)),
		fmt.Sprintf("%s(%s, %q)", pick(c.generator, "previous", "running", "total", "rank"), text, group), c.sibling(f),
		fmt.Sprintf("%s(%s, %q, %d)", pick(c.generator, "previous", "rolling"), text, group, 1+c.IntN(3)),
		pick(c.generator, "min(", "max(", "low(", "high(")+text+")")
	return pick(c.generator, part, c.arithmetic(text, part), c.arithmetic(part, text)), f
}

// sibling names a figure that shares a group with another, and may have other members in it.
func (c calculator) sibling(f *metrics.Figure) string {
	names := slices.DeleteFunc(slices.Clone(c.Order), func(name string) bool { return !slices.Contains(c.Figures[name].Dimensions(), f.Dimensions()[0]) })
	return fmt.Sprintf("figure(%q)", pick(c.generator, names...))
}

func (c calculator) arithmetic(x, y string) string {
	y = pick(c.generator, y, y, y, "0", "2.5", "facts.rate", c.released())
	return fmt.Sprintf("%s(%s %s %s)", pick(c.generator, "", "", "-", "+", "abs", "sqrt", "ln", "exp"), x, pick(c.generator, "+", "-", "*", "/"), y)
}

// released quotes the report's own figures, as a release of the report named old.
func (c calculator) released() string {
	name := pick(c.generator, c.Order...)
	if len(c.Figures[name].Cells) == 0 {
		return "1"
	}
	q := metrics.Quotation{Report: "old", Address: pick(c.generator, c.Figures[name].Cells...).Address(name), Version: c.Version}
	if c.oneIn(3) {
		q.Address = q.Address[:1]
	}
	return fmt.Sprintf("released(%q%s)", q, pick(c.generator, "", ", rounded=True"))
}

func (c calculator) claim(depth int) string {
	text, f := c.grid(c.IntN(2))
	comparison := text + pick(c.generator, " < ", " <= ", " == ", " != ", " >= ", " > ") + pick(c.generator, "0", "2", text)
	switch choice := c.IntN(6); {
	case depth > 0 && choice == 0:
		return c.claim(depth-1) + pick(c.generator, " and ", " or ", " and not ") + c.claim(depth-1)
	case choice < 3 && len(f.Dimensions()) == 1 && len(f.Cells) > 0:
		return fmt.Sprintf("%s(%s) %s %q", pick(c.generator, "highest", "lowest"), text, pick(c.generator, "==", "!="), pick(c.generator, f.Keys(0)...))
	}
	return pick(c.generator, "all(", "any(", "all(not ") + comparison + pick(c.generator, "", " or "+text+" > 1") + ")"
}
