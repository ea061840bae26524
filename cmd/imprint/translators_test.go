package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/locales"
)

func TestMembersFromTheDataNeedTranslating(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	const gap = `locales/r/zh.toml: the members of places are shown as the data spells them: "marsh", "wood"; translate them under [members.places]`
	f.holds(f.exits(1, "translate", "status"), gap, "zh: 2 of 3 documents complete; gaps: 1")
	f.holds(f.ok("check"), "remark: the members of places", "[untranslated-members]")

	f.ok("translate", "add", "ja")
	f.holds(f.read("locales/r/ja.toml"), "[members.places]\nmarsh = \"\"\nwood = \"\"\n", `# same = ["places"]`)
	f.write("content/research/r/ja.md", f.read("unused/ja.md"))
	f.edit("locales/r/ja.toml", "Rings by place", "場所別の足環")
	f.edit("locales/r/ja.toml", `marsh = ""`, `marsh = "湿地"`)
	f.holds(f.exits(1, "translate", "status"), `locales/r/ja.toml: the members of places are shown as the data spells them: "wood";`)
	f.edit("locales/r/ja.toml", `wood = ""`, `wood = "森"`)
	f.holds(f.exits(1, "translate", "status"), "ja: complete", gap)

	for _, lang := range []string{"zh", "en"} {
		marked := f.copy(t)
		marked.write("locales/r/"+lang+".toml", "same = ['Places']\n"+f.read("locales/r/"+lang+".toml"))
		if said := marked.ok("translate", "status") + marked.ok("check"); strings.Contains(said, "members") {
			t.Error(said)
		}
	}
	f.ok("freeze", "r")
	f.holds(f.read("releases/r/v1.0/ja/charts/by_place.svg"), "湿地")
	f.holds(f.ok("translate", "status"), "zh: complete") // its labels can no longer change
}

func TestTheStartersTranslationBecomesStale(t *testing.T) {
	t.Parallel()
	f := emptyFixture(t)
	f.ok("init", ".")
	f.holds(f.ok("translate", "status"), "zh: complete")
	f.edit("content/research/commute/en.md", "title: ", "title: Now ")
	f.holds(f.exits(1, "translate", "status"), "content/research/commute/zh.md:2: ", "is stale")
}

func TestDraftsMarkWhatIsUntranslated(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.write("content/guides/g/en.md", "---\ntitle: A guide\n---\nSome advice.\n")
	f.write("content/home/en.md", "Welcome here.\n")
	f.add("locales/r/en.toml", "[units.birds]", `one = "{{.Count}} bird"`, `other = "{{.Count}} birds"`)
	f.edit("content/research/r/en.md", "{{heavy}}", "{{heavy birds}}")
	f.edit("imprint.toml", `, "zh"`, "")
	f.ok("translate", "add", "de")
	f.edit("content/research/r/de.md", "Yes, {{heavy birds}} were.", "Ja, {{heavy birds}}.")
	f.ok("build", "--drafts")
	f.holds(f.read("public/de/guides/g/index.html"), "<mark>A guide</mark>", "<mark>Some advice.</mark>")
	f.holds(f.read("public/de/index.html"), "<mark>Welcome here.</mark>")
	f.holds(f.read("public/de/research/r/draft/index.html"), "<mark>3 birds</mark>")
	f.ok("build")
	if page := f.read("public/de/guides/g/index.html") + f.read("public/en/index.html"); strings.Contains(page, "<mark>") {
		t.Error("a page for readers is marked")
	}
}

// asWeblateSaves rewrites a table as the go-i18n TOML format of Translate Toolkit does, which Weblate
// uses: each text becomes a table of "other", and a table of plural forms stays as it is.
func asWeblateSaves(table map[string]any) map[string]any {
	isPlural := true
	for key := range table {
		isPlural = isPlural && strings.Contains(" zero one two few many other ", " "+key+" ")
	}
	for key, value := range table {
		if inner, ok := value.(map[string]any); ok {
			asWeblateSaves(inner)
		} else if !isPlural {
			table[key] = map[string]any{"other": value}
		}
	}
	return table
}

func TestLocaleFilesAsWeblateSavesThem(t *testing.T) {
	t.Parallel()
	ofTheBundle := regexp.MustCompile(`[0-9a-f]{64}|[0-9]+[ \x{a0}]kB`) // which holds the files' own bytes
	f := emptyFixture(t)
	f.check(os.CopyFS(f.dir, os.DirFS("../../examples/gallery")))
	f.ok("init", "starter")
	starter := fixture{t.Fatalf, f.path("starter")}
	for _, lang := range []string{"en", "zh"} {
		name := "locales/commute/" + lang + ".toml"
		starter.write(name, "same = 'districts'\n"+starter.read(name)+"\n[units]\nkg = '{{.Count}} kg'\n")
	}
	starter.ok("translate", "accept", "zh")
	for site, languages := range map[string][]string{f.dir: {"en", "ar"}, starter.dir: {"en", "zh"}} {
		s := fixture{t.Fatalf, site}
		for _, lang := range languages {
			text, err := fs.ReadFile(locales.FS, lang+".toml")
			s.check(err)
			s.write("locales/"+lang+".toml", strings.Replace(string(text), `skip = "`, `skip = "→ `, 1))
		}
		pages := func() map[string]string {
			s.ok("check")
			s.ok("build", "--drafts")
			files := map[string]string{}
			for name, text := range s.tree("public") {
				if !strings.HasPrefix(name, "downloads/") {
					files[name] = ofTheBundle.ReplaceAllString(text, "")
				}
			}
			return files
		}
		before := pages()
		for name, text := range s.tree("locales") {
			var table map[string]any
			s.check(toml.Unmarshal([]byte(text), &table))
			saved, err := toml.Marshal(asWeblateSaves(table))
			s.check(err)
			s.write(path.Join("locales", name), string(saved))
		}
		s.holds(s.read("locales/en.toml"), "[page.skip]\nother = '→ Skip")
		s.same(pages(), before)
	}
}

func TestAMemberMayBeNamedOther(t *testing.T) {
	t.Parallel()
	for _, labels := range []string{"members.places.other = 'Elsewhere'", "members.places.other = { other = 'Elsewhere' }"} {
		f := inEnglish(t)
		f.write(sampleRows, strings.ReplaceAll(f.read(sampleRows), "wood", "other"))
		f.edit("data/r/places.csv", "wood", "other")
		f.write("locales/r/en.toml", labels+"\n"+f.read("locales/r/en.toml"))
		f.ok("build", "--drafts")
		f.holds(f.read("public/en/research/r/draft/charts/by_place.svg"), "Elsewhere")
	}
}

func TestTheCauseComesFirstWithItsLine(t *testing.T) {
	t.Parallel()
	const text = "content/research/r/en.md"
	for _, c := range []struct{ file, old, new, want string }{
		{"locales/r/en.toml", `place" }`, "place }", "locales/r/en.toml:2: not valid TOML"},
		{text, "{{chart by_place}}", "{{chrat by_place}}", text + `:10: unknown figure or directive "chrat"; did you mean "chart"?`},
		{text, "{{chart by_place}}", "{{tabel ringed heavy}}", text + `:10: unknown figure or directive "tabel"; did you mean "table"?`},
		{text, "summary:", "author: Jane\nsummary:", text + `:3: unknown key "author", since front matter holds only title and summary; write authors in the report's report.toml`},
		{text, "summary:", "sumary:", text + `:3: unknown key "sumary"; did you mean "summary"?`},
		{text, "## Questions", "![Map](map.png)\n\n## Questions", text + ":12: the picture content/research/r/map.png: the file does not exist"},
		{text, "{{ringed full}}.", "{{ringed full}", text + ":8: {{ is never closed"},
		{sampleSpec, "share = 'is_ringed' }\n", "share = 'is_ringed'\n\n# Next.\n", sampleSpec + ":25: not valid TOML: a bracket is never closed; add the } or ] that is missing at the end of this line"},
		{sampleSpec, `by = "places" }`, `by = "places"`, sampleSpec + ":27: not valid TOML: a bracket is never closed"},
		{sampleSpec, `Society"]`, `Society"`, sampleSpec + ":3: not valid TOML: a bracket is never closed"},
	} {
		f := inEnglish(t)
		f.edit(c.file, c.old, c.new)
		if said := f.exits(1, "check"); !strings.HasPrefix(said, c.want) || strings.Count(said, "\n")-strings.Count(said, "remark: ") != 1 {
			t.Errorf("want only %s, got\n%s", c.want, said)
		}
	}
}

func TestALanguageThatCLDRLacks(t *testing.T) {
	t.Parallel()
	f := inEnglish(t)
	f.edit("imprint.toml", `"en"`, `"tlh"`)
	f.write("content/research/r/tlh.md", f.read(sampleText))
	f.write("locales/r/tlh.toml", f.read("locales/r/en.toml"))
	f.holds(f.exits(1, "check"), `imprint.toml:5: warning: the tag tlh is not known to CLDR`, `accept = ["unknown-language:tlh"]`)
}

func TestWrongTranslationsAreNamed(t *testing.T) {
	t.Parallel()
	const text, labels = "content/research/r/zh.md", "locales/r/zh.toml"
	site := newSample(t)
	site.add(sampleText, "", "Of {{ringed n birds}}, {{heavy}} flew over 100,000 km. See [the atlas](https://a.org/) and `ring.csv`.", "", "- Nets were set at dawn.", "- Rain fell.")
	site.add(text, "", "{{ringed n birds}}中有 {{heavy}} 只飞行超过 10万 公里。见[图集](https://a.org/)和 `ring.csv`。", "", "- 黎明时布网。", "- 下过雨。")
	site.add("locales/r/en.toml", "[members]", "places = { marsh = 'Marsh', wood = 'Wood' }", "[units]", "birds = '{{.Count}} birds'", "nets = '{{.Count}} nets'")
	site.add(labels, "[members]", "places = { marsh = '沼泽', wood = '林地' }", "[units]", "birds = '{{.Count}} 只鸟'", "nets = '{{.Count}} 张网'")
	site.ok("translate", "accept", "zh")
	site.ok("check")
	for want, edit := range map[string][3]string{
		`has the number "1万" where the source has "100,000"`:  {text, "10万", "1万"},
		`lacks the number "100,000"`:                          {text, " 10万 ", "很多"},
		`has the link "https://b.org/" where`:                 {text, "a.org", "b.org"},
		`lacks the link "https://a.org/"`:                     {text, "[图集](https://a.org/)", "图集"},
		`has the code "rings.csv" where`:                      {text, "ring.csv", "rings.csv"},
		`lacks the code "ring.csv"`:                           {text, "和 `ring.csv`", ""},
		"gives {{ringed n}} the unit nets":                    {text, "n birds", "n nets"},
		"has 1 of the source's 2 list items":                  {text, "- 下过雨。\n", ""},
		"is partly in the source's language":                  {text, "黎明时布网", "网 were set at dawn"},
		"has {{heavy}} in the place that {{ringed n}} had":    {text, "{{ringed n birds}}中有 {{heavy}}", "{{heavy}}中有 {{ringed n birds}}"},
		"members.places.marsh and members.places.wood, whose": {labels, "'沼泽', wood = '林地'", "'林地', wood = '沼泽'"},
	} {
		f := site.copy(t)
		f.edit(edit[0], edit[1], edit[2])
		f.holds(f.exits(exitProblem, "check"), edit[0]+":", want)
		said := f.exits(exitProblem, "translate", "accept", "zh")
		id := regexp.MustCompile(`--dismiss (\S+)`).FindStringSubmatch(said)[1]
		f.holds(f.exits(exitProblem, "translate", "accept", "zh", "--dismiss", "number-000000"), "there is no finding")
		f.exits(exitProblem, "check")
		f.ok("translate", "accept", "zh", "--dismiss", id)
		f.ok("translate", "accept", "zh")
		f.ok("check")
	}

	site.ok("translate", "export", "zh", "--out", "zh.po")
	site.edit("zh.po", "图集](https://a.org/", "图集](https://zh.a.org/")
	id := regexp.MustCompile(`zh.po:\d+: not imported: .*--dismiss (\S+)`).FindStringSubmatch(site.exits(exitProblem, "translate", "import", "zh.po"))[1]
	site.holds(site.ok("translate", "import", "zh.po", "--dismiss", id), "wrote "+text)
	site.ok("check")
	site.edit(text, "zh.a.org", "zh.b.org") // a dismissal is for one text
	site.exits(exitProblem, "check")
}

func TestOnlyARecordedTranslationIsFrozen(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.remove("translations")
	f.lacks(f.ok("build", "--drafts"), "warning")
	f.holds(f.exits(exitProblem, "translate", "status", "zh"), "zh.md: the translation was never accepted")
	f.holds(f.exits(exitProblem, "freeze", "r"), "zh.md: warning: the translation was never accepted")
	f.ok("translate", "accept", "zh")

	f.ok("translate", "add", "ja")
	f.write("content/research/r/ja.md", f.read("unused/ja.md"))
	f.write("locales/r/ja.toml", f.read("unused/ja.toml"))
	changed := f.copy(t)
	f.ok("freeze", "r")
	f.remove("translations")
	f.ok("translate", "status")

	changed.edit(sampleText, "Yes,", "No,")
	changed.holds(changed.exits(exitProblem, "freeze", "r"), "ja.md:16: warning", "is stale", "The change: [-Yes-]{+No+}, {{heavy}} were.")
	said := changed.exits(exitProblem, "translate", "status", "ja", "--json")
	changed.holds(said, `"old": "Yes, {{heavy}} were."`, `"new": "No, {{heavy}} were."`)
	changed.lacks(said, "zh")
	changed.holds(changed.exits(exitProblem, "translate", "status", "it"), `unknown language "it"`)
}

func TestTranslatorsAreCredited(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.write("locales/r/zh.toml", `translators = [{ family = "王", given = "某" }, "Model <Lab>"]`+"\n"+f.read("locales/r/zh.toml"))
	f.ok("freeze", "r")
	const dir = "releases/r/v1.0/zh/"
	f.holds(f.shown(f.read(dir+"index.html")), "翻译王某、Model <Lab>", "译者：王某、Model <Lab>。")
	f.holds(f.read(dir+"index.html"), `"translator":[`)
	f.holds(f.read(dir+"index.md"), "王某")
	f.holds(f.read(dir+"citation.bib"), `translator = {{王}, 某 and {Model \textless{}Lab\textgreater{}}}`)
	f.holds(f.read(dir+"citation.ris"), "A4  - 王, 某\r\n")
	f.holds(f.read(dir+"citation.json"), `"translator"`, `"family": "王"`)
	f.lacks(f.read("releases/r/v1.0/en/index.html")+f.read("releases/r/v1.0/en/citation.bib"), "ranslat", "王")
}

func TestALanguageIsAskedForTheInterfaceTextThatItsSiteUses(t *testing.T) {
	t.Parallel()
	f := inEnglish(t)
	f.ok("translate", "export", "ru", "--out", "ru.po")
	f.fillIn("ru.po")
	f.ok("translate", "import", "ru.po")
	asked := len(localefile.Read(os.DirFS(f.dir), "locales/ru.toml", new(diag.List)))
	if all := len(localefile.English()); 2*asked > all {
		t.Errorf("%d of %d texts are asked for", asked, all)
	}
	f.passes()

	callout := f.copy(t)
	callout.add(sampleText, "", "> [!NOTE]", "> Look.")
	callout.add("content/research/r/ru.md", "", "> [!NOTE]", "> Вот.")
	callout.ok("translate", "accept", "ru")
	callout.holds(callout.exits(exitProblem, "translate", "status"), `locales/ru.toml: callout.note is missing; add a translation of "Note"`, "gaps: 1")
	callout.holds(callout.exits(exitProblem, "freeze", "r"), `warning: pages show English in place of "callout.note"`)

	// A site that is frozen keeps building when Imprint gains a text, or rewords one.
	f.ok("freeze", "r")
	f.edit("locales/ru.toml", "\nintro = ", "\n# intro = ")
	record := regexp.MustCompile(`\S+ page.skip\n`).ReplaceAllString(f.read("translations/ru/interface.txt"), "0000000000000000 page.skip\n")
	f.write("translations/ru/interface.txt", record)
	f.holds(f.ok("check"), `remark: pages show English in place of "versions.intro"`, "remark: page.skip is stale")
	f.ok("build")
	f.lacks(f.read("public/ru/research/r/versions/index.html"), "<mark>")
}
