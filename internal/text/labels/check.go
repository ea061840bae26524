package labels

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/store/history"
)

// examples shows how the labels under each section are written.
var examples = map[string]string{
	"scope":   `scope = "text"`,
	"credit":  `credit = "text"`,
	"credits": `DATASET = "text"`,
	"terms":   `NAME = "text", with a name such as "iso.region" in quotes`,
	"figures": `NAME = { title = "text", note = "text" }`,
	"names":   `NAME = "text"`,
	"members": `GROUP = { KEY = "text" }, with a key such as "2.5" in quotes`,
	"errata":  `ID = "text"`,
	"units":   `[units.NAME] with one = "{{.Count}} thing" and other = "{{.Count}} things"`,
}

// Check reports the labels that label nothing, neither in this version nor in an earlier one, which errata still show.
// Members and terms are checked only if the metrics are complete, since a figure that failed has no members. Columns is
// nil if the dataset's columns are not all known.
func Check(entries localefile.Entries, m *metrics.Metrics, columns []string, earlier history.Releases,
	complete bool, problems *diag.List) {
	known := inventory{fold.Set{}, fold.Set{}, fold.Set{}, fold.Set{}, map[string]fold.Set{}}
	known.add(m)
	terms := fold.NewSet(columns...)
	terms.Add(slices.AppendSeq(m.DefinedNames(), maps.Keys(m.Groups))...)
	for _, release := range earlier {
		if release.Metrics != nil {
			known.add(release.Metrics)
		}
	}
	for _, e := range entries {
		expect := func(kind, name string, valid fold.Set) bool {
			if !valid.Has(name) {
				problems.Add(e.Pos, diag.Unknown(kind, name, valid.Texts()))
			}
			return valid.Has(name)
		}
		section := e.Path[0]
		example, ok := examples[section]
		switch {
		case !ok:
			problems.Add(e.Pos, diag.Unknown("key", section, slices.Collect(maps.Keys(examples))))
		case len(e.Path) != localefile.Depth(section):
			problems.Errorf(e.Pos, "%s is not in the form of a label; write %s", e.Key, example)
		case section == "figures":
			expect("figure", e.Path[1], known.figures)
			expect("key", e.Path[2], fold.NewSet(localefile.FigureKeys...))
		case section == "names":
			expect("group, definition, attribute or fact", e.Path[1], known.namesAndFacts)
		case section == "terms" && complete && columns != nil:
			expect("definition, group or column", e.Path[1], terms)
		case section == "credits":
			expect("further dataset", e.Path[1], fold.NewSet(slices.Collect(maps.Keys(m.Datasets))...))
		case section == "errata":
			expect("erratum", e.Path[1], known.errata)
		case section == "members" && expect("group, definition or attribute", e.Path[1], known.names):
			// A group of values that no figure is divided by has no known members.
			if members := known.members[fold.Key(e.Path[1])]; complete && len(members) > 0 && !members.Has(e.Path[2]) {
				unknown := diag.Unknown("member of "+e.Path[1], e.Path[2], members.Texts())
				problems.Flag(diag.UnusedLabel.Of(e.Path[1], e.Path[2]), e.Pos, "%v", unknown)
			}
		}
	}
}

// An inventory lists all that can be labelled.
type inventory struct {
	figures, errata fold.Set
	names           fold.Set // of groups, definitions and attributes
	namesAndFacts   fold.Set
	members         map[string]fold.Set // by folded name
}

func (v *inventory) add(m *metrics.Metrics) {
	v.figures.Add(m.Order...)
	v.namesAndFacts.Add(slices.Collect(maps.Keys(m.Facts))...)
	for _, e := range m.Errata {
		v.errata.Add(e.ID)
	}
	for _, name := range m.DefinedNames() {
		v.addName(name, "yes", "no")
	}
	for name, g := range m.Groups {
		v.addName(name)
		for _, attribute := range g.Attributes {
			v.addName(attribute)
		}
		for _, net := range g.Nets {
			v.addName(name, net.Key)
		}
		for _, member := range g.Members {
			v.addName(name, member.Key)
			for attribute, value := range member.Attributes {
				v.addName(attribute, value)
			}
		}
	}
	for _, f := range m.Figures {
		if f != nil {
			for d, name := range f.Dimensions() {
				v.addName(name, f.Keys(d)...)
			}
			for name, key := range m.Members(f) {
				v.addName(name, key)
			}
			v.namesAndFacts.Add(f.Definition.Terms...)
		}
	}
}

// addName adds a group, definition or attribute, and some of its members.
func (v *inventory) addName(name string, members ...string) {
	key := fold.Key(name)
	if v.members[key] == nil {
		v.names.Add(name)
		v.namesAndFacts.Add(name)
		v.members[key] = fold.Set{}
	}
	v.members[key].Add(members...)
}
