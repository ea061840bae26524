package metrics

import (
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
)

// An Erratum accounts for changes that Version made. Kind is "correction" or
// "update"; Data says that a CSV file changed, and Text that it corrects the words.
type Erratum struct {
	ID      string   `json:"id"`
	Version Version  `json:"version"`
	Covers  []string `json:"covers"`
	Data    bool     `json:"data"`
	Text    bool     `json:"text,omitempty"`
	HideOld bool     `json:"hide_old,omitempty"` // from its version on, nothing of earlier versions is repeated
	Kind    string   `json:"kind"`

	Languages []string `json:"languages,omitempty"` // whose words it is about; nil for all
}

// IsFor reports whether the erratum concerns the pages in a language.
func (e Erratum) IsFor(lang string) bool {
	return e.Languages == nil || slices.Contains(e.Languages, lang)
}

// ErrataFor returns the errata that concern the pages in a language.
func ErrataFor(errata []Erratum, lang string) []Erratum {
	return slices.DeleteFunc(slices.Clone(errata), func(e Erratum) bool { return !e.IsFor(lang) })
}

// IsForOthers reports whether the erratum that has an id is limited to other languages.
func IsForOthers(errata []Erratum, id, lang string) bool {
	return slices.ContainsFunc(errata, func(e Erratum) bool { return !e.IsFor(lang) && fold.Equal(e.ID, id) })
}

// IsEditorial reports whether the erratum covers nothing.
func (e Erratum) IsEditorial() bool { return len(e.Covers) == 0 && !e.Data && !e.Text }

// Amendment sums up the errata of some versions for the readers of a language: "correction" if one corrects
// anything, or else "update" if one updates anything, or else "".
func Amendment(errata []Erratum, lang string, of func(Version) bool) (kind string) {
	for _, e := range errata {
		if of(e.Version) && e.IsFor(lang) && !e.IsEditorial() && kind != "correction" {
			kind = e.Kind
		}
	}
	return kind
}

// HiddenBefore returns the newest version with an erratum that has HideOld, or the zero version.
func HiddenBefore(errata []Erratum) (version Version) {
	for _, e := range errata {
		if e.HideOld && e.Version.Compare(version) > 0 {
			version = e.Version
		}
	}
	return version
}

// HidesOld reports whether hide_old, in this or a later one of the errata, hides the values that this erratum changed.
func (e Erratum) HidesOld(errata []Erratum) bool { return e.Version.Compare(HiddenBefore(errata)) <= 0 }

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
	return d.contradictions(func(change Change) bool {
		if c.names(change) {
			return false
		}
		figures, isSetting := c.affected(change)
		return !isSetting || slices.ContainsFunc(figures, func(name string) bool { return !c.coversFigure(name) })
	})
}

// Shown returns the changes to list beside the errata: those that they name,
// and the changed definitions behind the figures that they cover.
func (c Coverage) Shown(d Diff) []Change {
	return d.contradictions(func(change Change) bool {
		figures, _ := c.affected(change)
		return c.names(change) || slices.ContainsFunc(figures, c.coversFigure)
	})
}

// contradictions returns the changes that pass a test, but for additions.
func (d Diff) contradictions(test func(Change) bool) []Change {
	return slices.DeleteFunc(slices.Clone(d.Changes), func(c Change) bool { return c.Status == Added || !test(c) })
}

// names reports whether the errata name the change itself.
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

// affected lists the old figures that depend on a changed setting: a figure's own, a definition, a
// group, or a reading, on which all of its dataset's may depend.
// To cover all of them is to cover the change.
func (c Coverage) affected(change Change) (figures []string, isSetting bool) {
	switch change.Subject {
	case OfFigure:
		return change.Address[:1], true
	case OfDefinition, OfGroup, OfReading:
		for name, f := range c.old.Figures {
			isRead := func(s *Source) bool {
				section := Section(s.Name)
				return change.Subject == OfReading && slices.Equal(section, change.Address[:len(section)])
			}
			if slices.ContainsFunc(c.old.SourcesOf(f), isRead) || fold.Contains(f.Uses, change.Address[0]) {
				figures = append(figures, name)
			}
		}
		return figures, true
	}
	return nil, false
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
