package engine

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds what a release shows of the files that it does not publish whole. Package publish acts on that.

// Used is the part of a file that the figures, where and browse use. Table is nil for an unused side table.
type Used struct {
	Table   *dataset.Table
	Columns []*dataset.Column // in the order of the file
	Rows    rowexpr.Set

	// The rest is the dataset's alone.
	Drawn    int64 // see metrics.Extract
	Clusters map[string]int64
	Reread   func(columns []string) *dataset.Table // may return nil
}

// used finds the parts of the files that have publish = "used".
func (d *data) used() map[string]Used {
	noExtract := func(name string) bool { return d.PublishOf(name) != metrics.UsedPart }
	names := slices.DeleteFunc(d.files.spec.CSVFiles(), noExtract)
	if len(names) == 0 {
		return nil
	}
	all, demands, rows := map[string]Used{}, d.Demands(false), d.Eval.All
	for _, name := range names { // the dataset comes first
		if name == d.Name {
			rows = rows.Without(d.excluded)
			columns := usedColumns(d.Table, demands[nil].Columns())
			all[name] = Used{d.Table, columns, rows, d.simple.Sizes[0], d.clusters, d.reread}
		} else {
			all[name] = d.usedOfSide(name, demands, rows)
		}
	}
	return all
}

// usedOfSide finds a side table's rows that are members of a group or are joined to datasetRows, and its used columns.
func (d *data) usedOfSide(file string, demands plan.Demands, datasetRows rowexpr.Set) (u Used) {
	var columns []string
	use := func(t *dataset.Table, names ...string) {
		if u.Table == nil {
			u.Table, u.Rows = t, rowexpr.NoRows(t.Rows)
		}
		columns = append(columns, names...)
	}
	for _, g := range d.Groups {
		if t := d.files.sides[file]; t != nil && g.Each == file && d.IsUsed(g) {
			use(t, append(g.SideColumns(), t.Header[0])...)
			for _, row := range g.KeptRows {
				u.Rows.Add(row)
			}
		}
	}
	for _, j := range d.joined {
		if j.File != file || demands[j.Join].Lent == nil {
			continue
		}
		use(j.side, demands[j.Join].Columns()...)
		for row := range datasetRows.Rows() {
			if partner := j.match.Partner(row); partner >= 0 {
				u.Rows.Add(partner)
			}
		}
	}
	if u.Table != nil {
		u.Columns = usedColumns(u.Table, columns)
	}
	return u
}

// usedColumns finds the columns that some names mean, each once and in the order of the file.
func usedColumns(t *dataset.Table, names []string) (columns []*dataset.Column) {
	wanted := expandAll(names, t.Header)
	for _, name := range t.Header {
		if column := t.Column(name); column != nil && wanted.Has(name) {
			columns = append(columns, column)
			delete(wanted, fold.Key(name))
		}
	}
	return columns
}

// namedCells lists by column the cells that a release spells out even if their file is withheld: the members of its
// figures, and the texts that report.toml compares with the column.
func (e *engine) namedCells(mentions []rowexpr.Mention) map[string][]string {
	if !e.spec.Withholds() {
		return nil
	}
	cells := map[string][]string{}
	for _, m := range mentions {
		if m.Table == "" && m.Computed == nil {
			cells[m.Column] = append(cells[m.Column], m.Text)
		}
	}
	for _, f := range e.result.Metrics.Figures {
		if f == nil {
			continue
		}
		for d, group := range f.Dimensions() {
			if g := e.plan.Dataset.Group(group); g.Keys == metrics.Values {
				column := cmp.Or(g.ValuesColumn(), g.Values)
				cells[column] = append(cells[column], f.Keys(d)...)
			}
		}
	}
	for column, named := range cells {
		cells[column] = slices.Compact(slices.Sorted(slices.Values(named)))
	}
	return cells
}
