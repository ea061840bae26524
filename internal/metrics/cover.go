package metrics

import (
	"slices"

	"github.com/imprint/imprint/internal/fold"
)

// Coverage tells which changes since an old version a set of errata accounts for.
type Coverage struct {
	old             *Metrics
	addresses       map[string]bool // by Key
	all, data, text bool
}

// Cover returns the coverage of errata whose covers are valid.
func Cover(old *Metrics, errata ...Erratum) Coverage {
	c := Coverage{old: old, addresses: map[string]bool{}}
	for _, e := range errata {
		c.data, c.text = c.data || e.Data, c.text || e.Text
		for _, text := range e.Covers {
			c.all = c.all || text == "*"
			if address, err := ParseAddress(text); err == nil {
				c.addresses[address.Key()] = true
			}
		}
	}
	return c
}

// Missing returns the changes that need an erratum and have none. Additions
// need none: they contradict nothing that was published.
func (c Coverage) Missing(d Diff) []Change {
	return slices.DeleteFunc(slices.Clone(d.Changes), func(change Change) bool {
		if change.Status == Added || c.names(change) {
			return true
		}
		switch change.Subject {
		case OfFigure:
			return c.coversFigure(change.Address[0])
		case OfDefinition, OfGroup, OfReading:
			return !slices.ContainsFunc(c.users(change), func(name string) bool { return !c.coversFigure(name) })
		}
		return false
	})
}

// Shown returns the changes to list beside the errata: those that they name,
// and the changed definitions behind the figures that they cover.
func (c Coverage) Shown(d Diff) []Change {
	return slices.DeleteFunc(slices.Clone(d.Changes), func(change Change) bool {
		switch {
		case change.Status == Added:
			return true
		case c.names(change):
			return false
		case change.Subject == OfDefinition || change.Subject == OfGroup || change.Subject == OfReading:
			return !slices.ContainsFunc(c.users(change), c.coversFigure)
		}
		return change.Subject != OfFigure || !c.coversFigure(change.Address[0])
	})
}

func (c Coverage) names(change Change) bool {
	switch change.Subject {
	case OfData:
		return c.data
	case OfText:
		return c.text
	case OfClaim: // only by its own name, since a figure may be called claims
		return c.all || c.addresses[change.Address.Key()]
	}
	return c.covers(change.Address)
}

// covers reports whether the address is named, or one that it lies under.
func (c Coverage) covers(address Address) bool {
	for i := range address {
		if c.addresses[address[:i+1].Key()] {
			return true
		}
	}
	return c.all
}

// coversFigure reports whether the figure is named, or each of its cells is.
func (c Coverage) coversFigure(name string) bool {
	_, f, err := c.old.Figure(name)
	return c.covers(Address{name}) || err == nil && len(f.Cells) > 0 &&
		!slices.ContainsFunc(f.Cells, func(cell Cell) bool { return !c.covers(cell.Address(name)) })
}

// users lists the old figures that depend on a definition or group. Any may depend on a reading.
func (c Coverage) users(change Change) []string {
	var users []string
	for figure, f := range c.old.Figures {
		if change.Subject == OfReading || fold.Contains(f.Uses, change.Address[0]) {
			users = append(users, figure)
		}
	}
	return users
}

// Coverable lists all that an erratum's covers may name in this version.
func (m *Metrics) Coverable() []Address {
	var addresses []Address
	for _, e := range m.entries() {
		if e.subject != OfData {
			addresses = append(addresses, e.address)
		}
	}
	return addresses
}
