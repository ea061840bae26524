package metrics

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
)

// A Figure is one measure, with a cell for each combination of members.
type Figure struct {
	Measure        string     `json:"measure"`
	Definition     Definition `json:"definition"`
	Uses           []string   `json:"uses,omitempty"`            // definitions and groups, direct or not
	Datasets       []string   `json:"datasets,omitempty"`        // that it draws on, in a report that has several
	MinCount       int64      `json:"min_count,omitempty"`       // the highest of those datasets'
	Unknown        Tally      `json:"unknown"`                   // rows unknown to among, by or the measure
	Points         bool       `json:"points,omitempty"`          // a difference of shares
	AddsUp         bool       `json:"adds_up,omitempty"`         // an incidence of a number, not of a condition
	Weighted       bool       `json:"weighted,omitempty"`        // by the survey, directly or through an operand
	QuotesWeighted bool       `json:"quotes_weighted,omitempty"` // it is made from a weighted cell of a release
	Grouping       bool       `json:"grouping"`
	// MemberOrder has the members of each group of values that is sorted neither as numbers nor by code point.
	MemberOrder map[string][]string `json:"member_order,omitempty"`
	// References has the member of each of a model's groups that the others are compared with. It has no cell.
	References map[string]string `json:"references,omitempty"`
	Chart      Chart             `json:"chart,omitzero"`
	Cells      []Cell            `json:"cells"`

	Type    `json:"-"` // of every cell
	members []members  // of each dimension
}

// Definition holds a figure's settings from report.toml, defaults filled in.
type Definition struct {
	Expression  string            `json:"expression,omitempty"`  // count, share, the statistics and the models
	Expressions []string          `json:"expressions,omitempty"` // rate and correlation
	Calc        string            `json:"calc,omitempty"`
	Split       []string          `json:"split,omitempty"`
	Association []string          `json:"association,omitempty"`
	Terms       []string          `json:"terms,omitempty"` // the models
	Reference   map[string]string `json:"reference,omitempty"`
	Exposure    string            `json:"exposure,omitempty"`
	Group       string            `json:"group,omitempty"`      // size
	Cells       []string          `json:"cells,omitempty"`      // difference and ratio
	At          string            `json:"at,omitempty"`         // percentile
	Per         string            `json:"per,omitempty"`        // rate and incidence
	Dataset     string            `json:"dataset,omitempty"`    // empty for the main one
	Population  string            `json:"population,omitempty"` // incidence
	Standardize string            `json:"standardize,omitempty"`
	Among       string            `json:"among,omitempty"`
	By          []string          `json:"by,omitempty"` // of a calc, the groups of its result
	Blanks      string            `json:"blanks,omitempty"`
	Decimals    *int              `json:"decimals,omitempty"` // nil: shown exactly
	Interval    bool              `json:"interval,omitempty"`
	Compare     bool              `json:"compare,omitempty"`
	Unit        string            `json:"unit,omitempty"`
	Percent     bool              `json:"percent,omitempty"`
	Weighted    *bool             `json:"weighted,omitempty"` // false if it turns off the survey's weights
	MinBase     int64             `json:"min_base,omitempty"`
}

// Dividers names the groups that divide the rows among the cells: by, then split.
func (f *Figure) Dividers() []string { return slices.Concat(f.Definition.By, f.Definition.Split) }

// Dimensions names what keys the cells: the Dividers and then, for a model, TermsGroup.
func (f *Figure) Dimensions() []string {
	if f.IsModel() {
		return append(f.Dividers(), TermsGroup)
	}
	return f.Dividers()
}

// HasP reports whether the cells are tested against no effect.
func (f *Figure) HasP() bool {
	d := f.Definition
	return f.IsModel() || d.Association != nil || d.Cells != nil && d.Interval
}

// IsModel reports whether the cells are the coefficients of a regression.
func (f *Figure) IsModel() bool { return f.Definition.Terms != nil }

// Unrounded returns a cell's exact value. It is nil if there is none, or if format 1 or 2 rounded it away.
func (f *Figure) Unrounded(cell Cell) *big.Rat {
	if f.Definition.Decimals == nil || f.Kind.Whole() || f.IsShare() && f.IsFraction() {
		return cell.Precise()
	}
	if f.Rows == Events && f.IsFraction() && cell.Value != nil {
		per := decimal.Parse(cmp.Or(f.Definition.Per, "1"))
		return per.Mul(per, big.NewRat(*cell.N, *cell.Of))
	}
	return cell.Exact
}

// members are the keys of one dimension.
type members struct {
	keys   []string
	places map[string]int // by fold.Key
}

// Describe completes a figure whose cells have been computed or parsed: it gives
// them their type and their Number, and indexes them. Package measure calls it.
func (f *Figure) Describe(t Type, number func(Cell) *big.Rat) {
	f.Type, f.members = t, make([]members, len(f.Dimensions()))
	for i := range f.Cells {
		f.Cells[i].Type = t
		f.Cells[i].Number = number(f.Cells[i])
	}
	for d := range f.members {
		m := members{places: map[string]int{}}
		for _, cell := range f.Cells {
			key := fold.Key(cell.Key[d])
			if _, seen := m.places[key]; !seen {
				m.places[key], m.keys = len(m.keys), append(m.keys, cell.Key[d])
			}
		}
		f.members[d] = m
	}
}

// Keys lists the members of one dimension, in order. The caller must not change the list.
func (f *Figure) Keys(dimension int) []string { return f.members[dimension].keys }

// Cell returns the cell that has one key in each dimension, in any case.
func (f *Figure) Cell(keys []string) (Cell, bool) {
	index, unknown := f.locate(keys)
	if unknown >= 0 || index >= len(f.Cells) {
		return Cell{}, false
	}
	return f.Cells[index], true
}

// locate returns the index of a cell, and the first dimension that lacks its key, or -1.
func (f *Figure) locate(keys []string) (index, unknown int) {
	for d, m := range f.members {
		place, ok := m.places[fold.Key(keys[d])]
		if !ok {
			return 0, d
		}
		index = index*len(m.keys) + place
	}
	return index, -1
}

// UnitOf returns the unit that a figure's values are in: its own or, for a
// quantity that is made from other cells, theirs. It is empty if none is stated.
func (m *Metrics) UnitOf(f *Figure) string {
	// In a stored file, figures may be made from each other in a circle.
	for range len(m.Figures) {
		if f == nil || f.Definition.Unit != "" || f.Kind != Quantity || len(f.Definition.Cells) == 0 {
			break
		}
		address, err := ParseAddress(f.Definition.Cells[0])
		if err != nil {
			return ""
		}
		_, f, _ = m.Figure(address[0])
	}
	if f == nil {
		return ""
	}
	return f.Definition.Unit
}

// HiddenCells counts the report's cells, and those of them that min_count hides.
func (m *Metrics) HiddenCells() (cells, hidden int) {
	for _, f := range m.Figures {
		for _, cell := range cmp.Or(f, new(Figure)).Cells {
			cells++
			if cell.Reason == SmallCount {
				hidden++
			}
		}
	}
	return cells, hidden
}

// HasMinBase reports whether any figure suppresses cells with a small base.
func (m *Metrics) HasMinBase() bool {
	for _, f := range m.Figures {
		if f != nil && f.Definition.MinBase > 0 {
			return true
		}
	}
	return false
}

// TakeExact gives cells that were read from format 1 or 2 the exact values of the same cells, computed again.
func (m *Metrics) TakeExact(computed *Metrics) {
	for name, f := range m.Figures {
		if again := computed.Figures[name]; again != nil && slices.EqualFunc(f.Cells, again.Cells, Cell.Equal) {
			for i := range f.Cells {
				f.Cells[i].Exact = again.Cells[i].Exact
			}
		}
	}
}

// Chart says how a figure is drawn.
type Chart struct {
	Kind  string   `json:"kind,omitempty"`
	Sort  string   `json:"sort,omitempty"`
	Color string   `json:"color,omitempty"`
	Only  []string `json:"only,omitempty"`
	Show  string   `json:"show,omitempty"`

	X         string   `json:"x,omitempty"`
	Limit     int      `json:"limit,omitempty"`
	Highlight []string `json:"highlight,omitempty"`
	Panels    bool     `json:"panels,omitempty"`
	Counts    *bool    `json:"counts,omitempty"` // false, if it is set
	Table     string   `json:"table,omitempty"`
	Center    string   `json:"center,omitempty"` // a decimal
	Against   string   `json:"against,omitempty"`
	Log       string   `json:"log,omitempty"` // the axes: x, y or xy
	Shapes    string   `json:"shapes,omitempty"`
	Match     string   `json:"match,omitempty"`
}

// CenterAt is Center as a number, or 0.
func (c Chart) CenterAt() float64 {
	at, _ := strconv.ParseFloat(c.Center, 64)
	return at
}
