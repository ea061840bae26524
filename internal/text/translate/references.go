package translate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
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
	if difference(source, translation) == "" {
		return
	}
	if d := difference(c.withoutUnits(source), c.withoutUnits(translation)); d != "" {
		c.add(References, at, "%s; quote the same figures as the source", d)
	}
}

// unitLike is a reference whose last word is a later form or a claim, unless the report has a unit of that name.
var unitLike = regexp.MustCompile(
	`^\{\{(?:([\w-]+):)?(?:claim(?:@\S+)? (\S+)|.* (` + strings.Join(metrics.LaterForms, "|") + `))\}\}$`)

// withoutUnits takes such units off the references, since a translation may vary them.
func (c *comparison) withoutUnits(references []string) []string {
	references = slices.Clone(references)
	for i, written := range references {
		match := unitLike.FindStringSubmatch(written)
		if match == nil {
			continue
		}
		word := match[2] + match[3]
		own, standIns := c.files.Labels(cmp.Or(match[1], c.report), c.sourceLang, c.Lang, new(diag.List))
		if _, isUnit := own.Over(standIns).Index()[metrics.Address{"units", word}.Key()]; isUnit {
			references[i] = strings.TrimSuffix(written, " "+word+"}}") + "}}"
		}
	}
	return references
}
