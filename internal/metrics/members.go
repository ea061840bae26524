package metrics

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
)

// This file reads the keys that stand for more than one member of one group: those of banners, models and nets.

const (
	All       = "all"       // the first member of a banner, which holds every row
	Intercept = "intercept" // the first cell of a model
	// TermsGroup names a model's last dimension, as a group's name does any other. A report with a model has no group
	// of that name.
	TermsGroup = "terms"
)

var termsGroup = &Group{Keys: Terms}

// Qualified is the key by which a banner or a model knows a member of a group. No group's name has a colon.
func Qualified(group, key string) string { return group + ":" + key }

// Holds reports whether a group's keys are of some kind. The group may be nil.
func (g *Group) Holds(keys Keys) bool { return g != nil && g.Keys == keys }

// IsMixed reports whether the group has members of other groups. It may be nil.
func (g *Group) IsMixed() bool { return g.Holds(Banner) || g.Holds(Terms) }

func (m *Metrics) isDefinition(name string) bool { return fold.Contains(m.DefinedNames(), name) }

// Origin returns the group that a member of a banner or a model comes from, and its key there. Any other member stays
// as it is.
func (m *Metrics) Origin(group, key string) (string, string) {
	own, member, isQualified := strings.Cut(key, ":")
	if isQualified && m.Group(group).IsMixed() && (m.Group(own) != nil || m.isDefinition(own)) {
		return own, member
	}
	return group, key
}

// IsNet reports whether a member holds the rows of others, as a net does, and All.
func (m *Metrics) IsNet(group, key string) bool {
	group, key = m.Origin(group, key)
	g, isIt := m.Group(group), func(n Net) bool { return fold.Equal(n.Key, key) }
	return g != nil && (g.Keys == Banner || slices.ContainsFunc(g.Nets, isIt))
}

// IsRanked reports whether a member may be the highest or lowest: it is no net, no member other and no intercept.
func (m *Metrics) IsRanked(group, key string) bool {
	own, member := m.Origin(group, key)
	return !m.IsNet(group, key) && !m.Group(own).IsOther(member) && !(m.Group(own).Holds(Terms) && key == Intercept)
}

// Members yields the group and key of each member that a figure names, by their Origin.
func (m *Metrics) Members(f *Figure) iter.Seq2[string, string] {
	return func(yield func(group, key string) bool) {
		for _, group := range slices.Sorted(maps.Keys(f.References)) {
			if !yield(group, f.References[group]) {
				return
			}
		}
		for d, group := range f.Dimensions() {
			for _, key := range f.Keys(d) {
				if !yield(m.Origin(group, key)) {
					return
				}
			}
		}
	}
}

// EachMember visits the members of a figure's dimensions, by their Origin, with the number of cells that each has.
func (m *Metrics) EachMember(f *Figure, visit func(group, key string, cells int)) {
	for d, dimension := range f.Dimensions() {
		keys := f.Keys(d)
		for _, key := range keys {
			group, own := m.Origin(dimension, key)
			visit(group, own, len(f.Cells)/len(keys))
		}
	}
}

// Compared returns the dimension along which compare tests a figure's cells: its last banner in by, or else its last
// group in by.
func (m *Metrics) Compared(f *Figure) int {
	for d, name := range slices.Backward(f.Definition.By) {
		if m.Group(name).Holds(Banner) {
			return d
		}
	}
	return len(f.Definition.By) - 1
}
