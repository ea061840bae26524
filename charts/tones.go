package charts

import (
	"math"
	"strconv"
)

// This file chooses the fills that text is written on: those of stacks, matrices and maps.

// partCount is how many colours the parts of a stack have. They are deep and pale
// by turns, so that neighbours differ in grey too.
const partCount = 8

// A tone is how a part of a stack or map is filled, and what is written on it.
type tone struct {
	fill, ink string
	pattern   int
}

var mutedTone = tone{fill: fillClass(mutedLook), ink: "ic-on-pale"}

// tones returns the tone of each series.
func (d *drawing) tones() []tone {
	tones := make([]tone, len(d.Series))
	before, after := int(d.Center), len(d.Series)-int(math.Ceil(d.Center))
	for s, look := range d.looks {
		switch {
		case look == mutedLook:
			tones[s] = mutedTone
		case d.Center == 0:
			tones[s] = partTone(look)
		case s < before:
			tones[s] = sideTone("ic-plus", before-1-s, before)
		case s >= len(d.Series)-after:
			tones[s] = sideTone("ic-minus", s-len(d.Series)+after, after)
		default:
			tones[s] = tone{fill: "ic-neutral", ink: "ic-on-pale"}
		}
	}
	return tones
}

func partTone(look int) tone {
	ink := []string{"ic-on-deep", "ic-on-pale"}[look%2]
	return tone{"ic-part" + strconv.Itoa(look%partCount), ink, look / partCount % patternCount}
}

// sideTone returns the tone of one of the count parts on a side of the centre. Parts further from the centre are
// deeper.
func sideTone(hue string, distance, count int) tone {
	levels := [][]int{{4}, {2, 4}, {1, 3, 5}, {1, 2, 4, 5}, {1, 2, 3, 4, 5}}[min(count, 5)-1]
	t := heatTone(hue, levels[distance%len(levels)])
	t.pattern = distance / len(levels) % patternCount
	return t
}

const (
	heatLevels = 6
	firstDeep  = 4 // from this level on, text takes the colour of the page
)

// heatTone is one of the heatLevels of a hue, from pale to deep.
func heatTone(hue string, level int) tone {
	if level >= firstDeep {
		return tone{fill: hue + strconv.Itoa(level), ink: "ic-on-deep"}
	}
	return tone{fill: hue + strconv.Itoa(level), ink: "ic-on-pale"}
}
