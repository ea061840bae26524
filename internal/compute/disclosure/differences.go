package disclosure

import (
	"fmt"
	"slices"
)

// smallDifferences finds the counts that hold all the rows of another and only a few more, as "all staff" and "staff
// but the director" do. It returns each such difference.
//
// It passes over rows that the smaller count lacks for a blank cell, and over rows that make up a small count of their
// own: most tables have both, and neither singles out anyone by what is known of them.
func smallDifferences(counts []*Count, atoms []atom) (differences []*Count) {
	f := differenceFinder{counts, atoms, make([][]int32, len(counts))}
	for i, a := range atoms {
		for _, number := range a {
			if int(number) < len(counts) {
				f.atomsOf[number] = append(f.atomsOf[number], int32(i))
			}
		}
	}
	seen := map[string]bool{}
	for number, part := range counts {
		if f.atomsOf[number] == nil || part.IsSmall() {
			continue
		}
		for _, other := range atoms[f.atomsOf[number][0]] {
			if int(other) >= len(counts) {
				break
			}
			whole := counts[other]
			if gap := whole.Size - part.Size; gap < 1 || gap >= whole.Pool.MinCount || whole.Events != part.Events {
				continue
			}
			rest, isPart := without(f.atomsOf[other], f.atomsOf[number])
			if key := fmt.Sprint(rest); isPart && !seen[key] && !f.isExplained(rest, part) {
				seen[key], differences = true, append(differences, whole.Less(part))
			}
		}
	}
	return differences
}

type differenceFinder struct {
	counts  []*Count
	atoms   []atom
	atomsOf [][]int32 // of each count, in order
}

// isExplained reports whether each of some atoms, which a count lacks, is blank to it or is in a small count that
// lies within them.
func (f differenceFinder) isExplained(rest []int32, part *Count) bool {
	explains := func(number int32) bool {
		if int(number) >= len(f.counts) {
			return false
		}
		_, isWithin := without(rest, f.atomsOf[number][:min(len(rest)+1, len(f.atomsOf[number]))])
		return f.counts[number] == part.Blanks || f.counts[number].IsSmall() && isWithin
	}
	return !slices.ContainsFunc(rest, func(i int32) bool { return !slices.ContainsFunc(f.atoms[i], explains) })
}

// without takes some numbers out of a list, and reports whether it had them all. Both are in order.
func without(whole, part []int32) (rest []int32, isPart bool) {
	for _, number := range whole {
		if len(part) > 0 && part[0] < number {
			return nil, false
		} else if len(part) > 0 && part[0] == number {
			part = part[1:]
		} else {
			rest = append(rest, number)
		}
	}
	return rest, len(part) == 0
}
