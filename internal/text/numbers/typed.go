package numbers

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/prose"
)

// Finder finds the cell that a typed number stands for.
type Finder struct {
	metrics  *metrics.Metrics
	byPlaces map[int]map[string]string // by decimals, and then by the rounded number: a reference that shows it
}

// NewFinder needs metrics in which every figure was computed.
func NewFinder(m *metrics.Metrics) *Finder { return &Finder{m, map[int]map[string]string{}} }

// ReferenceTo returns a reference that shows the number, or "".
func (n *Finder) ReferenceTo(typed prose.TypedNumber) string {
	const mostPlaces = 20
	for _, reading := range typed.Readings {
		places := decimal.Places(reading)
		if n.byPlaces[places] == nil && places <= mostPlaces {
			n.byPlaces[places] = n.rounded(places)
		}
		if reference := n.byPlaces[places][reading]; reference != "" {
			return reference
		}
	}
	return ""
}

// rounded maps each value, rounded to some decimals, to a reference that shows it. With no decimals it maps the numbers
// of rows too. A member's key, such as 2024, is left out: typing that only names the member.
func (n *Finder) rounded(places int) map[string]string {
	m, references := n.metrics, map[string]string{}
	add := func(number, reference string) { references[number] = cmp.Or(references[number], reference) }
	var keys []string
	for _, name := range m.Order {
		for _, cell := range m.Figures[name].Cells {
			keys = append(keys, cell.Key...)
			if value := cell.Precise(); value != nil && (places == 0 || !value.IsInt() || !cell.Kind.Whole()) {
				add(strings.TrimPrefix(decimal.Round(value, places), "-"), "{{"+cell.Address(name).String()+"}}")
			}
		}
	}
	if places == 0 {
		if m.Dataset.Rows > 0 {
			add(strconv.Itoa(m.Dataset.Rows), "{{dataset.rows}}")
		}
		for _, name := range m.Order {
			for _, cell := range m.Figures[name].Cells {
				if cell.N != nil {
					add(fmt.Sprint(*cell.N), "{{"+cell.Address(name).String()+" n}}")
				}
				if cell.N != nil && cell.Of != nil {
					add(fmt.Sprint(*cell.Of), "{{"+cell.Address(name).String()+" of}}")
				}
			}
		}
	}
	for _, key := range keys {
		delete(references, key)
	}
	return references
}
