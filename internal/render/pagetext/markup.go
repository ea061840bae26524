package pagetext

import (
	"html/template"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/text/passage"
)

// A Passage is a passage of a page, with the markup that reading it needs: emphasis, code and directions.
type Passage struct {
	passage.Passage
	tags []tag
}

// A tag stands before a byte of the text. It is written anew, so nothing of a page passes but its text.
type tag struct {
	at   int
	html string
}

func (r *reader) openTag(e element) {
	written := "<" + e.name
	if dir := e.get("dir"); dir == "ltr" || dir == "rtl" {
		written += ` dir="` + dir + `"`
	}
	if e.is("long") {
		written += ` class="long"`
	}
	r.current.tags, r.open = append(r.current.tags, tag{len(r.text), written + ">"}), append(r.open, e.name)
}

func (r *reader) closeTag() {
	last := len(r.open) - 1
	r.current.tags, r.open = append(r.current.tags, tag{len(r.text), "</" + r.open[last] + ">"}), r.open[:last]
}

// HTML writes the passage with some ranges of its text, which are in order, each inside an element such as ins.
func (p Passage) HTML(element string, ranges []passage.Range) template.HTML {
	var b strings.Builder
	done := 0
	writeUpTo := func(end int) {
		b.WriteString(template.HTMLEscapeString(p.Text[done:max(done, end)]))
		done = max(done, end)
	}
	for _, t := range append(slices.Clip(p.tags), tag{at: len(p.Text)}) {
		end := min(t.at, len(p.Text))
		for len(ranges) > 0 && ranges[0].Start < end {
			writeUpTo(ranges[0].Start)
			if done < min(ranges[0].End, end) {
				b.WriteString("<" + element + ">")
				writeUpTo(min(ranges[0].End, end))
				b.WriteString("</" + element + ">")
			}
			if ranges[0].End > end { // it goes on after the tag
				break
			}
			ranges = ranges[1:]
		}
		writeUpTo(end)
		b.WriteString(t.html)
	}
	return template.HTML(b.String())
}
