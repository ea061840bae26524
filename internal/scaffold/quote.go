package scaffold

import (
	"strconv"
	"strings"
	"text/template"
	"unicode"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/pattern"
	"github.com/imprint/imprint/internal/prose"
	"golang.org/x/text/unicode/norm"
)

// quoting lets the templates write a user's text in each of a site's syntaxes.
var quoting = template.FuncMap{
	"toml": tomlString, "list": tomlList, "python": strconv.Quote, "text": markdownText, "join": strings.Join,
	"address": func(parts ...string) string { return metrics.Address(parts).String() },
}

func tomlString(text string) string {
	if quoted := strconv.Quote(text); !strings.Contains(quoted, `\`) {
		return quoted
	}
	if text == "\t" {
		return `"\t"` // which could not be seen otherwise
	}
	line, _ := toml.Marshal(map[string]string{"v": text}) // any string can be written
	return strings.TrimSuffix(strings.TrimPrefix(string(line), "v = "), "\n")
}

func tomlList(texts []string) string {
	var items []string
	for _, text := range texts {
		items = append(items, tomlString(text))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

var plainText = pattern.Lazy(`^[\pL\pN][\pL\pM\pN ,.()?'-]*$`)

// markdownText writes a text so that it is taken neither for markup nor for a typed percentage.
func markdownText(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	var typed diag.List
	prose.ParseInline(text, diag.Pos{}).CheckTyped(&typed)
	if plainText().MatchString(text) && typed.Clean() {
		return text
	}
	return "{{" + strconv.Quote(text) + "}}"
}

var (
	asciiWord = pattern.Lazy(`[a-z0-9]+`)
	hump      = pattern.Lazy(`([a-z])([A-Z])`)
)

// asciiWords returns a name's Latin words, in lower case and without accents.
func asciiWords(name string) []string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFKD.String(name))
	return asciiWord().FindAllString(fold.Key(name), -1)
}

// slug joins the first few of a name's Latin words.
func slug(name, joint string) string {
	words := asciiWords(name)
	joined := strings.Join(words[:min(len(words), 4)], joint)
	return strings.TrimSuffix(joined[:min(len(joined), 40)], joint)
}
