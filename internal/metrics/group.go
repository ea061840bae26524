package metrics

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/fold"
)

// Group is a group's definition and its members. The members of a values
// group without an order depend on each figure's base, and are not listed.
type Group struct {
	Form    string   `json:"form"` // see package groups
	Values  string   `json:"values,omitempty"`
	Order   []string `json:"order,omitempty"`
	Other   string   `json:"other,omitempty"`
	MinRows int64    `json:"min_rows,omitempty"`
	Nets    []Net    `json:"nets,omitempty"`
	Banner  []string `json:"banner,omitempty"`
	Bins    string   `json:"bins,omitempty"`
	From    []string `json:"from,omitempty"`
	Top     int      `json:"top,omitempty"`
	Rows    bool     `json:"rows,omitempty"`
	Sort    string   `json:"sort,omitempty"`
	Among   string   `json:"among,omitempty"`
	Each    string   `json:"each,omitempty"`
	Only    string   `json:"only,omitempty"`
	When    string   `json:"when,omitempty"`

	Periods   string   `json:"periods,omitempty"`
	Step      string   `json:"step,omitempty"`
	WeekStart string   `json:"week_start,omitempty"`
	YearStart int      `json:"year_start,omitempty"`
	FromDay   string   `json:"from_day,omitempty"`
	ToDay     string   `json:"to_day,omitempty"`
	Columns   []string `json:"columns,omitempty"`

	Attributes []string          `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"` // attribute to the column of its URL
	Standard   []StandardPart    `json:"standard,omitempty"`
	Merged     bool              `json:"merged,omitempty"` // values: min_count has put some into the member OtherKey
	Whole      bool              `json:"whole,omitempty"`  // bins: every bound and value is an integer
	Days       []string          `json:"days,omitempty"`   // periods: the first and last that the data covers
	Members    []Member          `json:"members,omitempty"`

	// The rest follows from the form, so metrics.json leaves it out. Package groups fills it in.
	Keys    Keys   `json:"-"`
	Subject string `json:"-"` // the expression that the members are made from, if there is one
}

// A StandardPart is a member's size in a standard population.
type StandardPart struct {
	Key    string `json:"key"`
	Weight string `json:"weight"` // a decimal above 0
}

// A Net is a further member of a group of values, which holds the rows of several.
type Net struct {
	Key     string   `json:"key"`
	Members []string `json:"members"`
}

// DefaultOther is the member for the values that min_count keeps unnamed, unless the group sets other.
const DefaultOther = "other"

// OtherKey returns the key of the last member that gathers what the others leave out, or "". The group may be nil.
func (g *Group) OtherKey() string {
	switch {
	case g == nil:
		return ""
	case g.Merged:
		return cmp.Or(g.Other, DefaultOther)
	}
	return g.Other
}

// IsOther reports whether a key is that of OtherKey.
func (g *Group) IsOther(key string) bool { return g.OtherKey() != "" && fold.Equal(key, g.OtherKey()) }

// Keys says what the keys of a group's members are. Whatever shows a group goes by this, and not by its form.
type Keys int

// The kinds of key.
const (
	YesAndNo    Keys = iota // of a defined condition that serves as a group
	ListedNames             // that the author or the form gives, whatever the data holds
	Values                  // of a column or definition
	LowerBounds             // of bands of numbers
	Periods                 // of time, such as 2017-Q1
	ColumnNames             // each member holds every row, and stands for one column
	DatasetRows             // the dataset's key in some of its rows, or their numbers
	SideRows                // the first column of a side table
	Banner                  // All, and then members of other groups; see Qualified
	Terms                   // Intercept, the names of numbers, and members of groups; see TermsGroup
)

// IsFromData reports whether the members are whichever values occur in a figure's base.
func (g *Group) IsFromData() bool { return g.Keys == Values && g.Order == nil }

// ShowsRows reports whether each member is one row of a CSV file.
func (g *Group) ShowsRows() bool { return g.Keys == DatasetRows || g.Keys == SideRows }

// A Member of a group. When is set for listed members only.
type Member struct {
	Key        string            `json:"key"`
	When       string            `json:"when,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"`
}

// Group finds a group by its name in any case. The result is nil for a definition.
func (m *Metrics) Group(name string) *Group {
	name, isGroup := Lookup(m.Groups, name)
	if !isGroup && name == TermsGroup && !m.isDefinition(name) {
		return termsGroup
	}
	return m.Groups[name]
}
