package engine

import (
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/metrics"
)

// rankQuoted puts first the statements that the text needs, directly or through a figure or claim that it quotes.
func (l *ledger) rankQuoted(quoted []metrics.Address) {
	type visit struct {
		key  string
		rank int
	}
	seen := map[visit]bool{}
	var need func(address metrics.Address, rank int)
	needOperands := func(expression string) {
		names, _ := calc.References(expression)
		for _, name := range names {
			need(metrics.Address{name}, operandRank)
		}
	}
	need = func(address metrics.Address, rank int) {
		f := l.plan.Figure(address[0])
		if f == nil || f.Broken || seen[visit{address.Key(), rank}] {
			return
		}
		seen[visit{address.Key(), rank}] = true
		needOperands(f.Definition.Calc)
		for _, text := range f.Definition.Cells {
			if operand, err := metrics.ParseAddress(text); err == nil {
				need(operand, rank)
			}
		}
		if !f.Measure.Derived {
			l.rankCells(l.await(f), address, rank)
		}
	}
	for _, address := range quoted {
		need(address, quotedRank)
		for _, c := range l.spec.Claims {
			if address.Key() == metrics.ClaimAddress(c.Name).Key() {
				needOperands(c.Text)
			}
		}
		l.rankProperty(address)
	}
}

// rankCells ranks the cell at an address. A shorter address, as in {{figure highest}}, asks for all the cells under it.
func (l *ledger) rankCells(m *measured, address metrics.Address, rank int) {
	entries := l.cells[m]
	if entries == nil {
		return
	}
	if at, err := m.Find(address); err == nil {
		entries = entries[at : at+1]
	} else {
		rank = max(rank, operandRank)
	}
	for _, value := range entries {
		value.Rank = min(value.Rank, rank)
		for _, beside := range value.with { // its value comes first, and any other that is quoted
			beside.Rank = min(beside.Rank, rank+beside.Rank-valueRank)
		}
	}
}

// rankProperty ranks what {{dataset.rows}} or {{dataset.NAME.excluded}} needs.
func (l *ledger) rankProperty(address metrics.Address) {
	if address[0] != metrics.MainDataset || len(address) < 2 {
		return
	}
	dataset, property := address[len(address)-2], address[len(address)-1]
	for _, e := range l.entries {
		isOwn := len(e.address) == 3 && e.address[0] == metrics.MainDataset && fold.Equal(e.address[1], dataset)
		if isOwn && (fold.Equal(e.address[2], property) || fold.Equal(property, "included")) {
			e.Rank = quotedRank
		}
	}
}
