package exhibit

import (
	"cmp"
	"math"
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file words the columns that readers can browse.

// Browsed is the rows that readers can browse, with all that is the same of them in every language.
type Browsed struct {
	*engine.Browsed
	Outside *engine.Runs // the rows outside where
	Counted []Counted    // every number that leads to rows

	coded []codedColumn // one for each of Others
}

// A codedColumn has the code after its column's last in the rows that the column does not apply to.
type codedColumn struct {
	codes  []int  // by row
	occurs []bool // by code
}

// Browse prepares the rows behind a version's figures.
func Browse(rows *engine.Browsed, m *metrics.Metrics) *Browsed {
	b := &Browsed{Browsed: rows, Outside: engine.RunsOf(rowexpr.Select(rows.Excluded))}
	for _, c := range b.Others {
		coded := codedColumn{make([]int, b.Rows), make([]bool, len(c.Values)+1)}
		for row := range b.Rows {
			code := len(c.Values)
			if c.Applies.Has(row) {
				code = int(c.Codes.At(row))
			}
			coded.codes[row], coded.occurs[code] = code, true
		}
		b.coded = append(b.coded, coded)
	}
	b.addCounted(m)
	return b
}

// A RowColumn is a column of the page of rows, with its labels.
type RowColumn struct {
	Name   string
	Head   rich.Text
	Values []RowValue // by code
	Codes  []int      // by row
	// Choices are its values, each once and in order, if they are few enough to choose from.
	Choices []RowValue
	Numeric bool // its Order is what its cells say
}

// A RowValue is what some rows show in a column.
type RowValue struct {
	Key   string // the same in every language
	Text  string // with directional isolates
	Order *float64
	Void  bool // it stands in the rows that the column does not apply to

	spelling string // in the file, if Text is a label
}

// mostChoices is the most values that a column's filter lists.
const mostChoices = 40

// RowColumns words the columns beside the key.
func (x Maker) RowColumns() (columns []RowColumn) {
	for i, c := range x.Browsed.Others {
		column := RowColumn{Name: c.Name, Head: x.columnHead(c), Values: x.rowValues(c), Numeric: c.Numbers != nil}
		occurs := x.Browsed.coded[i].occurs
		column.Codes = x.Browsed.coded[i].codes
		for code := range occurs { // such as those of a joined table's other rows, which need not be public
			if !occurs[code] {
				column.Values[code] = RowValue{}
			}
		}
		if c.Separator == "" {
			column.Choices = x.choices(c, column.Values, occurs)
		}
		columns = append(columns, column)
	}
	return columns
}

// ColumnName is a column's label, or else its name.
func (x Maker) ColumnName(name string) rich.Text {
	return cmp.Or(x.Labels.Get("terms", name), x.Literal(name))
}

// columnHead is ColumnName, but for a column that only its groups have a label for.
func (x Maker) columnHead(c engine.BrowsedColumn) rich.Text {
	heads := []rich.Text{x.Labels.Get("terms", c.Name)}
	for _, list := range c.Lists {
		heads = append(heads, x.Labels.Get("members", list, c.Name))
	}
	if c.Lists == nil {
		heads = append(heads, x.subjectOf(c))
	}
	return cmp.Or(append(heads, x.Literal(c.Name))...)
}

// subjectOf is the name of a group of the column's values, if one has a name.
func (x Maker) subjectOf(c engine.BrowsedColumn) (name rich.Text) {
	for _, group := range c.Groups {
		name = cmp.Or(name, x.Labels.Get("names", group))
	}
	return name
}

// rowValues words each of a column's values, and last what stands where the column does not apply.
func (x Maker) rowValues(c engine.BrowsedColumn) []RowValue {
	values := make([]RowValue, len(c.Values))
	for code, spelling := range c.Values {
		v := RowValue{Key: c.Key(spelling), Text: spelling}
		if label := x.valueLabel(c, spelling); !label.IsZero() {
			v.Text, v.spelling = label.Marked, spelling
		}
		if code > 0 && c.Numbers != nil && !math.IsInf(c.Numbers[code].Float(), 0) {
			v.Order = new(c.Numbers[code].Float())
		} else if code > 0 && c.Days != nil {
			v.Order = new(float64(c.Days[code]))
		}
		values[code] = v
	}
	return append(values, RowValue{Key: "not " + c.Condition, Text: x.voidLabel(c).Marked, Void: true})
}

func (x Maker) voidLabel(c engine.BrowsedColumn) rich.Text {
	if c.Condition == "" {
		return rich.Text{}
	}
	return cmp.Or(x.Labels.Get("members", c.Condition, "no"), x.Say("rows.void"))
}

// Voids lists what stands in the cells that browse_when leaves out.
func (x Maker) Voids() rich.Text {
	var labels []rich.Text
	for _, c := range x.Browsed.Others {
		if label := x.voidLabel(c).In("i"); c.Condition != "" && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
	}
	return x.List(labels...)
}

// valueLabel words a cell, or each of its answers. It is empty if none has a label.
func (x Maker) valueLabel(c engine.BrowsedColumn, cell string) rich.Text {
	answers, isLabelled := []string{cell}, false
	if c.Separator != "" {
		answers = c.Answers(cell)
	}
	var texts []rich.Text
	for _, answer := range answers {
		var label rich.Text
		for _, group := range c.Groups {
			label = cmp.Or(label, x.Labels.Get("members", group, answer))
		}
		texts, isLabelled = append(texts, cmp.Or(label, rich.Plain(fold.Trim(answer)))), isLabelled || !label.IsZero()
	}
	if !isLabelled {
		return rich.Text{}
	}
	return x.List(texts...)
}

// choices lists a column's values in the order of its group, or else of their numbers or keys. The empty value and the
// void come last. A column of many values, or of numbers that are hardly repeated, has none.
func (x Maker) choices(c engine.BrowsedColumn, values []RowValue, occurs []bool) (choices []RowValue) {
	for code, v := range values {
		if occurs[code] && !slices.ContainsFunc(choices, func(other RowValue) bool { return other.Key == v.Key }) {
			choices = append(choices, v)
		}
		if len(choices) > mostChoices {
			return nil
		}
	}
	isLabelled := func(v RowValue) bool { return v.spelling != "" }
	if c.Numbers != nil && 2*len(choices) > x.Browsed.Rows && !slices.ContainsFunc(choices, isLabelled) {
		return nil
	}
	var order []string
	for _, group := range c.Groups {
		order = append(order, x.Metrics.Groups[group].Order...)
	}
	place := func(v RowValue) int {
		if v.Void || v.Key == "" {
			return len(order) + 1
		} else if at := fold.Index(order, v.Key); at >= 0 {
			return at
		}
		return len(order)
	}
	number := func(v RowValue) float64 { return *cmp.Or(v.Order, new(float64)) }
	slices.SortFunc(choices, func(a, b RowValue) int {
		return cmp.Or(place(a)-place(b), cmp.Compare(number(a), number(b)), cmp.Compare(a.Key, b.Key))
	})
	return choices
}

// Legend says what some columns are about, and how the file spells their labels. Columns of which the same is said
// share a term. Described gives the author's own description of a column, if readers can read it.
func (x Maker) Legend(columns []RowColumn, described func(name string) string) (legend []Term) {
	places := map[rich.Text]int{}
	for i, column := range columns {
		c := x.Browsed.Others[i]
		var spellings []rich.Text
		for _, v := range column.Choices {
			if v.spelling != "" && v.spelling != v.Text {
				spellings = append(spellings, x.Aside(rich.Plain(v.Text).In("b"), rich.Code(v.spelling)))
			}
		}
		subject := cmp.Or(ifOther(x.subjectOf(c), column.Head), x.Literal(described(c.Name)))
		parts := []rich.Text{subject, x.List(spellings...)}
		if c.Condition != "" {
			p := x.phraser().in(x.Browsed.Source)
			condition := rich.Plain(p.definition(p.lookUp(c.Condition)).Marked) // without its links
			parts = append(parts, x.Say("rows.applies", "Void", x.voidLabel(c).In("i"), "Condition", condition))
		}
		said := rich.JoinWith(rich.Plain(" ").In("span", "class", "break"), parts...)
		if at, isShared := places[said]; isShared {
			legend[at].Label = x.List(legend[at].Label, column.Head)
		} else if !said.IsZero() {
			places[said], legend = len(legend), append(legend, Term{column.Head, said})
		}
	}
	return legend
}
