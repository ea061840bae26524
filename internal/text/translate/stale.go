package translate

import "slices"

// staleProse names each block of the source that the record does not hold in
// the same section, and each section that lost a block or changed their order.
func (c *comparison) staleProse(pairs []pair) {
	var ids []string
	groups := map[string][]pair{} // sections without ids form one group, so that a new one shifts no other
	for _, p := range pairs {
		id := p.source.ID
		if groups[id] == nil {
			ids = append(ids, id)
		}
		groups[id] = append(groups[id], p)
	}
	accepted := c.accepted.byKey()
	for _, id := range ids {
		c.staleGroup(groups[id], accepted[id])
	}
}

func (c *comparison) staleGroup(pairs []pair, accepted []string) {
	left := map[string]int{}
	for _, h := range accepted {
		left[h]++
	}
	var current []string
	changed := false
	for _, p := range pairs {
		for i, b := range p.source.Blocks {
			h := hash(b.Text)
			current, c.current = append(current, h), append(c.current, unit{p.source.ID, h})
			left[h]--
			if left[h] >= 0 {
				continue
			}
			// A section that is absent is already a gap.
			changed = true
			if len(c.accepted.units) > 0 && p.translation.key != "" {
				c.addStale(p.place(i), "the source changed")
			}
		}
	}
	switch {
	case len(current) < len(accepted):
		c.addStale(pairs[0].whole(), "the source lost a paragraph")
	case !changed && !slices.Equal(current, accepted):
		c.addStale(pairs[0].whole(), "the source's paragraphs changed places")
	}
}
