package translate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/text/prose"
)

const (
	enProse = "content/research/r/en.md"
	zhProse = "content/research/r/zh.md"

	english = `---
title: Crawlers
---
An opening.

## Method {#method}

Of {{all n domains}}, {{a}} restrict
at least one token.

The rest are {{b}}.

{{chart a}}

## llms.txt {#llms}

A closing remark.
`
	chinese = `---
title: 爬虫
---
开篇。

## 方法 {#method}

有 {{a}} 限制了标识，
总数为 {{all n}} 个。

其余占 {{b}}。

{{chart a}}

## llms.txt {#llms}

结语。
`
)

// files is a site under test.
type files struct{ fstest.MapFS }

func newSite(namesAndTexts ...string) files {
	f := files{fstest.MapFS{}}
	for i := 0; i < len(namesAndTexts); i += 2 {
		f.set(namesAndTexts[i], namesAndTexts[i+1])
	}
	return f
}

func (f files) set(name, text string) { f.MapFS[name] = &fstest.MapFile{Data: []byte(text)} }

func (f files) edit(t *testing.T, name, old, replacement string) {
	t.Helper()
	text := string(f.MapFS[name].Data)
	if !strings.Contains(text, old) {
		t.Fatalf("%s does not hold %q", name, old)
	}
	f.set(name, strings.Replace(text, old, replacement, 1))
}

func (f files) accept(lang string) {
	for name, record := range AcceptReport(f, "r", "en", lang) {
		f.set(name, string(record))
	}
}

// expect compares gaps with lines of the form "LINE KIND start of the message".
func expect(t *testing.T, gaps []Gap, want ...string) {
	t.Helper()
	var got []string
	for _, g := range gaps {
		got = append(got, fmt.Sprintf("%d %s %s", g.Line, g.Kind, strings.ReplaceAll(g.Message, "content/research/r/", "")))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("gaps:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestCompleteness(t *testing.T) {
	for _, c := range []struct {
		name, old, replacement string
		want                   []string
	}{
		{"as it is", "开篇", "开篇", nil},
		{"joined paragraphs", "个。\n\n其余", "个。其余", nil},
		{"a reference in another case", "{{b}}", "{{ B }}", nil},
		{"dropped figure", "{{b}}", "很多", []string{"11 references section #method, paragraph 2 (en.md:11) lacks {{b}};"}},
		{"another form", "{{b}}", "{{b n}}", []string{"11 references section #method, paragraph 2 (en.md:11) has {{b n}} where the source has {{b}};"}},
		{"repeated figure", "{{b}}", "{{b}} {{b}}", []string{"11 references section #method, paragraph 2 (en.md:11) has {{b}} beyond"}},
		{"swapped figures", "{{a}} 限制了标识，\n总数为 {{all n}} 个。\n\n其余占 {{b}}", "{{b}} 限制了标识，\n总数为 {{all n}} 个。\n\n其余占 {{a}}", []string{
			"8 references section #method, paragraph 1 (en.md:8) has {{b}} where the source has {{a}};",
			"11 references section #method, paragraph 2 (en.md:11) has {{a}} where the source has {{b}};",
		}},
		{"dropped chart", "{{chart a}}\n", "", []string{"6 references section #method, near paragraph 3 (en.md:13) lacks {{chart a}};"}},
		{"renamed section", "{#llms}", "{#other}", []string{"0 missing section #llms (en.md:15) is missing", "15 unused section #other is not in the source"}},
		{"emptied section", "结语。", "", []string{"15 missing section #llms (en.md:15) is missing its text"}},
		{"no title", "title: 爬虫\n", "", []string{"0 missing the title (en.md:2) is missing"}},
		{"copied title", "爬虫", "Crawlers", []string{"2 untranslated the title is"}},
		{"copied heading", "方法", "Method", []string{"6 untranslated the heading of section #method is"}},
		{"copied and rewrapped", "结语。", "A closing\n  *remark*.", []string{"17 untranslated section #llms, paragraph 1 is"}},
		{"copied from another section", "结语。", "An opening.", []string{"17 untranslated section #llms, paragraph 1 is"}},
		{"the same on purpose", "方法", `{{"Method"}}`, nil},
		{"unreadable", "title: 爬虫", "title: [", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newSite(enProse, english, zhProse, chinese)
			f.edit(t, zhProse, c.old, c.replacement)
			expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), c.want...)
		})
	}
}

func TestStaleProse(t *testing.T) {
	for _, c := range []struct {
		name, old, replacement string
		want                   []string
	}{
		{"rewrapped", "{{a}} restrict\nat least one", "{{ a }}\nrestrict  at\nleast one", nil},
		{"a comment", "An opening.", "<!-- to do -->\n\nAn opening.", nil},
		{"changed", "The rest", "The others", []string{"11 stale section #method, paragraph 2 (en.md:11) is stale: the source changed"}},
		{"title", "Crawlers", "Robots", []string{"2 stale the title (en.md:2) is stale"}},
		{"split", "restrict\nat least", "restrict\n\nat least", []string{"6 stale section #method, paragraph 1 (en.md:8)", "6 stale section #method, paragraph 2 (en.md:10)"}},
		{"joined", "token.\n\nThe rest", "token. The rest", []string{"6 stale section #method, paragraph 1", "6 stale section #method (en.md:6) is stale: the source lost a paragraph"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newSite(enProse, english, zhProse, chinese)
			f.accept("zh")
			f.edit(t, enProse, c.old, c.replacement)
			expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), c.want...)
			f.accept("zh")
			expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
		})
	}
}

func TestMovedParagraphsAreStale(t *testing.T) {
	f := newSite(enProse, "One.\n\nTwo.\n", zhProse, "一。\n\n二。\n")
	f.accept("zh")
	f.set(enProse, "Two.\n\nOne.\n")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), "1 stale the introduction (en.md:1) is stale: the source's paragraphs changed places")
}

func TestNeverAcceptedIsNeverStale(t *testing.T) {
	f := newSite(enProse, english, zhProse, chinese)
	f.edit(t, enProse, "The rest", "The others")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
}

func TestAcceptingHidesNoGap(t *testing.T) {
	f := newSite(enProse, english, zhProse, chinese)
	f.accept("zh")
	f.edit(t, enProse, "{{b}}", "{{c}}")
	f.accept("zh")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), "11 stale", "11 references")
}

func TestRecordAsSaved(t *testing.T) {
	const name = "translations/zh/report/r.txt"
	f := newSite(enProse, english, zhProse, chinese)
	f.accept("zh")
	record := string(f.MapFS[name].Data)
	f.set(name, "\ufeff"+strings.ReplaceAll(record, "\n", "\r\n"))
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
	f.set(name, "<<<<<<< HEAD\n"+record)
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), "0 stale the record of acceptance ("+name+":1) cannot be read")
	f.accept("zh")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
}

func TestRegionalCopyIsComplete(t *testing.T) {
	f := newSite(enProse, english, "content/research/r/en-GB.md", english)
	expect(t, Report(prose.FilesIn(f), "r", "en", "en-GB"))
}

func TestFootnotesInAnotherOrder(t *testing.T) {
	f := newSite(enProse, "One[^a] two[^b].\n\n[^a]: Is {{a}}.\n[^b]: Is {{b}}.\n", zhProse, "二[^b]一[^a]。\n\n[^a]: 是 {{a}}。\n[^b]: 是 {{b}}。\n")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
	f.edit(t, zhProse, "{{b}}", "{{a}}")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), "4 references the list of footnotes")
}

func TestGuideWithoutIDs(t *testing.T) {
	const en, zh = "content/guides/g/en.md", "content/guides/g/zh.md"
	f := newSite(en, "## First\n\nOne.\n\n## Second\n\nTwo.\n", zh, "## 第一\n\n一。\n\n## 第二\n\n二。\n")
	var problems diag.List
	guide := Documents(f, "en", "zh", &problems)[0]
	record, _ := guide.Accept(f, &problems)
	f.set(guide.Record, string(record))
	f.edit(t, en, "## Second", "## Between\n\nNew.\n\n## Second")
	expect(t, guide.status(f, &problems).Gaps, "5 missing the heading of section \"Between\"", "7 missing section \"Between\", paragraph 1")
	if !problems.Clean() {
		t.Error(&problems)
	}
}

func TestWhatNeedsTranslation(t *testing.T) {
	for text, want := range map[string]bool{
		"GPTBot": false, "llms.txt": false, "OAI-SearchBot, SHA-256 (4xx)": false, "1–100": false, "n": false,
		"https://example.org/a/path": false, "`some code`": false, "{{a}}": false,
		"Operator": true, "Yes/No": true, "no": true, "Second-hand": true, "With llms.txt": true, "是": true, "共16个": true, "نعم": true,
		"| A | B |\n|-|-|\n| Amazonbot | [Amazon](https://example.org/) |":   false,
		"| A | B |\n|-|-|\n| Women | {{a}} |":                                true,
		"| A | B |\n|-|-|\n| Amazonbot | [its page](https://example.org/) |": true,
	} {
		if gaps := Report(prose.FilesIn(newSite(enProse, text, "content/research/r/fr.md", text)), "r", "en", "fr"); len(gaps) > 0 != want {
			t.Errorf("a copy of %q has the gaps %v", text, gaps)
		}
	}
}

func TestANewParagraphIsMissing(t *testing.T) {
	for _, isOld := range []bool{false, true} {
		f := newSite(enProse, english, zhProse, chinese)
		f.accept("zh")
		if name := "translations/zh/report/r.txt"; isOld { // a record that has only hashes
			f.set(name, regexp.MustCompile(`(?m)^(source|translation) .*\n`).ReplaceAllString(string(f.MapFS[name].Data), ""))
		}
		expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
		f.edit(t, enProse, "The rest", "Now {{c}} too.\n\nThe rest")
		f.accept("zh")
		expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), `6 missing section #method, paragraph 2 (en.md:11) is missing, since it is new in the source: "Now {{c}} too."`)
		f.edit(t, zhProse, "其余", "还有 {{c}}。\n\n其余")
		expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), "11 stale section #method, paragraph 2")
		f.accept("zh")
		expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
	}
}

func TestWhatTheSourceRetractsIsNotAcceptedAway(t *testing.T) {
	f := newSite(enProse, english, zhProse, chinese)
	f.accept("zh")
	f.edit(t, enProse, "\nA closing remark.\n", "")
	f.accept("zh")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), `17 unused section #llms (en.md:15) still has a passage that the source has lost: "A closing remark."`)
	f.edit(t, zhProse, "结语。", "")
	f.accept("zh")
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"))
}
