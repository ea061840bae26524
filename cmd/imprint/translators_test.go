package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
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
