package numbers

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// extreme shows {{figure highest}} or {{figure lowest}}: the label of that member of the
// figure's last group. The address has a key for the other group, if there is one.
func (w Writer) extreme(m *metrics.Metrics, f *metrics.Figure, ref prose.Ref) (rich.Text, error) {
	groups, keys := f.Dimensions(), ref.Address[1:]
	switch last := len(groups) - 1; {
	case ref.Unit != "":
		return rich.Text{}, fmt.Errorf("%s is a member's label, so it takes no unit; remove %s", ref, ref.Unit)
	case len(keys) > last:
		return rich.Text{}, fmt.Errorf("%s is one cell, so no member of it is %s; name a figure with a group", ref.Address, ref.Form)
	case len(keys) < last:
		return rich.Text{}, fmt.Errorf("%s has two groups; add a member of %s, as in {{%[1]s.KEY %[3]s}}", ref.Address, groups[0], ref.Form)
	case last == 1 && !fold.Contains(f.Keys(0), keys[0]):
		return rich.Text{}, diag.Unknown("member of "+groups[0], keys[0], f.Keys(0))
	}
	cells := slices.DeleteFunc(slices.Clone(f.Cells), func(cell metrics.Cell) bool {
		return cell.Number == nil || !ref.Ranks(cell)
	})
	if len(cells) == 0 {
		return rich.Text{}, fmt.Errorf("%s has no value, so no member is %s; reword the sentence", ref.Address, ref.Form)
	}
	slices.SortStableFunc(cells, metrics.Cell.Compare)
	if ref.Form == "highest" {
		slices.Reverse(cells)
	}
	if len(cells) > 1 && cells[0].Compare(cells[1]) == 0 {
		return rich.Text{}, fmt.Errorf("%s and %s are both %s, so neither is the %s; reword the sentence",
			cells[0].Address(ref.Address[0]), cells[1].Address(ref.Address[0]), *cells[0].Value, ref.Form)
	}
	return w.Member(m, groups[len(keys)], cells[0].Key[len(keys)]), nil
}

// doubtExtreme returns a warning if a suppressed cell may be the true one.
func doubtExtreme(f *metrics.Figure, ref prose.Ref) *diag.Problem {
	if !slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return cell.Suppressed() && ref.Ranks(cell) }) {
		return nil
	}
	return new(diag.SuppressedMember.Of(ref.Address[0]).At(diag.Pos{}, "%s passes over a cell that min_base suppresses, which may be the %s; reword the sentence, or merge the small members", ref, ref.Form))
}
