package metrics

// Group is a group's definition and its members. The members of a values
// group without an order depend on each figure's base, and are not listed.
type Group struct {
	Form   string   `json:"form"` // members, values, bins, top, each, periods or columns
	Values string   `json:"values,omitempty"`
	Order  []string `json:"order,omitempty"`
	Bins   string   `json:"bins,omitempty"`
	From   []string `json:"from,omitempty"`
	Top    int      `json:"top,omitempty"`
	Sort   string   `json:"sort,omitempty"`
	Among  string   `json:"among,omitempty"`
	Each   string   `json:"each,omitempty"`
	Only   string   `json:"only,omitempty"`
	When   string   `json:"when,omitempty"`

	Periods string   `json:"periods,omitempty"`
	Step    string   `json:"step,omitempty"`
	FromDay string   `json:"from_day,omitempty"`
	ToDay   string   `json:"to_day,omitempty"`
	Columns []string `json:"columns,omitempty"`

	Attributes []string          `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"` // attribute to the column of its URL
	Whole      bool              `json:"whole,omitempty"` // bins: every bound and value is an integer
	Days       []string          `json:"days,omitempty"`  // periods: the first and last that the data covers
	Members    []Member          `json:"members,omitempty"`
}

// ShowsRows reports whether each member is one row of a CSV file.
func (g *Group) ShowsRows() bool { return g.Form == "top" || g.Form == "each" }

// A Member of a group. When is set for listed members only.
type Member struct {
	Key        string            `json:"key"`
	When       string            `json:"when,omitempty"`
	Attributes map[string]string `json:"attributes,omitempty"`
	Links      map[string]string `json:"links,omitempty"`
}
