package metrics

import (
	"maps"
	"slices"
	"strings"
)

// Diff is what differs between two versions of a report.
type Diff struct {
	Report  string   `json:"report"`
	From    Version  `json:"from"`
	To      Version  `json:"to"`
	Changes []Change `json:"changes"`
}

// A Change is one thing that differs. Old is empty when it was added, and New
// when it was removed.
type Change struct {
	Kind    string  `json:"kind"`   // cell, figure, fact, definition, group or data
	Name    string  `json:"name"`   // as an erratum's covers would write it; for data, the file
	Status  string  `json:"status"` // added, changed or removed
	Old     string  `json:"old"`
	New     string  `json:"new"`
	OldCell *Cell   `json:"old_cell,omitempty"`
	NewCell *Cell   `json:"new_cell,omitempty"`
	Address Address `json:"-"`
}

// Compare lists the differences between two versions.
func Compare(from, to *Metrics) Diff {
	d := Diff{Report: to.Report, From: from.Version, To: to.Version, Changes: []Change{}}
	old, current := from.entries(), to.entries()
	index := map[string]entry{}
	for _, e := range current {
		index[e.key()] = e
	}
	for _, before := range old {
		after, kept := index[before.key()]
		delete(index, before.key())
		switch {
		case !kept:
			d.add("removed", before, before, entry{})
		case before.text != after.text:
			d.add("changed", after, before, after)
		}
	}
	for _, after := range current {
		if _, added := index[after.key()]; added {
			d.add("added", after, entry{}, after)
		}
	}
	return d
}

func (d *Diff) add(status string, subject, before, after entry) {
	name := subject.address.String()
	if subject.kind == "data" {
		name = subject.address[0]
	}
	d.Changes = append(d.Changes, Change{
		Kind: subject.kind, Name: name, Address: subject.address, Status: status,
		Old: before.text, New: after.text, OldCell: before.cell, NewCell: after.cell,
	})
}

// An entry is one comparable thing in a version.
type entry struct {
	kind    string
	address Address
	text    string
	cell    *Cell
}

func (e entry) key() string { return e.kind + " " + e.address.Key() }

func (m *Metrics) entries() []entry {
	var all []entry
	add := func(kind, text string, address ...string) {
		all = append(all, entry{kind: kind, address: address, text: text})
	}
	for _, name := range m.Order {
		f := m.Figures[name]
		if f == nil {
			continue
		}
		add("figure", strings.Join(f.Settings(), "; "), name)
		for i, cell := range f.Cells {
			all = append(all, entry{"cell", cell.Address(name), cell.String(), &f.Cells[i]})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Facts)) {
		add("fact", m.Facts[name].Value, "facts", name)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Define)) {
		add("definition", OneLine(m.Define[name]), name)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Groups)) {
		add("group", strings.Join(m.Groups[name].Settings(), "; "), name)
	}
	add("data", m.Dataset.SHA256, m.Dataset.Name)
	for _, name := range slices.Sorted(maps.Keys(m.Tables)) {
		add("data", m.Tables[name].SHA256, name)
	}
	return all
}

// Summary writes a change on one line, for a terminal.
func (c Change) Summary() string {
	subject := c.Status + " " + c.Kind + " " + c.Name + ": "
	switch c.Status {
	case "added":
		return subject + c.New
	case "removed":
		return subject + "was " + c.Old
	}
	return subject + c.Old + " -> " + c.New
}
