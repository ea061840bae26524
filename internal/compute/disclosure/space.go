package disclosure

import (
	"context"
	"math/big"
	"math/bits"
	"slices"
)

// This file solves linear equations whose right sides are 0, exactly. Numbers are residues of a large prime, so they
// never grow. One that is not 0 passes for 0 about once in 10¹⁸ times.

const prime = 1<<61 - 1

func times(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return reduced(low&prime + (high<<3 | low>>61))
}

// reduced takes a number below twice the prime.
func reduced(a uint64) uint64 { return min(a, a-prime) }

func negative(a uint64) uint64 { return reduced(prime - a) }

// over divides by Fermat's little theorem.
func over(a, b uint64) uint64 {
	switch b {
	case 1:
		return a
	case prime - 1:
		return negative(a)
	}
	for power := uint64(prime - 2); power > 0; power, b = power>>1, times(b, b) {
		if power&1 == 1 {
			a = times(a, b)
		}
	}
	return a
}

func residue(n *big.Int) uint64 { return new(big.Int).Mod(n, big.NewInt(prime)).Uint64() }

// A vector is a sum of multiples of unknowns. Unless it is only an argument of space.sum, they are in order, and no
// factor is 0.
type vector []entry

type entry struct {
	unknown int32
	factor  uint64
}

func (e entry) isZero() bool { return e.factor == 0 }

func (v vector) last() int32 { return v[len(v)-1].unknown }

func (v vector) find(unknown int32) (int, bool) {
	return slices.BinarySearchFunc(v, unknown, func(e entry, unknown int32) int { return int(e.unknown - unknown) })
}

// isMultipleOf reports whether the vector is another, which is not empty, times a number that is not 0.
func (v vector) isMultipleOf(w vector) bool {
	return slices.EqualFunc(v, w, func(a, b entry) bool {
		return a.unknown == b.unknown && times(a.factor, w[0].factor) == times(b.factor, v[0].factor)
	})
}

// A space is all the solutions of the equations so far.
type space struct {
	values []vector  // of each unknown, in terms of those that are still free; read them with value
	zeros  []int     // how many factors of each value have become 0, and are still to be taken out
	users  [][]int32 // of each free unknown, the values that hold it, and perhaps some that no longer do
	work   *budget

	totals []uint64 // of each unknown, while sum works; all 0 otherwise
	room   vector   // for merge
}

func newSpace(unknowns int, work *budget) *space {
	s := &space{values: make([]vector, unknowns), zeros: make([]int, unknowns), users: make([][]int32, unknowns)}
	s.work, s.totals = work, make([]uint64, unknowns)
	for i := range int32(unknowns) {
		s.values[i], s.users[i] = vector{{i, 1}}, []int32{i}
	}
	return s
}

func (s *space) clone() *space {
	twin := &space{slices.Clone(s.values), slices.Clone(s.zeros), slices.Clone(s.users), s.work, s.totals, nil}
	for i := range twin.values {
		twin.values[i], twin.users[i] = slices.Clone(s.values[i]), slices.Clone(s.users[i])
	}
	return twin
}

// size is the length of an unknown's value.
func (s *space) size(unknown int32) int { return len(s.values[unknown]) - s.zeros[unknown] }

// value lasts until the next equation.
func (s *space) value(unknown int32) vector {
	if s.zeros[unknown] > 0 {
		s.work.spend(len(s.values[unknown]))
		s.values[unknown], s.zeros[unknown] = slices.DeleteFunc(s.values[unknown], entry.isZero), 0
	}
	return s.values[unknown]
}

// isMultiple reports whether an unknown's value is a vector, which is not empty, times a number that is not 0.
func (s *space) isMultiple(unknown int32, of vector) bool {
	return s.size(unknown) == len(of) && s.value(unknown).isMultipleOf(of)
}

// sum writes a vector in terms of the free unknowns.
func (s *space) sum(v vector) (sum vector) {
	if s.work.err() != nil {
		return nil
	}
	var met []int32
	for _, e := range v {
		s.work.spend(s.size(e.unknown))
		for _, part := range s.value(e.unknown) {
			if s.totals[part.unknown] == 0 {
				met = append(met, part.unknown)
			}
			s.totals[part.unknown] = reduced(s.totals[part.unknown] + times(part.factor, e.factor))
		}
	}
	slices.Sort(met)
	for _, unknown := range met {
		if s.totals[unknown] != 0 {
			sum, s.totals[unknown] = append(sum, entry{unknown, s.totals[unknown]}), 0
		}
	}
	return sum
}

// leastUsed returns the unknown of a vector that the fewest values hold, so that solving for it changes the least.
func (s *space) leastUsed(v vector) int32 {
	return slices.MinFunc(v, func(a, b entry) int { return len(s.users[a.unknown]) - len(s.users[b.unknown]) }).unknown
}

// settle adds the equation that a vector of free unknowns is 0. It solves for the last, which is offered last too, so
// that a long value is seldom an equation in its turn.
func (s *space) settle(v vector) {
	if len(v) > 0 && s.work.err() == nil {
		s.constrain(slices.Clone(v), v.last())
	}
}

// constrain adds the equation that a vector of free unknowns is 0, by solving it for one of them.
func (s *space) constrain(v vector, pivot int32) {
	at, _ := v.find(pivot)
	scale, users := negative(over(1, v[at].factor)), s.users[pivot]
	s.users[pivot] = nil
	for _, user := range users {
		if at, holds := s.values[user].find(pivot); holds && !s.values[user][at].isZero() {
			s.add(user, v, times(s.values[user][at].factor, scale))
		}
	}
}

// add adds factor × w to a value, and notes the unknowns that are new to it. If there are none and w is much the
// shorter, the value is changed in place, so that a grand total is not copied for each of its parts.
func (s *space) add(user int32, w vector, factor uint64) {
	v := s.values[user]
	inPlace := 16*len(w) < len(v)
	if inPlace {
		inPlace = !slices.ContainsFunc(w, func(e entry) bool {
			at, holds := v.find(e.unknown)
			return !holds || v[at].isZero()
		})
	}
	if !inPlace {
		s.merge(user, w, factor)
		return
	}
	s.work.spend(16 * len(w))
	for _, e := range w {
		at, _ := v.find(e.unknown)
		v[at].factor = reduced(v[at].factor + times(e.factor, factor))
		if v[at].isZero() {
			s.zeros[user]++
		}
	}
}

// merge is add for any w.
func (s *space) merge(user int32, w vector, factor uint64) {
	v, sum := s.value(user), s.room[:0]
	s.work.spend(len(v) + len(w))
	for _, e := range w {
		for ; len(v) > 0 && v[0].unknown < e.unknown; v = v[1:] {
			sum = append(sum, v[0])
		}
		e.factor = times(e.factor, factor)
		if len(v) > 0 && v[0].unknown == e.unknown {
			e.factor, v = reduced(e.factor+v[0].factor), v[1:]
		} else {
			s.users[e.unknown] = append(s.users[e.unknown], user)
		}
		if e.factor != 0 {
			sum = append(sum, e)
		}
	}
	s.room = append(sum, v...)
	s.values[user] = append(s.values[user][:0], s.room...)
}

// mostWork is the limit on the steps of one problem.
const mostWork = 2_000_000_000

// A budget stops work that is past the limit, or is no longer wanted.
type budget struct {
	ctx  context.Context
	left int64
}

func newBudget(ctx context.Context) *budget { return &budget{ctx, mostWork} }

func (b *budget) spend(steps int) { b.left -= int64(steps) }

func (b *budget) err() error {
	if b.left < 0 {
		return ErrEntangled
	}
	return b.ctx.Err()
}
