package measure

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/inference"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// This file turns the rows of one base into the numbers that package inference fits.

// A modelBase is a model of one base.
type modelBase struct {
	inference.Model
	shared  *model
	members [][]member // of each term, those that have rows, the reference first
	cells   []int      // the place of each coefficient's cell
}

type member struct {
	key  string
	rows []int32
}

// arrange gathers the numbers of some rows.
func (m *model) arrange(used rowexpr.Selection) (*modelBase, error) {
	b := &modelBase{shared: m, cells: []int{0}, members: make([][]member, len(m.terms))}
	b.Model = inference.Model{Family: m.family, Rows: used.List(), Design: m.Design, Survey: m.Figure.Weighted}
	b.Outcome, b.Exposure = m.outcome.in(b.Rows), m.exposure.in(b.Rows)
	first := 1
	for i, t := range m.terms {
		if t.Group == nil {
			b.Terms, b.cells = append(b.Terms, inference.Term{Values: t.in(b.Rows), Size: 1}), append(b.cells, first)
		} else if err := b.addGroup(i, used, first); err != nil {
			return nil, err
		}
		first += t.size()
	}
	return b, b.checkCounts()
}

// addGroup adds a term, whose first cell has some place.
func (b *modelBase) addGroup(index int, used rowexpr.Selection, cell int) error {
	t, members := b.shared.terms[index], make([]member, 1)
	for place, part := range t.Group.Divide(used) {
		own := member{t.Group.Members()[place].Key, part.List()}
		if place == t.reference {
			members[0] = own
			continue
		}
		if len(own.rows) > 0 {
			members, b.cells = append(members, own), append(b.cells, cell)
		}
		cell++
	}
	switch {
	case len(b.Rows) == 0:
		return fmt.Errorf("no row has the outcome, %s and every other term; check among and the empty cells", t.Name)
	case len(members[0].rows) == 0:
		return fmt.Errorf("the reference member %s of %s has no rows; choose another, as in reference = { %[2]s = %q }",
			diag.Quote(members[0].key), t.Name, members[1].key)
	case len(members) == 1:
		return errOneMember(t.Name)
	}
	places := make([]uint8, len(b.Rows))
	for place, own := range members[1:] {
		at := 0
		for _, row := range own.rows {
			for b.Rows[at] != row {
				at++
			}
			places[at] = uint8(1 + place)
		}
	}
	b.Terms, b.members[index] = append(b.Terms, inference.Term{Members: places, Size: len(members) - 1}), members
	return nil
}
