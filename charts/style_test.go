package charts

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
)

// styleSheet returns the rules of the light scheme, and those of the dark one.
func styleSheet(t *testing.T) (light, dark string) {
	for _, name := range []string{"chart.css", "chart-marks.css"} {
		css, err := os.ReadFile("../templates/" + name)
		if err != nil {
			t.Fatal(err)
		}
		before, after, _ := strings.Cut(regexp.MustCompile(`(?s)/\*.*?\*/`).ReplaceAllString(string(css), ""), "@media screen and (prefers-color-scheme: dark)")
		light, dark = light+before, dark+after
	}
	return light, dark
}

// fills returns the fill colour of each selector, without its scope.
func fills(t *testing.T, css string) map[string]string {
	found := map[string]string{}
	fill := regexp.MustCompile(`fill: (#\w{6})`)
	for _, rule := range regexp.MustCompile(`([^{}]+)\{([^{}]*)\}`).FindAllStringSubmatch(css, -1) {
		for selector := range strings.SplitSeq(rule[1], ",") {
			rest, scoped := strings.CutPrefix(strings.TrimSpace(selector), ".imprint-chart")
			if !scoped {
				t.Errorf("%q is not under .imprint-chart", selector)
			}
			if m := fill.FindStringSubmatch(rule[2]); m != nil {
				found[strings.TrimLeft(rest, " .")] = m[1]
			}
		}
	}
	return found
}

// luminance is WCAG's relative luminance.
func luminance(t *testing.T, color string) float64 {
	var r, g, b int
	if _, err := fmt.Sscanf(color, "#%02x%02x%02x", &r, &g, &b); err != nil {
		t.Fatalf("colour %q: %v", color, err)
	}
	linear := func(n int) float64 {
		if c := float64(n) / 255; c > 0.04045 {
			return math.Pow((c+0.055)/1.055, 2.4)
		}
		return float64(n) / 255 / 12.92
	}
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func TestContrast(t *testing.T) {
	light, dark := styleSheet(t)
	for scheme, css := range map[string]string{"light": light, "dark": dark} {
		colors := fills(t, css)
		check := func(front, back string, want float64) {
			a, b := luminance(t, colors[front])+0.05, luminance(t, colors[back])+0.05
			if got := max(a/b, b/a); got < want {
				t.Errorf("%s: %q on %q has contrast %.2f, want %v", scheme, front, back, got, want)
			}
		}
		for _, text := range []string{"", string(quietText), string(detailText), string(xTickText)} {
			check(text, "ic-paper", 4.5)
		}
		for look := range colorCount {
			check(fillClass(look), "ic-paper", 3)
			check(inkClass(look), "ic-paper", 4.5)
		}
		check(mutedTone.ink, mutedTone.fill, 4.5)
		check("ic-on-pale", "ic-neutral", 4.5)
		for look := range partCount {
			check(partTone(look).ink, partTone(look).fill, 4.5)
			check(partTone(look).fill, partTone(look+1).fill, 2) // so that neighbours differ without their hue
		}
		for n := -10.0; n <= 10; n++ {
			cell := heat(Value{Number: n}, 10)
			check(cell.ink, cell.fill, 4.5)
		}
	}
}

func TestStyleSheetMatchesTheDrawings(t *testing.T) {
	css, _ := styleSheet(t)
	for _, size := range []int{textSize, titleSize} {
		if !strings.Contains(css, fmt.Sprintf("font-size: %dpx", size)) {
			t.Errorf("text is laid out for %dpx, which chart.css does not set", size)
		}
	}
	missing := map[string]bool{}
	for seed := range uint64(200) {
		for _, e := range parse(t, inline(t, randomChart(rand.New(rand.NewPCG(seed, 0))), 700)).all() {
			for class := range strings.FieldsSeq(e.attr("class")) {
				// Labels take the root's style as it is.
				if class != string(labelText) && !strings.Contains(css, "."+class) {
					missing[class] = true
				}
			}
		}
	}
	if len(missing) > 0 {
		t.Errorf("chart.css has no rule for %v", missing)
	}
}
