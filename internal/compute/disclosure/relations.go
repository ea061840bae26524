package disclosure

import (
	"context"
	"slices"
)

// A problem is some counts, with all the equations among them. Each count is an unknown, by its number.
type problem struct {
	statements, earlier []*Statement

	counts    []*Count // in the order in which they are offered
	numbers   map[*Count]int32
	secrets   []*Count // the small ones
	relations []vector // each says that its sum is 0
	work      *budget
}

func newProblem(ctx context.Context, statements, earlier []*Statement) *problem {
	p := &problem{statements: statements, earlier: earlier, numbers: map[*Count]int32{}, work: newBudget(ctx)}
	all := slices.Concat(earlier, statements)
	for _, turn := range inOrder(all) {
		p.add(turn.count)
	}
	stated := len(p.counts)
	for _, c := range p.counts[:stated] {
		for _, term := range c.Terms {
			p.add(term.Count)
		}
	}
	atoms := findAtoms(p.counts)
	for _, difference := range smallDifferences(p.counts[:stated], atoms) {
		p.add(difference)
	}
	if p.secrets != nil || slices.ContainsFunc(all, func(s *Statement) bool { return s.Hidden }) {
		p.findRelations(atoms)
	}
	return p
}

// add numbers a count, if it is new. A count of 0 is taken to be known, and gets no number.
func (p *problem) add(c *Count) {
	if _, seen := p.numbers[c]; seen || c.Size == 0 {
		return
	}
	p.numbers[c], p.counts = int32(len(p.counts)), append(p.counts, c)
	if c.IsSmall() {
		p.secrets = append(p.secrets, c)
	}
}

// findRelations finds a basis of the equations that hold whatever the sizes of the atoms are. Such an equation gives
// each count a factor, so that the factors of each atom's counts add up to 0.
func (p *problem) findRelations(atoms []atom) {
	factors := newSpace(len(p.counts), p.work)
	for _, a := range atoms {
		counts := make(vector, len(a))
		for i, number := range a {
			counts[i] = entry{number, 1}
		}
		if sum := factors.sum(counts); len(sum) > 0 {
			factors.constrain(sum, factors.leastUsed(sum))
		}
	}
	byFree := make([]vector, len(p.counts))
	for number, c := range p.counts {
		if c.Terms != nil {
			p.relations = append(p.relations, p.definition(c))
			continue
		}
		for _, e := range factors.value(int32(number)) {
			byFree[e.unknown] = append(byFree[e.unknown], entry{int32(number), e.factor})
		}
	}
	p.relations = append(p.relations, slices.DeleteFunc(byFree, func(v vector) bool { return v == nil })...)
	slices.SortStableFunc(p.relations, func(a, b vector) int { return len(a) - len(b) })
}

// definition is the equation of a count that has Terms.
func (p *problem) definition(c *Count) vector {
	equation := vector{{p.numbers[c], negative(1)}}
	for _, term := range c.Terms {
		if term.Count.Size > 0 {
			below := times(residue(term.Times.Denom()), uint64(term.Over))
			equation = append(equation, entry{p.numbers[term.Count], over(residue(term.Times.Num()), below)})
		}
	}
	return equation
}
