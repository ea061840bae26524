package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/project/paths"
)

// A joined is a side table that has been matched with the dataset.
type joined struct {
	*join
	side  *dataset.Table
	match *dataset.Match
}

// join reads a side table, and lends the columns in use to the dataset.
func (e *engine) join(j *join, d *demand) error {
	if j.broken {
		return diag.ErrReported
	}
	if e.fromExtracts && d.lent == nil {
		return nil
	}
	side, err := e.readJoined(j, d)
	if err != nil {
		return err
	}
	record := j.Join
	e.result.Metrics.Tables[j.file], e.result.Metrics.Joins[j.file] = e.record(j.file, side.File), &record
	e.result.Fields[j.file], e.result.Outlines[j.file] = fields(side, d, e.columnsOf(j)), Outline{side.Header, side.Records}
	e.checkNames(side, d, e.columnsOf(j), "column of "+j.file, nil)
	own, theirs := j.Columns()
	for i := range own {
		if e.table.Column(own[i]) == nil || side.Column(theirs[i]) == nil {
			return diag.ErrReported
		}
	}
	match, err := e.table.Match(own, side, theirs)
	if err != nil {
		return err
	}
	for _, name := range d.lent {
		if column := side.Column(name); column != nil && e.table.Column(j.As+"."+name) == nil {
			match.Lend(column, j.As+"."+column.Name)
		}
	}
	e.joined = append(e.joined, joined{j, side, match})
	return nil
}

func (e *engine) readJoined(j *join, d *demand) (*dataset.Table, error) {
	if slices.Contains(e.eachTables(), j.file) { // a table that a group is made from has been read whole
		if e.sides[j.file] == nil {
			return nil, diag.ErrReported
		}
		return e.sides[j.file], nil
	}
	options := d.options(e.dialects[j.file], e.columnsOf(j))
	options.Side = true
	file := paths.DataFile(e.Report, j.file)
	side, err := e.readCSV(e.ctx, e.inputs.Site, j.file, options)
	if err == nil && side.Rows > maxJoinedRows {
		err = fmt.Errorf("the joined table has more than the limit of %d rows; join it beforehand", maxJoinedRows)
	}
	if e.problems.Add(diag.Pos{File: file}, err) {
		return nil, diag.ErrReported
	}
	return side, nil
}

// checkUnmatched records how many rows of the bases have a key that a joined table lacks. A row
// that where leaves in doubt needs its key too, since the lack may be the cause.
func (e *engine) checkUnmatched(j joined, doubtful rowexpr.Set) error {
	own, theirs := j.Columns()
	count, firsts := j.match.Lacking(e.rows.Rows())
	e.result.Metrics.Joins[j.file].UnmatchedRows = count
	if j.Unmatched != "" && e.fromExtracts {
		return nil
	}
	if j.Unmatched != "" {
		datalint.CheckUnmatched(datalint.Join{Name: j.As, Pos: j.pos, Table: e.table, Side: j.side, Own: own, Theirs: theirs, Lacking: firsts, None: count > 0 && count == e.rows.Len()}, e.problems)
		return nil
	}
	count, firsts = j.match.Lacking(e.rows.Or(doubtful).Rows())
	if count == 0 {
		return nil
	}
	var keys []string
	for _, row := range firsts {
		keys = append(keys, e.table.KeyAt(own, row))
	}
	return diag.At(j.pos, `%s lacks the key of %d rows (first at %s): %s; add them to it, leave the rows out with where in [dataset], or set unmatched = "unknown"`,
		j.file, count, e.table.Pos(firsts[0]), diag.Some(keys))
}
