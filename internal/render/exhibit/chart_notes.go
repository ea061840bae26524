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
	if d.kind.Partial != "" && slices.ContainsFunc(d.marked, isPartial) {
		x.partialLook = x.Say("chart." + d.kind.Partial)
	}
	notes := []rich.Text{x.sharedNote(d.figures)}
	add := func(applies bool, key string) {
		if applies {
			notes = append(notes, x.Say(key))
		}
	}
	wilson := intervalMethod(d.Figure) == "wilson"
	add(d.whiskers() && wilson, "chart.whiskers")
	add(d.whiskers() && !wilson, "chart.whiskers_mean")
	add(d.IsModel(), "model.line")
	add(d.kind.Stacks && slices.ContainsFunc(d.rows, d.lacksPart), "chart.lacks_part")
	add(d.highlighted != nil && (d.highlighted == d.series || d.kind.Maps), "chart.highlight")
	notes = append(notes, d.howManyShown())

	leftOut := func(key string, members []rich.Text) {
		if members != nil {
			notes = append(notes, x.Say(key, "Members", x.List(members...)))
		}
	}
	leftOut("chart.no_shape", d.shapeless())
	if d.across != nil {
		unpaired, notPositive := d.undrawn()
		leftOut("chart.unpaired", unpaired)
		leftOut("chart.not_positive", notPositive)
	}
	return rich.Sentences(notes...)
}

// lacksPart reports whether some series have a value in a category, and some none.
func (d drawing) lacksPart(row []string) bool {
	marks := len(d.marksOf(row))
	return 0 < marks && marks < len(d.columns)*len(d.panels)
}

// howManyShown says how many members are drawn, if a limit or the lack of a second value leaves some out.
func (d drawing) howManyShown() rich.Text {
	shown, total := d.kept, d.offered
	if d.across != nil {
		shown = 0
		for _, row := range d.rows {
			if len(d.marksOf(row)) > 0 {
				shown++
			}
		}
	}
	if shown == total {
		return rich.Text{}
	}
	return d.x.Say("chart.selection", "Shown", d.x.count(int64(shown)), "Total", d.x.count(int64(total)))
}

// describe tells a reader who cannot see the chart what kind it is drawn as, and where its extremes lie.
func (d drawing) describe() func(kind string) string {
	x := d.x
	var axes, extremes rich.Text
	if d.across != nil {
		up, across := d.axisTitles()
		axes = x.Say("chart.axes", "Up", up, "Across", across)
	}
	if len(d.marked) > 1 {
		say := func(cell metrics.Cell) rich.Text {
			return x.Aside(rich.Plain(d.value(cell).Label), x.cellLabel(d.figure, cell))
		}
		compare := func(a, b metrics.Cell) int { return d.number(a).Cmp(d.number(b)) }
		highest, lowest := slices.MaxFunc(d.marked, compare), slices.MinFunc(d.marked, compare)
		extremes = x.Say("chart.extremes", "Highest", say(highest), "Lowest", say(lowest))
	}
	rest := rich.Sentences(axes, d.howManyShown(), extremes, x.Say("chart.see_table"))
	return func(kind string) string { return rich.Sentences(x.Say("chart."+kind), rest).Marked }
}
