package rowexpr

import "iter"

// A chain has the members of several groups, one after another. Only those of the first count in any, all and count.
type chain struct {
	Group
	parts   []Group
	members []Member
}

// Chain joins groups. Rename gives a member its key, from the place of its group and its key there.
func Chain(parts []Group, rename func(part int, key string) string) Group {
	g := &chain{Group: parts[0], parts: parts}
	for i, part := range parts {
		for _, m := range part.Members() {
			g.members = append(g.members, Member{rename(i, m.Key), m.Unknown})
		}
	}
	return g
}

// WithNets adds members that hold the rows of several others.
func WithNets(g, nets Group) Group {
	return Chain([]Group{g, nets}, func(_ int, key string) string { return key })
}

// WithoutNets undoes WithNets, and leaves a group without nets as it is.
func WithoutNets(g Group) Group {
	if c, ok := g.(*chain); ok {
		return c.Group
	}
	return g
}

func (g *chain) Members() []Member { return g.members }

func (g *chain) Divide(base Selection) iter.Seq2[int, Selection] {
	return func(yield func(int, Selection) bool) {
		first := 0
		for _, part := range g.parts {
			for place, rows := range part.Divide(base) {
				if !yield(first+place, rows) {
					return
				}
			}
			first += len(part.Members())
		}
	}
}

func (g *chain) has(ev *Evaluator, member int) Truth {
	parts := g.parts
	for member >= len(parts[0].Members()) {
		member, parts = member-len(parts[0].Members()), parts[1:]
	}
	return parts[0].has(ev, member)
}

// Everyone returns the group whose one member holds every row.
func (ev *Evaluator) Everyone(key string) Group {
	return Conditions([]string{key}, []Truth{{True: ev.All, Unknown: ev.None}})
}
