package labels

import (
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/localefile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/quote"
)

// shapes shows how the keys under each section are written.
var shapes = map[string]struct {
	depth   int
	example string
}{
	"scope":   {1, `scope = "text"`},
	"figures": {3, `NAME = { title = "text", note = "text" }`},
	"names":   {2, `NAME = "text"`},
	"members": {3, `GROUP = { KEY = "text" }, with a key such as "2.5" in quotes`},
	"errata":  {2, `ID = "text"`},
	"units":   {2, `[units.NAME] with one = "{{.Count}} thing" and other = "{{.Count}} things"`},
}

// Check reports the labels that label nothing, in this version or an earlier
// one, whose errata still show it. Members are checked only if the metrics are
// complete, since a failed figure hides its own.
func Check(entries localefile.Entries, m *metrics.Metrics, history quote.History, complete bool, problems *diag.List) {
	known := inventory{members: map[string][]string{}}
	known.add(m)
	for _, edition := range history {
		if edition.Metrics != nil {
			known.add(edition.Metrics)
		}
	}
	for _, e := range entries {
		expect := func(kind, name string, valid []string) bool {
			if fold.Contains(valid, name) {
				return true
			}
			problems.Add(e.Pos, diag.Unknown(kind, name, valid))
			return false
		}
		section := e.Path[0]
		shape, ok := shapes[section]
		switch {
		case !ok:
			problems.Add(e.Pos, diag.Unknown("key", section, slices.Collect(maps.Keys(shapes))))
		case len(e.Path) != shape.depth:
			problems.Errorf(e.Pos, "%s is not in the form of a label; write %s", e.Key, shape.example)
		case section == "figures":
			expect("figure", e.Path[1], known.figures)
			expect("key", e.Path[2], []string{"title", "note"})
		case section == "names":
			expect("group, definition, attribute or fact", e.Path[1], slices.Concat(known.names, known.facts))
		case section == "errata":
			expect("erratum", e.Path[1], known.errata)
		case section == "members" && expect("group, definition or attribute", e.Path[1], known.names):
			// A group of values that no figure is divided by has no known members.
			if members := known.members[fold.Key(e.Path[1])]; complete && members != nil && !fold.Contains(members, e.Path[2]) {
				problems.Warnf(e.Pos, "%v", diag.Unknown("member of "+e.Path[1], e.Path[2], members))
			}
		}
	}
}

// An inventory lists all that can be labelled.
type inventory struct {
	figures, names, facts, errata []string
	members                       map[string][]string // by folded name
}

func (v *inventory) add(m *metrics.Metrics) {
	member := func(name string, keys ...string) {
		v.members[fold.Key(name)] = append(v.members[fold.Key(name)], keys...)
	}
	v.figures, v.facts = append(v.figures, m.Order...), slices.AppendSeq(v.facts, maps.Keys(m.Facts))
	for _, e := range m.Errata {
		v.errata = append(v.errata, e.ID)
	}
	for name := range m.Define {
		v.names = append(v.names, name)
		member(name, "yes", "no")
	}
	for name, g := range m.Groups {
		v.names = append(append(v.names, name), g.Attributes...)
		for _, one := range g.Members {
			member(name, one.Key)
			for attribute, value := range one.Attributes {
				member(attribute, value)
			}
		}
	}
	for _, f := range m.Figures {
		if f != nil {
			for d, name := range f.Dimensions() {
				member(name, f.Keys(d)...)
			}
		}
	}
}
