package scaffold

import (
	"bytes"
	"cmp"
	"embed"
	"path"
	"strconv"
	"strings"
	"text/template"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
)

// quoting lets the templates write a user's text in each of a site's syntaxes.
var quoting = template.FuncMap{
	"toml": tomlString, "list": tomlList, "text": markdownText, "join": strings.Join,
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

// markdownText writes a text so that it is taken neither for markup nor for a typed number.
func markdownText(text string) string {
	text = fold.Spaces(text)
	var typed diag.List
	parsed := prose.ParseInline(text, diag.Pos{})
	parsed.CheckTyped(&typed)
	if plainText().MatchString(text) && typed.Clean() && parsed.TypedNumbers() == nil {
		return text
	}
	return "{{" + strconv.Quote(text) + "}}"
}

// files holds text templates, in <% %> since prose has its own braces.
//
//go:embed files
var files embed.FS

// render runs a site's own templates, given by the name of the file to make, and the templates that all sites share.
func render(templates map[string]string, data any) (outdir.Files, error) {
	templates[".gitattributes"] = "files/common/gitattributes"
	templates[".gitignore"] = "files/common/gitignore"
	templates[paths.ConfigFile] = "files/common/imprint.toml"
	rendered := outdir.Files{}
	var failure error
	for name, from := range templates {
		file, err := renderFile(from, data)
		rendered[name], failure = file, cmp.Or(failure, err)
	}
	return rendered, failure
}

func renderFile(from string, data any) (outdir.File, error) {
	t := template.New(path.Base(from)).Delims("<%", "%>").Funcs(quoting)
	var b bytes.Buffer
	err := template.Must(t.ParseFS(files, from, "files/parts.toml", "files/proposal/topic.md")).Execute(&b, data)
	return outdir.File{Data: b.Bytes()}, err
}
