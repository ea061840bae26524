package datalint

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

var tick = pattern.Lazy(`(?i)^(?:1(?:[.,]0+)?|x|y|yes|true|on|checked|selected|[✓✔☑○是])$`)

// tickBoxes flags a figure that leaves out the empty cells of columns that hold
// a mark or nothing. It then counts the ticks among the ticks, or averages them.
func (c *checker) tickBoxes() {
	for _, f := range c.Figures {
		columns := c.columns(f.Measured)
		ticked := slices.DeleteFunc(slices.Clone(columns), func(column *dataset.Column) bool { return !holdsOneValue(column) })
		if len(ticked) < len(columns) { // beside other columns, one value may be a year that all rows share
			ticked = slices.DeleteFunc(ticked, func(column *dataset.Column) bool { return !tick().MatchString(column.Values[1]) })
		}
		if f.Unknown == 0 || len(ticked) == 0 {
			continue
		}
		column := ticked[0]
		isOne := c.listsNumber(column.Values[1:2], big.NewRat(1, 1))
		row, blank := f.firstRows(column, []int{0})[0]
		ordered, _ := f.numberColumns() // a tick is not more or less than anything, unless it is a 1
		if !blank || fold.Contains(ordered, column.Name) && !isOne {
			continue
		}
		fault := fmt.Sprintf("column %s holds only %s or nothing (%s), as a tick box does", diag.Quote(column.Name), diag.Quote(column.Values[1]), c.Table.Pos(row))
		switch id := diag.TickBox.Of(f.Name); {
		case f.Definition.Blanks == "exclude":
			c.problems.Flag(id, f.Pos, `%s, so blanks = "exclude" leaves only the ticks in the denominator of %s; write blanks = "no", with among for those who were asked`, fault, f.Name)
		case f.Measure.Averages && isOne && len(columns) == 1:
			c.problems.Flag(id, f.Pos, `%s, so %s is 1 however few ticked it; write share = '%s == 1' with blanks = "no"`, fault, f.Name, rowexpr.Spell(column.Name))
		}
	}
}

func holdsOneValue(column *dataset.Column) bool {
	filled := column.Values[1:]
	return len(filled) > 0 && !slices.ContainsFunc(filled, func(value string) bool { return !fold.Equal(value, filled[0]) })
}
