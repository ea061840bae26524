package charts

import "slices"

// noValueTone is hatched, so that a missing value is never taken for a low one.
var noValueTone = tone{fill: "ic-no-value", pattern: 1}

// mapKey draws the classes as a strip with their bounds under it. It draws a list instead if the bounds do not fit, or
// if each class is one number.
func (d *drawing) mapKey() {
	if !d.Panels {
		d.paragraph(d.ValueTitle, quietText, 2)
	}
	c := d.classes()
	d.mapClasses = c
	var names []string
	var tones []tone
	right := d.keyStrip(c)
	if right == 0 {
		for i, t := range c.tones {
			names, tones = append(names, c.bounds[i].label), append(tones, t)
			if !c.single {
				names[i] += " – " + c.bounds[i+1].label
			}
		}
	}
	lacksValue := func(s Shape) bool {
		missing := func(series Series) bool { return series.Values[s.Category].Missing }
		return s.Category < 0 || slices.ContainsFunc(d.Series, missing)
	}
	switch label, x := d.block(d.MissingTitle, labelText, d.width), right+16; {
	case !slices.ContainsFunc(d.Shapes, lacksValue):
	case right > 0 && x+22+label.width <= d.width && len(label.lines) == 1:
		d.keySample(noValueTone, x, d.y+2, 16)
		d.write(label, x+22, max(d.y, d.y+13-d.ascent), start)
	default:
		names, tones = append(names, d.MissingTitle), append(tones, noValueTone)
	}
	if right > 0 {
		d.y += 14 + d.leading + 4
	}
	d.titledLegend("", names, swatch{16, func(look, x, y int) { d.keySample(tones[look], x, y-6, 16) }})()
}

// keyStrip draws the classes side by side. It returns the x at which the strip ends, or 0 if it drew nothing.
func (d *drawing) keyStrip(c classes) (right int) {
	widest := scale{ticks: c.bounds}.widestTick()
	left, step := (widest+1)/2, min(max(widest+8, 52), (d.width-widest-2)/len(c.tones))
	if step < widest+4 || c.single {
		return 0
	}
	for i, bound := range c.bounds {
		d.write(d.block(bound.label, xTickText, d.width), left+i*step, d.y+14, middle)
	}
	for i, t := range c.tones {
		d.keySample(t, left+i*step, d.y+2, step)
	}
	return 2*left + len(c.tones)*step
}

func (d *drawing) keySample(t tone, x, y, width int) {
	d.rectangle(x, y, width, 12)
	d.paint("ic-shape "+t.fill, t.pattern)
}
