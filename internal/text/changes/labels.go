package changes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file finds labels that now stand beside other numbers, and units that say something else.

// A slot is a thing that can have a label, among those that its label could move to.
type slot struct{ family, key string }

// A label is what a slot is shown as.
type label struct {
	slot slot
	path metrics.Address
	text string
	pos  diag.Pos
}

// shownLabels returns the titles, names and members' labels. A member without one shows as its key.
func (w *words) shownLabels() map[slot]label {
	all, file := map[slot]label{}, diag.Pos{File: w.labelsFile}
	set := func(family string, key string, path metrics.Address, text string, pos diag.Pos) {
		at := slot{family, fold.Key(key)}
		all[at] = label{at, path, text, pos}
	}
	for _, name := range w.metrics.Order {
		f := w.metrics.Figures[name]
		for d, group := range f.Dimensions() {
			for _, key := range f.Keys(d) {
				path := metrics.Address{"members", group, key}
				set(path[:2].Key(), key, path, key, file)
			}
		}
	}
	for _, e := range w.labels {
		switch section := e.Path[0]; {
		case section == "members" && len(e.Path) == 3:
			set(e.Path[:2].Key(), e.Path[2], e.Path, e.Text(), e.Pos)
		case section == "names" && len(e.Path) == 2, section == "figures" && len(e.Path) == 3 && e.Path[2] == "title":
			set(section, e.Path[1], e.Path, e.Text(), e.Pos)
		}
	}
	return all
}

// movedLabels finds a label that one thing had, and that has gone to another that was there too.
func (c comparison) movedLabels() (changes []metrics.Change) {
	old, now := c.before.shownLabels(), c.after.shownLabels()
	same := func(a, b label) bool { return a.text == b.text || fold.Loose(a.text) == fold.Loose(b.text) }
	type wording struct{ family, text string }
	givenUp := map[wording]label{}
	for at, before := range old {
		if same(before, now[at]) {
			continue
		}
		text := wording{at.family, fold.Loose(before.text)}
		if other, ok := givenUp[text]; !ok || at.key < other.slot.key {
			givenUp[text] = before
		}
	}
	for at, after := range now {
		before, existed := old[at]
		if same(before, after) {
			continue
		}
		former, moved := givenUp[wording{at.family, fold.Loose(after.text)}]
		if !moved {
			continue
		}
		// A label may follow a member that was only given another key; its cells need their own erratum.
		if _, remains := now[former.slot]; existed || remains {
			changes = append(changes, change(metrics.Changed, after.pos, former.String(), after.String()))
		}
	}
	slices.SortFunc(changes, func(a, b metrics.Change) int { return cmp.Compare(a.New, b.New) })
	return changes
}

func (l label) String() string { return setting(l.path, l.text) }

// setting writes a label as its file would.
func setting(path metrics.Address, text string) string {
	return path.String() + " = " + strconv.Quote(text)
}

// relabelledUnits finds a label that names one unit, and named another.
func (c comparison) relabelledUnits() (changes []metrics.Change) {
	for _, after := range c.after.labels {
		before := c.before.byPath[after.Path.Key()]
		if after.Path[0] == "units" || before.Text() == after.Text() || strings.Contains(after.Text(), "{{") {
			continue
		}
		if old, now := unitsIn(before.Text()), unitsIn(after.Text()); len(old) == 1 && len(now) == 1 && old[0] != now[0] {
			changes = append(changes, change(metrics.Changed, after.Pos, setting(after.Path, before.Text()), setting(after.Path, after.Text())))
		}
	}
	return changes
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

// rewordedUnits finds a unit that was in use, and one of whose forms has changed.
func (c comparison) rewordedUnits() (changes []metrics.Change) {
	used := fold.Set{}
	for _, f := range c.before.metrics.Figures {
		used.Add(f.Definition.Unit)
	}
	c.before.eachReference(func(ref prose.Ref, _ diag.Pos) { used.Add(ref.Unit) })
	for _, before := range c.before.labels.Units() {
		after, kept := c.after.byPath[before.Path.Key()]
		if !kept || !used.Has(before.Path[len(before.Path)-1]) {
			continue
		}
		for _, form := range slices.Backward(locale.Forms) {
			if old, now := before.Forms[form], after.Forms[form]; old != "" && now != "" && unspaced(old) != unspaced(now) {
				changes = append(changes, change(metrics.Changed, after.Pos, setting(before.Path, old), setting(after.Path, now)))
				break
			}
		}
	}
	return changes
}
