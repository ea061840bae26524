package xlsx

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A results tells the zeros that formulas have given from those that stand in for a result. A program that cannot
// calculate stores 0 for every formula, and asks for the workbook to be calculated when it is opened. Programs that
// have calculated may ask so too, but then their formulas do not all give 0.
type results struct {
	columns  map[int]*columnResults
	anyOther bool // some result is not 0
}

type columnResults struct {
	firstZero string // its address
	zeros     int
	anyOther  bool
	arrayEnd  int // the last row that an array formula fills
}

func (r *results) of(column int) *columnResults {
	if r.columns == nil {
		r.columns = map[int]*columnResults{}
	}
	if r.columns[column] == nil {
		r.columns[column] = &columnResults{}
	}
	return r.columns[column]
}

// add takes a sheet's cells in their order.
func (r *results) add(c *cell, row, column int) {
	if _, corner, isArray := strings.Cut(c.array, ":"); isArray {
		right, bottom := parseAddress(corner)
		for ; right >= column; right-- {
			r.of(right).arrayEnd = bottom
		}
	}
	switch own := r.of(column); {
	case !c.isFormula && row > own.arrayEnd:
	case c.value != "0":
		own.anyOther, r.anyOther = true, true
	case own.zeros == 0:
		own.firstZero = columnName(column) + strconv.Itoa(row)
		fallthrough
	default:
		own.zeros++
	}
}

// leastAlike is how many results of one column, if all are 0, speak against the rest of the sheet.
const leastAlike = 5

// placeholder returns the address of a zero that seems to stand in for a result, or "".
func (r *results) placeholder() string {
	for _, column := range slices.Sorted(maps.Keys(r.columns)) {
		if own := r.columns[column]; own.zeros > 0 && (!r.anyOther || !own.anyOther && own.zeros >= leastAlike) {
			return own.firstZero
		}
	}
	return ""
}
