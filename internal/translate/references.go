package translate

import (
	"strings"

	"github.com/imprint/imprint/internal/fold"
)

// without returns the items of a that remain when each item of b cancels one.
func without(a, b []string) []string {
	count := map[string]int{}
	for _, item := range b {
		count[fold.Key(item)]++
	}
	var rest []string
	for _, item := range a {
		key := fold.Key(item)
		count[key]--
		if count[key] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}

// difference words what a translation lacks and adds, in whatever order; it is
// empty if the two agree.
func difference(source, translation []string) string {
	lacks, adds := strings.Join(without(source, translation), ", "), strings.Join(without(translation, source), ", ")
	switch {
	case lacks != "" && adds != "":
		return "has " + adds + " where the source has " + lacks
	case lacks != "":
		return "lacks " + lacks
	case adds != "":
		return "has " + adds + " beyond what the source has"
	}
	return ""
}

func (c *comparison) references(at place, source, translation []string) {
	if d := difference(source, translation); d != "" {
		c.add(References, at, "%s; quote the same figures as the source", d)
	}
}
