package labels

import (
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
)

// maxRepeated is the limit, in bytes, on the labels that tables, charts and CSV files write once for each cell.
const maxRepeated = 64 << 20

// CheckSize refuses resolved labels that would fill the memory, since each cell repeats its figure's title, its unit
// and the labels of its members. The error is at the label that adds most.
func (l *Labels) CheckSize(entries localefile.Entries, m *metrics.Metrics) error {
	uses := map[string]int{} // by Address.Key
	for name, f := range m.Figures {
		if f == nil {
			continue
		}
		uses[metrics.Address{"figures", name, "title"}.Key()] += len(f.Cells)
		uses[metrics.Address{"units", f.Definition.Unit}.Key()] += len(f.Cells)
		m.EachMember(f, func(group, key string, cells int) {
			uses[metrics.Address{"members", group, key}.Key()] += cells
		})
	}
	var heaviest localefile.Entry
	total, most := 0, 0
	for _, e := range entries {
		length := len(l.Get(e.Path...).String())
		for _, form := range e.Forms { // a unit is not resolved until it has a number
			length = max(length, len(form))
		}
		repeated := length * uses[e.Path.Key()]
		total += repeated
		if repeated > most {
			heaviest, most = e, repeated
		}
	}
	if total <= maxRepeated {
		return nil
	}
	return diag.At(heaviest.Pos,
		"the labels, counted for each cell that shows them, come to more than the limit of %d MiB; shorten %s, which %d cells show",
		maxRepeated>>20, diag.Quote(heaviest.Key), uses[heaviest.Path.Key()])
}
