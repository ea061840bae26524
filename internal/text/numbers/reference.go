package numbers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// Reference shows a reference to m. The value's Href leads to its entry in the appendix, if it has one.
func (w Writer) Reference(m *metrics.Metrics, ref prose.Ref) (prose.Value, error) {
	ref = ref.Disambiguated(m, w.HasUnit)
	if ref.Claim != "" {
		return w.claim(m, ref.Claim)
	}
	switch ref.Address[0] {
	case "facts":
		value, name, err := w.oneOf(ref, "fact", m.Facts)
		value.Href = "#fact-" + FactID(name)
		return value, err
	case "dataset":
		return w.dataset(m, ref)
	case "report":
		value, _, err := w.oneOf(ref, "property of the report", map[string]metrics.Fact{
			"version": {Type: "text", Value: m.Version.String()}, "date": {Type: "date", Value: m.Date},
		})
		return value, err
	}
	name, f, err := m.Figure(ref.Address[0])
	if err != nil {
		return prose.Value{}, err
	}
	if ref.NamesMember() {
		value, err := w.member(m, f, ref)
		value.Href, value.Warning = "#"+FigureID(name), warnOfSuppressed(m, f, ref)
		return value, err
	}
	index, err := f.Find(ref.Address)
	if err != nil {
		return prose.Value{}, cmp.Or(w.labelForKey(m, f, ref), w.unquotedKey(m, f, ref), err)
	}
	cell, unsigned := f.Cells[index], ref.Form == "abs"
	if unsigned {
		cell, ref.Form = withoutSign(cell), ""
	}
	text, err := w.cell(f, cell, ref)
	var footnote rich.Text
	if cell.Partial && err == nil {
		text, footnote, err = w.markedPartial(text)
	}
	return prose.Value{
		Text: text, Href: "#" + w.QuoteCell(m, name, index), Warning: w.warnOfUnit(m, f, ref),
		NoPercent: ref.Form != "" || f.Kind != metrics.Quantity, // a quantity may come from a column of percentages
		Unsigned:  unsigned, Footnote: footnote,
	}, err
}

// labelForKey returns an error if a reference names a member by its label, or else nil.
func (w Writer) labelForKey(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) error {
	groups, typed := f.Dimensions(), ref.Address
	if w.Member == nil || len(typed) != 1+len(groups) {
		return nil
	}
	label := ""
	ref.Address = slices.Clone(typed)
	for d, group := range groups {
		isOther := func(key string) bool { return !fold.Equal(w.Member(m, group, key).String(), typed[1+d]) }
		if fold.Contains(f.Keys(d), typed[1+d]) {
			continue
		}
		keys := slices.DeleteFunc(slices.Clone(f.Keys(d)), isOther)
		if len(keys) != 1 {
			return nil
		}
		label, ref.Address[1+d] = typed[1+d], keys[0]
	}
	if label == "" {
		return nil
	}
	return fmt.Errorf("%s is a member's label, and a reference needs its key; write %s", diag.Quote(label), ref)
}

// unquotedKey returns an error if a reference's unit is the second word of its last key or label, or else nil.
func (w Writer) unquotedKey(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) error {
	last := len(ref.Address) - 1
	ref.Address, ref.Unit = append(slices.Clone(ref.Address[:last]), ref.Address[last]+" "+ref.Unit), ""
	if _, err := f.Find(ref.Address); err == nil {
		return fmt.Errorf("a key with a space needs quotes; write %s", ref)
	}
	return w.labelForKey(m, f, ref)
}

// QuoteCell records that a cell is quoted, and returns its id.
func (w Writer) QuoteCell(m *metrics.Metrics, figure string, index int) string {
	f := m.Figures[figure]
	if w.Quoted != nil {
		w.Quoted[f] = append(w.Quoted[f], index)
	}
	return CellID(figure, f.Cells[index].Key)
}

func withoutSign(cell metrics.Cell) metrics.Cell {
	if cell.Value != nil {
		cell.Value, cell.Sign = new(strings.TrimPrefix(*cell.Value, "-")), cell.Sign*cell.Sign
	}
	return cell
}

// dataset shows {{dataset.rows}} and the like or, for a further dataset, {{dataset.NAME.rows}}.
func (w Writer) dataset(m *metrics.Metrics, ref prose.Ref) (prose.Value, error) {
	s, written := m.Source(metrics.MainDataset), ref.Address
	if len(written) == 3 {
		name, ok := metrics.Lookup(m.Datasets, written[1])
		if !ok {
			return prose.Value{}, diag.Unknown("further dataset", name, slices.Collect(maps.Keys(m.Datasets)))
		}
		s, ref.Address = m.Source(name), metrics.Address{written[0], written[2]}
	}
	d, properties := s.Dataset, map[string]metrics.Fact{}
	add := func(name string, n int, isKnown bool) {
		properties[name] = metrics.Fact{Type: "number", Value: strconv.Itoa(n)}
		if !isKnown {
			properties[name] = metrics.Fact{}
		}
	}
	add("rows", d.Rows, d.Rows > 0)
	add("columns", d.Columns, true)
	if excluded := *cmp.Or(d.Excluded, new(int)); d.Where != "" {
		add("excluded", excluded, d.Excluded != nil)
		add("included", d.Rows-excluded, d.Excluded != nil && d.Rows > 0)
	}
	value, name, err := w.oneOf(ref, "property of the dataset", properties)
	if err == nil && properties[name].Type == "" {
		err = fmt.Errorf(
			"%s is withheld, because it is small or would give a small count away; reword the sentence, or quote a count figure",
			written)
	}
	value.Href = "#" + DatasetID(s.Name, "size")
	if name == "excluded" || name == "included" {
		value.Href = "#" + DatasetID(s.Name, "where")
	}
	return value, err
}

func (w Writer) claim(m *metrics.Metrics, written string) (prose.Value, error) {
	name, ok := metrics.Lookup(m.Claims, written)
	if !ok {
		return prose.Value{}, diag.Unknown("claim", written, slices.Collect(maps.Keys(m.Claims)))
	}
	text, err := w.T("claim.mark", "Name", name)
	return prose.Value{Text: text, Href: "#" + ClaimID(name), IsClaim: true}, err
}

// warnOfUnit returns a warning if a reference gives a number the wrong unit, such as hours for a mean in minutes.
func (w Writer) warnOfUnit(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) *diag.Problem {
	if ref.Unit == "" || w.Variants.Has(ref.Unit) {
		return nil
	}
	id, own := diag.WrongUnit.Of(ref.Address[0], ref.Unit), m.UnitOf(f)
	switch rows := countsRows(ref); {
	case rows && f.Rows == metrics.ValuedRows && ref.Unit == own:
		return new(id.At(diag.Pos{},
			"%s is a number of rows, not of %s; remove %s for the value, or name the rows' own unit",
			ref, own, ref.Form))
	case !rows && own != "" && ref.Unit != own:
		return new(id.At(diag.Pos{},
			"%s is in %s, and writing %s after it converts nothing; write %[2]s, or define a figure in %[3]s",
			ref.Address[0], own, ref.Unit))
	}
	return nil
}

// oneOf shows the fact that a reference such as {{facts.year}} or {{dataset.rows}} names, and returns its name.
func (w Writer) oneOf(ref prose.Ref, kind string, facts map[string]metrics.Fact) (prose.Value, string, error) {
	name, ok := metrics.Lookup(facts, ref.Address[len(ref.Address)-1])
	if !ok || len(ref.Address) != 2 {
		return prose.Value{}, "", diag.Unknown(kind, ref.Address[1:].String(), slices.Collect(maps.Keys(facts)))
	}
	fact := facts[name]
	text, err := w.Fact(fact), error(nil)
	switch {
	case ref.Form != "":
		err = fmt.Errorf("%s is not a figure, so it has no %s; remove that word", ref.Address, ref.Form)
	case ref.Unit != "" && fact.Type != "number":
		err = fmt.Errorf("%s is not a number, so it takes no unit; remove %s", ref.Address, ref.Unit)
	case ref.Unit != "":
		text, err = w.withUnit(ref.Unit, fact.Value, w.Decimal(fact.Value, true))
	}
	return prose.Value{Text: text.In("data", "value", fact.Value)}, name, err
}

// member shows {{figure highest}} or {{figure lowest}}: the label of that member of the figure's last group.
func (w Writer) member(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) (value prose.Value, err error) {
	cell, err := extreme(m, f, ref)
	if err != nil {
		return value, err
	}
	last := len(cell.Key) - 1
	value.Text = w.Member(m, f.Dimensions()[last], cell.Key[last])
	if cell.Partial {
		value.Text, value.Footnote, err = w.markedPartial(value.Text)
	}
	return value, err
}

// extreme finds the highest or lowest cell. The reference's address has a key for each group but the last.
func extreme(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) (metrics.Cell, error) {
	groups, keys := f.Dimensions(), ref.Address[1:]
	switch last := len(groups) - 1; {
	case ref.Unit != "":
		return metrics.Cell{}, fmt.Errorf("%s is a member's label, so it takes no unit; remove %s", ref, ref.Unit)
	case len(keys) > last:
		return metrics.Cell{}, fmt.Errorf("%s is one cell, so no member of it is %s; name a figure with a group",
			ref.Address, ref.Form)
	case len(keys) < last:
		return metrics.Cell{}, fmt.Errorf("%s has %s groups; add a member of %s, as in {{%[1]s.KEY %[4]s}}",
			ref.Address, []string{"two", "three"}[len(groups)-len(keys)-2], groups[len(keys)], ref.Form)
	}
	for d, key := range keys {
		if !fold.Contains(f.Keys(d), key) {
			return metrics.Cell{}, diag.Unknown("member of "+groups[d], key, f.Keys(d))
		}
	}
	cells := slices.DeleteFunc(slices.Clone(f.Cells), func(cell metrics.Cell) bool {
		return cell.Number == nil || !isCandidate(m, f, ref, cell)
	})
	if len(cells) == 0 {
		return metrics.Cell{}, fmt.Errorf("%s has no value, so no member is %s; reword the sentence",
			ref.Address, ref.Form)
	}
	slices.SortStableFunc(cells, metrics.Cell.Compare)
	if ref.Form == "highest" {
		slices.Reverse(cells)
	}
	if len(cells) > 1 && cells[0].Compare(cells[1]) == 0 {
		return metrics.Cell{}, fmt.Errorf("%s and %s are both %s, so neither is the %s; reword the sentence",
			cells[0].Address(ref.Address[0]), cells[1].Address(ref.Address[0]), *cells[0].Value, ref.Form)
	}
	return cells[0], nil
}

// isCandidate reports whether a cell may be the highest or lowest.
func isCandidate(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref, cell metrics.Cell) bool {
	last := len(cell.Key) - 1
	return ref.ChoosesFrom(cell) && m.IsRanked(f.Dimensions()[last], cell.Key[last])
}

// warnOfSuppressed returns a warning if the true highest or lowest may be a suppressed cell.
func warnOfSuppressed(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) *diag.Problem {
	mayBeChosen := func(cell metrics.Cell) bool { return cell.Suppressed() && isCandidate(m, f, ref, cell) }
	at := slices.IndexFunc(f.Cells, mayBeChosen)
	if at < 0 {
		return nil
	}
	return new(diag.SuppressedMember.Of(ref.Address[0]).At(diag.Pos{},
		"%s passes over a cell that %s suppresses, which may be the %s; reword the sentence, or merge the small members",
		ref, f.Cells[at].Reason, ref.Form))
}
