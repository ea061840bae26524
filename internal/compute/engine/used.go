package engine

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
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
func (e *engine) used() map[string]Used {
	all := map[string]Used{}
	for _, name := range e.CSVFiles() {
		if e.PublishOf(name) == metrics.UsedPart {
			all[name] = Used{}
		}
	}
	if len(all) == 0 {
		return nil
	}
	demands, rows := e.demands(false), e.ev.All
	if _, ok := all[e.dataset.Name]; ok {
		rows = rows.Without(e.excluded)
		all[e.dataset.Name] = Used{e.table, usedColumns(e.table, demands[nil].columns()), rows, e.simple.Sizes[0], e.clusters, e.reread}
	}
	for name := range all {
		if name != e.dataset.Name {
			all[name] = e.usedOfSide(name, demands, rows)
		}
	}
	return all
}

// usedOfSide finds the rows that are members of a group or are joined to some rows of the dataset, and the columns that are read there.
func (e *engine) usedOfSide(file string, demands demands, datasetRows rowexpr.Set) (u Used) {
	var columns []string
	use := func(t *dataset.Table, names ...string) {
		if u.Table == nil {
			u.Table, u.Rows = t, rowexpr.NoRows(t.Rows)
		}
		columns = append(columns, names...)
	}
	for _, n := range e.named {
		if t := e.sides[file]; t != nil && n.form() == "each" && n.group.Each == file && e.isUsed(n) {
			use(t, append(n.group.sideColumns(), t.Header[0])...)
			for _, row := range n.sideRows {
				u.Rows.Add(row)
			}
		}
	}
	for _, j := range e.joined {
		if j.file != file || demands[j.join].lent == nil {
			continue
		}
		use(j.side, demands[j.join].columns()...)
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

// columns lists the names, some of which may end in *.
func (d *demand) columns() (names []string) {
	for _, use := range slices.Concat(d.named, d.patterns) {
		names = append(names, use.Name)
	}
	return names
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
