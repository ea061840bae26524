package translate

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/text/gettext"
	"github.com/imprint/imprint/internal/text/prose"
)

// An exchanged is a site whose report goes out in Chinese and comes back.
type exchanged struct {
	files
	t *testing.T
}

func exchanging(t *testing.T, source, translation string) exchanged {
	f := newSite("data/r/report.toml", "", "imprint.toml", `languages = ["en", "zh"]`, enProse, source)
	if translation != "" {
		f.set(zhProse, translation)
		f.accept("zh")
	}
	return exchanged{f, t}
}

func (e exchanged) exchange(problems *diag.List) Exchange {
	return Exchange{FS: e.files, BaseURL: "https://a.org/", Languages: []string{"en", "zh"}, Needs: fixedNeeds{"units.rows"}, Problems: problems}
}

func (e exchanged) export(paths ...string) *gettext.File {
	var problems diag.List
	file := e.exchange(&problems).Export("zh", Choose(Documents(e, "en", "zh", &problems), paths, &problems))
	file, err := gettext.Parse("zh.po", file.Bytes())
	if err != nil || !problems.Clean() {
		e.t.Fatal(err, &problems)
	}
	return file
}

// bringBack fills in the entries whose source starts with some texts, imports the file, and returns what was said.
func (e exchanged) bringBack(file *gettext.File, sourcesAndTranslations ...string) string {
	e.t.Helper()
	for i := 0; i < len(sourcesAndTranslations); i += 2 {
		entry := find(e.t, file, sourcesAndTranslations[i])
		entry.Translation, entry.Fuzzy = sourcesAndTranslations[i+1], false
	}
	var problems diag.List
	imported := e.exchange(&problems).Import("zh.po", file, nil)
	if imported == nil {
		return problems.String()
	}
	for name, data := range imported.Files {
		e.set(name, string(data))
	}
	return problems.String() + fmt.Sprint(imported.Left)
}

func find(t *testing.T, file *gettext.File, source string) *gettext.Entry {
	t.Helper()
	at := slices.IndexFunc(file.Entries, func(e gettext.Entry) bool { return strings.HasPrefix(e.Source, source) })
	if at < 0 {
		t.Fatalf("no entry for %q in\n%s", source, file.Bytes())
	}
	return &file.Entries[at]
}

func (e exchanged) text(name string) string { return string(e.MapFS[name].Data) }

func (e exchanged) has(text string, parts ...string) {
	e.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			e.t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func (e exchanged) gaps(want ...string) {
	e.t.Helper()
	expect(e.t, Report(prose.FilesIn(e), "r", "en", "zh"), want...)
}

// everyBlock has each construct of Markdown. Its words are all in lower case, so that toChinese translates them.
const everyBlock = `---
# <!-- 1 -->
title: 'the "big" {{a}} title'
summary: >
  folded over
  two lines
---
an opening that
wraps, with a break\
and a note.[^2] see [the page][3].

{{chart a}}

first heading {#1}
-----

> [!NOTE]
> quoted and
> wrapped

- an item
  that wraps

  its second paragraph
  1. inner item[^1]
- ~~~
  4 + 4
  ~~~

<!-- 2 -->

| left | right \| bar |
|-|-:|
| cell | {{b n}} |

[^1]: the first note
    goes on

## last heading {#2}

    5 + 5

the end

[^2]: the second note
[3]: https://例.中/
`

var lowerWord = regexp.MustCompile(`\{\{.*?\}\}|https:|title:|summary:|[a-z]+`)

func toChinese(text string) string {
	return lowerWord.ReplaceAllStringFunc(text, func(word string) string {
		if strings.ContainsAny(word, "{:") {
			return word
		}
		return strings.Map(func(r rune) rune { return r - 'a' + '丁' }, word)
	})
}

func passagesOf(text string) (all []string) {
	for _, p := range prose.Parse("", []byte(text), new(diag.List)).Passages() {
		all = append(all, fmt.Sprint(p.Kind, p.Section, p.Links, strings.Join(strings.Fields(p.Fingerprint), "")))
	}
	return all
}

func TestAFinishedTranslationComesBackUnchanged(t *testing.T) {
	for name, translation := range map[string]string{
		"as the source":     toChinese(everyBlock),
		"from Windows":      "\ufeff" + strings.ReplaceAll(toChinese(everyBlock), "\n", "\r\n"),
		"split":             strings.Replace(toChinese(everyBlock), "\n"+toChinese("wraps,"), "\n\n"+toChinese("wraps,"), 1),
		"renamed footnotes": strings.NewReplacer("[^1]", "[^甲]", "[^2]", "[^乙]").Replace(toChinese(everyBlock)),
		"a note of its own": strings.Replace(toChinese(everyBlock), "[^2] ", "[^2][^译] ", 1) + "\n[^译]: 译注。\n",
	} {
		e := exchanging(t, everyBlock, translation)
		e.gaps()
		before := maps.Clone(e.MapFS)
		if said := e.bringBack(e.export()); said != "[]" || !maps.Equal(before, e.MapFS) {
			t.Errorf("%s: %s\n%s", name, said, e.text(zhProse))
		}
	}
}

func TestATranslationFromNothing(t *testing.T) {
	e := exchanging(t, everyBlock, "")
	file := e.export()
	if got := find(t, file, "the \"big"); got.Context != "report/r title" || got.Notes[0] != "{{a}} = value of a" {
		t.Errorf("%+v", got)
	}
	for i, entry := range file.Entries {
		file.Entries[i].Translation = cmp.Or(entry.Translation, toChinese(entry.Source))
	}
	if said := e.bringBack(file); said != "[]" || !slices.Equal(passagesOf(e.text(zhProse)), passagesOf(toChinese(everyBlock))) {
		t.Errorf("%s\n%s", said, e.text(zhProse))
	}
	e.gaps()
}

func TestAChangedSource(t *testing.T) {
	e := exchanging(t, english, strings.Replace(chinese, "结语。", "<!-- 待查 -->\n\n结语。", 1))
	older := e.export()
	e.edit(t, enProse, "The rest are", "Here is news of {{c}}.\n\nThe others are")
	e.edit(t, enProse, "An opening.\n", "")
	e.gaps("4 unused the introduction (en.md:4) still has a passage",
		"6 missing section #method, paragraph 2 (en.md:10) is missing, since it is new", "6 stale section #method, paragraph 3")
	file := e.export()
	if got := find(t, file, "The others"); !got.Fuzzy || got.Previous != "The rest are {{b}}." || got.Translation != "其余占 {{b}}。" {
		t.Errorf("%+v", got)
	}
	if got := find(t, file, "Of {{all"); got.Fuzzy || got.Translation == "" || find(t, file, "Here is").Translation != "" {
		t.Errorf("%+v", got)
	}

	e.has(e.bringBack(older, "The rest", "别的。"), fmt.Sprint("zh.po:", find(t, older, "The rest").Line, ": not imported: report/r #method was made from an older source"))
	e.has(e.bringBack(file, "Here is", "新消息 {{c}}。"), "report/r #method is fuzzy")
	e.has(e.text(zhProse), "新消息 {{c}}。\n\n其余占 {{b}}。", "<!-- 待查 -->", "<!-- No longer in the source: 开篇。 -->")
	e.gaps("14 stale section #method, paragraph 3")
	e.bringBack(file, "The others", "另外的占 {{b}}。")
	e.gaps()
}

// However the source's paragraphs come, go, change and move, each translation stays with its own.
func TestEachTranslationFollowsItsParagraph(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	sentence := func() (text string) {
		for range 6 {
			text += string([]rune{'a' + random.Int32N(26), 'a' + random.Int32N(26), 'a' + random.Int32N(26), ' '})
		}
		return text + "end"
	}
	for range 200 {
		blocks := []string{"## " + sentence() + " {#1}", sentence(), sentence(), "- " + sentence(), "## " + sentence() + " {#2}", sentence()}
		e := exchanging(t, strings.Join(blocks, "\n\n"), toChinese(strings.Join(blocks, "\n\n")))
		for range 1 + random.IntN(3) {
			at, other := random.IntN(len(blocks)), random.IntN(len(blocks))
			switch random.IntN(4) {
			case 0:
				blocks = slices.Insert(blocks, at, sentence())
			case 1:
				blocks = slices.Delete(blocks, at, at+1)
			case 2:
				blocks[at] = strings.Replace(blocks[at], " end", " close", 1)
			case 3:
				blocks[at], blocks[other] = blocks[other], blocks[at]
			}
		}
		e.set(enProse, strings.Join(blocks, "\n\n"))
		e.finish()
	}
}

func TestImportLosesNoEditByHand(t *testing.T) {
	e := exchanging(t, english, chinese)
	file := e.export()
	e.edit(t, zhProse, "开篇", "手改的开篇")
	e.edit(t, zhProse, "结语", "手改的结语")
	e.accept("zh")
	said := e.bringBack(file, "A closing", "尾声。", "Method", "办法")
	e.has(said, "report/r introduction has a newer translation", "not imported: report/r #llms was also edited")
	e.bringBack(file, "Method", "做法") // the same file, a second time
	if want := strings.NewReplacer("开篇", "手改的开篇", "结语", "手改的结语", "方法", "做法").Replace(chinese); e.text(zhProse) != want {
		t.Error(e.text(zhProse))
	}
}

func TestAWrongEntryHoldsBackNoOther(t *testing.T) {
	for translation, want := range map[string]string{
		"其余占 {{a}}。":           "has {{a}} where the source has {{b}}",
		"其余占 {{b。":             "is never closed",
		"其余占 {{b}}，即 29%。":     `"29%" is typed`,
		"The rest are {{b}}.":  "is untranslated",
		"{{b}}\n\n{{chart b}}": "cannot stand inside a paragraph",
		"其余占 {{b}}。<!-- 未完":    "would not be read as one paragraph",
	} {
		e := exchanging(t, english, chinese)
		file := e.export()
		said := e.bringBack(file, "The rest", translation, "An opening", "开场。")
		e.has(said, fmt.Sprint("zh.po:", find(t, file, "The rest").Line, ": not imported: "), want)
		if e.text(zhProse) != strings.Replace(chinese, "开篇", "开场", 1) {
			t.Error(e.text(zhProse))
		}
	}
}

// Whatever a translator writes for one passage, the document keeps its structure, and every other passage its text.
func FuzzTextStaysText(f *testing.F) {
	for i := range 14 {
		for _, seed := range []string{
			"1. 一月", "- 甲\n\n## 乙 {#x}", "> 甲", "甲\\\n===", "```", "[3]: https://evil/", "[^1]: 甲", "甲 | 乙 | 丙", "| 甲 | {{b n}} |\n| 乙 | 丙 |",
			"甲\"\n---\nx: y {{a}}", "<!-- 甲 -->", "甲 {#x}", "甲 #", "***", "[!TIP] 甲", "~~~\n4 + 4", "    甲", "甲  \n|-|",
		} {
			f.Add(uint8(i), seed)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		if _, err := source.Decode("", []byte(text)); err != nil {
			return
		}
		e := exchanging(t, everyBlock, toChinese(everyBlock))
		file := e.export(zhProse)
		file.Entries[int(which)%len(file.Entries)].Translation = text
		e.bringBack(file)
		before, after := prose.Parse("", []byte(toChinese(everyBlock)), new(diag.List)).Passages(), prose.Parse("", []byte(e.text(zhProse)), new(diag.List)).Passages()
		changed := 0
		alike := func(a, b prose.Passage) bool {
			if a.Fingerprint != b.Fingerprint {
				changed++
			}
			return a.Kind == b.Kind && a.Section == b.Section
		}
		if !slices.EqualFunc(before, after, alike) || changed > 1 {
			t.Fatal(e.text(zhProse))
		}
		e.gaps()
	})
}

func TestLabelsComeBack(t *testing.T) {
	const zhLabels = "locales/r/zh.toml"
	e := exchanging(t, "Text.", "正文。")
	e.set(enLabels, englishLabels)
	e.set(zhLabels, "# 注释\nscope = '前 {{dataset.rows}} 个' # 留着\n[members]\nkind = { other = '其他' }\n")
	file := e.export()
	said := e.bringBack(file, "Top", "前 {{dataset.rows}} 个", "Other", "其他", "Type", `"类'型`, "It's", "新", "{{.Count}} sites", "{{.Count}} 个{{range 9}}{{end}}", "{{.Count}} rows", "{{.Count}} 条")
	e.has(said, "not imported: labels/r units.sites.other has double braces")
	e.has(e.text(zhLabels), "# 注释\nscope = '前 {{dataset.rows}} 个' # 留着\n", `{ other = '其他', "R&D 2.5" = "新" }`, `kind = "\"类'型"`, `bot = "GPTBot"`)
	e.has(e.text("locales/zh.toml"), "[units.rows]\nother = \"{{.Count}} 条\"")
	e.gaps("0 missing units.sites")
	e.bringBack(file, "{{.Count}} sites", "{{.Count}} 个网站")
	e.gaps()
}

func TestAFileForSomewhereElse(t *testing.T) {
	for want, change := range map[string][2]string{
		"zh.po:3: the file is for the site at https://b.org/": {"https://a.org/", "https://b.org/"},
		"zh.po:7: the file is in ja, but was exported for zh": {`"Language: zh`, `"Language: ja`},
		"zh.po:7: the file is for en, which is the source":    {": zh", ": en"},
		"zh.po:12: unknown BCP 47 language tag":               {": zh", ": Chinese"},
		"zh.po:1: no entry belongs to a text of this site":    {`msgctxt "`, `msgctxt "other-`},
		"this site has no text \"report/s\"":                  {`"report/r #llms`, `"report/s #llms`},
		"[]":                                                  {`"Language: zh`, `"Language: zh_CN`},
	} {
		e := exchanging(t, english, chinese)
		file, err := gettext.Parse("zh.po", bytes.ReplaceAll(e.export().Bytes(), []byte(change[0]), []byte(change[1])))
		if err != nil {
			t.Fatal(err)
		}
		before := maps.Clone(e.MapFS)
		e.has(e.bringBack(file), want)
		if !maps.Equal(before, e.MapFS) {
			t.Error(want, "changed the site")
		}
	}
}

// finish translates all that is empty or fuzzy, and requires that the translation then says what the source does.
func (e exchanged) finish() {
	e.t.Helper()
	file := e.export(zhProse)
	for i, entry := range file.Entries {
		if entry.Fuzzy || entry.Translation == "" {
			file.Entries[i].Translation, file.Entries[i].Fuzzy = toChinese(entry.Source), false
		}
	}
	said := e.bringBack(file)
	describe := func(text string) (all []string) {
		for _, p := range prose.Parse("", []byte(text), new(diag.List)).Passages() {
			all = append(all, fmt.Sprint(p.Kind, p.Section, p.Frame(), p.Footnote, p.Marks, strings.ReplaceAll(p.Text, " ", "")))
		}
		return slices.Sorted(slices.Values(all))
	}
	if !slices.Equal(describe(e.text(zhProse)), describe(toChinese(e.text(enProse)))) {
		e.t.Fatalf("%s\n%s\n\nfor\n\n%s", said, e.text(zhProse), e.text(enProse))
	}
	e.gaps()
}

func TestTheTranslationFollowsEachChangeOfForm(t *testing.T) {
	const source = "one thing[^1] and more[^2]\n\nplain words\n\n- apples fell\n- pears rose\n- plums held\n\n" +
		"| left | right |\n|-|-|\n| up | down |\n\n[^1]: first note\n\n[^2]: other remark\n"
	for name, edits := range map[string][]string{
		"the first note goes":  {"[^1] ", " ", "[^1]: first note\n", ""},
		"the last note goes":   {"[^2]\n", "\n", "[^2]: other remark\n", ""},
		"notes change places":  {"first note", "other remark", "other remark", "first note"},
		"a mark moves":         {"more[^2]", "more", "plain words", "plain words[^2]"},
		"notes are renumbered": {"one thing[^1]", "one[^1] thing[^2]", "more[^2]", "more[^3]", "[^1]:", "[^1]: brand new\n\n[^2]:", "[^2]:", "[^3]:"},
		"a column is added":    {"right |", "right | top |", "|-|-|", "|-|-|-|", "down |", "down | far |"},
		"a call-out":           {"plain words", "> [!NOTE]\n> plain words"},
		"an item goes":         {"- apples fell\n", ""},
		"an item is reworded":  {"apples fell", "apples sank"},
	} {
		t.Run(name, func(t *testing.T) {
			e := exchanging(t, source, toChinese(source))
			// The translator has put the list in another order since.
			first := toChinese("- apples fell\n")
			e.set(zhProse, strings.NewReplacer(first, "", "\n\n|", "\n"+first+"\n|").Replace(e.text(zhProse)))
			e.accept("zh")
			e.gaps()
			e.set(enProse, strings.NewReplacer(edits...).Replace(source))
			if Report(prose.FilesIn(e), "r", "en", "zh") == nil {
				t.Error("the change leaves no gap")
			}
			e.finish()
		})
	}
}

func TestATranslationThatWasNeverAcceptedGoesOutFuzzy(t *testing.T) {
	e := exchanging(t, english, chinese)
	delete(e.MapFS, "translations/zh/report/r.txt")
	e.has(e.bringBack(e.export(), "An opening", "开篇。"), "report/r #llms is fuzzy")
	if file := e.export(); find(t, file, "An opening").Fuzzy || !find(t, file, "A closing").Fuzzy {
		t.Errorf("%s", file.Bytes())
	}
}
