package engine

import (
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds the part of each CSV file that the figures, where and browse use.

// Used is that part of one file. It has no Table if nothing of a side table is used.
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
	all := map[string]Used{}
	for _, name := range d.files.spec.CSVFiles() {
		if d.PublishOf(name) == metrics.UsedPart {
			all[name] = Used{}
		}
	}
	if len(all) == 0 {
		return nil
	}
	demands, rows := d.Demands(false), d.Eval.All
	if _, ok := all[d.Name]; ok {
		rows = rows.Without(d.excluded)
		all[d.Name] = Used{d.Table, usedColumns(d.Table, demands[nil].Columns()), rows, d.simple.Sizes[0], d.clusters, d.reread}
	}
	for name := range all {
		if name != d.Name {
			all[name] = d.usedOfSide(name, demands, rows)
		}
	}
	return all
}

// usedOfSide finds the rows that are members of a group or are joined to some rows of the dataset, and the columns that are read there.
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
	wanted := fold.NewSet(names...)
	for _, name := range wanted.Texts() {
		if strings.HasSuffix(name, "*") {
			wanted.Add(metrics.Expand(name, t.Header)...)
		}
	}
	for _, name := range t.Header {
		if column := t.Column(name); column != nil && wanted.Has(name) {
			columns = append(columns, column)
			delete(wanted, fold.Key(name))
		}
	}
	return columns
}
