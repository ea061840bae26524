package exhibit

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file words the members of a banner and the terms of a model, which come from several groups.

// origin returns the group that a member comes from, and its key there. That is d itself for All, an intercept or a
// number, and in any other kind of group.
func (d *dimension) origin(key string) (*dimension, string) {
	group, own := d.x.Metrics.Origin(d.name, key)
	if group == d.name {
		return d, key
	}
	if d.origins == nil {
		d.origins = map[string]*dimension{}
	}
	if d.origins[group] == nil {
		d.origins[group] = d.x.dimension(group, nil)
	}
	return d.origins[group], own
}

// sectioned returns the title of the group that a member comes from, if any, and its label under that.
func (d *dimension) sectioned(key string) (section, label rich.Text) {
	x, written := d.x, d.x.Labels.Get("members", d.name, key)
	switch origin, own := d.origin(key); {
	case origin != d:
		return origin.title, cmp.Or(written, origin.label(own))
	case !written.IsZero() || !d.group.IsMixed():
		return section, d.label(key)
	case d.kind == metrics.Banner:
		return section, x.Say("table.all")
	case key == metrics.Intercept:
		return section, x.Say("model.intercept")
	}
	return section, cmp.Or(x.Labels.Get("names", key), x.Labels.Get("terms", key), x.Literal(key))
}

// sections divides some keys into the runs that come from one group. A key of no group is a run by itself.
func (d *dimension) sections(keys []string) (runs [][]string) {
	var last *dimension
	for _, key := range keys {
		origin, _ := d.origin(key)
		if origin != last || origin == d && d.group.IsMixed() {
			runs = append(runs, nil)
		}
		last, runs[len(runs)-1] = origin, append(runs[len(runs)-1], key)
	}
	return runs
}

// united lists the members that any of some dimensions of one name has. Those of one group stay together.
func united(dimensions []*dimension) (keys []string) {
	var order []string
	byOrigin, seen := map[string][]string{}, map[string]bool{}
	for _, d := range dimensions {
		for _, key := range d.keys {
			run, _ := d.x.Metrics.Origin(d.name, key)
			if run == d.name {
				run += ":" + key
			}
			if byOrigin[run] == nil {
				order = append(order, run)
			}
			if id := (metrics.Address{key}).Key(); !seen[id] {
				seen[id], byOrigin[run] = true, append(byOrigin[run], key)
			}
		}
	}
	for _, run := range order {
		keys = append(keys, byOrigin[run]...)
	}
	return keys
}

// addReferences puts each group's reference member, which has no cell, in its place if the group lists
// its members, and else first.
func (d *dimension) addReferences(references map[string]string) {
	runs := d.sections(d.keys)
	for i, run := range runs {
		if origin, _ := d.origin(run[0]); origin != d {
			reference, at := references[origin.name], 0
			if origin.group != nil {
				at = slices.IndexFunc(origin.group.Members, func(m metrics.Member) bool { return m.Key == reference })
			}
			runs[i] = slices.Insert(run, min(max(at, 0), len(run)), metrics.Qualified(origin.name, reference))
		}
	}
	d.keys = slices.Concat(runs...)
}

// isReference reports whether a key of a model's terms is that of a reference member.
func (x Maker) isReference(f *figure, key string) bool {
	group, own := x.Metrics.Origin(metrics.TermsGroup, key)
	reference, has := f.References[group]
	return has && reference == own
}
