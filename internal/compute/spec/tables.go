package spec

import (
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

func (s *Spec) readTables(tables *tomlfile.Table, problems *diag.List) {
	s.Dataset.Dialects = map[string]metrics.Dialect{}
	for _, name := range tables.Keys() {
		t := tables.Table(name)
		switch {
		case t.Has("as") || t.Has("join") || t.Has("unmatched"):
			j := &Join{File: name, Pos: t.Pos("join")}
			j.Broken = !problems.Passes(func() { s.readJoin(j, t) })
			s.Dataset.Joins, s.places[paths.DataFile(s.Report, name)] = append(s.Dataset.Joins, j), tables.Pos(name)
		case !slices.Contains(s.EachTables(), name):
			tables.Errorf(name, "%v (to join it, set as and join)", diag.Unknown("side table", name, s.EachTables()))
		}
		s.Dataset.Dialects[name] = readDialect(t)
		s.Dataset.readPublish(name, t)
		t.Done()
	}
}

func (s *Spec) readJoin(j *Join, t *tomlfile.Table) {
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
	if !source.IsLocal(j.File) || j.File == s.Dataset.Name {
		t.Errorf("", "%s is not another file beside report.toml; copy the table there and give only its name",
			diag.Quote(j.File))
	}
	taken := slices.ContainsFunc(s.Dataset.Joins, func(other *Join) bool { return fold.Equal(other.As, j.As) }) ||
		slices.ContainsFunc(s.Groups, func(g *groups.Group) bool { return fold.Equal(g.Name, j.As) })
	if taken {
		t.Errorf("as", "the name %s is already that of a table, group or definition; rename one", j.As)
	} else if j.As != "" {
		checkName(t, "as", j.As)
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
