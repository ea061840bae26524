package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// maxBrowsed is the most rows that one page can hold and a phone still show.
const maxBrowsed = 20_000

// Browsed is the part of the dataset that browse lets readers see.
type Browsed struct {
	Source         *metrics.Source
	Rows           int
	Key            []*dataset.Column // may be empty
	Others         []BrowsedColumn   // the other columns that browse lists
	Excluded, Kept rowexpr.Set       // the rows outside where, and those within
	Traces         map[string]*Trace // by figure
}

// A BrowsedColumn is a column with what the report knows about it.
type BrowsedColumn struct {
	*dataset.Column
	Numbers   []decimal.Number // one for each value; nil unless all are numbers
	Days      []calendar.Day   // the same, for a column with a format of dates
	Lists     []string         // the groups of columns that hold it
	Groups    []string         // the groups whose members are its values
	Condition string           // its key in browse_when, or ""
	Applies   rowexpr.Set      // the rows in which that holds; all rows without one
}

// browse gathers the columns of browse.
func (d *data) browse(problems *diag.List) {
	rows := d.Table.Rows
	if d.publish() == metrics.UsedPart {
		rows -= d.excluded.Len()
	}
	if rows > maxBrowsed {
		problems.Errorf(d.Dataset.Pos("browse"),
			"%s has %d rows, and browse shows at most %d; remove browse, since readers can still download the file",
			d.Called(), rows, maxBrowsed)
		return
	}
	b := &Browsed{Source: d.source, Rows: d.Table.Rows, Excluded: d.excluded, Traces: map[string]*Trace{}}
	b.Kept = d.Eval.All.Without(d.excluded)
	// An extract may lack the key.
	if key := d.columnsOf(d.Key); len(key) == len(d.Key) {
		b.Key = key
	}
	for _, column := range d.columnsOf(d.Browse) {
		if !slices.Contains(b.Key, column) {
			b.Others = append(b.Others, d.describeBrowsed(column))
		}
	}
	d.browsed, d.record.BrowseWhen = b, maps.Clone(d.record.BrowseWhen)
	for i, s := range d.BrowseConditions {
		problems.Add(s.Pos, d.restrict(s.Text, d.Applies[i]))
	}
}

// columnsOf finds the columns that some names, patterns and groups of columns mean, each once.
func (d *data) columnsOf(names []string) (columns []*dataset.Column) {
	seen := map[*dataset.Column]bool{nil: true} // checkNames has reported any that is lacking
	for _, pattern := range d.Listed(names) {
		for _, name := range append(metrics.Expand(pattern, d.Table.Header), pattern) {
			if column := d.Table.Column(name); !seen[column] {
				seen[column], columns = true, append(columns, column)
			}
		}
	}
	return columns
}

func (d *data) describeBrowsed(column *dataset.Column) BrowsedColumn {
	c := BrowsedColumn{Column: column, Applies: d.Eval.All}
	if column.Date == "" {
		c.Numbers = d.Table.ApparentNumbers(column)
	} else {
		c.Days, _ = d.Table.Dates(column) // a cell that is no date is no fault here
	}
	namesIt := func(name string) bool { return metrics.Names(name, c.Name, d.Table.Header) }
	for _, g := range d.Groups {
		if slices.ContainsFunc(g.Columns, namesIt) {
			c.Lists = append(c.Lists, g.Name)
		}
	}
	for _, g := range d.Groups {
		if of := g.ValuesColumn(); fold.Equal(of, c.Name) || fold.Contains(c.Lists, of) {
			c.Groups = append(c.Groups, g.Name)
		}
	}
	return c
}

// restrict applies one key of browse_when.
func (d *data) restrict(name string, condition *rowexpr.Expr) error {
	if condition == nil {
		return diag.ErrReported
	}
	t, err := d.Eval.Condition(condition)
	if err != nil {
		return err
	}
	record := d.record.BrowseWhen[name]
	record.Rows = t.True.And(d.Rows).Len()
	d.record.BrowseWhen[name] = record
	for _, written := range record.Columns {
		columns := d.columnsOf([]string{written})
		if columns == nil {
			columns = []*dataset.Column{{Name: written}}
		}
		for _, column := range columns {
			at := slices.IndexFunc(d.browsed.Others, func(c BrowsedColumn) bool { return c.Column == column })
			if at < 0 {
				return fmt.Errorf("%s is the key, or is not in browse; list only other columns of browse here",
					diag.Quote(column.Name))
			}
			c := &d.browsed.Others[at]
			if c.Condition != "" && c.Condition != name {
				return fmt.Errorf("%s is under %s too; define one condition that joins both, and list it there",
					diag.Quote(column.Name), c.Condition)
			}
			c.Condition, c.Applies = name, t.True
		}
	}
	return nil
}
