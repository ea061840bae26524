package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file lays out models: a row for each term, with the members of a group under its name.

// A fitted is one model: a figure, or one member of its by.
type fitted struct {
	*figure
	by   []string
	head rich.Text
}

func (m fitted) keysAt(term string) []string {
	return turned(m.figure, append(slices.Clip(m.by), term))
}

// modelsOf lists the models of some figures, and each figure's terms.
func (x Maker) modelsOf(figures []*figure) (models []fitted, terms []*dimension) {
	for _, f := range figures {
		own, title := turned(f, f.dimensions), rich.Text{}
		if len(figures) > 1 {
			title = f.title
		}
		terms = append(terms, own[len(own)-1])
		for _, by := range combinations(own[:len(own)-1]) {
			m := fitted{f, by, title}
			if by != nil {
				m.head = x.Pair(title, own[0].explained(by[0]))
			}
			models = append(models, m)
		}
	}
	return models, terms
}

// modelTable gives a lone model columns for its values, bounds and p, and each of several one column for all three.
// The intercept comes last, since it is no effect.
func (x Maker) modelTable(figures []*figure) Table {
	models, terms := x.modelsOf(figures)
	t := Table{Head: [][]Cell{{header(terms[0].title)}}, Note: x.Say("model.intercept_note"), Crossed: true}
	bases, isAlone := []Cell{header(x.baseName(figures[0]))}, len(figures) == 1 && len(figures[0].dimensions) == 1
	for _, m := range models {
		head, base := x.measureName(m.Measure, m.Weighted), rich.Plain(numbers.Dash)
		if !isAlone {
			head = rich.Sentences(m.head, head.In("small"))
		}
		if cell, _ := m.Cell(m.keysAt(metrics.Intercept)); cell.Size() != nil {
			base = x.count(*cell.Size())
		}
		t.Head[0], bases = append(t.Head[0], numberHeader(head)), append(bases, number(base.In("small")))
	}
	if isAlone {
		t.Head[0] = append(t.Head[0], numberHeader(x.Say("table.interval")), numberHeader(x.Say("test.p_head")))
		bases = append(bases, Cell{}, Cell{})
	}
	x.neverCounts = true
	keys := slices.DeleteFunc(united(terms), func(key string) bool { return key == metrics.Intercept })
	for _, run := range terms[0].sections(append(keys, metrics.Intercept)) {
		var section, label rich.Text
		first := len(t.Body)
		for _, key := range run {
			section, label = terms[0].sectioned(key)
			if section.IsZero() && key != metrics.Intercept {
				label = rich.Sentences(label.In("b"), x.Say("model.per_unit").In("small"))
			}
			row := []Cell{header(label)}
			for _, m := range models {
				row = append(row, x.termCells(m, key, isAlone)...)
			}
			t.Body = append(t.Body, row)
		}
		t.startSection(first, section)
	}
	t.Body = append(t.Body, bases)
	return t
}

// effect says what one of a model's cells is, for where it stands without its table. It is empty for any other cell.
func (x Maker) effect(f *figure, cell metrics.Cell) rich.Text {
	if !f.IsModel() || cell.Key[len(cell.Key)-1] == metrics.Intercept {
		return rich.Text{}
	}
	against := x.Say("model.per_unit")
	if group, _ := x.Metrics.Origin(metrics.TermsGroup, cell.Key[len(cell.Key)-1]); group != metrics.TermsGroup {
		against = x.Say("model.against", "Member", x.MemberLabel(group, f.References[group]))
	}
	return x.List(x.measureName(f.Measure, false), against)
}

// termCells shows one term of a model.
func (x Maker) termCells(m fitted, key string, isAlone bool) []Cell {
	cells := []Cell{x.gridCell(m.figure, m.keysAt(key)), {}, {}}
	if cell, ok := m.Cell(m.keysAt(key)); ok && isAlone {
		value := m.number(cell, x.strong(m.figure, cell))
		return []Cell{value, number(x.interval(m.figure, cell)), number(x.Isolate(x.P(cell)))}
	}
	if x.isReference(m.figure, key) {
		cells[0] = number(x.Say("model.reference").In("small"))
	}
	if isAlone {
		return cells
	}
	return cells[:1]
}
