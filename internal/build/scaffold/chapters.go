package scaffold

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/pattern"
)

// A chapter is some topics of a long report.
type chapter struct {
	Name   string
	Topics []*topic
}

// How many topics a page has.
const (
	maxOnOnePage = 15
	perChapter   = 10
)

// sectionName is the start of a name such as s3q1 or B12, where a questionnaire numbers its sections.
var sectionName = pattern.Lazy(`^(?:([A-Za-z]+[0-9]+)[A-Za-z]+[0-9]|([A-Za-z])[0-9])`)

// divideIntoChapters follows the sections that the columns' names show, and divides a long one evenly.
func (p *proposal) divideIntoChapters() {
	if len(p.Topics) <= maxOnOnePage {
		return
	}
	var sections [][]*topic
	last := ""
	for i, t := range p.Topics {
		name := ""
		if match := sectionName().FindStringSubmatch(t.Column); match != nil {
			name = match[1] + match[2]
		}
		if i == 0 || name != last {
			sections, last = append(sections, nil), name
		}
		sections[len(sections)-1] = append(sections[len(sections)-1], t)
	}
	if several*len(sections) > len(p.Topics) { // the names show none
		sections = [][]*topic{p.Topics}
	}
	for _, section := range sections {
		count := 1
		if len(section) > maxOnOnePage {
			count = (len(section) + perChapter - 1) / perChapter
		}
		for topics := range slices.Chunk(section, (len(section)+count-1)/count) {
			p.Chapters = append(p.Chapters, &chapter{fmt.Sprint("part-", len(p.Chapters)+1), topics})
		}
	}
}

// Title names the chapter's first and last topic, as far as they are short.
func (c *chapter) Title() string {
	const longest = 40
	short := func(t *topic) string { return clipped(t.Label, longest) }
	if len(c.Topics) == 1 {
		return short(c.Topics[0])
	}
	return short(c.Topics[0]) + " to " + short(c.Topics[len(c.Topics)-1])
}
