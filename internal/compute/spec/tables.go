package spec

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// A Join is a [tables."NAME.csv"] that lends its columns to the dataset's rows.
type Join struct {
	metrics.Join
	File   string
	Pos    diag.Pos // of its pairs of columns
	Broken bool
}

func (s *Spec) readTables(d *Dataset, tables *tomlfile.Table, problems *diag.List) {
	d.Dialects = map[string]metrics.Dialect{}
	known := slices.Concat(s.EachTables(), d.Stack)
	for _, name := range tables.Keys() {
		t := tables.Table(name)
		switch {
		case t.Has("as") || t.Has("join") || t.Has("unmatched"):
			j := &Join{File: name, Pos: t.Pos("join")}
			j.Broken = !problems.Passes(func() { s.readJoin(d, j, t) })
			d.Joins, s.places[paths.DataFile(s.Report, name)] = append(d.Joins, j), tables.Pos(name)
		case !slices.Contains(known, name):
			tables.Errorf(name, "%v (to join it, set as and join)", diag.Unknown("side table", name, known))
		}
		d.Dialects[name] = readDialect(t)
		s.readPublish(t, name)
		t.Done()
	}
}

func (s *Spec) readJoin(d *Dataset, j *Join, t *tomlfile.Table) {
	t.Require("as", "join")
	j.As, j.On, j.Unmatched = t.String("as"), map[string]string{}, t.Choice("unmatched", "unknown")
	pairs := t.Table("join")
	for _, own := range pairs.Keys() {
		j.On[own] = pairs.Setting(own).Text
	}
	if t.IsTable("join") && len(j.On) == 0 {
		t.Errorf("join",
			`join is empty; pair a column of the dataset with one of this table, like { code = "iso_code" }`)
	}
	if !source.IsLocal(j.File) || slices.Contains(d.FileNames(), j.File) {
		t.Errorf("", "%s is not another file beside report.toml; copy the table there and give only its name",
			diag.Quote(j.File))
	}
	taken := slices.ContainsFunc(d.Joins, func(other *Join) bool { return fold.Equal(other.As, j.As) }) ||
		slices.ContainsFunc(s.GroupsOf(d), func(g *groups.Group) bool { return fold.Equal(g.Name, j.As) })
	if taken {
		t.Errorf("as", "the name %s is already that of a table, group or definition; rename one", j.As)
	} else if j.As != "" {
		checkName(t, "as", j.As)
	}
}

// GroupsOf lists the definitions and groups that a dataset's expressions can name.
func (s *Spec) GroupsOf(d *Dataset) []*groups.Group {
	isHidden := func(g *groups.Group) bool { return d.Define[g.Name] != "" }
	return slices.Concat(d.Definitions, slices.DeleteFunc(slices.Clone(s.Groups), isHidden))
}

// DialectOf says how one of the dataset's files or joined tables is written. A stacked file may differ from the rest.
func (d *Dataset) DialectOf(file string) metrics.Dialect {
	own, all := d.Dialects[file], d.Dialect
	if !slices.Contains(d.FileNames(), file) {
		return own
	}
	if own.SkipLines == nil {
		own.SkipLines = all.SkipLines
	}
	return metrics.Dialect{
		Encoding: cmp.Or(own.Encoding, all.Encoding), Delimiter: cmp.Or(own.Delimiter, all.Delimiter),
		Decimal: cmp.Or(own.Decimal, all.Decimal), Thousands: cmp.Or(own.Thousands, all.Thousands),
		HeaderLine: cmp.Or(own.HeaderLine, all.HeaderLine), SkipLines: own.SkipLines,
	}
}

// Lender finds the table that a column comes from: for iso.region, the join named iso and "region".
// For a column of the dataset itself it returns nil and the name as it is.
func (d *Dataset) Lender(column string) (*Join, string) {
	for _, j := range d.Joins {
		if name, lent := j.Supplies(column); lent {
			return j, name
		}
	}
	return nil, column
}

// EachTables lists the side tables that groups are made from.
func (s *Spec) EachTables() (names []string) {
	for _, g := range s.Groups {
		if !g.Broken {
			names = appendNew(names, g.Each)
		}
	}
	slices.Sort(names)
	return names
}
