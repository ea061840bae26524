package metrics

import (
	"cmp"
	"fmt"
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

// A Change is one thing that differs. Old and New are for people to read; Old is
// empty when the thing was added, and New when it was removed.
type Change struct {
	Subject Subject `json:"kind"`
	Name    string  `json:"name"` // as an erratum's covers would write it; for data, the file
	Status  Status  `json:"status"`
	Old     string  `json:"old"`
	New     string  `json:"new"`
	OldCell *Cell   `json:"old_cell,omitempty"`
	NewCell *Cell   `json:"new_cell,omitempty"`
	Address Address `json:"-"`
}

// A Subject is the sort of thing that a change is about.
type Subject string

// The subjects of changes.
const (
	OfCell       Subject = "cell"
	OfFigure     Subject = "figure" // its settings
	OfFact       Subject = "fact"
	OfDefinition Subject = "definition"
	OfGroup      Subject = "group"
	OfClaim      Subject = "claim"
	OfReading    Subject = "reading"  // where, survey, a join or an entry of [columns]
	OfData       Subject = "data"     // a CSV file
	OfInterval   Subject = "interval" // or the letters, of a cell that had none; it is only ever added
	OfText       Subject = "text"     // what the words say of a number; its name is its place
)

// A Status is what became of a thing.
type Status string

// The statuses of changes.
const (
	Added   Status = "added"
	Changed Status = "changed"
	Removed Status = "removed"
)

// Compare lists the differences between two versions.
func Compare(from, to *Metrics) Diff {
	d := Diff{Report: to.Report, From: from.Version, To: to.Version, Changes: []Change{}}
	current := to.entries()
	unmatched := make(map[string]entry, len(current))
	for _, e := range current {
		unmatched[e.identity()] = e
	}
	for _, before := range from.entries() {
		after, kept := unmatched[before.identity()]
		delete(unmatched, before.identity())
		if kept && from.Format == 1 {
			before = before.withSignsOf(after)
		}
		if kept && from.HasOldRules() {
			before = before.withTestOf(after)
		}
		switch {
		case !kept:
			d.add(Removed, before, before, entry{})
		case before.gainsInterval(after):
			after.subject = OfInterval
			d.add(Added, after, entry{}, after)
		case !before.equal(after):
			d.add(Changed, after, before, after)
		}
	}
	for _, after := range current {
		if _, added := unmatched[after.identity()]; added {
			d.add(Added, after, entry{}, after)
		}
	}
	return d
}

// add adds a change, under the address of the entry named.
func (d *Diff) add(status Status, named, before, after entry) {
	name := named.address.String()
	if named.subject == OfData {
		name = named.address[0]
	}
	d.Changes = append(d.Changes, Change{
		Subject: named.subject, Name: name, Address: named.address, Status: status,
		Old: before.String(), New: after.String(), OldCell: before.cell, NewCell: after.cell,
	})
}

// An entry is one comparable thing in a version. It has one of cell, settings and value.
type entry struct {
	subject  Subject
	address  Address
	cell     *Cell
	settings Settings // of a figure, group or reading
	value    string   // a fact's value, an expression or a file's hash
	hashes   []string // all of a file's
}

// identity is the same for one thing in every version.
func (e entry) identity() string { return string(e.subject) + " " + e.address.Key() }

// equal compares two entries of one identity.
func (e entry) equal(other entry) bool {
	if e.cell != nil {
		return e.cell.Equal(*other.cell)
	}
	if e.hashes != nil {
		return slices.ContainsFunc(e.hashes, func(hash string) bool { return slices.Contains(other.hashes, hash) })
	}
	return e.settings.Equal(other.settings) && meanTheSame(e.value, other.value)
}

// withSignsOf gives a cell of format 1 the sign of a later one, if it has none: the first releases recorded no signs.
func (e entry) withSignsOf(after entry) entry {
	if e.cell != nil && e.cell.Sign == 0 && after.cell.Sign != 0 && equalAt(e.cell.Value, after.cell.Value) {
		signed := *e.cell
		signed.Sign, e.cell = after.cell.Sign, &signed
	}
	return e
}

// withTestOf gives a difference of format 1 or 2 the p of a later one with the same bounds: those formats had no p.
func (e entry) withTestOf(after entry) entry {
	if e.cell != nil && e.cell.Low != "" && e.cell.Low == after.cell.Low && e.cell.High == after.cell.High {
		tested := *e.cell
		tested.P, tested.Shown, e.cell = after.cell.P, after.cell.Shown, &tested
	}
	return e
}

// gainsInterval reports whether a cell's only change is that it now has bounds, or is now compared with others.
func (e entry) gainsInterval(after entry) bool {
	if e.cell == nil {
		return false
	}
	bare := *after.cell
	if e.cell.Low == "" && bare.Low != "" {
		bare.Low, bare.High, bare.LowSign, bare.HighSign, bare.P, bare.Shown = "", "", 0, 0, "", ""
	}
	if e.cell.Above == nil {
		bare.Above = nil
	}
	return e.cell.Equal(bare) && !bare.Equal(*after.cell)
}

func (e entry) String() string {
	if e.cell != nil {
		return e.cell.String()
	}
	return cmp.Or(e.value, strings.Join(e.settings.Lines(), "; "))
}

func (m *Metrics) entries() []entry {
	var all []entry
	for _, name := range m.Order {
		f := m.Figures[name]
		if f == nil {
			continue
		}
		all = append(all, entry{subject: OfFigure, address: Address{name}, settings: f.Settings()})
		for i, cell := range f.Cells {
			all = append(all, entry{subject: OfCell, address: cell.Address(name), cell: &f.Cells[i]})
		}
	}
	add := func(subject Subject, address Address, value string, settings Settings) {
		all = append(all, entry{subject: subject, address: address, value: value, settings: settings})
	}
	for _, name := range slices.Sorted(maps.Keys(m.Facts)) {
		add(OfFact, Address{"facts", name}, m.Facts[name].Value, nil)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Define)) {
		add(OfDefinition, Address{name}, OneLine(m.Define[name]), nil)
	}
	for _, name := range slices.Sorted(maps.Keys(m.Groups)) {
		add(OfGroup, Address{name}, "", m.Groups[name].Settings())
	}
	for _, name := range slices.Sorted(maps.Keys(m.Claims)) {
		add(OfClaim, ClaimAddress(name), OneLine(m.Claims[name].Expression), nil)
	}
	for _, s := range m.Sources() {
		all = append(all, s.readings()...)
	}
	files := m.Files()
	for _, name := range m.FileNames() {
		hash := cmp.Or(files[name].SHA256, files[name].Salted, "unknown")
		all = append(all, entry{subject: OfData, address: Address{name}, value: hash, hashes: files[name].hashes()})
	}
	return all
}

// readings lists the settings that decide what a dataset's rows are.
func (s *Source) readings() (all []entry) {
	add := func(value string, settings Settings, keys ...string) {
		address := append(Section(s.Name), keys...)
		all = append(all, entry{subject: OfReading, address: address, value: value, settings: settings})
	}
	// A first where or survey is no addition: it changes what every figure is about.
	add(cmp.Or(OneLine(s.Dataset.Where), "True"), nil, "where")
	if survey := s.Dataset.Survey; survey != nil {
		add("", survey.Settings(), "survey")
	} else {
		add("None", nil, "survey")
	}
	for _, name := range slices.Sorted(maps.Keys(s.Columns)) {
		add("", s.Columns[name].Settings(), "columns", name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Joins)) {
		add("", s.Joins[name].Settings(), "tables", name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Dataset.Define)) {
		add(OneLine(s.Dataset.Define[name]), nil, "define", name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Dataset.BrowseWhen)) {
		add("", Settings{}.with("columns", s.Dataset.BrowseWhen[name].Columns...), "browse_when", name)
	}
	return all
}

// Summary writes a change on one line, for a terminal.
func (c Change) Summary() string {
	start := fmt.Sprintf("%s %s %s: ", c.Status, c.Subject, c.Name)
	switch c.Status {
	case Added:
		return start + c.New
	case Removed:
		return start + "was " + c.Old
	}
	return start + c.Old + " -> " + c.New
}
