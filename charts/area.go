package charts

import "slices"

// areaKind draws the series as bands on top of each other, and names each band at its
// end if there is room. Values below zero stack downwards.
var areaKind = Kind{
	Name: "area", MinGroups: 1, Positions: true, Stacks: true, Mutes: true, Partial: pale, maxSeries: partCount,
	draw: (*drawing).drawArea,
}

func (d *drawing) drawArea() {
	d.Center = 0
	u, p, tones := d.upright(d.stackScale), d.placeCategories(), d.tones()
	var ends []endLabel
	if len(d.Series) > 1 {
		ends = d.planEnds(&u, d.bandEnds(p, tones))
	}
	if ends == nil {
		defer d.partsLegend(tones)()
	}
	d.paragraph(d.ValueTitle, quietText, 2)
	f := d.drawCourse(d.planCourse(u, p), 0, 0)
	sections := d.sections(f, p)
	for _, sign := range []float64{1, -1} {
		d.bands(f, sections, tones, sign)
	}
	d.veilPartial(f, p)
	d.writeEnds(f, ends)
}

// bandEnds returns a label for the middle of each unmuted band, at the last category. The result is nil if a band has
// no value there, since its name would stand beside another band.
func (d *drawing) bandEnds(p coursePlaces, tones []tone) (ends []endLabel) {
	last := p.order[len(p.order)-1]
	stack, _ := d.stack(last)
	for s, series := range slices.Backward(d.Series) {
		if series.Muted {
			continue
		}
		if series.Values[last].Missing {
			return nil
		}
		ends = append(ends, endLabel{
			name: series.Label, value: series.Values[last].Label, x: 1, y: (stack[s].from + stack[s].to) / 2,
			swatch: func(x, y int) {
				d.rectangle(x, y-5, 10, 10)
				d.paintPart(tones[s])
			},
		})
	}
	return ends
}

// A section cuts the stack at one x. A series without a value is 0 in it.
type section struct {
	x      int
	values []float64
}

// sections returns a section for each category. Where a series has a value at only one of two neighbouring categories,
// its band must not slope to a zero that was never measured. Two more sections, half-way between the categories, make
// a step instead.
func (d *drawing) sections(f frame, p coursePlaces) (sections []section) {
	cut := func(x, category int) section {
		values := make([]float64, len(d.Series))
		for s, series := range d.Series {
			if v := series.Values[category]; !v.Missing {
				values[s] = v.Number
			}
		}
		return section{x, values}
	}
	if len(p.order) == 1 {
		return []section{cut(f.x(0.25), 0), cut(f.x(0.75), 0)}
	}
	for n, i := range p.order {
		before := p.order[max(n-1, 0)]
		startsOrEnds := func(s Series) bool { return s.Values[i].Missing != s.Values[before].Missing }
		if slices.ContainsFunc(d.Series, startsOrEnds) {
			x := f.x((p.position[before] + p.position[i]) / 2)
			sections = append(sections, cut(x, before), cut(x, i))
		}
		sections = append(sections, cut(f.x(p.position[i]), i))
	}
	return sections
}

// bands draws the parts of the series that lie on one side of zero.
func (d *drawing) bands(f frame, sections []section, tones []tone, sign float64) {
	inner, outer := make([]float64, len(sections)), make([]float64, len(sections))
	for s := range d.Series {
		copy(inner, outer)
		for n, section := range sections {
			outer[n] += sign * max(0, sign*section.values[s])
		}
		// Each run of sections in which the band has a thickness is one shape.
		for first := 0; first < len(sections); first++ {
			if outer[first] == inner[first] {
				continue
			}
			last := first
			for last+1 < len(sections) && outer[last] != inner[last] {
				last++
			}
			from := max(first-1, 0)
			d.moveTo(sections[from].x, f.y(inner[from]))
			for n := from; n <= last; n++ {
				d.lineTo(sections[n].x, f.y(outer[n]))
			}
			for n := last; n > from; n-- {
				d.lineTo(sections[n].x, f.y(inner[n]))
			}
			d.closePath()
			first = last
		}
		d.paintPart(tones[s])
	}
}

// veilPartial makes the plot pale on the steps to and from a partial value.
func (d *drawing) veilPartial(f frame, p coursePlaces) {
	partial := func(i int) bool {
		return slices.ContainsFunc(d.Series, func(s Series) bool { return s.Values[i].Partial })
	}
	for n := 1; n < len(p.order); n++ {
		if from, to := p.order[n-1], p.order[n]; partial(from) || partial(to) {
			left := f.x(p.position[from])
			d.rectangle(left, f.Min.Y, f.x(p.position[to])-left, f.Dy())
		}
	}
	d.paint("ic-veil", 0)
}
