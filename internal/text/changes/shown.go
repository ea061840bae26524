package changes

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// dropped finds what the earlier text quoted or charted, and the later one does not
// show. The appendix does not count, since it has every figure whatever the text says.
func (c comparison) dropped() (changes []metrics.Change) {
	shown := map[string]bool{}
	c.after.eachShown(func(address metrics.Address, _ diag.Pos, _ string) { shown[address.Key()] = true })
	c.before.eachShown(func(address metrics.Address, pos diag.Pos, written string) {
		if address[0] != "report" && !shown[address.Key()] && !shown[address[:1].Key()] && !c.showsEachCell(address, shown) {
			shown[address.Key()] = true // so that it is named once
			changes = append(changes, change(metrics.Removed, diag.Pos{File: pos.File}, written, ""))
		}
	})
	return changes
}

// showsEachCell reports whether an address is a whole figure whose cells are shown one by one.
func (c comparison) showsEachCell(address metrics.Address, shown map[string]bool) bool {
	_, f, err := c.before.metrics.Figure(address[0])
	return err == nil && len(address) == 1 && !slices.ContainsFunc(f.Cells, func(cell metrics.Cell) bool { return !shown[cell.Address(address[0]).Key()] })
}

// eachShown visits each cell or whole figure that the words show.
func (w *words) eachShown(visit func(address metrics.Address, pos diag.Pos, written string)) {
	for _, d := range w.directives {
		for _, address := range d.Addresses {
			visit(address, diag.Pos{File: w.proseFile}, prose.Directive{Kind: d.Kind, Addresses: []metrics.Address{address}}.String())
			if _, f, err := w.metrics.Figure(address[0]); err == nil && d.Kind == "chart" && f.Chart.Against != "" {
				visit(metrics.Address{f.Chart.Against}, diag.Pos{File: w.proseFile}, "against = "+diag.Quote(f.Chart.Against))
			}
		}
	}
	w.eachReference(func(ref prose.Ref, pos diag.Pos) {
		address := slices.Clone(ref.Address)
		if ref.NamesMember() {
			address = append(address, "", ref.Form) // as no cell's is
		}
		if w.isForeign(ref) {
			address[0] = ref.Report + ":" + address[0]
		}
		if ref.Claim == "" {
			visit(address, pos, ref.String())
		}
	})
}

func (w *words) eachReference(visit func(prose.Ref, diag.Pos)) {
	for _, passage := range w.passages {
		for _, s := range passage.Sentences {
			for _, ref := range s.Refs {
				visit(w.settled(ref), s.Pos)
			}
		}
	}
}
