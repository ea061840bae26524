package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file shows compare in a table: each member that is tested has a letter, and a cell has those that it exceeds.

// giveLetters names the compared members of figures that share a table, and returns the note that explains them. The
// letters follow the members' own order, so that a sorted chart's table has the same as any other.
func (x Maker) giveLetters(figures []*figure) rich.Text {
	if !slices.ContainsFunc(figures, func(f *figure) bool { return f.Definition.Compare }) {
		return rich.Text{}
	}
	var unsorted []*dimension
	var untested []rich.Text
	var cells []metrics.Cell
	letters, along := map[string]string{}, x.Metrics.Compared(figures[0].Figure)
	for _, f := range figures {
		d := turned(f, f.dimensions)[along]
		d.letters, unsorted = letters, append(unsorted, x.dimension(d.name, f.Keys(along)))
		if f.Definition.Compare {
			f.compared, cells = d, append(cells, f.Cells...)
		} else {
			untested = append(untested, f.title)
		}
	}
	for _, key := range united(unsorted) {
		if !x.Metrics.IsNet(unsorted[0].name, key) {
			letters[fold.Key(key)] = letter(len(letters))
		}
	}
	notes := []rich.Text{x.Say("test.letters")}
	if slices.ContainsFunc(cells, isAtAnEnd) {
		notes = append(notes, x.Say("test.ends"))
	}
	if !slices.ContainsFunc(cells, func(cell metrics.Cell) bool { return len(cell.Above) > 0 }) {
		notes = append(notes, x.Say("test.no_letters"))
	}
	if untested != nil {
		notes = append(notes, x.Say("test.untested", "Titles", x.List(untested...)))
	}
	return rich.Sentences(notes...)
}

func isAtAnEnd(cell metrics.Cell) bool {
	return cell.IsShare() && cell.Value != nil && (*cell.N == 0 || *cell.N == *cell.Of)
}

// letter counts A to Z, and then AA, AB and so on.
func letter(index int) string {
	if index < 26 {
		return string(rune('A' + index))
	}
	return letter(index/26-1) + letter(index%26)
}

// head makes a member's label the head of its row or column. It adds any letter, and sets a net apart.
func (d *dimension) head(key string, label rich.Text) rich.Text {
	if origin, _ := d.origin(key); origin.kind != metrics.Banner && d.x.Metrics.IsNet(d.name, key) {
		return label.In("b")
	}
	own := d.letters[fold.Key(key)]
	if own == "" {
		return label
	}
	return rich.Join(label, rich.Plain(" "), d.x.Isolate("("+own+")").In("span", "class", "letter"))
}

// strong writes a value for a table, with the letters of the members that it exceeds.
func (x Maker) strong(f *figure, cell metrics.Cell) rich.Text {
	value := x.valueOf(f, cell).In("b")
	if f.compared == nil || len(cell.Above) == 0 {
		return value
	}
	var letters []rich.Text
	for _, key := range cell.Above {
		letters = append(letters, rich.Plain(f.compared.letters[fold.Key(key)]))
	}
	marks := rich.Join(rich.Plain("\u00a0"), rich.JoinWith(rich.Plain(" "), letters...))
	return x.asRun(f, rich.Join(value, marks.In("abbr", "class", "letter", "title", x.exceeds(f, cell).String())))
}

// exceeds says in words which members a cell exceeds, if any.
func (x Maker) exceeds(f *figure, cell metrics.Cell) rich.Text {
	var members []rich.Text
	for _, key := range cell.Above {
		members = append(members, turned(f, f.dimensions)[x.Metrics.Compared(f.Figure)].explained(key))
	}
	if members == nil {
		return rich.Text{}
	}
	return x.Say("test.above", "Members", x.List(members...))
}
