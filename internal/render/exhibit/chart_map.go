package exhibit

import (
	"slices"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// matchShapes finds each member's shapes, and the shapes' name if they all have the same one.
func (d *drawing) matchShapes() {
	file, names := d.x.Shapes[d.Chart.Shapes], map[string]string{}
	d.matches = file.Match(d.Chart.Match, slices.Concat(d.rows...))
	for i, category := range d.matches {
		if category < 0 {
			continue
		}
		key, name := d.rows[category][0], file.Shapes[i].Property("name")
		if other, seen := names[key]; seen && other != name {
			name = ""
		}
		names[key] = name
	}
	d.axis.shapeNames = names
}

func (d *dimension) hasShape(key string) bool { _, has := d.shapeNames[key]; return has }

// addShapes names each shape by its member's label or, if that has none, by its own name.
func (d drawing) addShapes(c *charts.Chart) {
	missing := d.x.Say("chart.no_value")
	for _, rule := range []metrics.Reason{metrics.SmallBase, metrics.SmallCount} {
		if slices.ContainsFunc(d.cellsOf(d.rows...), func(cell metrics.Cell) bool { return cell.Reason == rule }) {
			sign, _ := d.x.why(d.Figure, rule)
			missing = d.x.List(missing, rich.Plain(sign))
		}
	}
	c.MissingTitle, c.CategoryTitle = missing.Marked, ""
	for i, category := range d.matches {
		shape := charts.Shape{Category: category, Polygons: d.x.Shapes[d.Chart.Shapes].Shapes[i].Polygons}
		if category >= 0 {
			key := d.rows[category][0]
			shape.Name = c.Categories[category].Label
			if name := d.axis.shapeNames[key]; name != "" && !d.axis.hasLabel(key) {
				shape.Name = d.x.Literal(name).Marked
			}
		}
		c.Shapes = append(c.Shapes, shape)
	}
}

// shapeless names the members that a map has no shape for.
func (d drawing) shapeless() (members []rich.Text) {
	for _, row := range d.rows {
		if d.kind.Maps && !d.axis.hasShape(row[0]) {
			members = append(members, d.axis.label(row[0]))
		}
	}
	return members
}
