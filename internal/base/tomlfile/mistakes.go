package tomlfile

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file says in plain words why a file is not valid TOML. It tries the usual slips' remedies on the line where the
// parser stopped, and names the first that lets the parser go on.

// A slip is a way to mistype a line, and how to mend it.
type slip struct {
	pattern func() *regexp.Regexp
	mended  string
	cause   string
}

const (
	valueStart = `((?:=|[\[,]) *)`
	valueEnd   = `( *(?:[,}\]#]|$))`
	wordyKey   = `[^"'=,{}\[\]#]*?[^\w\s."'=,{}\[\]#-][^"'=,{}\[\]#]*?|[\w-]+(?: [\w-]+)+`
	nextKey    = `( *(?:, *[\w.-]+ *=|[}#]|$))`
)

var slips = []slip{
	{pattern.Lazy(`[“”„]`), `"`, "the line holds curly quotes"},
	{pattern.Lazy(`[‘’]`), `'`, "the line holds curly quotes"},
	{pattern.Lazy(`[\x{a0}\x{3000}]`), ` `, "the line holds a special space"},
	{pattern.Lazy(`＝`), `=`, "the line holds a wide ="},
	{pattern.Lazy(`[，、،]`), `,`, "the line holds another script's comma"},
	{pattern.Lazy(`^( *\[[^\[\]#]*?) *$`), `$1]`, "the table's name lacks its closing bracket"},
	{pattern.Lazy(`^( *\[\[[^\[\]#]*)\]? *$`), `$1]]`, "the table's name lacks its closing brackets"},
	{pattern.Lazy(`((?:^|[{,]) *[\w.-]+) *(?::|==) *`), `$1 = `, "a key and its value are joined by one ="},
	{pattern.Lazy(`^( *[\w.-]+) +(["'\[{0-9])`), `$1 = $2`, "the = after the key is missing"},
	{pattern.Lazy(`((?:^|[{,]) *)(` + wordyKey + `)( *=)`), `$1"$2"$3`,
		"a key needs quotes if it holds anything but ASCII letters, digits, - and _"},
	{pattern.Lazy(valueStart + `(?:True|TRUE|yes)` + valueEnd), `${1}true$2`,
		"true and false are written in small letters"},
	{pattern.Lazy(valueStart + `(?:False|FALSE|no)` + valueEnd), `${1}false$2`,
		"true and false are written in small letters"},
	{pattern.Lazy(`"([^"']*\\[^"']*)"`), `'$1'`, "a text with a backslash needs single quotes"},
	{pattern.Lazy(`(["'\]}\w]) +([\w.-]+ *= )`), `$1, $2`, "a comma is missing"},
	{pattern.Lazy(`(["}]) +(["{])`), `$1, $2`, "a comma is missing"},
	{pattern.Lazy(`, *,`), `,`, "there is a comma too many"},
	{pattern.Lazy(valueStart + `"([^"]*?)((?: *[,}\]])* *)$`), `$1"$2"$3`, "a quote is never closed"},
	{pattern.Lazy(valueStart + `'([^']*?)((?: *[,}\]])* *)$`), `$1'$2'$3`, "a quote is never closed"},
	{pattern.Lazy(valueStart + `"([^"=]*?)(, *[\w.-]+ *=)`), `$1"$2"$3`, "a quote is never closed"},
	{pattern.Lazy(valueStart + `'([^']*?)(, *[\w.-]+ *=)`), `$1'$2'$3`, "a quote is never closed"},
	{pattern.Lazy(`(= *)"([^']*"[^']*)"` + nextKey), `$1'$2'$3`,
		"a text that holds double quotes needs single ones around it"},
	{pattern.Lazy(`(= *)'([^"]*'[^"]*)'` + nextKey), `$1"$2"$3`,
		"a text that holds an apostrophe needs double quotes around it"},
	{pattern.Lazy(`(= *-?[0-9]+),([0-9]{1,2})` + valueEnd), `$1.$2$3`, "a number's decimal mark is a point"},
	{pattern.Lazy(`(= *-?)\.([0-9])`), `${1}0.$2`, "a number needs a digit before its point"},
	{pattern.Lazy(valueStart + `(\pL[^"'=,{}\[\]#]*?)` + valueEnd), `$1"$2"$3`, "a text needs quotes"},
	{pattern.Lazy(`(= *)(\pL[^'{}#]*?)` + nextKey), `$1'$2'$3`, "a text needs quotes"},
	{pattern.Lazy(`[}\]] *$`), ``, "a bracket closes nothing"},
	{pattern.Lazy(`(^|\s)//`), `$1#`, "a comment starts with #"},
}

// Lines that have no one remedy.
var (
	conflictMark = pattern.Lazy(`^(?:<{7}|={7}|>{7})`)
	lacksValue   = pattern.Lazy(`= *(?:[,}#]|$)`)
	badNumber    = pattern.Lazy(`= *[-+]?[0-9][^"'\[{]*$`)
)

// A repeat is a key or table that stands in the file again, which may be a mistake.
type repeat struct {
	path    string
	at      Span
	isWhole bool // it is no mere start of a dotted key
}

// stop returns the line and column at which the parser gives up on a text, or 0 if it does not.
func stop(text []byte) (line, column int) {
	err := toml.Unmarshal(text, new(map[string]any))
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		return placed.Position()
	} else if err != nil {
		return 1, 1
	}
	return 0, 0
}

// explain returns the problem with a text that the parser has refused.
func (d *document) explain(text []byte) error {
	number, column := stop(text)
	lines := strings.Split(string(text), "\n")
	number = min(max(number, 1), len(lines))
	at := func(line int, format string, args ...any) error {
		return diag.At(diag.Pos{File: d.file, Line: line}, "not valid TOML: "+format, args...)
	}
	line := strings.TrimRight(lines[number-1], " \t\r")
	read := line[:min(max(column-1, 0), len(line))]
	if count := strings.Count; count(read, "[")+count(read, "{")-count(read, "]")-count(read, "}") > maxNesting {
		return at(number, tooDeep, maxNesting)
	}
	if r, ok := d.repeatOn(number); ok {
		return at(number, "%s is already on line %d; keep one, or give this one another name",
			diag.Quote(string(text[r.at.Start:r.at.End])), d.pos(r.path).Line)
	}
	if unclosed := unclosedLine(text, number); unclosed > 0 {
		return at(unclosed, "a bracket is never closed; add the } or ] that is missing at the end of this line")
	}
	for _, s := range slips {
		if len(line) > longestMended {
			break
		}
		mended := s.pattern().ReplaceAllString(line, s.mended)
		if mended != line && goesPast(number, replaced(lines, number, mended)) {
			return at(number, "%s; write the line as: %s", s.cause, strings.TrimSpace(mended))
		}
	}
	if before := max(number-1, 1); goesPast(number, replaced(lines, before, strings.TrimSpace(lines[before-1])+",")) {
		return at(before, "a comma is missing; add one at the end of this line")
	}
	switch {
	case conflictMark().MatchString(line):
		return at(number, "a merge has left two versions here; keep one, and remove the marks around them")
	case lacksValue().MatchString(line):
		return at(number, "a key has no value; write one after the =, or remove the key")
	case badNumber().MatchString(line):
		return at(number,
			"this is no number or date; write a number like 1234.5, a day like 2026-01-31, and any text in quotes")
	}
	return at(number,
		`the line cannot be read from %s on; write it like key = "text", and close each quote and bracket`,
		diag.Quote(cmp.Or(line[len(read):], line)))
}

const longestMended = 500 // bytes in a line

func replaced(lines []string, number int, line string) []byte {
	return []byte(strings.Join(slices.Concat(lines[:number-1], []string{line}, lines[number:]), "\n"))
}

// goesPast reports whether the parser reads a text up to the end of some line.
func goesPast(line int, text []byte) bool {
	next, _ := stop(text)
	return next == 0 || next > line
}

// repeatOn returns the key on a line that the file has had before. Only a line that can be read has any.
func (d *document) repeatOn(line int) (found repeat, ok bool) {
	for _, r := range d.repeats {
		if ends, _ := slices.BinarySearch(d.lineEnds, r.at.Start); ends+1 == line && !found.isWhole {
			found, ok = r, true
		}
	}
	return found, ok
}

// unclosedLine returns the line of an entry that lacks its last bracket, or 0. Lists and tables
// may span lines, so the parser stops only at the next entry, on the line given.
func unclosedLine(text []byte, stop int) int {
	lines := bytes.SplitAfter(text, []byte("\n"))
	for last, tries := min(stop, len(lines)), 0; last > 0 && tries < 2; last-- {
		if line := bytes.TrimSpace(lines[last-1]); len(line) == 0 || line[0] == '#' {
			continue
		}
		tries++
		for _, closing := range []string{"}", "]"} {
			mended := slices.Concat(slices.Insert(slices.Clone(lines), last, []byte("\n"+closing+"\n"))...)
			if toml.Unmarshal(mended, new(map[string]any)) == nil {
				return last
			}
		}
	}
	return 0
}
