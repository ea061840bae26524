package exhibit

import (
	"slices"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
)

// This file shows compare in a table: each member that is tested has a letter, and a cell has those that it exceeds.

// giveLetters names the compared members of figures that share a table, and returns the note that explains them.
func (x Maker) giveLetters(figures []*figure) (note rich.Text) {
	var dimensions []*dimension
	for _, f := range figures {
		if len(f.Definition.By) == 0 {
			return note
		}
		d := turned(f, f.dimensions)[x.Metrics.Compared(f.Figure)]
		dimensions = append(dimensions, d)
		if f.Definition.Compare {
			f.compared, note = d, x.Say("test.letters")
		}
	}
	if note.IsZero() {
		return note
	}
	letters := map[string]string{}
	for _, key := range united(dimensions) {
		if !x.Metrics.IsNet(dimensions[0].name, key) {
			letters[fold.Key(key)] = letter(len(letters))
		}
	}
	for _, d := range dimensions {
		d.letters = letters
	}
	var untested []rich.Text
	for _, f := range figures {
		if f.compared == nil {
			untested = append(untested, f.title)
		}
	}
	if untested != nil {
		note = rich.Sentences(note, x.Say("test.untested", "Titles", x.List(untested...)))
	}
	return note
}

// letter counts A to Z, and then AA, AB and so on.
func letter(index int) string {
	if index < 26 {
		return string(rune('A' + index))
	}
	return letter(index/26-1) + letter(index%26)
}

// withLetter adds a member's letter, if it has one, to the head of its row or column.
func (d *dimension) withLetter(key string, label rich.Text) rich.Text {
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
	for _, key := range f.compared.keys {
		if slices.Contains(cell.Above, key) {
			letters = append(letters, rich.Plain(f.compared.letters[fold.Key(key)]))
		}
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
