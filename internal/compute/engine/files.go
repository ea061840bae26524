package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/plan"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// files reads a report's CSV files, or the extracts that stand in for them when a published version is computed again.
type files struct {
	Inputs
	ctx   context.Context
	spec  *spec.Spec
	sides map[string]*dataset.Table // the tables that groups are made from, by file name; nil if unreadable
	// An extract lacks the columns that no figure uses and the rows outside where. Whatever needs the missing
	// parts is not checked again, or is taken from the published metrics.
	areExtracts bool
}

func newFiles(ctx context.Context, s *spec.Spec, in Inputs) *files {
	f := &files{Inputs: in, ctx: ctx, spec: s, sides: map[string]*dataset.Table{}}
	f.areExtracts = in.Published != nil && in.Published.FilesPublishedAs(metrics.UsedPart) != nil
	if !f.areExtracts {
		return f
	}
	f.spec = new(*s)
	f.spec.Groups, f.spec.SkipsRules = slices.Clone(s.Groups), true
	for i, g := range s.Groups {
		if g.Each != "" && !in.Published.Uses(g.Name) {
			f.spec.Groups[i] = new(*g)
			f.spec.Groups[i].Broken = true // so its table is not read
		}
	}
	return f
}

// published returns the published record of a CSV file, which is zero for a new version.
func (f *files) published(name string) metrics.File {
	if f.Published == nil {
		return metrics.File{}
	}
	return f.Published.Files()[name]
}

func (f *files) pos(name string) diag.Pos { return diag.Pos{File: paths.DataFile(f.spec.Report, name)} }

func (f *files) read(name string, o dataset.Options) (*dataset.Table, error) {
	o.OldRules = f.Published.HasOldRules()
	if x := f.published(name).Extract; x != nil {
		o.Dialect, o.Extract, o.Key, o.Watch = x.Dialect, true, nil, nil
	}
	return dataset.Read(f.ctx, f.Site, f.pos(name).File, o)
}

// rereader returns the function that reads more columns of a file that has been read. The function gives nil if reading
// fails, or the file has changed.
func (f *files) rereader(name string, read *dataset.Table, o dataset.Options) func(columns []string) *dataset.Table {
	return func(columns []string) *dataset.Table {
		options := o
		options.Dialect, options.Columns = read.Dialect, columns
		t, err := f.read(name, options)
		if err != nil || t.SHA256 != read.SHA256 || t.Rows != read.Rows {
			return nil
		}
		return t
	}
}

// A reading is the rows of a dataset, as they were read.
type reading struct {
	*plan.Dataset
	demands plan.Demands
	table   *dataset.Table
	err     error
}

// readDatasets reads the rows of the datasets that are not broken, all at once. It tells only the first one's progress.
func (f *files) readDatasets(datasets []*plan.Dataset) []reading {
	all, progress := make([]reading, len(datasets)), f.Progress
	var readers sync.WaitGroup
	for i, p := range datasets {
		r := &all[i]
		r.Dataset = p
		if p.Broken {
			continue
		}
		r.demands = p.Demands(!f.areExtracts)
		o := r.demands[nil].Options(p.Dialect, p.ColumnsOf(nil))
		o.Key, o.Missing, o.Watch, o.Progress, progress = p.Key, p.Missing, datalint.Watchlist(), progress, nil
		readers.Go(func() { r.table, r.err = f.readRows(p.Dataset, o) })
	}
	readers.Wait()
	return all
}

// readRows reads a dataset's file, or stacks its files.
func (f *files) readRows(d *spec.Dataset, o dataset.Options) (*dataset.Table, error) {
	isAdded := func(column string) bool { return fold.Equal(column, d.FileColumn) }
	isStacked := d.Stack != nil || d.FileColumn != ""
	if f.areExtracts && isStacked { // which may lack the key; it was checked in the files themselves
		o.Key = nil
	}
	key := o.Key
	if isStacked { // the key is checked across the files
		o.Columns, o.Key = slices.DeleteFunc(slices.Concat(o.Columns, key), isAdded), nil
	}
	var parts []*dataset.Table
	for _, name := range d.FileNames() {
		o.Dialect, o.Stacked = d.DialectOf(name), d.Stack != nil
		part, err := f.read(name, o)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if !isStacked {
		return parts[0], nil
	}
	t, err := dataset.Stack(parts, d.FileColumn)
	if err == nil {
		err = t.AgreeOnMarks(o.Numeric)
	}
	isLacking := func(column string) bool { return t.Column(column) == nil } // checkNames reports it
	if err == nil && key != nil && !slices.ContainsFunc(key, isLacking) {
		err = t.CheckKey(key...)
	}
	return t, err
}

// dialectOf says how a side table is written, by the first dataset that says so.
func (f *files) dialectOf(name string) metrics.Dialect {
	if d := f.spec.DatasetOf(name); d != nil && d.Dialects[name].IsZero() && !d.Dialect.IsZero() {
		return d.DialectOf(name)
	}
	for _, d := range f.spec.Datasets {
		if !d.Dialects[name].IsZero() {
			return d.Dialects[name]
		}
	}
	return metrics.Dialect{}
}

// record returns what the metrics say of a CSV file that was read. For a new version the record has
// the file's plain hash, even if the file is withheld: package publish decides what becomes of the hash.
func (f *files) record(name string, read metrics.File) metrics.File {
	published := f.published(name)
	switch {
	case published.Extract != nil:
		x := *published.Extract
		x.SHA256, x.Rows, x.Columns = read.SHA256, read.Rows, read.Columns
		published.Extract = &x
		return published
	case published.Publish.Withholds():
		read.SHA256, read.Salted = "", published.Salted
	}
	read.Publish = cmp.Or(f.spec.PublishOf(name), published.Publish)
	return read
}

// readSideTables reads each table that groups are made from, once for all of them.
func (f *files) readSideTables(problems *diag.List) {
	for _, name := range f.spec.EachTables() {
		options := dataset.Options{Dialect: f.dialectOf(name), All: true, Side: true}
		for _, g := range f.spec.Groups {
			if g.Each == name && !g.Broken {
				options.Columns = append(options.Columns, g.SideColumns()...)
			}
		}
		options.Numeric = options.Columns
		options.Readings = metrics.Readings{}
		for _, d := range f.spec.Datasets {
			for _, j := range d.Joins { // only a joined table has a name in [columns]
				if j.File == name {
					maps.Copy(options.Readings, spec.Readings(d.ColumnsOf(j)))
				}
			}
		}
		t, err := f.read(name, options)
		if err == nil && t.Rows > groups.MaxMembers {
			err = fmt.Errorf("the side table has more than the limit of %d rows; shorten it", groups.MaxMembers)
		}
		if err == nil {
			err = t.CheckKey(t.Header[0])
		}
		if !problems.Add(f.pos(name), err) {
			f.sides[name] = t
		}
	}
}
