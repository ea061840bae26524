// Package disclosure chooses what a report must hide, so that no small count can be worked out by adding and
// subtracting the counts that it shows. Start at Protect. docs/reference/small-counts.md states the guarantee.
//
// The method is that of Statistics Norway's GaussSuppression (Langsrud 2024, "Secondary Cell Suppression by Gaussian
// Elimination"): go through the counts from the largest, and show each unless a secret would then follow. It has steps:
//
//  1. atoms.go divides the rows into atoms, which no count tells apart.
//  2. relations.go finds every equation that holds among the counts, such as a total that is the sum of its parts.
//  3. differences.go adds the secrets that are no cell: the few rows by which one count exceeds another.
//  4. reader.go keeps what follows from the counts that are shown so far.
//
// All of it is linear algebra, in space.go. The package knows nothing of figures or files.
package disclosure

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"
)

// A Pool is the rows of one dataset.
type Pool struct {
	Rows     int
	MinCount int64

	// An earlier release may have read some of the same rows. Its pool then names the one that has them, and where.
	Within *Pool
	Place  func(row int) int
}

// A Count is the size of some rows, or a sum of multiples of other counts.
type Count struct {
	Pool  *Pool
	Rows  iter.Seq[int] // nil if it has Terms
	Terms []Term
	Size  int64

	Events  string // the expression that Size adds up; empty if it counts people
	Blanks  *Count // the rows that its figure leaves out as unknown; may be nil
	AtLeast bool   // readers know that it is not below MinCount

	Known bool // set by Protect: it follows from what is shown
}

// A Term is a count, multiplied by Times and divided by Over.
type Term struct {
	Count *Count
	Times *big.Rat
	Over  int64
}

// IsSmall reports whether the count is from 1 to MinCount − 1.
func (c *Count) IsSmall() bool { return 0 < c.Size && c.Size < c.Pool.MinCount }

// Less returns the count without a part of it.
func (c *Count) Less(part *Count) *Count {
	terms := []Term{{c, big.NewRat(1, 1), 1}, {part, big.NewRat(-1, 1), 1}}
	return &Count{Pool: c.Pool, Terms: terms, Size: c.Size - part.Size}
}

// A Statement is something that is shown or hidden as a whole, such as a cell's value.
type Statement struct {
	Counts []*Count // all that it tells
	Keeps  *Count   // if it is hidden, this must not follow from the rest, however large; may be nil
	Rank   int      // those of a lower rank are shown first
	Hidden bool     // set by Protect, or before it

	// Protects is set by Protect to the secret that the statement would have told, which may be among its own Counts.
	// It is nil if the statement would have told a difference, or a count that is as low as it can be.
	Protects *Count
}

// ErrEntangled says that the work is past its limit.
var ErrEntangled = errors.New(
	"the counts overlap in too many ways to prove that the small ones stay hidden; publish fewer cross-tables of this dataset, merge members until no count is small or, if the answers are no secret, set min_count = 0")

// Protect hides the statements that hold a small count, and as many others as it must. Earlier are the statements of
// earlier releases. They cannot be taken back, so one that Protect marks as hidden has given a secret away.
func Protect(ctx context.Context, statements, earlier []*Statement) error {
	var problems []*problem
	if earlier != nil {
		problems = append(problems, newProblem(ctx, statements, earlier))
	}
	// The release must also hold by itself, for whoever checks it without the earlier ones.
	problems = append(problems, newProblem(ctx, statements, nil))
	for again := true; again; {
		again = false
		for i, p := range problems {
			hasHidden, isLate := p.decide()
			if err := p.work.err(); err != nil {
				return err
			}
			again = again || isLate || hasHidden && i > 0 // which the first has not seen
		}
	}
	return nil
}

// decide goes through the statements once, and reports whether it has hidden any. If that was too late to protect all
// that goes with one, it must be called again.
func (p *problem) decide() (hasHidden, isLate bool) {
	all := slices.Concat(p.earlier, p.statements)
	for _, s := range all {
		if at := slices.IndexFunc(s.Counts, (*Count).IsSmall); at >= 0 {
			s.Hidden, s.Protects = true, s.Counts[at]
		}
	}
	r := p.newReader()
	p.offer(r, p.earlier, func(*Statement) {})
	for _, s := range all {
		if s.Hidden {
			r.keep(s.Keeps)
			r.keepAboveLeast(s.Keeps)
		}
	}
	p.offer(r, p.statements, func(s *Statement) {
		hasHidden, isLate = true, !r.keep(s.Keeps) || !r.keepAboveLeast(s.Keeps) || isLate
	})
	for _, c := range p.counts {
		c.Known = r.knows(c)
	}
	return hasHidden, isLate
}

// offer shows the reader each count that a statement still needs, the largest first, and hides the statements of those
// that would tell a secret.
func (p *problem) offer(r *reader, statements []*Statement, onHiding func(*Statement)) {
	for _, turn := range inOrder(statements) {
		if s := turn.statement; !s.Hidden && p.work.err() == nil {
			if secret, ok := r.learn(turn.count); !ok {
				s.Hidden, s.Protects = true, secret
				onHiding(s)
			}
		}
	}
}

// A turn is one count of one statement.
type turn struct {
	statement *Statement
	count     *Count
}

func inOrder(statements []*Statement) (turns []turn) {
	for _, s := range statements {
		for _, c := range s.Counts {
			turns = append(turns, turn{s, c})
		}
	}
	slices.SortStableFunc(turns, func(a, b turn) int {
		return cmp.Or(cmp.Compare(a.statement.Rank, b.statement.Rank), cmp.Compare(b.count.Size, a.count.Size))
	})
	return turns
}
