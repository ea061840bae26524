package numbers

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// Reference shows a reference to m. The value's Href is the fragment of its
// entry in the appendix, or empty if it has none.
func (w Writer) Reference(m *metrics.Metrics, ref prose.Ref) (prose.Value, error) {
	ref = ref.Settled(m, w.HasUnit)
	if ref.Claim != "" {
		return w.claim(m, ref.Claim)
	}
	switch ref.Address[0] {
	case "facts":
		value, name, err := w.recorded(ref, "fact", m.Facts)
		value.Href = "#fact-" + FactID(name)
		return value, err
	case "dataset":
		return w.dataset(m.Dataset, ref)
	case "report":
		value, _, err := w.recorded(ref, "property of the report", map[string]metrics.Fact{
			"version": {Type: "text", Value: m.Version.String()}, "date": {Type: "date", Value: m.Date},
		})
		return value, err
	}
	name, f, err := m.Figure(ref.Address[0])
	if err != nil {
		return prose.Value{}, err
	}
	if ref.NamesMember() {
		text, err := w.extreme(m, f, ref)
		if err != nil {
			return prose.Value{}, err
		}
		return prose.Value{Text: text, Href: "#figure-" + name, Doubt: doubtExtreme(f, ref)}, nil
	}
	index, err := f.Find(ref.Address)
	if err != nil {
		return prose.Value{}, err
	}
	cell, unsigned := f.Cells[index], ref.Form == "abs"
	if unsigned {
		cell, ref.Form = withoutSign(cell), ""
	}
	text, err := w.cell(f, cell, ref)
	// A quantity may come from a column of percentages, so a percent sign may follow it.
	return prose.Value{Text: text, Href: "#figure-" + name, Cell: w.MarkQuoted(f, index), Complete: ref.Form != "" || f.Kind != metrics.Quantity, Doubt: w.doubtUnit(m, f, ref), Unsigned: unsigned}, err
}

// MarkQuoted records that one of a figure's several cells is quoted, and returns its number.
func (w Writer) MarkQuoted(f *metrics.Figure, index int) string {
	if w.Quoted == nil || len(f.Cells[index].Key) == 0 {
		return ""
	}
	w.Quoted[f] = append(w.Quoted[f], index)
	return strconv.Itoa(index)
}

func withoutSign(cell metrics.Cell) metrics.Cell {
	if cell.Value != nil {
		cell.Value, cell.Sign = new(strings.TrimPrefix(*cell.Value, "-")), cell.Sign*cell.Sign
	}
	return cell
}

func (w Writer) dataset(d metrics.Dataset, ref prose.Ref) (prose.Value, error) {
	number := func(n int) metrics.Fact { return metrics.Fact{Type: "number", Value: strconv.Itoa(n)} }
	properties := map[string]metrics.Fact{"rows": number(d.Rows), "columns": number(d.Columns)}
	if d.Excluded != nil {
		properties["excluded"], properties["included"] = number(*d.Excluded), number(d.Rows-*d.Excluded)
	}
	value, name, err := w.recorded(ref, "property of the dataset", properties)
	value.Href = "#dataset-size"
	if name == "excluded" || name == "included" {
		value.Href = "#" + WhereID
	}
	return value, err
}

// WhereID is the id of the appendix's entry for the dataset's where.
const WhereID = "dataset-where"

func (w Writer) claim(m *metrics.Metrics, written string) (prose.Value, error) {
	name, ok := metrics.Lookup(m.Claims, written)
	if !ok {
		return prose.Value{}, diag.Unknown("claim", written, slices.Collect(maps.Keys(m.Claims)))
	}
	text, err := w.T("claim.mark", "Name", name)
	return prose.Value{Text: text, Href: "#claim-" + name, Mark: true}, err
}

// doubtUnit returns a warning if a reference puts a unit after a number that is not in it.
func (w Writer) doubtUnit(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) *diag.Problem {
	if ref.Unit == "" || w.Variants.Has(ref.Unit) {
		return nil
	}
	id, own := diag.WrongUnit.Of(ref.Address[0], ref.Unit), m.UnitOf(f)
	switch rows := countsRows(ref); {
	case rows && f.Rows == metrics.ValuedRows && ref.Unit == own:
		return new(id.At(diag.Pos{}, "%s is a number of rows, not of %s; remove %s for the value, or name the rows' own unit", ref, own, ref.Form))
	case !rows && own != "" && ref.Unit != own:
		return new(id.At(diag.Pos{}, "%s is in %s, and writing %s after it converts nothing; write %[2]s, or define a figure in %[3]s", ref.Address[0], own, ref.Unit))
	}
	return nil
}

// FactID spells a fact's name, which may be any text, for use in an id.
func FactID(name string) string {
	if metrics.IsName(name) {
		return name
	}
	return fmt.Sprintf("%x", name)
}

func (w Writer) recorded(ref prose.Ref, kind string, facts map[string]metrics.Fact) (prose.Value, string, error) {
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

// countsRows reports whether a reference asks for one of a cell's numbers of rows.
func countsRows(ref prose.Ref) bool { return ref.Form == "n" || ref.Form == "of" }

// checkForm says why a cell cannot be shown as a reference asks, if it cannot.
func (w Writer) checkForm(f *metrics.Figure, cell metrics.Cell, ref prose.Ref) error {
	switch {
	case ref.Form != "" && ref.Form != "interval" && cell.Rows == metrics.NoRows:
		return fmt.Errorf("%s is a %s, which has only a value; remove %s", ref.Address, f.Measure, ref.Form)
	case ref.Form == "interval" && !f.Definition.Interval:
		return fmt.Errorf("%s has no interval; a share, split, mean or difference has one with interval = true", ref.Address)
	case ref.Form == "fraction" && cell.Weighted:
		return fmt.Errorf("%s is weighted, so it is no fraction of its respondents; write full for its value and base, or of for the base alone", ref.Address)
	case cell.Suppressed() && (ref.Form != "of" || cell.Of == nil):
		return fmt.Errorf("%s is suppressed, because it rests on a base below min_base; reword the sentence", ref.Address)
	case cell.Value == nil && !countsRows(ref):
		return errNoValue(ref.Address, cell)
	case ref.Form == "interval" && cell.Low == "":
		return fmt.Errorf("%s has no interval, because its rows leave no degrees of freedom: it is made from one value, or from one cluster in each stratum; reword the sentence", ref.Address)
	case ref.Unit != "" && !countsRows(ref) && (cell.Kind == metrics.Percent || ref.Form != ""):
		if !w.HasUnit(ref.Unit) {
			return diag.Unknown("form", ref.Unit, metrics.Forms)
		}
		return errors.New("a percentage or fraction takes no unit; write n or of before the unit")
	}
	return nil
}

// cell shows one in the form and the unit that a reference asks for.
func (w Writer) cell(f *metrics.Figure, cell metrics.Cell, ref prose.Ref) (rich.Text, error) {
	if err := w.checkForm(f, cell, ref); err != nil {
		return rich.Text{}, err
	}
	var exact, written string
	switch ref.Form {
	case "n":
		exact, written = strconv.FormatInt(*cell.N, 10), w.Whole(*cell.N)
	case "of":
		exact, written = strconv.FormatInt(*cell.Of, 10), w.Whole(*cell.Of)
	case "fraction":
		exact, written = fmt.Sprintf("%d/%d", *cell.N, *cell.Of), w.Base(cell)
	case "interval":
		exact, written = cell.Low+"/"+cell.High, w.Interval(f, cell)
	case "full":
		exact, written = *cell.Value, w.Value(f, cell)+w.Bracket(" (")+w.Base(cell)+w.Bracket(")")
	default:
		exact, written = *cell.Value, w.Value(f, cell)
	}
	text, err := w.Isolate(written), error(nil)
	if ref.Unit != "" && countsRows(ref) {
		text, err = w.withUnit(ref.Unit, exact, written)
	} else if ref.Unit != "" {
		text, err = w.withUnit(ref.Unit, pluralOf(cell), written)
	}
	return text.In("data", "value", exact), err
}

func errNoValue(address metrics.Address, cell metrics.Cell) error {
	if cell.Rows == metrics.NoRows || cell.Rows == metrics.ValuedRows && *cell.N > 0 {
		return fmt.Errorf("%s has no value, because it divides by zero or a cell that it is made from has none; reword the sentence", address)
	}
	return fmt.Errorf("%s has no value, because its base is empty; reword the sentence, or check the figure's among", address)
}
