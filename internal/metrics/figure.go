package metrics

import (
	"fmt"
	"slices"
	"strings"
)

// A Figure is one measure, with a cell for each combination of members.
type Figure struct {
	Measure    string     `json:"measure"`
	Definition Definition `json:"definition"`
	Uses       []string   `json:"uses,omitempty"`   // definitions and groups, direct or not
	Unknown    int64      `json:"unknown"`          // rows unknown to among, by or the measure
	Points     bool       `json:"points,omitempty"` // a difference of shares
	Grouping   bool       `json:"grouping"`
	Chart      Chart      `json:"chart,omitzero"`
	Cells      []Cell     `json:"cells"`
}

// Definition holds a figure's settings from report.toml, defaults filled in.
type Definition struct {
	Expression string   `json:"expression,omitempty"` // count, share and the statistics
	Split      []string `json:"split,omitempty"`
	Group      string   `json:"group,omitempty"` // size
	Cells      []string `json:"cells,omitempty"` // difference and ratio
	Among      string   `json:"among,omitempty"`
	By         []string `json:"by,omitempty"`
	Blanks     string   `json:"blanks,omitempty"`
	Decimals   *int     `json:"decimals,omitempty"` // nil: shown exactly
	Interval   bool     `json:"interval,omitempty"`
	Unit       string   `json:"unit,omitempty"`
}

// Chart says how a figure is drawn.
type Chart struct {
	Kind  string   `json:"kind,omitempty"`
	Sort  string   `json:"sort,omitempty"`
	Color string   `json:"color,omitempty"`
	Only  []string `json:"only,omitempty"`
	Show  string   `json:"show,omitempty"`
}

// A Cell is one number. N and Of are nil for size, difference and ratio.
// Value is a rounded decimal, nil when the base is empty.
type Cell struct {
	Key   []string `json:"key"`
	N     *int64   `json:"n,omitempty"`
	Of    *int64   `json:"of,omitempty"`
	Value *string  `json:"value"`
	Low   string   `json:"low,omitempty"`
	High  string   `json:"high,omitempty"`
}

// Dimensions names the groups that key the cells: by, then split.
func (f *Figure) Dimensions() []string { return slices.Concat(f.Definition.By, f.Definition.Split) }

// IsShare reports whether the values are percentages.
func (f *Figure) IsShare() bool { return f.Measure == "share" || f.Measure == "split" }

// Keys lists the members of one dimension, in order.
func (f *Figure) Keys(dimension int) []string {
	var keys []string
	seen := map[string]bool{}
	for _, cell := range f.Cells {
		if key := cell.Key[dimension]; !seen[key] {
			seen[key] = true
			keys = append(keys, key)
		}
	}
	return keys
}

// Settings writes the figure's definition as report.toml would, a setting a line.
func (f *Figure) Settings() []string {
	d := f.Definition
	measured := slices.Concat(d.Split, d.Cells, []string{d.Expression, d.Group})
	lines := slices.Concat(setting(f.Measure, measured...), setting("among", d.Among), setting("by", d.By...), setting("blanks", d.Blanks))
	return append(lines, setting("unit", d.Unit)...)
}

// Settings writes the group's definition as report.toml would, a setting a line.
func (g *Group) Settings() []string {
	lines := slices.Concat(setting("values", g.Values), setting("order", g.Order...), setting("bins", g.Bins), setting("from", g.From...))
	if g.Top > 0 {
		lines = append(lines, fmt.Sprint("top = ", g.Top))
	}
	lines = slices.Concat(lines, setting("sort", g.Sort), setting("among", g.Among), setting("each", g.Each), setting("only", g.Only), setting("when", g.When))
	for _, m := range g.Members {
		lines = append(lines, setting(m.Key, m.When)...)
	}
	return lines
}

func setting(name string, values ...string) []string {
	values = slices.DeleteFunc(slices.Clone(values), func(v string) bool { return v == "" })
	if len(values) == 0 {
		return nil
	}
	return []string{name + " = " + OneLine(strings.Join(values, ", "))}
}

// OneLine writes an expression without its line breaks and indentation.
func OneLine(expression string) string { return strings.Join(strings.Fields(expression), " ") }

// String writes the cell's numbers for a terminal, such as "29.3 (261/891)".
func (c Cell) String() string {
	text := "null"
	if c.Value != nil {
		text = *c.Value
	}
	if c.N != nil && c.Of != nil {
		text += fmt.Sprintf(" (%d/%d)", *c.N, *c.Of)
	}
	if c.Low != "" {
		text += fmt.Sprintf(" [%s, %s]", c.Low, c.High)
	}
	return text
}
