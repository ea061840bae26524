package prose

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A Heading is an entry of the contents.
type Heading struct {
	ID    string
	Level int
	Text  rich.Text // without links
}

// A Question is a heading under {#faq}, with the text below it.
type Question struct{ ID, Question, Answer string }

// IDs are the ids in use on a page.
type IDs map[string]bool

// Claim takes id, or id-2, id-3 and so on if that is taken.
func (ids IDs) Claim(id string) string {
	free := id
	for n := 2; ids[free]; n++ {
		free = id + "-" + strconv.Itoa(n)
	}
	ids[free] = true
	return free
}

// headingWithID takes {#id} from the end of a heading. goldmark's own attributes
// would take any text in braces, and let style and the like through.
type headingWithID struct{ parser.BlockParser }

var trailingID = pattern.Lazy(`(?:^|[^\\{])(\s*\{\s*#([^{}]*)\}[\s\p{Zs}]*)$`)

func (p headingWithID) Close(node ast.Node, reader text.Reader, context parser.Context) {
	p.BlockParser.Close(node, reader, context)
	lines := node.Lines()
	if lines.Len() == 0 {
		return
	}
	last := lines.At(lines.Len() - 1)
	line := reader.Source()[last.Start:last.Stop]
	if match := trailingID().FindSubmatchIndex(line); match != nil {
		node.SetAttributeString("id", bytes.TrimSpace(line[match[4]:match[5]]))
		lines.Set(lines.Len()-1, last.WithStop(last.Start+match[2]))
	}
}

// writtenID returns the id that the author gave a heading, or "".
func writtenID(heading *ast.Heading) string {
	value, _ := heading.AttributeString("id")
	id, _ := value.([]byte)
	return string(id)
}

var validID = pattern.Lazy(`^[\pL\pN][\pL\pM\pN_.-]*$`)

// ClaimIDs takes the ids that the author wrote, before the theme takes its own.
// In a report every heading needs one, so that an anchor survives translation.
func (d *Document) ClaimIDs(ids IDs, required bool, problems *diag.List) {
	for _, heading := range descendants[*ast.Heading](d.Body.root) {
		switch id, pos := writtenID(heading), d.Body.posOf(heading); {
		case id == "" && required:
			problems.Errorf(pos,
				"the heading has no id; end it with one, such as {#method}, the same in every language")
		case id == "":
		case !validID().MatchString(id):
			problems.Errorf(pos, "%s cannot be an id; use letters, digits, - and _", diag.Quote(id))
		case ids[id]:
			problems.Errorf(pos, idTaken, id)
		default:
			ids[id] = true
		}
	}
}

const idTaken = "the id %s is already used on this page; choose another"

// RefuseIDs reports the headings whose ids the theme cannot give up.
func (d *Document) RefuseIDs(reserved IDs, problems *diag.List) {
	for _, heading := range descendants[*ast.Heading](d.Body.root) {
		if id := writtenID(heading); reserved[id] {
			problems.Errorf(d.Body.posOf(heading), idTaken, id)
		}
	}
}

// HeadingText shows the heading that the author gave an id, without its links. It is zero if there is none.
func (d *Document) HeadingText(id string, c Context) rich.Text {
	for _, s := range d.Sections() {
		if s.Key == sectionKey(id, 1) && len(s.Passages) > 0 {
			return d.Body.start(c).inline(s.Passages[0].node, false)
		}
	}
	return rich.Text{}
}

var notInSlug = pattern.Lazy(`[^\pL\pM\pN]+`)

var withoutFormulas = strings.NewReplacer("$", ".", `\(`, "(", `\[`, "[")

// slug makes an id from a heading's text. Readers cite ids, so <br> and formulas count as in plain CommonMark.
func (r *rendering) slug(heading *ast.Heading) string {
	r.forSlug = true
	defer func() { r.forSlug = false }()
	text := strings.ToLower(r.inline(heading, false).String())
	return cmp.Or(strings.Trim(notInSlug().ReplaceAllString(text, "-"), "-"), "section")
}

// outline gives each heading its final id and level, and lists them. The page's
// title is the only h1, so a text that uses # moves down a level.
func (r *rendering) outline() (outline []Heading) {
	headings := descendants[*ast.Heading](r.root)
	demote := slices.ContainsFunc(headings, func(h *ast.Heading) bool { return h.Level == 1 })
	r.entries = map[ast.Node]Heading{}
	uses := map[string]int{} // IDs.Claim would count from 2 again for each of many headings with one slug
	for _, heading := range headings {
		text, id := r.inline(heading, false), writtenID(heading)
		if id == "" {
			slug := r.slug(heading)
			for id = slug; r.IDs[id]; id = slug + "-" + strconv.Itoa(uses[slug]+1) {
				uses[slug]++
			}
			r.IDs[id] = true
		}
		entry := Heading{id, heading.Level, text}
		if demote {
			entry.Level = min(entry.Level+1, 6)
		}
		r.entries[heading], outline = entry, append(outline, entry)
	}
	return outline
}

// questions reads the headings under {#faq}.
func (r *rendering) questions() (questions []Question) {
	var answers [][]string
	level := 0 // of the FAQ, while inside it
	for node := r.root.FirstChild(); node != nil && node.Kind() != east.KindFootnoteList; node = node.NextSibling() {
		heading, isHeading := r.entries[node]
		switch {
		case isHeading && heading.ID == "faq":
			level = heading.Level
		case isHeading && heading.Level <= level:
			level = 0
		case level == 0:
		case isHeading:
			questions = append(questions, Question{ID: heading.ID, Question: heading.Text.String()})
			answers = append(answers, nil)
		case len(questions) > 0:
			answers[len(answers)-1] = append(answers[len(answers)-1], r.inline(node, false).String())
		}
	}
	for i, blocks := range answers {
		questions[i].Answer = strings.Join(slices.DeleteFunc(blocks, func(b string) bool { return b == "" }), " ")
	}
	return questions
}

// HeadingIDs returns the ids that a guide's headings get. Sure is false if a heading quotes a number, since the number
// may become part of the id.
func (d *Document) HeadingIDs(l *locale.Locale) (ids IDs, sure bool) {
	ids, sure = IDs{}, true
	c := Context{Locale: l, Problems: new(diag.List), Quote: func(Ref) (Value, error) {
		sure = false
		return Value{}, nil
	}}
	d.ClaimIDs(ids, false, c.Problems)
	r := &rendering{Fragment: d.Body, Options: Options{Context: c, IDs: ids}}
	r.outline()
	return ids, sure
}
