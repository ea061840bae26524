package charts

import (
	"fmt"
	"strings"
)

// A Kind is one way to draw a Chart, with what a caller must know to fill the
// Chart in. Each is declared in the file that draws it.
type Kind struct {
	Name      string // the value of Chart.Kind
	MinGroups int    // how many groups a figure needs to be drawn this way
	Colors    bool   // Category.Color is drawn
	Whiskers  bool   // intervals are drawn
	Positions bool   // Chart.Numeric applies
	Headings  bool   // each series is headed by its label, even a lone one

	// draw adds the legend and the plot to a drawing of a valid chart that has
	// at least one category.
	draw func(*drawing) error
}

// kinds lists every kind, in the order in which messages name them.
var kinds = []Kind{
	barsKind,
	columnsKind,
	linesKind,
	matrixKind,
}

// KindNames returns the values that Chart.Kind may have.
func KindNames() []string {
	names := make([]string, len(kinds))
	for i, k := range kinds {
		names[i] = k.Name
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

// KindFor returns the kind that a figure names. One that names none gets a matrix
// if it is split by two groups, and otherwise bars.
func KindFor(name string, splits int) Kind {
	if kind, ok := KindNamed(name); ok {
		return kind
	}
	if splits == 2 {
		return matrixKind
	}
	return barsKind
}

func unknownKind(name string) error {
	names := KindNames()
	last := len(names) - 1
	return fmt.Errorf("unknown kind %q; use %s or %s", name, strings.Join(names[:last], ", "), names[last])
}
