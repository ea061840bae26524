package diag

import (
	"fmt"
	"slices"
	"strings"
)

// Any stands in an id for whatever one part of it may be, as in no-answer-code:<any>:-1.
// A star would not do, since cells may hold one.
const Any = "<any>"

// wider lists the ids that have Any for one part of a Recurring finding's id.
func (id ID) wider() (all []ID) {
	parts := strings.Split(id.subject, "\x00")
	for i := 1; i < len(parts) && id.has(Recurring); i++ {
		all = append(all, ID{id.Check, strings.Join(slices.Replace(slices.Clone(parts), i, i+1, Any), "\x00")})
	}
	return all
}

// gatherRecurring puts the first of several findings that share a wider id in the place of them all.
func gatherRecurring(problems []Problem) (all []Problem) {
	const several = 3
	parts := map[ID][]string{} // by a wider id, what Any stands for
	for _, p := range problems {
		for i, id := range p.ID.wider() {
			parts[id] = append(parts[id], strings.Split(p.ID.subject, "\x00")[i+1])
		}
	}
	for id, own := range parts {
		seen := map[string]bool{} // a finding may be made in each language
		parts[id] = slices.DeleteFunc(own, func(part string) bool { was := seen[part]; seen[part] = true; return was })
	}
	shown := map[ID]bool{}
	for _, p := range problems {
		widest := slices.MaxFunc(append(p.ID.wider(), p.ID), func(a, b ID) int { return len(parts[a]) - len(parts[b]) })
		if len(parts[widest]) < several {
			all = append(all, p)
		} else if !shown[widest] {
			p.Message += fmt.Sprintf("\n    The same holds %d times, for %s.", len(parts[widest]), QuoteSome(parts[widest]))
			p.ID, shown[widest] = widest, true
			all = append(all, p)
		}
	}
	return all
}
