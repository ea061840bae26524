package passage

import "strings"

// Marked writes a new text with its changes for a terminal, as git does: It [-fell-]{+rose+}.
func Marked(old, now string) string {
	return marked(old, now, func(same string) string { return same })
}

// Abridged is Marked with only a few of the unchanged words around each change.
func Abridged(old, now string) string {
	return marked(old, now, func(same string) string {
		const kept = 5
		all := words(same)
		if len(all) <= 3*kept {
			return same
		}
		return same[:all[kept-1].End] + " … " + same[all[len(all)-kept].Start:]
	})
}

func marked(old, now string, show func(same string) string) string {
	var b strings.Builder
	done := 0
	for _, e := range Edits(old, now) {
		b.WriteString(show(now[done:e.New.Start]))
		if e.Old.Start < e.Old.End {
			if e.New.Start == e.New.End && strings.HasSuffix(old[:e.Old.Start], " ") {
				b.WriteString(" ")
			}
			b.WriteString("[-" + old[e.Old.Start:e.Old.End] + "-]")
		}
		if e.New.Start < e.New.End {
			b.WriteString("{+" + now[e.New.Start:e.New.End] + "+}")
		}
		done = e.New.End
	}
	return b.String() + show(now[done:])
}
