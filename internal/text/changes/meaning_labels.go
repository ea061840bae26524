package changes

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// A slot is a thing that can have a label. A label can move within a family: the figures, the names, or one group.
type slot struct{ family, key string }

// A label is what a slot is shown as.
type label struct {
	path metrics.Address
	text string
	pos  diag.Pos
}

// shownLabels returns the titles, names and members' labels. A member without one shows as its key.
func (w *wording) shownLabels() map[slot]label {
	all, file := map[slot]label{}, diag.Pos{File: w.labelsFile}
	set := func(family, key string, path metrics.Address, text string, pos diag.Pos) {
		all[slot{family, fold.Key(key)}] = label{path, text, pos}
	}
	for _, name := range w.metrics.Order {
		for group, key := range w.metrics.Members(w.metrics.Figures[name]) {
			path := metrics.Address{"members", group, key}
			set(path[:2].Key(), key, path, key, file)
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

// movedLabels finds each label that has passed from one thing to another, as when "North" and "South" change places.
func (c comparison) movedLabels() (changes []metrics.Change) {
	old, now := c.before.shownLabels(), c.after.shownLabels()
	same := func(a, b label) bool { return a.text == b.text || fold.Loose(a.text) == fold.Loose(b.text) }
	givenUp := map[[2]string]slot{} // who had each label, by family and text
	for at, before := range old {
		if same(before, now[at]) {
			continue
		}
		text := [2]string{at.family, fold.Loose(before.text)}
		if other, ok := givenUp[text]; !ok || at.key < other.key {
			givenUp[text] = at
		}
	}
	for at, after := range now {
		before, existed := old[at]
		if same(before, after) {
			continue
		}
		former, moved := givenUp[[2]string{at.family, fold.Loose(after.text)}]
		// A label may follow a member that was only given another key; its cells need their own erratum.
		if _, remains := now[former]; moved && (existed || remains) {
			changes = append(changes, change(metrics.Changed, after.pos, old[former].String(), after.String()))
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
