package changes

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// dropped finds what the earlier text quoted or charted, and the later text does not show. The appendix does not count,
// since it has every figure whatever the text says.
func (c comparison) dropped() (changes []metrics.Change) {
	shown := map[string]bool{}
	c.after.eachShown(func(address metrics.Address, _, _ string) { shown[address.Key()] = true })
	c.before.eachShown(func(address metrics.Address, file, written string) {
		stillShown := shown[address.Key()] || shown[address[:1].Key()] || c.showsEachCell(address, shown)
		if address[0] != "report" && !stillShown {
			shown[address.Key()] = true // so that it is named once
			changes = append(changes, change(metrics.Removed, diag.Pos{File: file}, written, ""))
		}
	})
	return changes
}

// showsEachCell reports whether an address is a whole figure whose cells are shown one by one.
func (c comparison) showsEachCell(address metrics.Address, shown map[string]bool) bool {
	_, f, err := c.before.metrics.Figure(address[0])
	isHidden := func(cell metrics.Cell) bool { return !shown[cell.Address(address[0]).Key()] }
	return err == nil && len(address) == 1 && !slices.ContainsFunc(f.Cells, isHidden)
}

// eachShown visits each cell or whole figure that the words show, with the file and the markup that show it.
func (w *wording) eachShown(visit func(address metrics.Address, file, written string)) {
	for _, p := range w.passages {
		for _, d := range p.Exhibits(w.metrics.Order) {
			for _, address := range d.Addresses {
				visit(address, p.file, prose.Directive{Kind: d.Kind, Addresses: []metrics.Address{address}}.String())
				if _, f, err := w.metrics.Figure(address[0]); err == nil && d.Kind == "chart" && f.Chart.Against != "" {
					visit(metrics.Address{f.Chart.Against}, p.file, "against = "+diag.Quote(f.Chart.Against))
				}
			}
		}
	}
	for _, s := range w.sentences {
		for _, ref := range s.Refs {
			address := slices.Clone(ref.Address)
			if ref.NamesMember() {
				address = append(address, "", ref.Form) // unlike any cell's address
			}
			if ref.IsForeign(w.metrics.Report) {
				address[0] = ref.Report + ":" + address[0]
			}
			if ref.Claim == "" {
				visit(address, s.Pos.File, ref.String())
			}
		}
	}
}

// uncited finds each claim that the report still has, and whose mark has gone: from all the text, or from a sentence
// that is otherwise the same.
func (c comparison) uncited() (changes []metrics.Change) {
	cited, citedBy := fold.Set{}, map[string][]string{} // by the words of each sentence
	for _, s := range c.after.sentences {
		words, claims := unspaced(s.Words), c.after.ownClaims(s)
		cited.Add(claims...)
		citedBy[words] = append(citedBy[words], claims...)
	}
	for _, s := range c.before.sentences {
		for _, claim := range c.before.ownClaims(s) {
			_, stands := metrics.Lookup(c.after.metrics.Claims, claim)
			marks, same := citedBy[unspaced(s.Words)]
			if stands && (!cited.Has(claim) || same && !fold.Contains(marks, claim)) {
				pos := diag.Pos{File: s.Pos.File}
				changes = append(changes, change(metrics.Removed, pos, "{{claim "+claim+"}}", ""))
			}
		}
	}
	return changes
}

// ownClaims lists the claims that a sentence cites, but for those of other reports.
func (w *wording) ownClaims(s sentence) (claims []string) {
	for _, ref := range s.Refs {
		if ref.Claim != "" && !ref.IsForeign(w.metrics.Report) {
			claims = append(claims, ref.Claim)
		}
	}
	return claims
}
