package exhibit

import (
	"slices"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/rich"
)

// matches returns the category of each of the map's shapes, or -1.
func (d drawing) matches() []int {
	return d.x.Shapes[d.Chart.Shapes].Match(d.Chart.Match, slices.Concat(d.rows...))
}

// addShapes names each shape by its member's label or, if that has none, by its own name.
func (d drawing) addShapes(c *charts.Chart) {
	c.MissingTitle, c.CategoryTitle = d.x.Say("chart.no_value").Marked, ""
	for i, category := range d.matches() {
		shape := d.x.Shapes[d.Chart.Shapes].Shapes[i]
		name := d.x.Literal(shape.Property("name")).Marked
		if category >= 0 && (name == "" || d.axis.hasLabel(d.rows[category][0])) {
			name = c.Categories[category].Label
		}
		c.Shapes = append(c.Shapes, charts.Shape{Category: category, Name: name, Polygons: shape.Polygons})
	}
}

// shapeless names the members that a map has no shape for.
func (d drawing) shapeless() (members []rich.Text) {
	if !d.kind.Maps {
		return nil
	}
	shaped := map[int]bool{}
	for _, category := range d.matches() {
		shaped[category] = true
	}
	for i, row := range d.rows {
		if !shaped[i] {
			members = append(members, d.axis.label(row[0]))
		}
	}
	return members
}
