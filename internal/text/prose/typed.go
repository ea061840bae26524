package prose

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/yuin/goldmark/ast"
)

// This file finds numbers that an author typed, and that therefore would not follow the data.

const (
	typedNumber = `\p{Nd}+(?:[.,．，٫٬]\p{Nd}+)*`
	hanNumber   = `[\p{Nd}〇零一二两兩三四五六七八九十百千点點.．]+`
	gap         = `[\s\p{Zs}\p{Cf}]*`
	slash       = `[/／⁄∕]`
	percent     = `(?:[%％﹪٪‰؉]|per ?cento?\b|pct\b|pour ?cent\b|pro[zc]ent\b|por cie?nto\b|por cento\b|` +
		`процент(?:а|ов)?(?:\PL|$)|אחוז|パーセント|퍼센트|(?:في |بال|في ال)م(?:ئ|ائ)ة)`
)

var percentSign = pattern.Lazy(`(?i)^` + gap + percent)

// typedFigure finds percentages and fractions in any script. Its first
// alternatives, outside the group, pass over addresses and dates.
var typedFigure = pattern.Lazy(`(?i)https?://[!-~]+|\p{Nd}{1,4}` + slash + `\p{Nd}{1,2}` + slash + `\p{Nd}{1,4}|(` +
	typedNumber + gap + percent +
	`|[%％٪]` + typedNumber +
	`|` + typedNumber + gap + slash + gap + typedNumber +
	`|` + hanNumber + `分[之の]` + gap + hanNumber +
	`|[¼½¾⅐-⅞])`)

// mayBeFigure is true of some character in every match of typedFigure, so most text is spared that slow search.
func mayBeFigure(r rune) bool { return unicode.IsNumber(r) || r == '分' }

// isSeason reports whether a fraction is a pair of years, such as 2019/20.
func isSeason(typed string) bool {
	var first, second int
	fmt.Sscanf(typed, "%d/%d", &first, &second)
	return len(typed) == len("2019/20") && 1800 <= first && first < 2200 && (first+1)%100 == second
}

// CheckTyped covers the title, summary and body.
func (d *Document) CheckTyped(problems *diag.List) {
	for _, f := range d.Fragments() {
		f.CheckTyped(problems)
	}
}

// CheckTyped reports the percentages and fractions that are typed rather than referred to.
func (f *Fragment) CheckTyped(problems *diag.List) {
	f.eachTypedText(func(text string, posAt func(offset int) diag.Pos) {
		for _, match := range typedFigure().FindAllStringSubmatchIndex(text, -1) {
			if match[2] >= 0 && !isSeason(text[match[2]:match[3]]) {
				problems.Errorf(posAt(match[2]),
					"%s is typed, so it would not follow the data; write a reference such as {{NAME}} or {{NAME fraction}} or, if it is meant, {{%[1]s}}",
					diag.Quote(text[match[2]:match[3]]))
			}
		}
	})
}

// eachTypedText visits the words of each block that may hold a number, joined so that **29.3**% is found too.
func (f *Fragment) eachTypedText(visit func(text string, posAt func(offset int) diag.Pos)) {
	walk(f.root, func(block ast.Node) {
		if block.Type() != ast.TypeBlock || !block.HasChildren() || block.FirstChild().Type() != ast.TypeInline {
			return
		}
		var text strings.Builder
		var starts []int
		var nodes []*wordsNode
		walk(block, func(node ast.Node) {
			switch node := node.(type) {
			case *wordsNode:
				starts, nodes = append(starts, text.Len()), append(nodes, node)
				text.WriteString(node.text)
			case *referenceNode, *citationNode, *ast.CodeSpan, *ast.AutoLink, *markNode:
				text.WriteString("\uFFFC")
			}
		})
		if !strings.ContainsFunc(text.String(), mayBeFigure) {
			return
		}
		lineEnds := source.LineEnds([]byte(text.String()))
		visit(text.String(), func(offset int) diag.Pos {
			at, _ := slices.BinarySearch(starts, offset+1)
			pos := f.posOf(nodes[at-1])
			if f.lineEnds != nil {
				first, _ := slices.BinarySearch(lineEnds, starts[at-1])
				last, _ := slices.BinarySearch(lineEnds, offset)
				pos.Line += last - first
			}
			return pos
		})
	})
}

// A TypedNumber is a plain number that is precise enough to come from the data. It has at least three significant
// digits, and is no year, date, version, range or part of a name.
type TypedNumber struct {
	Text       string
	Pos        diag.Pos
	Readings   []string // as decimals; 1.264 may be two numbers
	IsMultiple bool     // "times" follows it
}

var (
	// numberRun takes in all that joins numbers to a date, a time, a range or a version.
	numberRun = pattern.Lazy(`https?://[!-~]+|\p{Nd}+(?:[.,，．٫٬'’:/\x{a0}\x{202f}–~～-]\p{Nd}+| \p{Nd}{3}\b)*`)
	// namingWords match the text before a number that is a name or a rate's base, as in "RFC 9309" or "per 1,250".
	namingWords = pattern.Lazy(`(?:\b[A-Z]{2,}[ -]?|` +
		`(?i:\b(?:version|release|edition|section|article|chapter|table|figure|page|no|nr|pp?|per|code|status|error|port)\.? ?)|` +
		`[A-Za-z]-?|[#§_]\s?|[第每毎] ?|(?:版本|バージョン|الإصدار|لكل|رقم) ?)$`)
	multiple   = pattern.Lazy(`^(?i:\s?(?:×|x\b|倍|-?fold\b|times\b|fois\b|veces\b|vezes\b|-?mal\b|مرة|مرات|ضعف|أضعاف))`)
	wordAfter  = pattern.Lazy(`^(?:[A-Za-z_]|\s?` + percent + `)`)
	grouped    = pattern.Lazy(`^[1-9][0-9]{0,2}(?:[.,][0-9]{3})+$`)
	plainMarks = strings.NewReplacer("٫", ".", "٬", "", "'", "", "’", "", "\u00a0", "", "\u202f", "", " ", "")
)

// TypedNumbers lists the fragment's typed numbers, in order.
func (f *Fragment) TypedNumbers() (numbers []TypedNumber) {
	f.eachTypedText(func(text string, posAt func(offset int) diag.Pos) {
		for _, match := range numberRun().FindAllStringIndex(text, -1) {
			const reach = 24 // bytes, for the longest of namingWords
			typed, before, after := text[match[0]:match[1]], text[max(0, match[0]-reach):match[0]], text[match[1]:]
			readings := readingsOf(fold.Digits(typed))
			isMultiple := multiple().MatchString(after)
			standsAlone := isMultiple || !wordAfter().MatchString(after)
			if readings != nil && standsAlone && !namingWords().MatchString(before) {
				numbers = append(numbers, TypedNumber{typed, posAt(match[0]), readings, isMultiple})
			}
		}
	})
	return numbers
}

// readingsOf reads a number both with a point and with a comma as its decimal mark: 1.264 gives 1.264 and 1264. It
// keeps the readings that have at least three significant digits.
func readingsOf(typed string) (readings []string) {
	if len(typed) == 4 && decimal.Digits(typed) && "1500" <= typed && typed <= "2200" { // a year
		return nil
	}
	typed = plainMarks.Replace(typed)
	significant := strings.Trim(strings.NewReplacer(".", "", ",", "").Replace(typed), "0")
	if grouped().MatchString(typed) && len(significant) < 3 { // 100,000
		return nil
	}
	for _, marks := range [][2]string{{".", ","}, {",", "."}} {
		whole, fraction, hasFraction := strings.Cut(typed, marks[0])
		if grouped().MatchString(whole) {
			whole = strings.ReplaceAll(whole, marks[1], "")
		}
		reading, digits := whole, strings.TrimRight(whole, "0")
		if hasFraction {
			reading, digits = whole+"."+fraction, whole+fraction
		}
		precise := len(strings.TrimLeft(digits, "0")) >= 3
		if decimal.Digits(whole+fraction) && precise && !slices.Contains(readings, reading) {
			readings = append(readings, reading)
		}
	}
	return readings
}
