package metrics

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/pattern"
)

// Settings are the keys of report.toml that decide what a figure or group means.
type Settings []Setting

// A Setting is a key with its value, or with the items of its list.
type Setting struct {
	Key    string
	Values []string
}

// with adds a setting, unless it is not set.
func (s Settings) with(key string, values ...string) Settings {
	added := Setting{Key: key}
	for _, value := range values {
		if value != "" {
			added.Values = append(added.Values, OneLine(value))
		}
	}
	if added.Values == nil {
		return s
	}
	return append(s, added)
}

// Settings returns the figure's definition.
func (f *Figure) Settings() Settings {
	d := f.Definition
	measured := slices.Concat(d.Split, d.Cells, []string{d.Expression, d.Group})
	return Settings{}.with(f.Measure, measured...).with("among", d.Among).with("by", d.By...).with("blanks", d.Blanks).with("unit", d.Unit)
}

// Settings returns the group's definition.
func (g *Group) Settings() Settings {
	s := Settings{}.with("values", g.Values).with("order", g.Order...).with("bins", g.Bins).with("from", g.From...)
	if g.Top > 0 {
		s = s.with("top", strconv.Itoa(g.Top))
	}
	s = s.with("sort", g.Sort).with("among", g.Among).with("each", g.Each).with("only", g.Only).with("when", g.When)
	for _, m := range g.Members {
		s = s.with(m.Key, m.When)
	}
	return s
}

// Equal reports whether two lists of settings have the same keys and values.
func (s Settings) Equal(other Settings) bool {
	return slices.EqualFunc(s, other, func(a, b Setting) bool { return a.Key == b.Key && slices.Equal(a.Values, b.Values) })
}

// Lines writes a line for each setting, for people to read.
func (s Settings) Lines() []string {
	var lines []string
	for _, setting := range s {
		lines = append(lines, setting.Key+" = "+strings.Join(setting.Values, ", "))
	}
	return lines
}

var quotedOrSpace = pattern.Lazy(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\s\v\x{85}\pZ]+`)

// OneLine writes an expression without its line breaks and indentation. Spaces
// inside quotes are part of its meaning, and stay.
func OneLine(expression string) string {
	line := strings.Join(strings.Fields(expression), " ")
	if line == expression {
		return line
	}
	return quotedOrSpace().ReplaceAllStringFunc(strings.TrimSpace(expression), func(match string) string {
		return cmp.Or(strings.TrimSpace(match), " ")
	})
}
