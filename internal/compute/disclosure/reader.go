package disclosure

// A reader is someone who knows every equation among the counts, and the counts that are shown so far. To them, each
// count may differ from the truth by a combination of some free numbers; they know it if that combination is empty.
//
// They also know that a hidden count is at least 1, so two hidden 1s under a shown 2 can differ in neither direction.
// So the reader keeps a second space, in which all counts at their least differ alike, and they must be able to.
type reader struct {
	*problem
	plain, raised *space
	isSecret      []bool
	lowest        int32 // a count that is at its least, or -1; raised is nil until there is one
}

func (p *problem) newReader() *reader {
	r := &reader{problem: p, plain: newSpace(len(p.counts), p.work), isSecret: make([]bool, len(p.counts)), lowest: -1}
	for _, relation := range p.relations {
		r.plain.settle(r.plain.sum(relation))
	}
	for _, c := range p.secrets {
		r.keep(c)
		if c.Size == 1 {
			r.raise(p.numbers[c])
		}
	}
	return r
}

func (r *reader) knows(c *Count) bool { return c.Size == 0 || r.plain.size(r.numbers[c]) == 0 }

// keep makes a count secret, and reports whether that is in time. The count may be nil.
func (r *reader) keep(c *Count) bool {
	if c == nil || c.Size == 0 {
		return true
	}
	r.isSecret[r.numbers[c]] = true
	return !r.knows(c)
}

// keepAboveLeast is keep for a count that readers know to be at least MinCount, and that is no more.
func (r *reader) keepAboveLeast(c *Count) bool {
	return c == nil || !c.AtLeast || c.Size != c.Pool.MinCount || r.raise(r.numbers[c])
}

// raise has a count differ as the others at their least do, and reports whether it can.
func (r *reader) raise(number int32) bool {
	if r.plain.size(number) == 0 {
		return false
	}
	if r.raised == nil {
		r.raised, r.lowest = r.plain.clone(), number
	}
	alike := r.raised.sum(vector{{number, 1}, {r.lowest, negative(1)}})
	if r.raised.isMultiple(r.lowest, alike) {
		return false
	}
	r.raised.settle(alike)
	return true
}

// learn tells the reader a count, unless a secret would follow. The secret is then returned, if it is a stated count.
func (r *reader) learn(c *Count) (secret *Count, ok bool) {
	if r.knows(c) {
		return nil, true
	}
	number := r.numbers[c]
	value := r.plain.value(number)
	for _, other := range r.plain.users[value.last()] {
		if r.isSecret[other] && r.plain.isMultiple(other, value) {
			return r.counts[other], false
		}
	}
	if r.raised != nil {
		if r.raised.isMultiple(r.lowest, r.raised.value(number)) {
			return nil, false
		}
		r.raised.settle(r.raised.value(number))
	}
	r.plain.settle(value)
	return nil, true
}
