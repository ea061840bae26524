package exhibit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/history"
	"github.com/imprint/imprint/internal/labels"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/rich"
)

// Changes makes an erratum's table of old and new values, numbers first. It is
// nil if the erratum accounts for no change. A version that is not among the
// earlier labels, as the page's own is not, is shown in the page's labels.
func (x Maker) Changes(e metrics.Erratum, step *history.Step, earlier map[metrics.Version]*labels.Labels) *Table {
	changes := metrics.Cover(step.From, e).Shown(step.Diff)
	if len(changes) == 0 {
		return nil
	}
	subjects := []metrics.Subject{metrics.OfCell, metrics.OfFact, metrics.OfClaim, metrics.OfFigure, metrics.OfDefinition, metrics.OfGroup, metrics.OfReading, metrics.OfData}
	slices.SortStableFunc(changes, func(a, b metrics.Change) int {
		return cmp.Compare(slices.Index(subjects, a.Subject), slices.Index(subjects, b.Subject))
	})
	before, after := x.side(step.From, earlier[step.From.Version]), x.side(step.To, earlier[step.To.Version])
	t := &Table{
		Caption: x.Say("errata.changes", "Count", x.Isolate(x.Whole(int64(len(changes))))),
		Head:    [][]Cell{{header(x.Say("errata.item")), numberHeader(before.version()), numberHeader(after.version())}},
	}
	for _, change := range changes {
		title, members := before.subject(change, change.OldCell)
		now, former := number(x.Say("errata.removed")), rich.Text{}
		if change.Status != metrics.Removed {
			// The row has its new name, and says so if the old value went by another.
			oldTitle, oldMembers := title, members
			title, members = after.subject(change, change.NewCell)
			former = rich.JoinWith(rich.Plain(" · "), ifOther(oldTitle, title), ifOther(oldMembers, members))
			if !former.IsZero() {
				former = x.Pair(before.version(), former).In("small", "class", "former")
			}
			now = after.value(change, change.New, change.NewCell)
		}
		if !members.IsZero() {
			members = members.In("small")
		}
		t.Body = append(t.Body, []Cell{header(sentences(title, members, former)), before.value(change, change.Old, change.OldCell), now})
	}
	return t
}

// ifOther returns a text only if it differs from another.
func ifOther(text, other rich.Text) rich.Text {
	if text.String() == other.String() {
		return rich.Text{}
	}
	return text
}

// A side shows one version's values in its own words.
type side struct {
	Maker
	figures map[string]*figure
	page    *metrics.Metrics // of the page's own version
}

func (x Maker) side(m *metrics.Metrics, own *labels.Labels) side {
	hasUnit := func(f *metrics.Figure) bool { return f != nil && f.Definition.Unit != "" }
	if m != x.Metrics && slices.ContainsFunc(slices.Collect(maps.Values(m.Figures)), hasUnit) {
		x.Writer = x.AsIn(m.Version)
	}
	s := side{x, map[string]*figure{}, x.Metrics}
	s.Metrics, s.Labels, s.audit = m, cmp.Or(own, x.Labels), true
	return s
}

func (s side) version() rich.Text { return s.VersionName(s.Metrics.Version, false) }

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

// subject names what changed and, for a cell, its members.
func (s side) subject(change metrics.Change, cell *metrics.Cell) (title, members rich.Text) {
	switch change.Subject {
	case metrics.OfCell:
		f := s.changed(change.Address[0])
		return f.title, s.cellLabel(f, *cell)
	case metrics.OfFact:
		return s.Pair(s.Say("errata.fact"), s.name(change.Address[1])), members
	case metrics.OfClaim:
		return s.Pair(s.Say("claim.title"), rich.Code(change.Address[1])), members
	case metrics.OfData:
		return s.Pair(s.Say("errata.data"), rich.Code(change.Name)), members
	}
	return s.Pair(s.Say("errata.definition"), rich.Code(change.Name)), members
}

func (s side) value(change metrics.Change, text string, cell *metrics.Cell) Cell {
	switch change.Subject {
	case metrics.OfCell:
		return number(s.cell(change.Address, *cell))
	case metrics.OfFact:
		name, _ := metrics.Lookup(s.Metrics.Facts, change.Address[1])
		return number(s.Fact(s.Metrics.Facts[name]))
	}
	return Cell{Text: rich.Code(text)}
}

// cell writes a cell with what a table's note would say of it. It does not repeat a value that the page suppresses.
func (s side) cell(address metrics.Address, cell metrics.Cell) rich.Text {
	f := s.changed(address[0])
	if _, now, err := s.page.CellAt(address); err == nil && now.Suppressed() && cell.Value != nil {
		return inWords(s.Say("sample.withheld"))
	}
	var note rich.Text
	if cell.Suppressed() {
		note = inWords(s.whySuppressed(f.Figure))
	} else if cell.Weighted {
		note = inWords(s.weighting(f.Figure))
	}
	return sentences(s.full(f, cell), note)
}
