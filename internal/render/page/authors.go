package page

import (
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
)

// authors lists the names, with or without links to their ORCID records.
func (p *Report) authors(linked bool) rich.Text {
	var names []rich.Text
	separator := p.r.say("page.list_separator")
	for _, a := range p.manuscript.Spec.Authors {
		name := p.r.Locale.Literal(a.String())
		if strings.ContainsAny(a.String(), ",،、，") {
			separator = p.r.say("page.long_separator")
		}
		if linked {
			name = name.Link(a.ORCID)
		}
		names = append(names, name)
	}
	return rich.JoinWith(separator, names...)
}
