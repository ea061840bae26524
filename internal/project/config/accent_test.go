package config

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint/imprint/templates"
)

func TestAnyAccentIsLegibleOnEveryGround(t *testing.T) {
	base, _ := templates.FS.ReadFile("base.css")
	grounds := regexp.MustCompile(`--(?:paper|tint|warm|alarm|on-accent): (#\w+)`).FindAllStringSubmatch(string(base), -1)
	if len(grounds) != 10 {
		t.Fatalf("base.css has the grounds %v", grounds)
	}
	random := rand.New(rand.NewPCG(1, 0))
	colours := []string{"#000", "#fff", "#FFFF00", "#7a1f5c"}
	for range 200 {
		colours = append(colours, fmt.Sprintf("#%06x", random.IntN(1<<24)))
	}
	for _, given := range colours {
		a, err := parseAccent(given)
		for i, ground := range grounds {
			if shown := []string{a.light, a.dark}[i/5]; err != nil || contrast(shown, ground[1]) < 4.5 {
				t.Errorf("%s is shown as %s on %s (%v)", given, shown, ground[1], err)
			}
		}
	}
	if a, _ := parseAccent("#7A1F5C"); a.light != "#7a1f5c" {
		t.Errorf("a legible colour became %s", a.light)
	}
}

func TestASeriesLikeTheAccentGetsAnotherColour(t *testing.T) {
	sheet, _ := templates.FS.ReadFile("chart.css")
	for i, s := range series {
		for _, hex := range []string{s.light, s.dark} {
			if !strings.Contains(string(sheet), fmt.Sprintf("ic-stroke%d { stroke: %s; }", i, hex)) {
				t.Errorf("chart.css does not give series %d the colour %s", i, hex)
			}
		}
	}
	orange, _ := parseAccent("#e07000")
	if style := orange.ChartStyle(); !strings.Contains(style, "ic-stroke1 { stroke: #1a5a96; }") || !strings.Contains(style, "ic-stroke0 { stroke: "+orange.light) {
		t.Error(style)
	}
}
