package engine

import (
	"cmp"
	"iter"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds what a release shows of the files that it does not publish whole. Package publish acts on that.

// Used is the part of a file that the figures, where and browse use. An unused side table has none.
type Used struct {
	Table   *dataset.Table
	Columns []*dataset.Column // in the order of the file
	Rows    rowexpr.Set

	// The rest is a dataset's alone.
	Drawn    int64 // see metrics.Extract
	Clusters map[string]int64
}

// addUsed adds the parts that the dataset uses of the files that have publish = "used".
func (d *data) addUsed(all map[string]Used) {
	demands, rows := d.Demands(false), d.Eval.All
	if d.publish() == metrics.UsedPart {
		rows = rows.Without(d.excluded)
		for i, part := range d.Table.Parts() {
			u := Used{Table: part.Table, Columns: usedColumns(part.Table, demands[nil].Columns())}
			u.Rows = rows.Slice(part.First, part.Rows)
			if i == 0 {
				u.Drawn, u.Clusters = d.simple.Sizes[0], d.clusters
			}
			all[d.FileNames()[i]] = u
		}
	}
	// Another dataset may have read other columns of the same side table.
	use := func(file string, t *dataset.Table, columns []string, rows iter.Seq[int]) {
		if d.files.spec.PublishOf(file) != metrics.UsedPart {
			return
		}
		u := all[file]
		if u.Table == nil {
			u.Table, u.Rows = t, rowexpr.NoRows(t.Rows)
		}
		place := func(c *dataset.Column) int { return fold.Index(t.Header, c.Name) }
		u.Columns = append(u.Columns, usedColumns(t, columns)...)
		slices.SortStableFunc(u.Columns, func(a, b *dataset.Column) int { return place(a) - place(b) })
		u.Columns = slices.CompactFunc(u.Columns, func(a, b *dataset.Column) bool { return place(a) == place(b) })
		for row := range rows {
			u.Rows.Add(row)
		}
		all[file] = u
	}
	for _, g := range d.Groups {
		if t := d.files.sides[g.Each]; t != nil && d.IsUsed(g) {
			use(g.Each, t, append(g.SideColumns(), t.Header[0]), slices.Values(g.KeptRows))
		}
	}
	for _, j := range d.joined {
		if demands[j.Join].Lent != nil {
			use(j.File, j.side, demands[j.Join].Columns(), j.match.Partners(rows.Rows()))
		}
	}
}

// RowsBehind are the rows of a withheld file that stand behind published rows: as the rows of an extract, or by a join.
// What their other columns say is thus said of published rows.
type RowsBehind struct {
	File   string
	Table  *dataset.Table // with the columns that were read
	Rows   iter.Seq[int]
	Reread func(columns []string) *dataset.Table // may return nil
}

// rowsBehind lists the withheld rows behind all that the dataset publishes.
func (d *data) rowsBehind() (all []RowsBehind) {
	add := func(file string, t *dataset.Table, rows iter.Seq[int], o dataset.Options) {
		if d.files.spec.PublishOf(file).Withholds() {
			all = append(all, RowsBehind{file, t, rows, d.files.rereader(file, t, o)})
		}
	}
	for _, g := range d.Groups {
		if t := d.files.sides[g.Each]; t != nil && d.IsUsed(g) {
			add(g.Each, t, slices.Values(g.KeptRows), dataset.Options{Side: true})
		}
	}
	rows := d.Eval.All
	switch d.publish() {
	case metrics.WholeFile:
	case metrics.UsedPart:
		rows = rows.Without(d.excluded)
	default:
		return all
	}
	for i, part := range d.Table.Parts() {
		add(d.FileNames()[i], part.Table, rows.Slice(part.First, part.Rows).Rows(), d.rereadOptions())
	}
	for _, j := range d.joined {
		options := dataset.Options{Side: true, Readings: spec.Readings(d.ColumnsOf(j.Join))}
		add(j.File, j.side, j.match.Partners(rows.Rows()), options)
	}
	return all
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

// namedCells lists by column the cells that a release spells out even if their file is withheld: the members of the
// dataset's figures, and the texts that report.toml compares with the column.
func (e *engine) namedCells(d *data, mentions []rowexpr.Mention) map[string][]string {
	cells := map[string][]string{}
	for _, m := range mentions {
		if m.Table == "" && m.Computed == nil {
			cells[m.Column] = append(cells[m.Column], m.Text)
		}
	}
	for _, f := range e.plan.Figures {
		computed, from := e.result.Metrics.Figures[f.Name], cmp.Or(f.Denominator, f).Dataset
		if computed == nil || from != d.Dataset || f.Measure.Derived {
			continue
		}
		for group, key := range e.names.Members(computed) {
			if g := from.Group(group); g != nil && g.Keys == metrics.Values {
				column := cmp.Or(g.ValuesColumn(), g.Values)
				cells[column] = append(cells[column], key)
			}
		}
	}
	for column, named := range cells {
		cells[column] = slices.Compact(slices.Sorted(slices.Values(named)))
	}
	return cells
}
