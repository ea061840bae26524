// Package groups holds the ways to divide rows into members: listed conditions, a column's values, bins and the rest.
//
// Each way is a form, with a file of its own and a place in the table below. A Group takes three steps, and its form
// has a function for each: Read takes it from report.toml, Compile compiles its expressions, and Data finds
// its members in a dataset. Other packages tell groups apart only by their metrics.Keys.
package groups

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// table lists the forms, in the order in which messages name them.
var table = []*form{listed, values, bins, top, rowByRow, each, periods, columns, banner}

// MaxMembers is the limit for one group.
const MaxMembers = 10000

// A form is one way to make a group.
type form struct {
	name     string   // its key in report.toml
	settings []string // its other keys
	keys     metrics.Keys
	// subject returns the expression that the members are made from. It may be nil.
	subject func(*metrics.Group) string

	read    func(*Group, *tomlfile.Table)
	compile func(*Group, Compiler)
	// members finds the members for a figure's base. The base is nil in an expression, where a group spans all rows
	// and need not hold each of them. It is nil for a banner, whose members are those of other groups.
	members func(d *Data, g *Group, base rowexpr.Set) (rowexpr.Group, error)

	// join adds what another dataset has shown of the group. It is nil if the data adds nothing to the settings.
	join func(g, other *Group) error

	perBase     bool // members gives another result, or error, for another base
	conditional bool // each member is a condition on one row, whatever the other rows are
	ordered     bool // the group compares its subject's numbers by size
}

// A Group is a [groups.NAME] table, or an entry of [define]. The two share one namespace.
type Group struct {
	metrics.Group // its settings and, as they are found, its members
	Name          string
	Pos           diag.Pos
	Broken        bool // a problem with it has been reported

	form   *form
	places map[string]diag.Pos // of its keys
	listed []diag.Pos          // of each listed member's condition

	// Compile sets these.
	Exprs    []*rowexpr.Expr // each member's condition, or else the subject and any among
	others   []*rowexpr.Expr // what else the group reads
	Parts    *rowexpr.Expr   // Exprs and others as one, which every reference to the group shares
	Within   []*Group        // the groups of a banner
	KeptRows []int           // the rows of its side table that are members, if it has a side table

	evaluated bool        // its members have been looked for
	calendar  *rowPeriods // of periods, once they are found
	column    string      // the one member of a group of columns, in a Binding
	unbound   *Group      // the original of a Binding's copy
}

// Read reads a [groups.NAME] table.
func Read(name string, t *tomlfile.Table) *Group {
	defer t.Done()
	g := &Group{Name: name, form: new(form), places: map[string]diag.Pos{}}
	for _, key := range t.Keys() {
		g.places[key] = t.Pos(key)
	}
	var names []string
	for _, f := range table {
		names = append(names, f.name)
	}
	g.Form = t.OneOf("form of the group", names...)
	if g.Form == "" {
		for _, f := range table {
			t.Allow(f.settings...) // of whichever form was meant
		}
		t.Allow("standard")
		return g
	}
	g.form = table[slices.Index(names, g.Form)]
	g.form.read(g, t)
	g.readStandard(t)
	g.form.describe(&g.Group)
	return g
}

// Describe completes a group that was read from a metrics.json.
func Describe(g *metrics.Group) error {
	at := slices.IndexFunc(table, func(f *form) bool { return f.name == g.Form })
	if at < 0 {
		return fmt.Errorf("this Imprint does not know the form %s; install a newer Imprint", diag.Quote(g.Form))
	}
	table[at].describe(g)
	return nil
}

func (f *form) describe(g *metrics.Group) {
	g.Keys = f.keys
	if f.subject != nil {
		g.Subject = f.subject(g)
	}
}

// Joined returns the record of a group that figures of some datasets use, given its copy in each.
func Joined(copies []*Group) (*metrics.Group, error) {
	g := new(*copies[0])
	for _, other := range copies[1:] {
		if g.form.join == nil {
			break
		}
		if err := g.form.join(g, other); err != nil {
			return &g.Group, err
		}
	}
	return &g.Group, nil
}

// refuseJoin is for a form whose members are parts of one file.
func refuseJoin(g, other *Group) error {
	if g.Keys == metrics.ColumnNames && slices.Equal(g.MemberKeys(), other.MemberKeys()) {
		return nil
	}
	return fmt.Errorf("%s has other members in each dataset that uses it; give each dataset a group of its own", g.Name)
}

// PosOf returns the place of one of the group's keys.
func (g *Group) PosOf(key string) diag.Pos { return g.places[key] }

func (g *Group) setting(key, text string) tomlfile.Setting {
	return tomlfile.Setting{Text: text, Pos: g.places[key]}
}

// IsConditional reports whether a row's members follow from that row alone, so that the dataset's where can use them.
func (g *Group) IsConditional() bool { return g.form.conditional }

// MemberKeys lists the keys of the members that are known so far.
func (g *Group) MemberKeys() (keys []string) {
	for _, m := range g.Members {
		keys = append(keys, m.Key)
	}
	return keys
}

// checkMembers checks the members that a setting lists.
func (g *Group) checkMembers(t *tomlfile.Table, key string) {
	if len(g.Members) > MaxMembers {
		t.Errorf(key, "the group has more than the limit of %d members; merge some", MaxMembers)
	}
	seen := fold.Set{}
	for _, m := range g.Members {
		if m.Key == "" && key == "order" {
			t.Errorf(key,
				`an empty cell is unknown, not a member; list members with a condition such as x == "" instead`)
		} else if seen.Has(m.Key) {
			t.Errorf(key, "the key %s is listed twice; remove one", diag.Quote(m.Key))
		}
		seen.Add(m.Key)
	}
}
