package disclosure

import (
	"cmp"
	"slices"
)

// An atom is the rows that are in the same counts. It lists those counts, by their numbers, from the lowest.
//
// Only atoms that have rows exist. So a reader is taken to know every combination that nobody has, which is more than
// most do.
type atom []int32

// A node stands for the rows that are in one count, and in all those of its parent.
type node struct {
	parent, count int32
	child         int32 // the latest, which may be that of the count at hand
}

// findAtoms divides the rows of some counts. Atoms that share their first counts follow each other.
func findAtoms(counts []*Count) (atoms []atom) {
	nodes, nodeOf := []node{{count: -1}}, map[*Pool][]int32{}
	for number, c := range counts {
		if c.Rows == nil {
			continue
		}
		pool, place := cmp.Or(c.Pool.Within, c.Pool), c.Pool.Place
		if nodeOf[pool] == nil {
			nodeOf[pool] = make([]int32, pool.Rows)
		}
		at := nodeOf[pool]
		for row := range c.Rows {
			if place != nil {
				row = place(row)
			}
			parent := at[row]
			if nodes[nodes[parent].child].count != int32(number) {
				nodes[parent].child = int32(len(nodes))
				nodes = append(nodes, node{parent: parent, count: int32(number)})
			}
			at[row] = nodes[parent].child
		}
	}
	isAtom := make([]bool, len(nodes))
	for _, at := range nodeOf {
		for _, last := range at {
			isAtom[last] = true
		}
	}
	for last := 1; last < len(nodes); last++ {
		var a atom
		for n := int32(last); n > 0 && isAtom[last]; n = nodes[n].parent {
			a = append(a, nodes[n].count)
		}
		if a != nil {
			slices.Reverse(a)
			atoms = append(atoms, a)
		}
	}
	slices.SortFunc(atoms, slices.Compare)
	return atoms
}
