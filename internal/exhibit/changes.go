package exhibit

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/rich"
)

// Changes makes an erratum's table of old and new values, numbers first. It is
// nil if the erratum accounts for no change.
func (x Maker) Changes(e metrics.Erratum, from, to *metrics.Metrics) *Table {
	changes := metrics.Cover(from, e).Shown(metrics.Compare(from, to))
	if len(changes) == 0 {
		return nil
	}
	kinds := []string{"cell", "fact", "figure", "definition", "group", "data"}
	slices.SortStableFunc(changes, func(a, b metrics.Change) int {
		return cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind))
	})
	before, after := x.side(from), x.side(to)
	t := &Table{
		Caption: x.Say("errata.changes", "Count", x.Isolate(x.Whole(int64(len(changes))))),
		Head:    [][]Cell{{header(x.Say("errata.item")), numberHeader(before.version()), numberHeader(after.version())}},
	}
	for _, change := range changes {
		now := Cell{Text: x.Say("errata.removed"), Number: true}
		if change.Status != "removed" {
			now = after.value(change, change.New, change.NewCell)
			// A bin keeps its key when its upper bound moves, so the row's name may not fit the new value.
			if members := after.members(change, change.NewCell); members != before.members(change, change.OldCell) {
				now.Text = rich.Join(now.Text, rich.Plain(" "), members.In("span", "class", "renamed"))
			}
		}
		t.Body = append(t.Body, []Cell{header(before.subject(change)), before.value(change, change.Old, change.OldCell), now})
	}
	return t
}

// A side is one of the two versions that an erratum compares.
type side struct {
	Maker
	figures map[string]*figure
}

func (x Maker) side(m *metrics.Metrics) side {
	x.Metrics, x.audit = m, true
	return side{x, map[string]*figure{}}
}

func (s side) version() rich.Text {
	return s.Say("report.version", "Version", s.Digits(s.Metrics.Version.String()))
}

// changed returns a figure that the diff found in this version.
func (s side) changed(name string) *figure {
	if s.figures[name] == nil {
		f, _ := s.figure(name)
		if unit := f.Definition.Unit; unit != "" && !s.Units.Has(metrics.Address{"units", unit}.String()) {
			bare := *f.Figure // an earlier version's unit need not have a label any more
			bare.Definition.Unit, f.Figure = "", &bare
		}
		s.figures[name] = f
	}
	return s.figures[name]
}

// members names a changed cell within its figure, if that has several.
func (s side) members(change metrics.Change, cell *metrics.Cell) rich.Text {
	if cell == nil || len(cell.Key) == 0 {
		return rich.Text{}
	}
	return s.cellLabel(s.changed(change.Address[0]), *cell).In("small")
}

func (s side) subject(change metrics.Change) rich.Text {
	switch change.Kind {
	case "cell":
		return rich.JoinWith(rich.Plain(" "), s.changed(change.Address[0]).title, s.members(change, change.OldCell))
	case "fact":
		return s.Pair(s.Say("errata.fact"), s.Name(change.Address[1]))
	case "data":
		return s.Pair(s.Say("errata.data"), rich.Code(change.Name))
	}
	return s.Pair(s.Say("errata.definition"), rich.Code(change.Name))
}

func (s side) value(change metrics.Change, text string, cell *metrics.Cell) Cell {
	switch change.Kind {
	case "cell":
		return number(s.full(s.changed(change.Address[0]), *cell))
	case "fact":
		name, _ := metrics.Lookup(s.Metrics.Facts, change.Address[1])
		return number(s.Fact(s.Metrics.Facts[name]))
	}
	return Cell{Text: rich.Code(text)}
}
