package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

const sources = "data/r/sources.json"

// citing gives the sample a bibliography in the form in which Zotero exports one, and cites from it.
func (f fixture) citing(name, citations string) fixture {
	exported, err := os.ReadFile("testdata/zotero.json")
	f.check(err)
	f.write(sources, string(exported))
	f.edit(sampleSpec, "[dataset]", "bibliography = 'sources.json'\n[dataset]")
	f.addInBoth(name, citations)
	return f
}

func TestSourcesAreCitedByNumber(t *testing.T) {
	t.Parallel()
	f := newSample(t).citing(sampleText,
		"[@rao1984; @fei1985, p. 12] [@hussein1938；@census2020] [@X9UE4GHT;\n@buuren2018\u00a0;\u00a0@who2021] Oh![@7HKQ2M9X] [@link](https://example.com/)")
	f.ok("freeze", "r")
	f.ok("build")
	f.holds(f.shown(f.read("public/en/research/r/v1.0/index.html")),
		"See [1; 2, p. 12] [3; 4] [5; 6; 7] Oh![1] @link",
		"[1] J. N. K. Rao, A. J. Scott (1984). On Chi-Squared", "Data. The Annals of Statistics, 12(1), 46–60. https://doi.org/10.1214/aos/1176346391",
		"[2] 费孝通 (1985). 乡土中国. 北京: 生活·读书·新知三联书店.", "[3] طه حسين (1938). مستقبل الثقافة في مصر. القاهرة: مطبعة المعارف.",
		"[4] 総務省統計局 (no date). 令和2年国勢調査.", "index.html (accessed November 9, 2026)",
		"[5] About the Robots <META> tag (no date). The Web Robots Pages.",
		"[6] Stef van Buuren (2018). Flexible Imputation of Missing Data (edition 2). Boca Raton: CRC Press.",
		"[7] World Health Organization (2021). WHO global air quality guidelines: particulate matter (PM2.5 and")
	f.holds(f.read("public/en/research/r/v1.0/index.html"), `<a href="#source-2">2</a>`, `<bdi dir="rtl" lang="ar">`, "<sub>2.5</sub>")
	f.holds(f.shown(f.read("public/zh/research/r/v1.0/index.html")), "参考文献", "(无日期)", "(访问于 2026年11月9日)")

	f.eachPublished(func(name, content string) { f.lacks(name+content, "PRIVATE", "aB3dE5fG") })
	bundle := f.unzip(t, "releases/r/v1.0/downloads/r-v1.0.zip")
	bundle.ok("build", "--drafts")
	bundle.holds(bundle.read("public/en/research/r/draft/index.html"), "乡土中国")

	// The library may go on growing, but what readers saw may not change in silence.
	f.edit(sources, "PRIVATE-INTERVIEW", "Another title")
	f.edit(sources, "PRIVATE-NOTE", "Another note")
	f.ok("check")
	f.edit(sources, "46-60", "46-61")
	f.holds(f.exits(exitProblem, "check"), sources+": this file has changed")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "no erratum says", "changed item sources (en)", "[-60-]{+61+}")
	f.edit(sources, "46-61", "46-60")
	f.holds(f.ok("diff", "r"), ": 0 changes")
	f.write(sources, strings.NewReplacer("fei1985", "hussein1938", "hussein1938", "fei1985").Replace(f.read(sources)))
	f.holds(f.exits(exitProblem, "freeze", "r"), "no erratum says", "changed paragraph #heavy (en)")
}

func TestAChapterListsTheSourcesThatItCites(t *testing.T) {
	t.Parallel()
	f := newSample(t).inChapters().citing(massText, "[@fei1985]")
	f.addInBoth(placesText, "[@rao1984]")
	f.ok("build", "--drafts")
	const at = "public/en/research/r/draft/"
	f.holds(f.shown(f.read(at+"index.html")), "[1] J. N. K. Rao", "[2] 费孝通")
	f.holds(f.read(at+"mass/index.md"), `\[2\] 费孝通`)
	f.lacks(f.read(at+"mass/index.html"), "Rao")
}

func TestCitationsThatAreWrong(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(fixture){
		`unknown source "rao1948"; the bibliography has [@rao1984] for "On Chi`: func(f fixture) { f.add(sampleText, "[@rao1948]") },
		`unknown source "nobody"; choose from`:                                  func(f fixture) { f.add(sampleText, "[@nobody]") },
		"2 sources in the bibliography have the key fei1985":                    func(f fixture) { f.edit(sources, "hussein1938", "fei1985") },
		"the source language does not cite who2021":                             func(f fixture) { f.add("content/research/r/zh.md", "[@who2021]") },
		"lacks [@fei1985]":                      func(f fixture) { f.edit("content/research/r/zh.md", "[@fei1985]", "") },
		`"@nokey" cites nothing here`:           func(f fixture) { f.add(sampleText, "[@nokey, p. {{heavy}}]") },
		`"@who2021" cites nothing here`:         func(f fixture) { f.add(sampleText, "【@who2021】") },
		`"@rao1984" cites nothing here`:         func(f fixture) { f.add(sampleText, "As @rao1984 says.") },
		`"50%" is typed`:                        func(f fixture) { f.add(sampleText, "[@fei1985, which found 50%]") },
		`"@fei1985" cites nothing here`:         func(f fixture) { f.add(sampleText, "[see @fei1985]") },
		"name a CSL-JSON file with":             func(f fixture) { f.edit(sampleSpec, "bibliography =", "#") },
		"report.toml:5: the bibliography":       func(f fixture) { f.remove(sources) },
		"this is not a list of sources in":      func(f fixture) { f.write(sources, "@book{a, title = {T}}") },
		"sources.json:2: the JSON is broken":    func(f fixture) { f.write(sources, "[\n{") },
		"author is not written as CSL-JSON has": func(f fixture) { f.write(sources, `[{"id": 1, "author": "Rao"}]`) },
	} {
		f := newSample(t).citing(sampleText, "[@fei1985]")
		spoil(f)
		f.holds(f.exits(exitProblem, "freeze", "r"), want)
	}
}

func TestASourcesTextStaysText(t *testing.T) {
	t.Parallel()
	f := newSample(t).citing(sampleText, "[@a]")
	entry := map[string]any{"id": "a", "author": []any{map[string]string{"literal": hostile}}, "issued": map[string]string{"literal": hostile}}
	for key := range strings.FieldsSeq("title container-title publisher language edition page genre") {
		entry[key] = hostile
	}
	entry["URL"], entry["DOI"] = "evil:x", `10.1234/"><evil>`
	text, err := json.Marshal([]any{entry})
	f.check(err)
	f.write(sources, "\ufeff"+string(text))
	f.ok("freeze", "r")
	f.ok("build")
	f.checkText("en/research/r/v1.0/index.html", "zh/research/r/v1.0/index.md")
}

func TestKindsOfSource(t *testing.T) {
	t.Parallel()
	f := newSample(t).citing(sampleText, "[@a; @b; @c; @d; @o'e]")
	f.write(sources, `[
		{"id": "a", "type": "chapter", "title": "Part?", "container-title": "Whole", "edition": "2nd", "page": "3--9", "status": "in press",
			"author": [{"family": "Farabi", "non-dropping-particle": "al-"}], "editor": [{"literal": "E"}], "translator": [{"literal": "T"}]},
		{"id": "b", "title": "Film", "director": [{"family": "ヒッチコック", "given": "アルフレッド"}], "issued": {"date-parts": [[1958]], "circa": true}},
		{"id": "c", "title": "Series", "issued": {"date-parts": [[2015], [0]]}, "URL": "https://me:PRIVATE@example.org/a"},
		{"id": "d", "title": "Old", "original-date": {"date-parts": [[-350]]}, "issued": {"raw": "1998"}, "URL": "www.example.org"},
		{"id": "o'e", "type": "post-weblog", "title": "Post", "issued": {"date-parts": [["2020", 5, 1]]}, "note": "DOI: 10.1234/x"}
	]`)
	f.ok("freeze", "r")
	f.holds(f.shown(f.read("releases/r/v1.0/en/index.html")),
		"al-Farabi (in press). Part?, translated by T. Whole (edition 2), edited by E, 3–9.", "アルフレッド・ヒッチコック (~1958). Film.",
		"Series (2015–). https://example.org/a", "Old (−350/1998). https://www.example.org", "Post (May 1, 2020). https://doi.org/10.1234/x")
	f.eachPublished(func(name, content string) { f.lacks(name+content, "PRIVATE") })
}
