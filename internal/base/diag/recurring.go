package diag

import (
	"fmt"
	"strings"
)

// Any stands in an id for any column or figure, as in no-answer-code:<any>:-1. A star would not do, since a column
// may be called that.
const Any = "<any>"

// wider puts Any in the place of the first part of a Recurring finding's id, and also returns that part.
// It leaves any other id as it is.
func (id ID) wider() (wider ID, first string) {
	parts := strings.Split(id.subject, "\x00")
	if len(parts) < 2 || !id.has(Recurring) {
		return id, ""
	}
	first, parts[1] = parts[1], Any
	return ID{id.Check, strings.Join(parts, "\x00")}, first
}

// gatherRecurring puts the first of several findings that share a wider id in the place of them all.
func gatherRecurring(problems []Problem) (all []Problem) {
	const several = 3
	subjects, seen := map[ID][]string{}, map[ID]bool{} // a finding may be made in each language
	for _, p := range problems {
		if wider, first := p.ID.wider(); first != "" && !seen[p.ID] {
			subjects[wider], seen[p.ID] = append(subjects[wider], first), true
		}
	}
	shown := map[ID]bool{}
	for _, p := range problems {
		switch wider, _ := p.ID.wider(); {
		case len(subjects[wider]) < several:
			all = append(all, p)
		case !shown[wider]:
			p.Message += fmt.Sprintf(" (the same holds for %s)", QuoteSome(subjects[wider][1:]))
			p.ID, shown[wider] = wider, true
			all = append(all, p)
		}
	}
	return all
}
