package pagetext

import (
	"html/template"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/rich"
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
	r.open = append(r.open, opened{e.name, len(r.current.tags)})
	r.current.tags = append(r.current.tags, tag{len(r.text), written + ">"})
}

// An opened is an element that has not ended yet, and the index of its start tag.
type opened struct {
	name string
	tag  int
}

func (r *reader) closeTag() {
	last := r.open[len(r.open)-1]
	// Early releases did not say which runs are too long to keep on one line.
	start := &r.current.tags[last.tag]
	if strings.Contains(start.html, "ltr") && rich.IsLong(string(r.text[start.at:])) {
		start.html = strings.TrimSuffix(start.html, ">") + ` class="long">`
	}
	r.current.tags, r.open = append(r.current.tags, tag{len(r.text), "</" + last.name + ">"}), r.open[:len(r.open)-1]
}

// Part returns a range of the passage's text, such as a sentence, with the markup that it has there.
func (p Passage) Part(r passage.Range) Passage {
	part := Passage{Passage: passage.Passage{Kind: passage.Paragraph, Section: p.Section, Text: p.Text[r.Start:r.End]}}
	for _, t := range p.tags {
		t.at = min(max(t.at, r.Start), r.End) - r.Start
		last := len(part.tags) - 1
		if last >= 0 && t.html[1] == '/' && part.tags[last].html[1] != '/' && part.tags[last].at == t.at {
			part.tags = part.tags[:last] // the element would be empty
		} else {
			part.tags = append(part.tags, t)
		}
	}
	return part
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
