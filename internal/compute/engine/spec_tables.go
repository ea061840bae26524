package engine

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
)

// A join is a [tables."NAME.csv"] that lends its columns to the dataset's rows.
type join struct {
	metrics.Join
	file   string
	pos    diag.Pos // of its pairs of columns
	broken bool
}

func (s *Spec) readTables(tables *tomlfile.Table, problems *diag.List) {
	s.dialects = map[string]metrics.Dialect{}
	for _, name := range tables.Keys() {
		t := tables.Table(name)
		switch {
		case t.Has("as") || t.Has("join") || t.Has("unmatched"):
			j := &join{file: name, pos: t.Pos("join")}
			j.broken = !problems.Passes(func() { s.readJoin(j, t) })
			s.joins, s.places[paths.DataFile(s.Report, name)] = append(s.joins, j), tables.Pos(name)
		case !slices.Contains(s.eachTables(), name):
			tables.Errorf(name, "%v (to join it, set as and join)", diag.Unknown("side table", name, s.eachTables()))
		}
		s.dialects[name] = readDialect(t)
		s.readPublish(name, t)
		t.Done()
	}
}

func (s *Spec) readJoin(j *join, t *tomlfile.Table) {
	t.Require("as", "join")
	j.As, j.On, j.Unmatched = t.String("as"), map[string]string{}, t.Choice("unmatched", "unknown")
	pairs := t.Table("join")
	for _, own := range pairs.Keys() {
		j.On[own] = settingOf(pairs, own).text
	}
	if t.IsTable("join") && len(j.On) == 0 {
		t.Errorf("join", `join is empty; pair a column of the dataset with one of this table, like { code = "iso_code" }`)
	}
	if !source.IsLocal(j.file) || j.file == s.dataset.Name {
		t.Errorf("", "%s is not another file beside report.toml; copy the table there and give only its name", diag.Quote(j.file))
	}
	taken := slices.ContainsFunc(s.joins, func(other *join) bool { return fold.Equal(other.As, j.As) }) ||
		slices.ContainsFunc(s.groups, func(g *group) bool { return fold.Equal(g.name, j.As) }) ||
		slices.ContainsFunc(s.definitions, func(d *definition) bool { return fold.Equal(d.name, j.As) })
	if taken {
		t.Errorf("as", "the name %s is already that of a table, group or definition; rename one", j.As)
	} else if j.As != "" && !isFreeName(j.As) {
		t.Errorf("as", "%v", errNotAName(j.As))
	}
}

// lender returns the join that lends a column such as iso.region, and its own name for it.
// For any other column it returns nil and the name as it is.
func (s *Spec) lender(column string) (*join, string) {
	for _, j := range s.joins {
		if name, lent := j.Lends(column); lent {
			return j, name
		}
	}
	return nil, column
}

// eachTables lists the side tables that groups are made from.
func (s *Spec) eachTables() []string {
	names := map[string]bool{}
	for _, g := range s.groups {
		if g.Form == "each" && !g.broken {
			names[g.Each] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func (s *Spec) joinedTables() (names []string) {
	for _, j := range s.joins {
		if !j.broken {
			names = append(names, j.file)
		}
	}
	return names
}
