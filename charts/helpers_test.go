package charts

import (
	"encoding/xml"
	"fmt"
	"image"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"
)

// simple returns a chart of one series, with categories c0, c1 and so on.
func simple(kind string, numbers ...float64) Chart {
	c := Chart{Kind: kind, ID: "x", Title: "Title", Describe: func(string) string { return "About" }, Stamp: "n = 891", Language: "en", Series: []Series{{}}}
	for i, n := range numbers {
		c.Categories = append(c.Categories, Category{Label: fmt.Sprint("c", i), Position: float64(i)})
		c.Shapes = append(c.Shapes, square(i, fmt.Sprint("place", i), float64(i), 0, 1))
		c.Series[0].Values = append(c.Series[0].Values, Value{Number: n, Across: float64(i + 1), Label: "v" + strconv.FormatFloat(n, 'g', -1, 64)})
	}
	return c
}

func square(category int, name string, x, y, side float64) Shape {
	return Shape{category, name, orb.MultiPolygon{{{{x, y}, {x + side, y}, {x + side, y + side}, {x, y + side}, {x, y}}}}}
}

// withSeries repeats a chart's series until there are n.
func withSeries(c Chart, n int) Chart {
	values := c.Series[0].Values
	c.Series = nil
	for i := range n {
		c.Series = append(c.Series, Series{Label: fmt.Sprint("s", i), Values: values})
	}
	return c
}

// An element is a node of parsed SVG.
type element struct {
	XMLName  xml.Name
	Attrs    []xml.Attr `xml:",any,attr"`
	Text     string     `xml:",chardata"`
	Children []element  `xml:",any"`
}

func parse(t *testing.T, svg string) element {
	t.Helper()
	var root element
	if err := xml.Unmarshal([]byte(svg), &root); err != nil {
		t.Fatalf("%v in %s", err, svg)
	}
	return root
}

func (e element) attr(name string) string {
	for _, a := range e.Attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// all returns e and everything inside it.
func (e element) all() []element {
	found := []element{e}
	for _, child := range e.Children {
		found = append(found, child.all()...)
	}
	return found
}

func inline(t *testing.T, c Chart, width int) string {
	t.Helper()
	picture, err := c.Draw(width)
	if err != nil {
		t.Fatal(err)
	}
	return picture.SVG
}

// layOut draws a chart, and checks what holds for every drawing: it is XML,
// and all is inside it with no text over other text.
func layOut(t *testing.T, c Chart, width int) *drawing {
	t.Helper()
	d := newDrawing(c, width, inlineMargin)
	if err := d.draw(); err != nil {
		t.Fatal(err)
	}
	parse(t, d.inline())
	bounds := image.Rect(0, 0, d.width, d.y)
	for i, a := range d.texts {
		if !a.box.In(bounds) {
			t.Fatalf("%s at %d: %q at %v leaves %v", c.Kind, width, a.text, a.box, bounds)
		}
		for _, b := range d.texts[:i] {
			if a.box.Overlaps(b.box) {
				t.Fatalf("%s at %d: %q at %v overlaps %q at %v", c.Kind, width, a.text, a.box, b.text, b.box)
			}
		}
	}
	for _, l := range d.layers {
		for _, s := range l.steps {
			if !s.to.Div(l.unit()).In(bounds.Inset(-1)) {
				t.Fatalf("%s at %d: %s at %v leaves %v", c.Kind, width, l.class, s.to, bounds)
			}
		}
	}
	return d
}

// shapes returns the bounds of each shape whose classes include class.
func (d *drawing) shapes(class string) []image.Rectangle {
	var boxes []image.Rectangle
	for _, l := range d.layers {
		if !strings.Contains(l.class, class) {
			continue
		}
		for _, s := range l.steps {
			switch s.verb {
			case 'm':
				boxes = append(boxes, image.Rectangle{s.to, s.to})
			case 'l', 'a':
				b := &boxes[len(boxes)-1]
				*b = image.Rect(min(b.Min.X, s.to.X), min(b.Min.Y, s.to.Y), max(b.Max.X, s.to.X), max(b.Max.Y, s.to.Y))
			}
		}
	}
	return boxes
}

// written returns the lines that have a role, in the order of drawing.
func (d *drawing) written(r role) []string {
	var lines []string
	for _, t := range d.texts {
		if t.role == r {
			lines = append(lines, t.text)
		}
	}
	return lines
}

func (d *drawing) find(t *testing.T, text string) placed {
	t.Helper()
	for _, p := range d.texts {
		if p.text == text {
			return p
		}
	}
	t.Fatalf("no text %q in %s", text, d.inline())
	return placed{}
}
