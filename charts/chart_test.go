package charts

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestLabelsAreText(t *testing.T) {
	labels := []string{"<0.1%", "R&D", "</svg><script>", "训练与数据采集相关标识", strings.Repeat("W", 80), strings.Repeat("word ", 16), `"]]>'`}
	for _, label := range labels {
		for _, kind := range KindNames() {
			for _, width := range []int{340, 700} {
				c := simple(kind, 3)
				c.Title, c.Categories[0].Label = label, label
				c.Describe = func(string) string { return label }
				c.Shapes[0].Name = label
				d := layOut(t, c, width)
				var drawn string
				for _, e := range parse(t, d.inline()).all() {
					switch name := e.XMLName.Local; {
					case name == "text":
						drawn += e.Text
					case name == "path" && kind == "map" && len(e.Children) > 0: // only its tip always has room
						drawn += e.Children[0].Text
					case !slices.Contains([]string{"svg", "title", "desc", "g", "path"}, name):
						t.Errorf("%s: %q made a %s element", kind, label, name)
					}
				}
				if !strings.Contains(strings.ReplaceAll(drawn, " ", ""), strings.ReplaceAll(label, " ", "")) {
					t.Errorf("%s at %d: %q is not whole in %q", kind, width, label, drawn)
				}
			}
		}
	}
}

func TestForbiddenCharactersKeepTheXMLValid(t *testing.T) {
	const bad = "a\x00b\x1b\xff\uffff\n\"c"
	c := simple("bars", 1)
	c.ID, c.Title, c.Language, c.Stamp, c.Categories[0].Label = bad, bad, bad, bad, bad
	layOut(t, c, 700).find(t, "a b \ufffd \"c")
}

func TestIDsAreUniqueAndResolve(t *testing.T) {
	seen := map[string]bool{}
	for _, id := range []string{"wide", "narrow", "部门"} {
		c := withSeries(simple("bars", 1, 2), 3)
		c.ID = id
		root := parse(t, inline(t, c, 700))
		references := []string{root.attr("aria-labelledby"), root.attr("aria-describedby")}
		for _, e := range root.all() {
			if own := e.attr("id"); own != "" {
				if seen[own] || !strings.HasPrefix(own, id) {
					t.Errorf("id %q is repeated or does not start with %q", own, id)
				}
				seen[own] = true
			}
			if fill, ok := strings.CutPrefix(e.attr("fill"), "url(#"); ok {
				references = append(references, strings.TrimSuffix(fill, ")"))
			}
		}
		if len(references) != 4 {
			t.Errorf("references = %q, want a title, a description and two patterns", references)
		}
		for _, r := range references {
			if !seen[r] || !strings.HasPrefix(r, id) {
				t.Errorf("%q refers to nothing in its drawing", r)
			}
		}
	}
}

func TestInlineHasARootAndNoStyles(t *testing.T) {
	for _, kind := range KindNames() {
		root := parse(t, inline(t, withSeries(simple(kind, 1, 2), 2), 700))
		for name, want := range map[string]string{
			"class": "imprint-chart", "role": "img", "lang": "en", "direction": "ltr",
			"width": "700", "viewBox": "0 0 700 " + root.attr("height"),
		} {
			if got := root.attr(name); got != want {
				t.Errorf("%s: %s = %q, want %q", kind, name, got, want)
			}
		}
		for _, e := range root.all() {
			if e.XMLName.Local == "style" || e.attr("style") != "" {
				t.Errorf("%s: %s has a style", kind, e.XMLName.Local)
			}
		}
	}
}

func TestStandalone(t *testing.T) {
	const css = "a > b { content: '&]]></style><script>' }\n"
	c := simple("bars", 1, 2)
	c.Language = "ja"
	svg, err := c.Standalone(css)
	if err != nil {
		t.Fatal(err)
	}
	root := parse(t, svg)
	if root.XMLName.Space != "http://www.w3.org/2000/svg" || root.attr("width") != "720" || !strings.Contains(root.attr("font-family"), "CJK JP") {
		t.Errorf("root = %v %v", root.XMLName, root.Attrs)
	}
	var parts []string
	for _, e := range root.all() {
		switch name := e.XMLName.Local; {
		case name == "style" && e.Text == "\n"+css, name == "rect" && e.attr("height") == root.attr("height"), name == "text" && e.Text == c.Title:
			parts = append(parts, name)
		}
	}
	if want := []string{"style", "rect", "text"}; !slices.Equal(parts, want) {
		t.Errorf("found %q, want the style sheet, the background and the title", parts)
	}
}

func TestNoCategoriesLeaveTheStamp(t *testing.T) {
	for _, kind := range KindNames() {
		d := layOut(t, Chart{Kind: kind, Stamp: "n = 0", ValueTitle: "unit"}, 340)
		if len(d.texts) != 1 || d.texts[0].text != "n = 0" || len(d.layers) > 0 {
			t.Errorf("%s: %s", kind, d.inline())
		}
	}
}

func TestErrors(t *testing.T) {
	for _, test := range []struct {
		want  string
		spoil func(*Chart)
	}{
		{"unknown kind", func(c *Chart) { c.Kind = "pie" }},
		{"no series", func(c *Chart) { c.Series = nil }},
		{"1 values for 2 categories", func(c *Chart) { c.Series[0].Values = c.Series[0].Values[:1] }},
		{"no finite value", func(c *Chart) { c.Series[0].Values[1].Number = math.NaN() }},
		{"no finite value", func(c *Chart) { c.Series[0].Values[1].Number = math.Inf(-1) }},
		{"no finite value", func(c *Chart) { c.Series[0].Values[1] = Value{Interval: true, High: math.Inf(1)} }},
		{"position NaN", func(c *Chart) { c.Numeric, c.Categories[0].Position = true, math.NaN() }},
		{"colour 1", func(c *Chart) { c.Colors, c.Categories[0].Color = []string{"a"}, 1 }},
	} {
		c := simple("lines", 1, 2)
		test.spoil(&c)
		_, inlineErr := c.Draw(700)
		_, fileErr := c.Standalone("")
		for _, err := range []error{inlineErr, fileErr} {
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("error = %v, want %q", err, test.want)
			}
		}
	}
	if _, err := simple("bars", 1).Draw(minWidth - 1); err == nil {
		t.Error("a width under the minimum gave no error")
	}
}

func TestConcurrentDrawingsAgree(t *testing.T) {
	for _, kind := range KindNames() {
		c := withSeries(simple(kind, 4, 8, 6), 3)
		want := inline(t, c, 700)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if got, err := c.Draw(700); err != nil || got.SVG != want {
					t.Errorf("%s differs between runs (%v)", kind, err)
				}
			})
		}
		group.Wait()
	}
}

// typical returns a chart of shares like those in a report.
func typical(kind string, categories, series int) Chart {
	c := withSeries(simple(kind, make([]float64, categories)...), series)
	c.Percent, c.Stamp = true, "n = 891 · domains with a readable robots.txt · v1.1"
	c.Tick = func(s string) string { return s + "%" }
	for s := range c.Series {
		c.Series[s].Values = nil
		for i := range categories {
			n := (211 + 97*s + 53*i) % 500
			share := float64(n) / 8.91
			c.Series[s].Values = append(c.Series[s].Values,
				Value{Number: share, Label: fmt.Sprintf("%.1f%%", share), Detail: fmt.Sprintf("(%d/891)", n)})
		}
	}
	return c
}

func TestAPairOfDrawingsIsSmall(t *testing.T) {
	for _, c := range []Chart{typical("bars", 10, 1), typical("columns", 6, 1), typical("lines", 5, 2), typical("matrix", 2, 2)} {
		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		fmt.Fprint(z, inline(t, c, 700), inline(t, c, 340))
		if err := z.Close(); err != nil || packed.Len() > 1200 {
			t.Errorf("%s: %d bytes gzipped, want at most 1200 (%v)", c.Kind, packed.Len(), err)
		}
	}
}
