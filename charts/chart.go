// Package charts draws a figure as SVG: values and labels in, SVG out.
//
// Each Kind of chart has a file of its name. It draws shapes and text on a
// canvas, which writes compact, escaped SVG and mirrors it for right-to-left
// scripts. go-chart lays out the plot and draws its axes and lines, behind the
// adapter in gochart.go. The drawings carry classes and no styles; the theme's
// chart.css colours them.
//
// No font is read. Text is measured by a generous estimate and wrapped, never
// cut or rotated. A kind whose labels cannot fit the width is drawn as bars, or
// keeps only the labels that have room.
package charts

import "fmt"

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
	Description string   // the accessible description
	Stamp       string   // n, scope and version, parted by " · " and drawn under the plot
	Notes       []string // paragraphs under the stamp, such as the source; drawn only in a standalone file
	Language    string   // a BCP 47 tag
	RightToLeft bool     // mirrors the geometry

	CategoryTitle string     // what the categories are; may be empty
	SeriesTitle   string     // what the series, or the colours, are; may be empty
	ValueTitle    string     // the unit of the value axis; may be empty
	Categories    []Category // the rows of bars and matrix, the x axis of columns and lines
	Series        []Series   // one or more; the columns of a matrix
	Colors        []string   // with one series: the legend that Category.Color indexes

	Numeric bool                        // lines: place the categories at their Position
	Whole   bool                        // the values are counts, so ticks are integers
	Percent bool                        // the values are shares, so ticks stop at 100
	Tick    func(decimal string) string // formats an axis value, such as "2.5"; may be nil
}

// A Category is one row or position of a chart.
type Category struct {
	Label    string
	Color    int
	Position float64
}

// A Series has one Value for each category.
type Series struct {
	Label  string
	Values []Value
}

// A Value is one mark.
type Value struct {
	Number    float64
	Missing   bool   // there is no mark, only the Label
	Label     string // such as "23.7%"
	Detail    string // such as "(211/891)"; may be empty
	Interval  bool   // draw a whisker from Low to High
	Low, High float64
}

// Inline draws the chart for an HTML page that holds the theme's chart.css,
// laid out for a width in CSS pixels, which must be at least 200.
func (c Chart) Inline(width int) (string, error) {
	if width < minWidth {
		return "", fmt.Errorf("chart %q: width %d is too small; give at least %d", c.ID, width, minWidth)
	}
	d := newDrawing(c, width, inlineMargin)
	if err := d.draw(); err != nil {
		return "", err
	}
	return d.inline(), nil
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
	return d.standalone(css), nil
}
