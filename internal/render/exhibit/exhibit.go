// Package exhibit arranges figures as tables, charts and cards in one language. It chooses rows, columns and words,
// and computes nothing. Package page turns the results into HTML. Start with Maker, then read the method for each
// exhibit: Listing in table.go, Plot, Card, Appendix and Changes. The files phrase*.go and explain.go put
// definitions into words, and claim*.go show what a claim compared.
package exhibit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/labels"
	"github.com/imprint/imprint/internal/text/numbers"
)

// A Maker makes the exhibits of one page.
type Maker struct {
	numbers.Writer
	Metrics    *metrics.Metrics
	Checks     map[string]calc.Check    // what each claim compared
	Citing     map[string][]rich.Text   // the sentences that cite each claim
	Shapes     map[string]*geojson.File // of the maps, by file name
	Labels     *labels.Labels
	LabelsFile string    // where the source language's labels are written
	Version    rich.Text // stamped on charts
	Address    string    // the page's URL, which CSV files give as their source
	Browsed    *Browsed  // nil without a page of rows
	Problems   *diag.List

	// These say how a cell's numbers of rows, its n and its of, are shown.
	separatesCounts bool // n and of are both shown where they differ: for the appendix and errata
	alwaysCounts    bool // beside every value, since they may be all that changed: for errata
	neverCounts     bool // not at all: for a chart with counts = false

	partialLook rich.Text // how a chart draws a partial period
}

// Say returns an interface message.
func (x Maker) Say(key string, placeholders ...any) rich.Text {
	text, err := x.T(key, placeholders...)
	x.Problems.Add(diag.Pos{}, err)
	return text
}

// Pair writes "name: value", or either alone if the other is empty.
func (x Maker) Pair(name, value rich.Text) rich.Text {
	if name.IsZero() || value.IsZero() {
		return rich.Join(name, value)
	}
	return x.Say("page.pair", "Name", name, "Value", value)
}

// VersionName names a version, or the draft of one.
func (x Maker) VersionName(version metrics.Version, draft bool) rich.Text {
	key := "report.version"
	if draft {
		key = "report.draft"
	}
	return x.Say(key, "Version", x.Digits(version.String()))
}

// List joins texts as the language joins the items of a list.
func (x Maker) List(items ...rich.Text) rich.Text {
	return rich.JoinWith(x.Say("page.list_separator"), items...)
}

// count writes a whole number in groups of digits: 1,451.
func (x Maker) count(n int64) rich.Text { return x.Isolate(x.Whole(n)) }

// digits writes a whole number without groups, such as a year.
func (x Maker) digits(n int) rich.Text { return x.Digits(strconv.Itoa(n)) }

// Counted writes a number with its noun from the interface text: "3 rows" for the key units.rows.
func (x Maker) Counted(key string, n int64) rich.Text {
	text, err := x.Count(x.Interface, key, strconv.FormatInt(n, 10), x.count(n))
	x.Problems.Add(diag.Pos{}, err)
	return text
}

// A figure is a metrics.Figure with its words.
type figure struct {
	*metrics.Figure
	name        string
	title, note rich.Text // as the author wrote them; the title is the name, if it has no label
	dimensions  []*dimension
	single      bool       // see ofSingleRows
	inAppendix  bool       // its table has the ids of its cells
	transposed  bool       // its last two dimensions have changed places, but not in its cells' own keys
	compared    *dimension // the one that a table has given letters, or nil
}

// turned converts a list between the order of a cell's own keys and that of the figure's dimensions.
func turned[T any](f *figure, list []T) []T {
	if f.transposed {
		list = slices.Clone(list)
		slices.Reverse(list[len(list)-2:])
	}
	return list
}

// Cell returns the cell that has one key in each dimension.
func (f *figure) Cell(keys []string) (metrics.Cell, bool) { return f.Figure.Cell(turned(f, keys)) }

func (x Maker) figure(name string) (*figure, error) {
	name, computed, err := x.Metrics.Figure(name)
	if err != nil {
		return nil, err
	}
	f := &figure{Figure: computed, name: name, note: x.Labels.Get("figures", name, "note")}
	f.title = cmp.Or(x.Labels.Get("figures", name, "title"), rich.Code(name))
	for d, group := range f.Dimensions() {
		f.dimensions = append(f.dimensions, x.dimension(group, f.Keys(d)))
	}
	if f.IsModel() {
		f.dimensions[len(f.dimensions)-1].addReferences(f.References)
	}
	f.single = f.ofSingleRows()
	return f, nil
}

// titled finds a figure that is to be shown, and so needs a title.
func (x Maker) titled(name string) (*figure, error) {
	f, err := x.figure(name)
	if err == nil && x.Labels.Get("figures", f.name, "title").IsZero() {
		err = fmt.Errorf(`%s has no title; add %[1]s = { title = "…" } under [figures] in %s`,
			metrics.Address{f.name}, x.LabelsFile)
	}
	return f, err
}

// wholeFigure finds a figure that is to be shown with all its cells.
func (x Maker) wholeFigure(address metrics.Address) (*figure, error) {
	if len(address) > 1 {
		return nil, fmt.Errorf("%s is a cell, but a chart or table shows a whole figure; write %s",
			address, address[:1])
	}
	return x.titled(address[0])
}

// valueOf writes a cell's value with its unit and its marks, such as †.
func (x Maker) valueOf(f *figure, cell metrics.Cell) rich.Text {
	text, err := x.ValueWithUnit(f.Figure, cell)
	if err != nil {
		x.Problems.Add(diag.Pos{File: x.LabelsFile}, fmt.Errorf("the figure %s has an %w", f.name, err))
	}
	marks := x.marksAfter(f, cell)
	if marks.IsZero() {
		return text
	}
	return x.asRun(f, rich.Join(text, marks))
}

func (x Maker) interval(f *figure, cell metrics.Cell) rich.Text {
	return x.Isolate(x.Interval(f.Figure, cell))
}

// asRun keeps a number without a unit, and what follows it, in left-to-right order.
func (x Maker) asRun(f *figure, text rich.Text) rich.Text {
	if x.RightToLeft && f.Definition.Unit == "" && f.Kind != metrics.Points {
		return text.LTR()
	}
	return text
}

// cellLabel names a cell by its members.
func (x Maker) cellLabel(f *figure, cell metrics.Cell) rich.Text {
	var members []rich.Text
	for d, key := range turned(f, cell.Key) {
		members = append(members, f.dimensions[d].explained(key))
	}
	return rich.JoinWith(rich.Dot, members...)
}

// full writes a value with its fraction and interval. A number without a unit
// forms one run with them, as it does in prose.
func (x Maker) full(f *figure, cell metrics.Cell) rich.Text {
	parts := []rich.Text{x.strong(f, cell)}
	var words rich.Text // run in the language's own direction
	switch {
	case !x.tellsBase(f, cell):
	case x.separatesCounts && cell.Weighted:
		words = inWords(x.basis(cell))
	case f.counted() || x.separatesCounts && cell.Rows == metrics.ValuedRows && lacksRows(cell):
		parts = append(parts, x.Isolate(x.Bracketed(x.Base(cell))).In("small"))
	default: // beside a mean, n/of would read as the sum that gave it
		parts = append(parts, x.Isolate(x.Bracketed(x.Size(cell))).In("small"))
	}
	if cell.Low != "" || cell.Reason == metrics.NoDegrees {
		parts = append(parts, x.Isolate(x.Bracket("[")+x.Interval(f.Figure, cell)+x.Bracket("]")).In("small"))
	}
	if cell.P != "" {
		parts = append(parts, x.Isolate(x.Tested(cell)).In("small"))
	}
	return rich.Sentences(x.asRun(f, rich.Sentences(parts...)), words)
}
