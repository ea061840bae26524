package charts

// A Kind is one way to draw a Chart, with what a caller must know to fill the
// Chart in. Each is declared in the file that draws it.
type Kind struct {
	Name      string // the value of Chart.Kind
	MinGroups int    // how many groups a figure needs to be drawn this way
	Colors    bool   // Category.Color is drawn
	Whiskers  bool   // intervals are drawn
	Positions bool   // Chart.Numeric applies
	Headings  bool   // each series is headed by its label, even a lone one
	Stacks    bool   // the series are drawn end to end, as parts of a whole
	Mutes     bool   // Muted applies
	Panels    bool   // Chart.Panels applies
	Scatters  bool   // Chart.Across, Chart.Log and Value.Across apply
	Effects   bool   // Chart.Effects and Chart.Log apply
	Partial   string // how the mark of a partial value looks: "pale", "hollow", or empty if only its label tells
	Maps      bool   // Chart.Shapes applies

	// maxRows and maxSeries are as many as a reader can take in; 0 for any number.
	maxRows, maxSeries int

	panelWidth int // the narrowest useful panel, in pixels
	// key, if it is not nil, draws what all the panels share, above them.
	key func(*drawing)

	// draw adds the legend and the plot to a drawing of a valid chart that has
	// at least one category.
	draw func(*drawing)
}

// The values of Kind.Partial.
const (
	pale   = "pale"
	hollow = "hollow"
)

// kinds lists every kind, in the order in which messages name them.
var kinds = []Kind{
	barsKind,
	columnsKind,
	linesKind,
	matrixKind,
	stackedKind,
	areaKind,
	dotsKind,
	scatterKind,
	mapKind,
}

// KindNames returns the values that Chart.Kind may have.
func KindNames() (names []string) {
	for _, k := range kinds {
		names = append(names, k.Name)
	}
	return names
}

// KindNamed returns the kind that has a name, and whether there is one.
func KindNamed(name string) (Kind, bool) {
	for _, k := range kinds {
		if k.Name == name {
			return k, true
		}
	}
	return Kind{}, false
}

// KindFor returns the kind that a figure names. One that names none gets dots if it is a model, a matrix
// if it is split by two groups, and otherwise bars.
func KindFor(name string, splits int, isModel bool) Kind {
	if kind, ok := KindNamed(name); ok {
		return kind
	}
	if isModel {
		return dotsKind
	}
	if splits == 2 {
		return matrixKind
	}
	return barsKind
}

// mostPanels is as many small charts as a reader can compare.
const mostPanels = 24

// Excess says what a chart has too many of to be read as a kind, such as 14 and "series", or 80 and "rows". The count
// is 0 if the chart is not too full.
func (c Chart) Excess(k Kind) (count int, what string) {
	series, most, rows := 0, k.maxSeries, len(c.Categories)
	for _, s := range c.Series {
		if !s.Muted {
			series++
		}
	}
	if c.Panels {
		most = mostPanels
	} else if k.Name == barsName {
		rows *= len(c.Series)
	}
	switch {
	case len(c.Facets) > mostPanels:
		return len(c.Facets), "panels"
	case most > 0 && series > most:
		return series, "series"
	case k.maxRows > 0 && rows > k.maxRows:
		return rows, "rows"
	}
	return 0, ""
}
