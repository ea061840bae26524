package numbers

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// This file shows one cell in the form that a reference asks for.

// countsRows reports whether a reference asks for one of a cell's numbers of rows.
func countsRows(ref prose.Ref) bool { return ref.Form == "n" || ref.Form == "of" }

// checkForm says why a cell cannot be shown as a reference asks, if it cannot.
func (w Writer) checkForm(f *metrics.Figure, cell metrics.Cell, ref prose.Ref) error {
	needsBounds := ref.Form == "interval" || ref.Form == "margin"
	switch {
	case ref.Form == "p" && !f.HasP():
		return fmt.Errorf("%s has no p; an association, a model and a difference with interval = true have one",
			ref.Address)
	case ref.Form == "df" && f.Definition.Association == nil:
		return fmt.Errorf("%s is no association, so it has no df; remove that word", ref.Address)
	case ref.Form == "margin" && f.IsModel() && f.Kind == metrics.Ratio:
		return fmt.Errorf("the bounds of a ratio such as %s lie at different distances from it; write interval",
			ref.Address)
	case ref.Form != "" && ref.Form != "p" && !needsBounds && cell.Rows == metrics.NoRows:
		return fmt.Errorf("%s is a %s, which has only a value; remove %s", ref.Address, f.Measure, ref.Form)
	case needsBounds && !f.Definition.Interval:
		return fmt.Errorf(
			"%s has no interval; a share, split, mean, incidence or difference has one with interval = true",
			ref.Address)
	case ref.Form == "fraction" && cell.Weighted:
		return fmt.Errorf(
			"%s is weighted, so it is no fraction of its respondents; write full for its value and base, or of for the base alone",
			ref.Address)
	case ref.Form == "fraction" && cell.Standardized:
		return fmt.Errorf("%s is standardised, so it is no fraction of its counts; write n or of for one of them",
			ref.Address)
	case cell.Reason == metrics.SmallCount && (ref.Form != "of" || cell.Of == nil):
		return fmt.Errorf("%s is hidden by min_count%s; reword the sentence, or merge the small members",
			ref.Address, because(cell.Cause))
	case cell.Suppressed() && (ref.Form != "of" || cell.Of == nil):
		return fmt.Errorf("%s is suppressed, because it rests on a base below min_base; reword the sentence",
			ref.Address)
	case cell.Value == nil && !countsRows(ref):
		return errNoValue(ref.Address, cell)
	case ref.Form == "n" && cell.N == nil, ref.Form == "of" && cell.Of == nil, ref.Form == "full" && cell.Size() == nil,
		ref.Form == "fraction" && (cell.N == nil || cell.Of == nil):
		return fmt.Errorf("min_count withholds that number of rows of %s, since it would tell a small count; remove %s",
			ref.Address, ref.Form)
	case needsBounds && cell.Low == "":
		return fmt.Errorf(
			"%s has no interval, because its rows leave no degrees of freedom: it is made from one value, or from one cluster in each stratum; reword the sentence",
			ref.Address)
	case ref.Form == "p" && cell.P == "", ref.Form == "margin" && cell.Margin == "":
		return fmt.Errorf(
			"%s has no %s, because nothing varies in it, or its release did not record one; write interval",
			ref.Address, ref.Form)
	case ref.Unit != "" && !countsRows(ref) && ref.Form != "margin" && (cell.Kind == metrics.Percent || ref.Form != ""):
		if !w.HasUnit(ref.Unit) {
			return diag.Unknown("form", ref.Unit, metrics.Forms)
		}
		return errors.New("a percentage or fraction takes no unit; write n or of before the unit")
	}
	return nil
}

// cell shows a cell in the form and the unit that a reference asks for.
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
	case "margin": // of a percentage, it is in points
		cell = metrics.Cell{Value: new(cell.Margin)}
		if strings.Trim(*cell.Value, "0.") == "" {
			cell.Sign = 1
		}
		exact, written = *cell.Value, w.Value(f, cell)
	case "p":
		exact, written = cell.P, w.Tested(cell)
	case "df":
		exact, written = strings.Join(cell.Degrees, "/"), w.Degrees(cell)
	case "full":
		base := w.Base(cell)
		if cell.Rows == metrics.ValuedRows { // beside a mean or a ratio, n/of would read as its quotient
			base = w.Size(cell)
		}
		exact, written = *cell.Value, w.Value(f, cell)+w.Bracket(" (")+base+w.Bracket(")")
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

// PartialSign marks a value of a period that the data covers only in part.
const PartialSign = "†"

// Mark writes a sign that follows a value, with its meaning as a tooltip.
func Mark(sign string, meaning rich.Text) rich.Text {
	return rich.Plain(sign).In("abbr", "title", meaning.String())
}

// Footnote explains a Mark.
func Footnote(sign string, meaning rich.Text) rich.Text {
	return rich.Join(rich.Plain(sign+"\u00a0"), meaning)
}

// markedPartial adds PartialSign to a value, and words the footnote that explains it.
func (w Writer) markedPartial(value rich.Text) (marked, footnote rich.Text, err error) {
	meaning, err := w.T("period.partial")
	return rich.Join(value, Mark(PartialSign, meaning)), Footnote(PartialSign, meaning), err
}

func because(cause string) string {
	if cause == "" {
		return ""
	}
	return ": " + cause
}

func errNoValue(address metrics.Address, cell metrics.Cell) error {
	if cell.Reason == metrics.NoTest {
		return fmt.Errorf(
			"%s has no value, because its table has too few rows, or too many empty cells; merge rare members", address)
	}
	if cell.Reason == metrics.NoStratum {
		return fmt.Errorf("%s has no value, because a member of its standard has nobody; reword the sentence", address)
	}
	if cell.Rows == metrics.NoRows || cell.Rows == metrics.ValuedRows && (cell.N == nil || *cell.N > 0) {
		return fmt.Errorf(
			"%s has no value, because it divides by zero, a cell that it is made from has none, or its member has no rows; reword the sentence",
			address)
	}
	return fmt.Errorf("%s has no value, because its base is empty; reword the sentence, or check the figure's among",
		address)
}
