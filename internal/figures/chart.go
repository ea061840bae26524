package figures

import (
	"errors"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
)

// checkChart checks the chart's names against the measured figure, and spells
// them as the figure does.
func (e *engine) checkChart(pl *plan) error {
	chart, dimensions := &pl.Chart, pl.Dimensions()
	spell := func(kind string, name *string, valid []string) error {
		at := fold.Index(valid, *name)
		if at < 0 {
			return diag.Unknown(kind, *name, valid)
		}
		*name = valid[at]
		return nil
	}
	chart.Only = slices.Clone(chart.Only)
	for i := range chart.Only {
		last := len(dimensions) - 1
		if err := spell("member of "+dimensions[last], &chart.Only[i], pl.Keys(last)); err != nil {
			return err
		}
	}
	switch {
	case chart.Color == "":
		return nil
	case len(dimensions) == 0 || pl.groups[0].group == nil || len(dimensions) == 2 && len(chart.Only) != 1 || chart.Kind == "lines" || chart.Kind == "matrix":
		return errors.New("color needs bars or columns, one for each member of a group with attributes; remove it")
	}
	return spell("attribute of "+dimensions[0], &chart.Color, pl.groups[0].group.Attributes)
}
