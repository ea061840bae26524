package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// maxJoinedRows bounds a side table that is joined.
const maxJoinedRows = 1_000_000

// A joined is a side table that has been matched with the dataset.
type joined struct {
	*spec.Join
	record *metrics.Join // in the result
	side   *dataset.Table
	match  *dataset.Match
}

// join reads a side table, and lends the columns in use to the dataset.
func (d *data) join(j *spec.Join, needed *plan.Demand, r *Result) error {
	if j.Broken {
		return diag.ErrReported
	}
	if d.files.areExtracts && needed.Lent == nil {
		return nil
	}
	side, err := d.readJoined(j, needed)
	if err != nil {
		return err
	}
	record := new(j.Join)
	r.Metrics.Tables[j.File], d.source.Joins[j.File] = d.files.record(j.File, side.File), record
	r.describe(j.File, side, needed, d.ColumnsOf(j))
	d.checkNames(j, side, needed)
	own, theirs := j.Columns()
	for i := range own {
		if d.Table.Column(own[i]) == nil || side.Column(theirs[i]) == nil {
			return diag.ErrReported
		}
	}
	match, err := d.Table.Match(own, side, theirs)
	if err != nil {
		return err
	}
	for _, name := range needed.Lent {
		if column := side.Column(name); column != nil && d.Table.Column(j.As+"."+name) == nil {
			match.AddColumn(column, j.As+"."+column.Name)
		}
	}
	d.joined = append(d.joined, joined{j, record, side, match})
	return nil
}

func (d *data) readJoined(j *spec.Join, needed *plan.Demand) (*dataset.Table, error) {
	if slices.Contains(d.files.spec.EachTables(), j.File) { // a table that a group is made from has been read whole
		if d.files.sides[j.File] == nil {
			return nil, diag.ErrReported
		}
		return d.files.sides[j.File], nil
	}
	options := needed.Options(d.files.dialectOf(j.File), d.ColumnsOf(j))
	options.Side = true
	side, err := d.files.read(j.File, options)
	if err == nil && side.Rows > maxJoinedRows {
		err = fmt.Errorf("the joined table has more than the limit of %d rows; join it beforehand", maxJoinedRows)
	}
	if d.Problems.Add(d.files.pos(j.File), err) {
		return nil, diag.ErrReported
	}
	return side, nil
}

// checkUnmatched records how many rows of the bases have a key that a joined table lacks. A row
// that where leaves in doubt needs its key too, since the lack may be the cause.
func (d *data) checkUnmatched(j joined, doubtful rowexpr.Set) error {
	own, _ := j.Columns()
	count, firsts := j.match.Lacking(d.Rows.Rows())
	j.record.UnmatchedRows = metrics.Tally(count)
	if j.Unmatched != "" && d.files.areExtracts {
		return nil
	}
	if j.Unmatched != "" {
		shown := d.joinForLint(j)
		shown.UnmatchedRows, shown.NoneMatched = firsts, count > 0 && count == d.Rows.Len()
		datalint.CheckUnmatched(shown, d.Problems)
		return nil
	}
	count, firsts = j.match.Lacking(d.Rows.Or(doubtful).Rows())
	if count == 0 {
		return nil
	}
	var keys []string
	for _, row := range firsts {
		keys = append(keys, d.Table.KeyAt(own, row))
	}
	return diag.At(j.Pos,
		`%s lacks the key of %d rows (first at %s): %s; add them to it, leave the rows out with where in [dataset], or set unmatched = "unknown"`,
		j.File, count, d.Table.Pos(firsts[0]), diag.QuoteSome(keys))
}
