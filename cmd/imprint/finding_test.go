package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/imprint/imprint/internal/render/search"
)

// index returns a language's search index, and its size in bytes.
func (f fixture) index(lang string) (pages []search.Page, size int) {
	for _, script := range f.elements(f.read("public/"+lang+"/search/index.html"), "script") {
		if attribute(script, "id") == "index" {
			f.check(json.Unmarshal([]byte(script.FirstChild.Data), &pages))
			size = len(script.FirstChild.Data)
		}
	}
	return pages, size
}

func TestTheIndexHoldsWhatStands(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.revise()
	f.ok("freeze", "r")
	f.add("content/guides/g/en.md", "---", "title: Guide", "---", "Opening.", "## Nets", "Mist *nets* catch {{r:ringed}}.")
	listed := func() string {
		f.ok("build")
		pages, _ := f.index("en")
		return fmt.Sprint(pages)
	}
	f.holds(listed(), "{en/research/r/v1.1/ ", "{errata Errata", "A ring was missed", "{en/guides/g/ en ltr Guide  false  [{  Opening.} {nets Nets Mist nets catch 50.0%.}]}")
	f.lacks(listed(), "r/v1.0/", "frozen", "Link here", "among =")
	f.holds(f.read("public/en/research/index.html"), `href="../../en/research/r/v1.1/"`)
	f.holds(f.read("public/en/guides/index.html"), `href="../../en/guides/g/"`)
	f.holds(f.read("public/llms.txt"), "/en/research/r/v1.1/index.md)")
	for name, text := range f.tree("public") {
		if strings.HasSuffix(name, ".html") && !strings.Contains(text, `search/"`) {
			t.Errorf("%s does not link to a search page", name)
		}
	}

	f.remove("content/guides")
	f.ok("withdraw", "r", "1.0", "--reason", "Wrong")
	f.ok("withdraw", "r", "1.1", "--reason", "Wrong")
	f.holds(listed(), "{en/research/r/versions/ ")
	f.lacks(listed(), "A ring was missed", "%")
}

func TestTheIndexGrowsLinearly(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.edit("imprint.toml", `, "zh"`, "")
	report, sizes := f.tree("."), map[int]int{}
	for n := 2; n <= 100; n++ {
		for name, text := range report {
			if strings.Contains(name, "/r/") && !strings.Contains(name, "zh") {
				f.write(strings.Replace(name, "/r/", fmt.Sprintf("/r%03d/", n), 1), text)
			}
		}
		if n != 40 && n != 60 && n != 100 {
			continue
		}
		f.ok("build", "--drafts")
		pages, size := f.index("en")
		pages = slices.DeleteFunc(pages, func(p search.Page) bool { return p.Kind != "" || p.Path == "en/" })
		last := pages[len(pages)-1].Sections
		if len(pages) != n || pages[0].Sections[1].Text == "" || last[1].Text != "" || last[1].Heading == "" {
			t.Fatalf("%d pages of %d, the first with %v and the last with %v", len(pages), n, pages[0].Sections, last)
		}
		sizes[n] = size
	}
	t.Log("bytes, by number of reports:", sizes)
	if first, second := sizes[60]-sizes[40], sizes[100]-sizes[60]; first <= 0 || second != 2*first {
		t.Errorf("20 more reports add %d bytes, and 40 more add %d", first, second)
	}
}

func TestOneLanguageNeedsNoChooser(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.ok("build")
	f.lacks(f.read("public/index.html"), "refresh")
	f.edit("imprint.toml", `, "zh"`, "")
	f.ok("build")
	f.holds(f.read("public/index.html"), `content="0; url=en/"`, `rel="canonical" href="https://example.org/lab/en/"`)
	f.lacks(f.read("public/index.html"), `class="doors"`)
}

func TestASitesCopiesOfAnEarlierThemeStillBuild(t *testing.T) {
	t.Parallel()
	theme, err := txtar.ParseFile("testdata/earlier_theme.txtar")
	if err != nil {
		t.Fatal(err)
	}
	f := frozenSample(t)
	f.revise()
	f.edit(sampleSpec, "key =", "browse = [\"place\"]\nkey =")
	f.add("content/guides/g/en.md", "---", "title: Guide", "---", "```robots try agents=A paths=/", "Disallow: /", "```")
	f.add("content/guides/g/zh.md", "---", "title: 指南", "---", "```robots try agents=A paths=/", "Disallow: /", "```")
	f.ok("translate", "accept", "zh")
	for _, file := range theme.Files { // each alone, among today's others
		f.write(file.Name, string(file.Data))
		f.ok("build", "--drafts")
		f.remove("templates")
	}
	for _, file := range theme.Files {
		f.write(file.Name, string(file.Data))
	}
	f.ok("check")
	f.ok("freeze", "r")
	f.ok("build")
	f.holds(f.read("public/en/research/r/v1.1/index.html"), `<div class="changes">`, "50.0%")
	f.crawl()
}
