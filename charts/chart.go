// Package charts draws a figure as SVG: values and labels in, SVG out.
//
// Start with Chart and its Draw method, then read bars.go. Each Kind of chart has a file of its name, and builds
// on a shared layout: rows.go (categories down the side), upright.go (values up the side) or course.go (an upright
// plot whose values are joined). A kind draws shapes and text on a canvas, which svg.go writes as compact, escaped
// SVG, mirrored for right-to-left scripts.
//
// go-chart lays out the plot and draws its axes and lines, behind the
// adapter in gochart.go. The drawings carry classes and no styles; the theme's
// chart.css and chart-marks.css colour them.
//
// No font is read. Text is measured by a generous estimate and wrapped, never
// cut or rotated. A kind whose labels cannot fit the width is drawn as bars, or
// keeps only the labels that have room.
package charts

import (
	"fmt"
	"slices"

	"github.com/paulmach/orb"
)

const (
	minWidth         = 200
	standaloneWidth  = 720
	standaloneMargin = 24
	inlineMargin     = 2 // some glyphs reach outside their advance
)

// Chart is all that one drawing shows. Every string is plain text. It may hold
// Unicode directional isolates (U+2066 to U+2069), which the drawing keeps.
type Chart struct {
	Kind        string   // one of KindNames
	ID          string   // unique on the page; every id in the drawing starts with it
	Title       string   // the accessible name; drawn only in a standalone file
	Stamp       string   // n, scope and version, parted by " · " and drawn under the plot
	Notes       []string // paragraphs under the stamp, such as the source; drawn only in a standalone file
	Logo        string   // a picture as a data: URL, drawn under the Notes; may be empty
	Language    string   // a BCP 47 tag
	RightToLeft bool     // mirrors the geometry, but for a map's shapes

	// Describe, if it is not nil, gives the accessible description. It receives the kind
	// that is drawn, which is bars where the labels of another do not fit.
	Describe func(kind string) string

	CategoryTitle string     // what the categories are; may be empty
	SeriesTitle   string     // what the series, or the colours, are; may be empty
	ValueTitle    string     // the unit of the value axis; may be empty
	Categories    []Category // the rows of bars and matrix, the x axis of columns and lines
	Series        []Series   // one or more; the columns of a matrix
	Colors        []string   // with one series: the legend that Category.Color indexes

	Numeric bool                        // lines and area: place the categories at their Position
	Whole   bool                        // the values are counts, so ticks are integers
	Percent bool                        // the values are shares, so ticks stop at 100
	Tick    func(decimal string) string // formats an axis value, such as "2.5"; may be nil

	// Rulers are ways to name the Positions, the finest first. The first that fits
	// is used if the categories' own labels do not. Columns need even steps for it.
	Rulers []Ruler
	Panels bool    // a small chart for each series, on one scale; a map of several always has them
	Center float64 // stacked: how many series lie before zero; a half divides the next one

	// Facets are small charts of the same categories, one under another and on one scale. Series is then the first's.
	Facets []Facet

	Effects bool // dots: the axis has a line at no effect, which is 0 or, with Log, 1
	Log     bool // scatter, and dots with Effects: the axis of the values is logarithmic
	Across  Axis // scatter: the level axis
	Unnamed bool // scatter: only a highlighted dot is named

	Shapes       []Shape // map
	MissingTitle string  // map: what its key says of a shape without a value
}

// A Facet is one small chart.
type Facet struct {
	Label  string
	Series []Series
}

// An Axis describes a value axis. A Chart's ValueTitle, Whole, Log and Tick say the same of its main axis.
type Axis struct {
	Title      string
	Whole, Log bool
	Tick       func(decimal string) string
}

// A Ruler names some positions of an axis, in rising order.
type Ruler []Notch

// A Notch is a named position. Its Detail, such as a year, is written under its Label unless the previous notch has
// the same Detail.
type Notch struct {
	Position      float64
	Label, Detail string
}

// A Shape is one area of a map, on a plane where y points north.
type Shape struct {
	Category int // its index, or -1 for none
	Name     string
	Polygons orb.MultiPolygon // a place without an area has a ring of one point
}

// A Category is one row or position of a chart.
type Category struct {
	Label string
	// Where categories run down the side, neighbours with one Section stand under it, and are labelled Short.
	Section, Short string
	Color          int
	Position       float64
	Muted          bool // grey, so that the others stand out
}

// A Series has one Value for each category.
type Series struct {
	Label  string
	Values []Value
	Muted  bool // as for a Category
}

// A Value is one mark.
type Value struct {
	Number    float64
	Missing   bool   // there is no mark, only the Label
	Label     string // such as "23.7%"
	Detail    string // such as "(211/891)"; may be empty
	Interval  bool   // draw a whisker from Low to High
	Low, High float64
	Partial   bool    // the data covers only a part of the period; see Kind.Partial
	Across    float64 // scatter: its place on the level axis
}

// IsEmpty reports whether the chart has no mark at all.
func (c Chart) IsEmpty() bool {
	return !slices.ContainsFunc(c.Series, func(s Series) bool {
		return slices.ContainsFunc(s.Values, func(v Value) bool { return !v.Missing })
	})
}

// A Picture is a chart as it was drawn at one width.
type Picture struct {
	SVG  string
	Kind string // bars, if the labels did not fit the chart's own kind
}

// Draw draws the chart for an HTML page that holds the theme's style sheets,
// laid out for a width in CSS pixels, which must be at least 200.
func (c Chart) Draw(width int) (Picture, error) {
	if width < minWidth {
		return Picture{}, fmt.Errorf("chart %q: width %d is too small; give at least %d", c.ID, width, minWidth)
	}
	d := newDrawing(c, width, inlineMargin)
	if err := d.draw(); err != nil {
		return Picture{}, err
	}
	return Picture{d.inline(), d.drawnKind}, nil
}

// Standalone draws the chart as a complete SVG file, with its title, a
// background and the given style sheet.
func (c Chart) Standalone(css string) (string, error) {
	d := newDrawing(c, standaloneWidth, standaloneMargin)
	d.paragraph(c.Title, titleText, 12)
	if err := d.draw(); err != nil {
		return "", err
	}
	for _, note := range c.Notes {
		d.y += 4
		d.paragraph(note, quietText, 0)
	}
	if c.Logo != "" {
		d.y += logoGap + logoHeight
	}
	return d.standalone(css), nil
}
