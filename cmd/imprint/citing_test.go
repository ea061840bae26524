package main

import (
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"go.yaml.in/yaml/v3"
)

// A citation is what every format must agree on.
type citation struct {
	Authors    []string
	Title, URL string
}

// citations reads version 1.0's citation back from each format.
func (f fixture) citations(t *testing.T) map[string]citation {
	const dir = "releases/r/v1.0/en/"
	all := map[string]citation{"BibTeX": f.readBibTeX(f.read(dir + "citation.bib"))}
	tagged := func(format string, pairs [][2]string, author, title, url string) {
		var c citation
		for _, pair := range pairs {
			switch pair[0] {
			case author:
				c.Authors = append(c.Authors, pair[1])
			case title:
				c.Title += pair[1]
			case url:
				c.URL += pair[1]
			}
		}
		all[format] = c
	}
	var fields, tags [][2]string
	for line := range strings.Lines(f.read(dir + "citation.ris")) {
		match := regexp.MustCompile(`^([A-Z]{2})  - (.*)\r\n$`).FindStringSubmatch(line)
		if match == nil {
			t.Fatalf("not a line of RIS: %q", line)
		}
		fields = append(fields, [2]string(match[1:]))
	}
	tagged("RIS", fields, "AU", "TI", "UR")
	for i, name := range all["RIS"].Authors {
		all["RIS"].Authors[i] = strings.TrimSuffix(name, ",") // which marks an organisation
	}
	page := f.read(dir + "index.html")
	for _, meta := range f.elements(page, "meta") {
		tags = append(tags, [2]string{attribute(meta, "name") + attribute(meta, "property"), attribute(meta, "content")})
	}
	tagged("Highwire", tags, "citation_author", "citation_title", "citation_public_url")
	tagged("Open Graph", tags, "citation_author", "og:title", "og:url")

	type named struct{ Name, Literal, Title string }
	type work struct {
		Author, Authors, Contributors []named
		Title, Headline, URL          string
		Homepage                      string
	}
	var csl []work
	var linked struct {
		Graph []work `json:"@graph"`
	}
	var cff, dataPackage work
	bundle := f.unzip(t, sampleZip)
	f.check(json.Unmarshal([]byte(f.read(dir+"citation.json")), &csl))
	f.check(json.Unmarshal([]byte(f.elements(page, "script")[0].FirstChild.Data), &linked))
	f.check(json.Unmarshal([]byte(bundle.read("datapackage.json")), &dataPackage))
	f.check(yaml.Unmarshal([]byte(bundle.read("CITATION.cff")), &cff))
	for format, w := range map[string]work{"CSL": csl[0], "JSON-LD": linked.Graph[0], "CFF": cff, "Data Package": dataPackage} {
		c := citation{Title: w.Title + w.Headline, URL: w.URL + w.Homepage}
		for _, author := range slices.Concat(w.Author, w.Authors, w.Contributors) {
			c.Authors = append(c.Authors, author.Name+author.Literal+author.Title)
		}
		all[format] = c
	}
	return all
}

// splitOutsideBraces splits as BibTeX does, which counts even escaped braces.
func splitOutsideBraces(text, separator string) []string {
	var parts []string
	depth, start := 0, 0
	for i := range len(text) {
		depth += strings.Count(text[i:i+1], "{") - strings.Count(text[i:i+1], "}")
		if depth == 0 && strings.HasPrefix(text[i:], separator) {
			parts, start = append(parts, text[start:i]), i+len(separator)
		}
	}
	return append(parts, text[start:])
}

func (f fixture) readBibTeX(entry string) (c citation) {
	commands := map[string]string{"backslash": `\`, "braceleft": "{", "braceright": "}", "asciitilde": "~", "asciicircum": "^", "less": "<", "greater": ">"}
	plain := func(tex string) string {
		return regexp.MustCompile(`\\text\w+\{\}|\\[&%$#_]|[\\{}&%$#_~^]`).ReplaceAllStringFunc(tex, func(token string) string {
			if len(token) == 1 && token != "{" && token != "}" {
				f.fatalf("%s is not escaped in %s", token, tex)
			}
			if command, ok := strings.CutPrefix(token, `\text`); ok {
				return commands[strings.TrimSuffix(command, "{}")]
			}
			return token[1:]
		})
	}
	for _, field := range splitOutsideBraces(strings.TrimSuffix(strings.TrimPrefix(entry, "@techreport{"), "}\n"), ",") {
		switch key, value, _ := strings.Cut(strings.TrimSpace(field), " = "); key {
		case "author":
			for _, author := range splitOutsideBraces(value[1:len(value)-1], " and ") {
				c.Authors = append(c.Authors, plain(author))
			}
		case "title":
			c.Title = plain(value)
		case "url":
			c.URL = value[1 : len(value)-1]
		}
	}
	return c
}

func (f fixture) cites(t *testing.T, title string, authors ...string) {
	want := fmt.Sprintf("%q", citation{authors, title, "https://example.org/lab/en/research/r/v1.0/"})
	for format, c := range f.citations(t) {
		for i, author := range c.Authors {
			c.Authors[i] = strings.Join(strings.Fields(author), " ") // some formats cannot hold a line break
		}
		if got := fmt.Sprintf("%q", c); got != want {
			t.Errorf("%s:\n got %s\nwant %s", format, got, want)
		}
	}
}

func TestCitations(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.edit("content/research/r/en.md", "Ringed birds", "{{ringed}} of R&D")
	f.edit("content/research/r/zh.md", "环志鸟类", "研发的 {{ringed}}")
	f.ok("translate", "accept", "zh")
	f.ok("freeze", "r")
	f.cites(t, "37.5% of R&D", "Data and Society")
	f.holds(f.shown(f.read("releases/r/v1.0/en/index.html")), "Data and Society (2026)", "https://example.org/lab/en/research/r/v1.0/")
}

// shown returns a page's text.
func (f fixture) shown(page string) string {
	var text strings.Builder
	for n := range f.elements(page, "body")[0].Descendants() {
		if n.FirstChild == nil && n.DataAtom == 0 {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

// hostile would become an element, an attribute, a link or a formula in a format that let it.
const hostile = `=1"'></title></script></style></svg>]]><evil evil="">&lt; */ } \z{ %$#_~^ [a](evil:) *b*`

func hostileSample(t *testing.T) fixture {
	f := newSample(t)
	quoted := strconv.Quote(hostile)
	markdown := regexp.MustCompile(`[[:punct:]]`).ReplaceAllString(hostile, `\$0`)
	cell := `"` + strings.ReplaceAll(hostile, `"`, `""`) + `"`
	f.edit("imprint.toml", `"Sample Press"`, quoted)
	f.edit("imprint.toml", `"press@example.org"`, quoted)
	f.edit("imprint.toml", `, "zh"`, "")
	f.edit(sampleSpec, `"Data and Society"`, quoted+`, "A\nER  - "`)
	f.edit(sampleSpec, `"Synthetic."`, quoted)
	f.edit(sampleSpec, `"CC0-1.0"`, quoted+"\nbrowse = [\"place\"]")
	f.edit(sampleSpec, "nets = 4", "nets = "+quoted)
	f.write(sampleRows, strings.ReplaceAll(f.read(sampleRows), "marsh", cell))
	f.edit("data/r/places.csv", "marsh", cell)
	f.write("locales/r/en.toml", fmt.Sprintf("scope = %q\nnames.places = %[1]q\nfigures.by_place = { title = %[1]q, note = %[1]q }\n", markdown))
	prose := fmt.Sprintf("---\ntitle: %q\nsummary: %[1]q\n---\n%[1]s\n\n## %[1]s {#faq}\n\n### %[1]s {#q}\n\n%[1]s\n", markdown)
	f.write("content/research/r/en.md", prose+"\n{{facts.nets}}\n\n{{chart by_place}}\n")
	f.write("content/guides/g/en.md", prose)
	f.write("content/home/en.md", prose)
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.add(sampleSpec, "[[errata]]", `id = "e"`, `version = "1.1"`, `covers = ["ringed", "by_place"]`, "data = true")
	f.edit(sampleRows, "yes,20", "no,20")
	f.add("locales/r/en.toml", "errata.e = "+strconv.Quote(markdown))
	f.ok("freeze", "r")
	return f
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	f := hostileSample(t)
	f.cites(t, hostile, hostile, "A ER -")
	f.ok("withdraw", "r", "1.0", "--reason", hostile+"\n\x1b")
	f.ok("build")
	f.checkText("index.html", "en/index.html", "en/guides/g/index.html", "en/research/r/versions/index.html", "en/research/r/v1.0/index.html",
		"en/research/r/v1.0/tables/by_place.csv", "en/feed.xml", "llms.txt", "status/r/v1.0.css",
		"en/research/r/v1.0/index.md", "en/research/r/v1.0/rows/index.html", "en/research/index.html", "en/guides/index.html")
	f.ok("withdraw", "r", "1.0", "--remove", "--reason", hostile)
	f.ok("build")
	f.checkText("en/research/r/v1.0/index.html")
}

// checkText parses every published file. None may hold markup made of the
// hostile text, and those named must show it.
func (f fixture) checkText(showing ...string) {
	shown := map[string]string{}
	for name, text := range f.tree("public") {
		switch path.Ext(name) {
		case ".txt", ".md":
			var page strings.Builder
			f.check(goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(text), &page))
			text = page.String()
			fallthrough
		case ".html":
			for _, n := range f.elements(text, "") {
				if n.Data == "evil" || strings.Contains(fmt.Sprint(n.Attr), "{ evil ") || strings.HasPrefix(attribute(n, "href"), "evil:") {
					f.fatalf("%s has the element %s %v", name, n.Data, n.Attr)
				}
			}
			shown[name] = f.shown(text)
		case ".svg", ".xml":
			shown[name] = f.xmlText(name, text)
		case ".csv":
			if strings.HasPrefix(name, "downloads/") { // the dataset, which is as its maker wrote it
				continue
			}
			rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
			f.check(err)
			for _, cell := range slices.Concat(rows...) {
				shown[name] += cell
				if strings.HasPrefix(cell, "=") {
					f.fatalf("%s has the formula %s", name, cell)
				}
			}
		case ".css":
			if content := regexp.MustCompile(`content: "((?:[^"\\\n]|\\[0-9a-f]+ )*)"; }\n`).FindStringSubmatch(text); content != nil {
				shown[name] = regexp.MustCompile(`\\[0-9a-f]+ `).ReplaceAllStringFunc(content[1], func(escape string) string {
					code, _ := strconv.ParseInt(escape[1:len(escape)-1], 16, 32)
					return string(rune(code))
				})
			}
		case ".json":
			f.check(json.Unmarshal([]byte(text), new(any)))
		}
	}
	for _, name := range showing {
		if !strings.Contains(shown[name], hostile) {
			f.fatalf("%s does not show the text as it was given:\n%.2000s", name, shown[name])
		}
	}
}

func (f fixture) xmlText(name, document string) (text string) {
	for decoder := xml.NewDecoder(strings.NewReader(document)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return text
		}
		element, _ := token.(xml.StartElement)
		if err != nil || element.Name.Local == "evil" || slices.ContainsFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == "evil" }) {
			f.fatalf("%s: %v, at %v", name, err, token)
		}
		if data, ok := token.(xml.CharData); ok {
			text += string(data)
		}
	}
}
