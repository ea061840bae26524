package prose

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/yuin/goldmark/ast"
)

// A slip is a way to mistype markup so that it is printed as typed. The pattern's group is the part to quote.
type slip struct {
	check   *diag.Check
	hint    string // every match holds one of these characters, so most text needs no search
	pattern func() *regexp.Regexp
	message string
}

const noComment = "" +
	"starts no comment here, so the note would be published; start it with <!-- on a line of its own, not indented, and end it with -->"

var slips = []slip{
	{diag.LostMarkup, "^", pattern.Lazy(`(\[\^(?:[\pL\pN_]+|[\pL\pN_]{2,}[\pL\pN_. -]*)\])`),
		"is the mark of a footnote that has no text; add a line that starts with this mark and a plain colon"},
	{diag.LostMarkup, "]", pattern.Lazy(`(!?(?:\[[^\[\]\n]*)?\]\([^)\n]*\)?)`),
		"is no link or picture; close its brackets, and put an address that holds a space in <angle brackets>"},
	{diag.LostMarkup, "]", pattern.Lazy(
		`(\[[^\[\]\n]+\](?:\s+\(|\s*（)(?:(?:https?://|/\pL+/|#\pL)[^\s)）]*|[^\s)）]+\.(?:png|jpe?g|svg|md))[)）])`),
		"is no link; put the address in plain brackets, with no space before them"},
	{diag.LostMarkup, "]", pattern.Lazy(`(?:^|[^\pL\pN\]])(\[[^\[\]\n]*\pL[^\[\]\n]*\]\[(?:\pL[^\[\]\n]+|[0-9]*)\])`),
		"is a link whose address is not defined; add a line such as [name]: https://example.org/"},
	{diag.LostMarkup, "|", pattern.Lazy(`(?m)^((?:\| *:?-| *:?--)-*:? *\|[-:| ]*)$`),
		"makes no table, since it has another number of cells than the line above; give both the same"},
	{diag.LostMarkup, "*", pattern.Lazy(`(?:^|\s)(\*\*\pL[^*]* \*\*|\*\* \pL[^*]*\pL\*\*)`),
		"is not bold; take out the space inside its stars"},
	{diag.LostMarkup, "!", pattern.Lazy(`(<!(?:--|[–—]))`), noComment},
	{diag.ForeignMarkup, ":!?", pattern.Lazy(`(?m)^(:::+ *[^\s:].*|(?:!!!|\?\?\?\+?) +[A-Za-z].*)$`),
		"is another program's block; write a call-out as a quotation that starts with > [!NOTE]"},
	{diag.ForeignMarkup, "!", pattern.Lazy(`(\[!\pL+\])`),
		"is no call-out; start a quotation with [!NOTE], [!TIP], [!IMPORTANT], [!WARNING] or [!CAUTION]"},
	{diag.ForeignMarkup, "{", pattern.Lazy(
		`(\{:? ?(?:[.#][A-Za-z][\w-]*|(?:width|height|target|style|class|fig-[a-z]+) ?=[^\s}]+)(?: [^{}]*)?\})`),
		"sets attributes, which only a heading's id can; remove it, and scale a picture in its own file"},
	{diag.ForeignMarkup, "%", pattern.Lazy(`(\{%.*?%\})`),
		"is a tag of another program's templates; remove it"},
	{diag.ForeignMarkup, "@", pattern.Lazy(
		`(?:^|[^\pL\pN])(\[(?:-|[^\[\]@]*\s)?@[\pL\pN][^\]]*\]|@(?:fig|tbl|sec|eq)-[\w-]+)`),
		"is a citation or cross-reference of pandoc or Quarto; cite as [@a; @b, p. 12], and refer to a chart as [](#chart-NAME)"},
	{diag.ForeignMarkup, "^", pattern.Lazy(`(\^\[[^\]]* [^\]]*\])`),
		"is an inline footnote; write [^name] here, and the note on a line that starts [^name]:"},
	{diag.ForeignMarkup, "]", pattern.Lazy(`(\[\[\pL[^\[\]]*\]\]|^\[TOC\]$)`),
		"is a wiki's markup; write a link as [text](address), and leave the contents to the theme"},
	{diag.ForeignMarkup, "~", pattern.Lazy(`(~~[\pL\pN][^~]*~~)`),
		"is not struck through, so it would be read as it stands; remove it"},
	{diag.TypedMarkup, "<", pattern.Lazy(
		`(</(?:a|b|br|i|u|p|h[1-6]|[ou]l|em|strong|su[bp]|span|div|small|center|table|details|figure|iframe)>|<(?:img|iframe) [^<>]*>|<hr ?/?>)`),
		"is HTML, which is shown as text; use Markdown, or put it in `backticks` if it is meant to be read"},
}

var (
	escaped = pattern.Lazy(`\\[!-/:-@\[-` + "`" + `{-~]`)
	// citations look like broken links: [Smith 2020][Jones 2021], and [1](p. 3).
	citations = pattern.Lazy(`^\[[^\]]*\pN\]\[\pL[^\]]*\pN\]$|^\[\pN+\]\(pp?\. `)
	// oneBrace is what may be a reference that has lost a brace, or has a space between two.
	oneBrace = pattern.Lazy(`[{｛(][ {]*([^{}｛｝()\n]+?) *\}\}|[{｛][ {]*([^{}｛｝\n]+?) *[}｝]`)
	// computed is code that R Markdown or Quarto would run.
	computed = pattern.Lazy(`^\{(?:r|python|julia|ojs)\b|^r [A-Za-z.]+[($]`)
)

// Lint flags markup that would be printed as it was typed, or would lose characters.
func (f *Fragment) Lint(c Context) {
	walk(f.root, func(node ast.Node) {
		switch node := node.(type) {
		case *wordsNode:
			f.lintWords(node, c)
		case *citationNode:
			f.lintCitation(node, c)
		case *ast.Emphasis:
			f.lintStars(node, c.Problems)
		case *ast.CodeSpan:
			f.lintCode(node, f.codeText(node), c.Problems)
		case *ast.CodeBlock:
			if first := node.Lines().At(0); bytes.HasPrefix(bytes.TrimSpace(first.Value(f.source)), []byte("<!--")) {
				c.Problems.Flag(diag.LostMarkup.Of("<!--"), f.posOf(node), `"<!--" %s`, noComment)
			}
		case *ast.FencedCodeBlock:
			if node.Info != nil {
				f.lintCode(node, string(node.Info.Value(f.source)), c.Problems)
			}
		}
	})
}

// Lint covers the title, summary and body.
func (d *Document) Lint(c Context) {
	for _, f := range d.Fragments() {
		f.Lint(c)
	}
}

func (f *Fragment) lintWords(node *wordsNode, c Context) {
	if node.formula && texCommand().MatchString(node.text) {
		c.Problems.Flag(diag.TypedMarkup.Of(node.text), f.posOf(node),
			"%s is shown as it is typed, since TeX is not typeset; write it in Unicode, or as a picture",
			diag.Quote(node.text))
	}
	raw := escaped().ReplaceAllString(node.raw, "\uFFFC")
	var flagged [][2]int
	flag := func(check *diag.Check, from, to int, message string) {
		if slices.ContainsFunc(flagged, func(other [2]int) bool { return other[0] < to && from < other[1] }) {
			return
		}
		flagged = append(flagged, [2]int{from, to})
		pos := f.posOf(node)
		if f.lineEnds != nil {
			pos.Line += strings.Count(raw[:from], "\n")
		}
		c.Problems.Flag(check.Of(raw[from:to]), pos, "%s %s", diag.Quote(raw[from:to]), message)
	}
	for _, at := range looseCitations(raw, c) {
		if node.Parent().Kind() != ast.KindLink { // such as [@name](https://…)
			flag(diag.LostMarkup, at[0], at[1],
				"cites nothing here; write [@a] or [@a; @b, p. 12] in plain brackets, with only plain words after a comma")
		}
	}
	const few = 20 // of one kind in one run of text
	for _, s := range slips {
		if strings.ContainsAny(raw, s.hint) {
			for _, match := range s.pattern().FindAllStringSubmatchIndex(raw, few) {
				if !citations().MatchString(raw[match[2]:match[3]]) {
					flag(s.check, match[2], match[3], s.message)
				}
			}
		}
	}
	if !strings.ContainsAny(raw, "}｝") {
		return
	}
	const remedy = "is printed as it is typed; write %s, or put a backslash before a brace that is meant"
	found := false
	for _, match := range oneBrace().FindAllStringSubmatchIndex(raw, few) {
		if body := raw[max(match[2], match[4]):max(match[3], match[5])]; isReference(body, c) {
			found = true
			flag(diag.BrokenReference, match[0], match[1], fmt.Sprintf(remedy, "{{"+body+"}}"))
		}
	}
	unopened := strings.Count(node.raw, "{") < strings.Count(node.raw, "}") && !strings.Contains(node.raw, `\{`)
	if end := strings.Index(raw, "}}"); !found && end >= 0 && unopened {
		start := strings.LastIndexAny(raw[:end], " \n") + 1
		flag(diag.BrokenReference, start, end+2, fmt.Sprintf(remedy, "two braces at each end"))
	}
}

// isReference reports whether a text would be a reference or directive inside double braces.
func isReference(body string, c Context) bool {
	if directiveLine.MatchString("{{" + body + "}}") {
		return true
	}
	ref, err := parseRef(body)
	if err != nil {
		return false
	}
	if c.IsFigure != nil && ref.Unit == "" && c.IsFigure(ref.Address[0]) {
		return true
	}
	_, err = c.Quote(ref)
	return err == nil
}

// lintStars flags two signs of multiplication that were read as emphasis, as in 2*3*4.
func (f *Fragment) lintStars(node *ast.Emphasis, problems *diag.List) {
	left, _ := utf8.DecodeLastRuneInString(edgeText(node.PreviousSibling(), ast.Node.LastChild))
	right, _ := utf8.DecodeRuneInString(edgeText(node.NextSibling(), ast.Node.FirstChild))
	stars := strings.Repeat("*", node.Level)
	product := string(left) + stars + edgeText(node, ast.Node.FirstChild) + stars + string(right)
	if starredProduct().MatchString(product) {
		problems.Flag(diag.LostMarkup.Of(product), f.posOf(node),
			`the stars in %s are read as emphasis, and vanish; write × or \* for each`, diag.Quote(product))
	}
}

// starredProduct is products or powers. Chinese and Japanese are left out, since they set emphasis between letters.
var starredProduct = pattern.Lazy(
	`(?s)^[A-Za-z\p{Greek}\p{Nd})]\*(?:[^*].*\*[A-Za-z\p{Greek}\p{Nd}(]|\*[0-9].*\*\*[0-9])$`)

func (f *Fragment) lintCode(node ast.Node, code string, problems *diag.List) {
	if computed().MatchString(code) {
		problems.Flag(diag.ForeignMarkup.Of(code), f.posOf(node),
			"%s is code for Quarto or R Markdown, and is shown, not run; define a figure in report.toml, and quote it as {{NAME}}",
			diag.Quote(code))
	}
}
