package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file words what is said of a chart: under it, and to a reader who cannot see it.

// note is all that is said under the chart.
func (d drawing) note() rich.Text {
	x := d.x
	if d.kind.Partial != "" && slices.ContainsFunc(d.marked, func(cell metrics.Cell) bool { return cell.Partial }) {
		x.partialLook = x.Say("chart." + d.kind.Partial)
	}
	notes := []rich.Text{x.sharedNote(d.figures())}
	add := func(applies bool, key string) {
		if applies {
			notes = append(notes, x.Say(key))
		}
	}
	wilson := intervalMethod(d.Figure) == "wilson"
	add(d.whiskers() && wilson, "chart.whiskers")
	add(d.whiskers() && !wilson, "chart.whiskers_mean")
	add(d.kind.Stacks && slices.ContainsFunc(d.rows, d.lacksPart), "chart.lacks_part")
	add(d.highlighted != nil && (d.highlighted == d.series || d.kind.Maps), "chart.highlight")
	return rich.Sentences(slices.Concat(notes, []rich.Text{d.howManyShown()}, d.leftOut())...)
}

// lacksPart reports whether some series have a value in a category, and some none.
func (d drawing) lacksPart(row []string) bool {
	has := func(column []string) bool { return d.hasMark(d.cell(row, column)) }
	return slices.ContainsFunc(d.columns, has) && slices.ContainsFunc(d.columns, func(column []string) bool { return !has(column) })
}

// howManyShown says how many members are drawn, if a limit or the lack of a second value leaves some out.
func (d drawing) howManyShown() rich.Text {
	shown, total := d.kept, d.offered
	if d.across != nil {
		shown = 0
		for _, row := range d.rows {
			if slices.ContainsFunc(d.columns, func(column []string) bool { return d.hasMark(d.cell(row, column)) }) {
				shown++
			}
		}
	}
	if shown == total {
		return rich.Text{}
	}
	return d.x.Say("chart.selection", "Shown", d.x.Isolate(d.x.Whole(int64(shown))), "Total", d.x.Isolate(d.x.Whole(int64(total))))
}

// leftOut names the members that have a value, and no place in the chart.
func (d drawing) leftOut() (notes []rich.Text) {
	add := func(key string, members []rich.Text) {
		if members != nil {
			notes = append(notes, d.x.Say(key, "Members", d.x.List(members...)))
		}
	}
	add("chart.no_shape", d.shapeless())
	add("chart.unpaired", d.unpaired())
	add("chart.not_positive", d.notPositive())
	return notes
}

// describe tells a reader who cannot see the chart what kind it is drawn as, and where its extremes lie.
func (d drawing) describe() func(kind string) string {
	x := d.x
	var parts []rich.Text
	if d.across != nil {
		up, across := d.axisTitles()
		parts = append(parts, x.Say("chart.axes", "Up", up, "Across", across))
	}
	parts = append(parts, d.howManyShown())
	if len(d.marked) > 1 {
		say := func(cell metrics.Cell) rich.Text {
			return x.Aside(rich.Plain(d.value(cell).Label), x.cellLabel(d.figure, cell))
		}
		parts = append(parts, x.Say("chart.extremes", "Highest", say(slices.MaxFunc(d.marked, d.compare)), "Lowest", say(slices.MinFunc(d.marked, d.compare))))
	}
	rest := rich.Sentences(append(parts, x.Say("chart.see_table"))...)
	return func(kind string) string { return rich.Sentences(x.Say("chart."+kind), rest).Marked }
}
