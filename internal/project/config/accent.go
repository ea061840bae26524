package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/lucasb-eyer/go-colorful"
	"github.com/imprint/imprint/internal/base/pattern"
)

// An Accent is a colour for each of the theme's schemes. The zero value leaves the theme's own.
type Accent struct{ light, dark string }

// The backgrounds in base.css on which a link is hardest to read, and the contrast that WCAG asks of text.
const (
	lightGround, darkGround = "#fdebe8", "#352c12"
	leastContrast           = 4.5
)

var hexColour = pattern.Lazy(`^#(?:[0-9A-Fa-f]{3}){1,2}$`)

// parseAccent reads a colour, and darkens or lightens it as far as each scheme needs.
func parseAccent(text string) (Accent, error) {
	if !hexColour().MatchString(text) {
		return Accent{}, errors.New(`accent is not a colour; write it like "#7a1f5c"`)
	}
	return Accent{legible(colour(text), lightGround, "#000"), legible(colour(text), darkGround, "#fff")}, nil
}

func colour(hex string) colorful.Color {
	c, _ := colorful.Hex(hex)
	return c
}

func legible(c colorful.Color, ground, towards string) string {
	for step := 0.0; ; step += 0.01 {
		if hex := c.BlendOkLab(colour(towards), step).Clamped().Hex(); contrast(hex, ground) >= leastContrast {
			return hex
		}
	}
}

func contrast(a, b string) float64 {
	_, first, _ := colour(a).Xyz()
	_, second, _ := colour(b).Xyz()
	return (max(first, second) + 0.05) / (min(first, second) + 0.05)
}

const darkScheme = "@media screen and (prefers-color-scheme: dark) {\n%s}\n"

// PageStyle returns the CSS that applies the accent to pages. It goes after base.css.
func (a Accent) PageStyle() string {
	if a == (Accent{}) {
		return ""
	}
	return fmt.Sprintf(":root { --accent: %s; }\n"+darkScheme, a.light, ":root { --accent: "+a.dark+"; }\n")
}

// series has the colours of the series in chart.css. Part numbers the class ic-partN, of stacked charts, that has the
// same hue, if there is one.
var series = []struct {
	Accent
	part string
}{
	{Accent{"#1a5a96", "#8ab8e8"}, "0"}, {Accent{"#d4750a", "#eb9a3c"}, ""}, {Accent{"#12917a", "#3bb59b"}, "2"},
	{Accent{"#b9609f", "#dc8fc4"}, "4"}, {Accent{"#66717c", "#8b96a1"}, "6"}, {Accent{"#7a4a1e", "#e3d291"}, ""},
}

// ChartStyle returns the CSS that applies the accent to charts. It goes after their style sheets. The first series
// gets the accent, and gives its own colour to the series that is nearest to the accent, so that no two look alike.
func (a Accent) ChartStyle() string {
	if a == (Accent{}) {
		return ""
	}
	distance := func(i int) float64 {
		return min(colour(a.light).DistanceCIEDE2000(colour(series[i].light)),
			colour(a.dark).DistanceCIEDE2000(colour(series[i].dark)))
	}
	nearest := 0
	for i := range series {
		if distance(i) < distance(nearest) {
			nearest = i
		}
	}
	rules := func(displaced, accent string) string { return paint(nearest, displaced) + paint(0, accent) }
	return rules(series[0].light, a.light) + fmt.Sprintf(darkScheme, rules(series[0].dark, a.dark))
}

func paint(i int, hex string) string {
	filled := []string{fmt.Sprint("fill", i), fmt.Sprint("ink", i)}
	if series[i].part != "" {
		filled = append(filled, "part"+series[i].part)
	}
	return fmt.Sprintf(".imprint-chart .ic-%s { fill: %s; }\n.imprint-chart .ic-stroke%d { stroke: %[2]s; }\n",
		strings.Join(filled, ", .imprint-chart .ic-"), hex, i)
}
