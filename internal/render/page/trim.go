package page

import (
	"html"
	"html/template"
	"maps"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/pattern"
)

// This file keeps pages light. It takes out of the built-in style and scripts what no browser needs.

var needlessSpace = strings.NewReplacer(
	" { ", "{", " {", "{", "; }", "}", "; ", ";", ": ", ":", ", ", ",", ",\n", ",", " > ", ">", "\n\n", "\n", "  ", "")

// bareSheet removes the comments and spare spaces from a style sheet. No string in it may hold what looks like those.
func bareSheet(sheet string) string {
	var b strings.Builder
	for sheet != "" {
		rules, rest, _ := strings.Cut(sheet, "/*")
		b.WriteString(strings.TrimRight(rules, " "))
		_, sheet, _ = strings.Cut(rest, "*/")
		if rules == "" || strings.HasSuffix(strings.TrimRight(rules, " "), "\n") { // it had a line of its own
			sheet = strings.TrimPrefix(sheet, "\n")
		}
	}
	return needlessSpace.Replace(b.String())
}

var scriptComment = pattern.Lazy(`(?m)/\*\*[^/](?s:.*?)\*/ ?|^ */\* .*\*/$|(?:^| +)// .*$|^ +`)

// bareScript removes the comments and the indentation from a script. No string in it may hold what looks like those.
func bareScript(script string) string {
	lines := strings.FieldsFunc(scriptComment().ReplaceAllString(script, ""), func(r rune) bool { return r == '\n' })
	return strings.Join(lines, "\n") + "\n"
}

// These stand in a page until it is known what style it needs.
const styleToCome, policyToCome = "_imprint_style_", "_imprint_policy_"

// executeTrimmed renders one of a report's pages with only those built-in rules that could apply to it.
func (r *Renderer) executeTrimmed(name string, v ReportPage) string {
	v.Style, v.Policy = styleToCome, policyToCome
	markup := string(r.execute(name, v))
	classes, rules := classesIn(markup, v.inlay.scriptWords()), v.inlay.rules()
	var kept strings.Builder
	for line := range strings.Lines(string(v.inlay.style)) {
		if selectors, isRule := rules[line]; !isRule {
			kept.WriteString(line)
		} else if mayMatch(selectors, classes) {
			kept.WriteString(strings.TrimSuffix(line, "\n"))
		}
	}
	markup = strings.Replace(markup, policyToCome, html.EscapeString(v.inlay.policy(template.CSS(kept.String()))), 1)
	return strings.Replace(markup, styleToCome, kept.String(), 1)
}

// rulesIn returns the selectors of each line that is one plain rule, in the built-in ones among some style sheets.
func (t *theme) rulesIn(sheets string) map[string]string {
	rules := map[string]string{}
	for name := range strings.FieldsSeq(sheets) {
		if t.bare[name] == nil {
			continue
		}
		for line := range strings.Lines(t.bare[name]()) {
			selectors, body, _ := strings.Cut(line, "{")
			if line[0] != '@' && strings.HasSuffix(body, "}\n") && strings.Count(body, "}") == 1 {
				rules[line] = selectors
			}
		}
	}
	return rules
}

var quoted = pattern.Lazy("\"[^\"\n]*\"|'[^'\n]*'|`[^`]*`")

func isNotInClass(r rune) bool { return r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func addWords(words map[string]bool, text string) {
	for word := range strings.FieldsFuncSeq(text, isNotInClass) {
		words[word] = true
	}
}

// wordsInStrings lists the words in a script's strings, any of which it may add to a page as a class.
func wordsInStrings(script string) map[string]bool {
	words := map[string]bool{}
	for _, text := range quoted().FindAllString(script, -1) {
		addWords(words, text)
	}
	return words
}

// classesIn lists a page's classes, with those that its script may add.
func classesIn(markup string, scripted map[string]bool) map[string]bool {
	classes := maps.Clone(scripted)
	for rest := range strings.SplitSeq(markup, " class=") {
		attributes, _, _ := strings.Cut(rest, ">")
		addWords(classes, attributes)
	}
	return classes
}

// mayMatch reports whether one of a list of selectors needs no class but those given.
func mayMatch(selectors string, classes map[string]bool) bool {
	may := true
	for at := 0; at < len(selectors); at++ {
		switch rest := selectors[at+1:]; selectors[at] {
		case ',':
			return may || mayMatch(rest, classes)
		case '.':
			may = may && classes[rest[:strings.IndexFunc(rest+" ", isNotInClass)]]
		case '(', '[':
			inside := rest[:closing(rest)]
			isNeeded := selectors[at] == '(' && !strings.HasSuffix(selectors[:at], ":not")
			may, at = may && (!isNeeded || mayMatch(inside, classes)), at+len(inside)
		}
	}
	return may
}

// closing finds the bracket that closes one which was opened before a text.
func closing(text string) int {
	depth := 1
	return strings.IndexFunc(text, func(r rune) bool {
		depth += strings.Count("([", string(r)) - strings.Count(")]", string(r))
		return depth == 0
	})
}
