package prose

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"go.yaml.in/yaml/v3"
)

var (
	frontMatter = pattern.Lazy(`(?s)\A\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\z)`)
	unclosed    = pattern.Lazy(`\A\s*---\s*(?:title|summary):`)
	// YAML would read a reference that starts a value as a mapping, so
	// references are set aside, between private-use characters, while it reads.
	anyReference = pattern.Lazy(`\{\{.*?\}\}`)
	setAside     = pattern.Lazy(`\x{F8F0}[0-9]+\x{F8F1}`)
	yamlLine     = pattern.Lazy(`^yaml: (?:line ([0-9]+): )?`)
)

// readFrontMatter sets the title and summary, and returns the body and its first line.
func (d *Document) readFrontMatter(content []byte, problems *diag.List) (body []byte, line int) {
	start := diag.Pos{File: d.File, Line: 1}
	d.Title, d.Summary = ParseInline("", start), ParseInline("", start)
	match := frontMatter().FindSubmatchIndex(content)
	if match == nil {
		if unclosed().Match(content) {
			problems.Errorf(start, "the front matter is never closed; end it with a line of ---")
		}
		return content, 1
	}
	if match[1] > maxFrontMatter {
		problems.Errorf(start, "the front matter is longer than %d KiB; shorten it, or end it with a line of ---",
			maxFrontMatter>>10)
	} else if match[2] >= 0 {
		start.Line = source.LineAt(content, match[2])
		d.readYAML(string(content[match[2]:match[3]]), start, problems)
	}
	return content[match[1]:], source.LineAt(content, match[1])
}

// remedies says what to do with the keys of other tools' front matter.
var remedies = map[string]string{
	"author": "write authors in the report's report.toml", "authors": "write authors in the report's report.toml",
	"description": "write summary", "abstract": "write summary", "subtitle": "write summary",
	"date": "write date in the report's report.toml", "lang": "remove it, since the file's name gives the language",
}

func unknownKey(key string) error {
	if keys := []string{"title", "summary"}; diag.Near(key, keys) != "" {
		return diag.Unknown("key", key, keys)
	}
	remedy := cmp.Or(remedies[strings.ToLower(key)], "remove it")
	return fmt.Errorf("unknown key %s, since front matter holds only title and summary; %s", diag.Quote(key), remedy)
}

func (d *Document) readYAML(text string, start diag.Pos, problems *diag.List) {
	at := func(line int) diag.Pos { return diag.Pos{File: start.File, Line: start.Line + max(line, 1) - 1} }
	references := map[string]string{}
	text = anyReference().ReplaceAllStringFunc(text, func(reference string) string {
		mark := "\uF8F0" + strconv.Itoa(len(references)) + "\uF8F1"
		references[mark] = reference
		return mark
	})
	var fields map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(text), &fields); err != nil {
		line := 1
		if match := yamlLine().FindStringSubmatch(err.Error()); match != nil {
			line, _ = strconv.Atoi(match[1])
		}
		problems.Errorf(at(line),
			`the front matter is not valid YAML (%s); write lines like title: "My title", with a plain colon and a space`,
			fold.Spaces(yamlLine().ReplaceAllString(err.Error(), "")))
		return
	}
	for key, node := range fields {
		value := setAside().ReplaceAllStringFunc(node.Value, func(mark string) string {
			if node.Style == yaml.DoubleQuotedStyle {
				return strings.ReplaceAll(references[mark], `\"`, `"`)
			}
			return references[mark]
		})
		switch cutShort := node.Style == 0 && len(node.LineComment) > 1 && node.LineComment[1] != ' '; {
		case node.Kind != yaml.ScalarNode && (key == "title" || key == "summary"), cutShort:
			problems.Errorf(at(node.Line), "YAML does not read all of the %s as text; put it in quotes", key)
		case key == "title":
			d.Title = ParseInline(value, at(node.Line))
		case key == "summary":
			d.Summary = ParseInline(value, at(node.Line))
		default:
			problems.Add(at(node.Line), unknownKey(key))
		}
	}
}

// HeadWith returns the document's front matter with a title and a summary, each of which may be empty. If they are its
// own it keeps its bytes, and otherwise its lines of comments.
func (d *Document) HeadWith(title, summary string) []byte {
	own := func(f *Fragment) string { return unwrapLines(string(f.source), 0) }
	if title == own(d.Title) && summary == own(d.Summary) {
		return slices.Clone(d.head)
	}
	head := []byte("---\n")
	for line := range bytes.Lines(d.head) {
		if line[0] == '#' {
			head = append(head, line...)
		}
	}
	for _, field := range [][2]string{{"title", title}, {"summary", summary}} {
		if field[1] != "" {
			head = fmt.Appendf(head, "%s: \"%s\"\n", field[0], inYAMLQuotes(field[1]))
		}
	}
	return append(head, "---\n"...)
}

// inYAMLQuotes escapes a text for double quotes. Inside a reference, readYAML undoes only the escape of a quote.
func inYAMLQuotes(value string) string {
	var b strings.Builder
	done := 0
	for _, match := range append(anyReference().FindAllStringIndex(value, -1), []int{len(value), len(value)}) {
		quoted := strconv.QuoteToGraphic(value[done:match[0]])
		b.WriteString(quoted[1:len(quoted)-1] + strings.ReplaceAll(value[match[0]:match[1]], `"`, `\"`))
		done = match[1]
	}
	return b.String()
}
