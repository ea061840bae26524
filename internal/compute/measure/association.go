package measure

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/inference"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// association tests whether two groups are independent, in the rows that are in a member of each.
var association = &Measure{
	Name: "association", Type: metrics.Type{Kind: metrics.Ratio, Rows: metrics.ValuedRows}, decimals: 2,
	settings: []string{"among", "by"}, Weighs: true, Typical: true, Prepare: prepareAssociation,
	read: func(t *tomlfile.Table, key string, d *metrics.Definition) {
		d.Association = t.Strings(key)
		if len(d.Association) != 2 || fold.Equal(d.Association[0], d.Association[1]) {
			t.Errorf(key, `%s needs two different groups; write it like ["answers", "ages"]`, key)
		}
	},
}

// The limits on the cells of a table. A survey's test takes time with the cube of their number.
const maxTable, maxSurveyTable = 10_000, 400

func prepareAssociation(in *Input) (PerBase, error) {
	lines, columns, limit := in.Terms[0].Group, in.Terms[1].Group, maxTable
	if in.Figure.Weighted {
		limit = maxSurveyTable
	}
	if cells := len(lines.Members()) * len(columns.Members()); cells > limit {
		return nil, fmt.Errorf("the table of %s and %s has %d cells, and the limit is %d; merge some members",
			in.Terms[0].Name, in.Terms[1].Name, cells, limit)
	}
	known := in.placedRows()
	return func(base rowexpr.Selection) ([]Result, error) {
		rows := base.And(known)
		r := in.startResult(base, in.Weights.Count(rows), known)
		table := inference.Table{Design: in.Design, Survey: in.Figure.Weighted}
		isFilled := make([]bool, len(columns.Members()))
		for place, part := range columns.Divide(rows) {
			isFilled[place], table.Columns = part.Len() > 0, table.Columns+min(part.Len(), 1)
		}
		for _, line := range lines.Divide(rows) {
			for place, cell := range columns.Divide(line) {
				if r.Basis != nil {
					r.Basis.Tells = append(r.Basis.Tells, in.countOf(cell))
				}
				if line.Len() > 0 && isFilled[place] {
					table.Cells = append(table.Cells, cell.List())
				}
			}
		}
		test := table.Test()
		if test == nil {
			r.Untested = true
			return []Result{r}, nil
		}
		r.Value, r.P, r.TestDegrees = test.Statistic, test.P, test.Degrees
		if test.LeastExpected < 5 {
			r.Doubt = doubt(diag.ThinTable,
				"rests on a table in which a cell expects fewer than 5 rows, so its p may be far off; merge the rare members of %s or %s",
				in.Terms[0].Name, in.Terms[1].Name)
		}
		return []Result{r}, nil
	}, nil
}

// placedRows returns the rows that are in a member of each group among the terms.
func (in *Input) placedRows() rowexpr.Set {
	placed := in.Evaluator.All
	for _, term := range slices.DeleteFunc(slices.Clone(in.Terms), func(t Term) bool { return t.Group == nil }) {
		placed = placed.And(in.Evaluator.InAny(term.Group))
	}
	return placed
}
