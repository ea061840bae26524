package gettext

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// Parse reads a file that is already decoded. It stops at the first mistake, whose error has its line. Obsolete
// entries are passed over.
func Parse(name string, text []byte) (*File, error) {
	p := &parser{name: name, seen: map[[2]string]int{}}
	for line := range strings.Lines(string(text)) {
		p.line++
		if err := p.read(strings.TrimSpace(line)); err != nil {
			return nil, err
		}
	}
	if err := p.endEntry(); err != nil {
		return nil, err
	}
	if p.file.Header == nil {
		return nil, p.errorAt(1, "this is no gettext file with a header; start from one that translate export wrote")
	}
	return &p.file, nil
}

// keywords are the parts of an entry, in their order.
var keywords = []string{"msgctxt", "msgid", "msgstr"}

type parser struct {
	name string
	line int
	file File
	seen map[[2]string]int // the line of each context and source

	// The entry that is being read.
	entry    Entry
	parts    [3]strings.Builder // by keyword
	reached  int                // how many of the keywords are behind
	previous strings.Builder
	inOldID  bool  // the last #| line was part of a msgid
	lines    []int // of each line end in the msgstr, for the header's fields
}

func (p *parser) errorAt(line int, format string, args ...any) error {
	return diag.At(diag.Pos{File: p.name, Line: line}, format, args...)
}

func (p *parser) read(line string) error {
	keyword, _, _ := strings.Cut(line, `"`)
	rest, at := line[len(keyword):], slices.Index(keywords, strings.TrimSpace(keyword))
	if p.reached == len(keywords) && (strings.HasPrefix(line, "#") || at == 0 || at == 1) {
		if err := p.endEntry(); err != nil {
			return err
		}
	}
	switch {
	case line == "":
		return nil
	case line[0] == '#':
		return p.readComment(line)
	case keyword == "" && p.reached > 0:
	case strings.HasPrefix(line, "msgid_plural") || strings.HasPrefix(line, "msgstr["):
		return p.errorAt(p.line,
			"Imprint gives each plural form an entry of its own; start from a file that translate export wrote")
	case at < 0:
		return p.errorAt(p.line,
			`this line is no part of a gettext entry; start it with #, or with msgctxt, msgid or msgstr and a text in "plain quotes"`)
	case at < p.reached || at == 2 && p.reached != 2:
		return p.errorAt(p.line, "%s is out of place; an entry has a msgctxt, a msgid and a msgstr, in that order",
			keywords[at])
	default:
		p.reached = at + 1
		if at < 2 {
			p.entry.Line = p.line
		}
	}
	text, err := p.unquote(rest)
	p.parts[p.reached-1].WriteString(text)
	if p.reached == len(keywords) {
		p.lines = append(p.lines, slices.Repeat([]int{p.line}, strings.Count(text, "\n"))...)
	}
	return err
}

func (p *parser) readComment(line string) error {
	mark, rest := line[:min(2, len(line))], strings.TrimSpace(line[min(2, len(line)):])
	switch mark {
	case "#~": // the comments above belonged to this obsolete entry
		if p.reached == 0 {
			p.entry, p.previous = Entry{}, strings.Builder{}
		}
	case "#.":
		p.entry.Notes = append(p.entry.Notes, rest)
	case "#:":
		p.entry.Place = rest
	case "#,":
		isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
		p.entry.Fuzzy = p.entry.Fuzzy || slices.Contains(strings.FieldsFunc(rest, isSeparator), "fuzzy")
	case "#|":
		keyword, _, _ := strings.Cut(rest, `"`)
		p.inOldID = strings.TrimSpace(keyword) == "msgid" || keyword == "" && p.inOldID
		if p.inOldID {
			text, err := p.unquote(rest[len(keyword):])
			p.previous.WriteString(text)
			return err
		}
	}
	return nil
}

// unquote reads a string as C writes it.
func (p *parser) unquote(written string) (string, error) {
	text, err := strconv.Unquote(written)
	switch {
	case err != nil:
		return "", p.errorAt(p.line,
			`the text is not in quotes as gettext needs them; close it with ", and write a " or \ inside it as \" or \\`)
	case !utf8.ValidString(text) || strings.ContainsFunc(text, source.IsControl) || strings.Contains(text, "\ufffd"):
		return "", p.errorAt(p.line, "an escape in the text stands for a control character, or for none; delete it")
	}
	return text, nil
}

func (p *parser) endEntry() error {
	e, reached, lines := p.entry, p.reached, append(p.lines, p.line)
	e.Context, e.Source, e.Translation = p.parts[0].String(), p.parts[1].String(), p.parts[2].String()
	e.Previous = p.previous.String()
	*p = parser{name: p.name, line: p.line, file: p.file, seen: p.seen}
	id := [2]string{e.Context, e.Source}
	switch {
	case reached == 0:
		return nil
	case reached < len(keywords):
		return p.errorAt(e.Line, "the entry has no msgstr, so the file may be cut short; save or send it again")
	case p.seen[id] > 0:
		return p.errorAt(e.Line,
			"the entry repeats that of line %d; remove one, or merge them with msguniq", p.seen[id])
	}
	p.seen[id] = e.Line
	if id != [2]string{} {
		p.file.Entries = append(p.file.Entries, e)
		return nil
	}
	for i, field := range strings.Split(e.Translation, "\n") {
		if name, value, ok := strings.Cut(field, ":"); ok {
			p.file.Header = append(p.file.Header, Field{strings.TrimSpace(name), strings.TrimSpace(value), lines[i]})
		}
	}
	return nil
}
