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

// modelTable gives a lone model columns for its values, bounds and p, and each of several one column for all three.
func (x Maker) modelTable(figures []*figure) Table {
	var models []fitted
	var terms []*dimension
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
	t, bases := Table{Head: [][]Cell{{header(terms[0].title)}}, Note: x.Say("model.intercept_note"), Crossed: true}, []Cell{header(x.baseName(figures[0]))}
	isAlone := len(figures) == 1 && len(figures[0].dimensions) == 1
	for _, m := range models {
		name, base := x.measureName(m.Measure, m.Weighted), rich.Plain(numbers.Dash)
		t.Head[0] = append(t.Head[0], numberHeader(rich.Sentences(m.head, name.In(map[bool]string{true: "span", false: "small"}[isAlone]))))
		if cell, _ := m.Cell(m.keysAt(metrics.Intercept)); cell.Size() != nil {
			base = x.count(*cell.Size())
		}
		bases = append(bases, number(base.In("small")))
	}
	if isAlone {
		t.Head[0] = append(t.Head[0], numberHeader(x.Say("table.interval")), numberHeader(x.Say("test.p_head")))
		bases = append(bases, Cell{}, Cell{})
	}
	x.neverCounts = true
	for _, run := range terms[0].sections(united(terms)) {
		first := len(t.Body)
		for _, key := range run {
			_, label := terms[0].sectioned(key)
			row := []Cell{header(label)}
			for _, m := range models {
				row = append(row, x.termCells(m, key, isAlone)...)
			}
			t.Body = append(t.Body, row)
		}
		section, _ := terms[0].sectioned(run[0])
		t.startSection(first, section)
	}
	t.Body = append(t.Body, bases)
	t.startSection(len(t.Body)-1, rich.Text{})
	return t
}

// termCells shows one term of a model.
func (x Maker) termCells(m fitted, key string, isAlone bool) []Cell {
	cells := []Cell{x.gridCell(m.figure, m.keysAt(key)), {}, {}}
	if cell, ok := m.Cell(m.keysAt(key)); ok && isAlone {
		return []Cell{m.number(cell, x.strong(m.figure, cell)), number(x.interval(m.figure, cell)), number(x.Isolate(x.P(cell)))}
	}
	if x.isReference(m.figure, key) {
		cells[0] = number(x.Say("model.reference").In("small"))
	}
	if isAlone {
		return cells
	}
	return cells[:1]
}
