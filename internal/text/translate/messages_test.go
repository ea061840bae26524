package translate

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
	"github.com/imprint/imprint/locales"
)

const (
	enLabels = "locales/r/en.toml"
	frLabels = "locales/r/fr.toml"

	englishLabels = `scope = "Top {{dataset.rows}} sites"
[names]
bot = "GPTBot"
kind = "Type"
[members]
kind = { other = "Other", "R&D 2.5" = "It's \"new\"" }
[units.sites]
one = "one site"
other = "{{.Count}} sites"
[units.mm]
one = "{{.Count}} mm"
other = "{{.Count}} mm"
`
	frenchLabels = `scope = "Les {{dataset.rows}} premiers sites"
[names]
bot = "GPTBot"
kind = '{{"Type"}}'
[members]
kind = { other = "Autre", "R&D 2.5" = "Nouveau" }
[units.sites]
one = "{{.Count}} domaine"
many = "{{.Count}} de domaines"
other = "{{.Count}} domaines"
[units.mm]
one = "{{.Count}} mm"
many = "{{.Count}} mm"
other = "{{.Count}} mm"
`
)

func labelledSite() files {
	return newSite(enLabels, englishLabels, frLabels, frenchLabels, "data/r/report.toml", "[groups.species]\n[groups.kind]\n")
}

func TestLabels(t *testing.T) {
	for _, c := range []struct {
		name, old, replacement string
		want                   []string
	}{
		{"as they are", "Autre", "Autre", nil},
		{"missing", "bot = \"GPTBot\"\n", "", []string{"0 missing names.bot (locales/r/en.toml:3) is missing"}},
		{"empty", "Autre", "", []string{"0 missing members.kind.other"}},
		{"blank", "Autre", " ", []string{"6 missing members.kind.other"}},
		{"unused", "[members]", "ghost = \"Fantôme\"\n[members]", []string{"5 unused names.ghost is unused"}},
		{"a member that labels itself in the source", "[members]", "[members]\nspecies = { Gentoo = \"Papou\" }", nil},
		{"untranslated", `'{{"Type"}}'`, `"Type"`, []string{"4 untranslated names.kind"}},
		{"one form untranslated", "de domaines", "sites", []string{"7 untranslated units.sites"}},
		{"lost reference", "{{dataset.rows}}", "mille", []string{"1 references scope (locales/r/en.toml:1) lacks {{dataset.rows}}"}},
		{"missing form", "many = \"{{.Count}} de domaines\"\n", "", []string{"7 plural units.sites (locales/r/en.toml:7) lacks plural forms that fr needs; add many"}},
		{"French uses one for 0 too", "{{.Count}} domaine\"", "un domaine\"", []string{"7 placeholder units.sites.one (locales/r/en.toml:7) lacks {{.Count}}"}},
		{"mistyped placeholder", "{{.Count}} de", "{{.Nombre}} de", []string{"7 placeholder units.sites.many (locales/r/en.toml:7) has {{.Nombre}} where the source has {{.Count}}"}},
		{"unit without plural forms", "[units.sites]\none = \"{{.Count}} domaine\"\nmany = \"{{.Count}} de domaines\"\nother", "[units]\nsites", []string{"8 plural units.sites"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := labelledSite()
			f.edit(t, frLabels, c.old, c.replacement)
			expect(t, Report(prose.FilesIn(f), "r", "en", "fr"), c.want...)
		})
	}
}

func TestUnitOfTheTranslationsOwn(t *testing.T) {
	f := labelledSite()
	f.edit(t, frLabels, "[units.mm]", "[units.cas]\none = '{{.Count}} cas'\nmany = '{{.Count}} de cas'\nother = '{{.Count}} cas'\n[units.mm]")
	expect(t, Report(prose.FilesIn(f), "r", "en", "fr"), "11 unused units.cas")
	f.set("content/research/r/fr.md", "{{a n cas}}")
	expect(t, Report(prose.FilesIn(f), "r", "en", "fr"))
}

func TestSourceNeedsItsPluralForms(t *testing.T) {
	f := labelledSite()
	expect(t, Report(prose.FilesIn(f), "r", "en", "en"))
	f.edit(t, enLabels, "one = \"one site\"\n", "")
	expect(t, Report(prose.FilesIn(f), "r", "en", "en"), "7 plural units.sites lacks plural forms that en needs; add one")
}

func TestStaleLabels(t *testing.T) {
	f := labelledSite()
	f.accept("fr")
	f.edit(t, enLabels, `"Top {{dataset.rows}} sites"`, "'''Top\n{{ dataset.rows }} sites'''")
	expect(t, Report(prose.FilesIn(f), "r", "en", "fr"))
	f.edit(t, enLabels, `"Other"`, `"Neither"`)
	f.edit(t, enLabels, "one site", "one host")
	f.edit(t, enLabels, "kind = \"Type\"\n", "")
	expect(t, Report(prose.FilesIn(f), "r", "en", "fr"), "4 stale names.kind is stale: the source dropped", "6 stale members.kind.other (locales/r/en.toml:6)", "7 stale units.sites")
	f.accept("fr")
	expect(t, Report(prose.FilesIn(f), "r", "en", "fr"))
}

func scaffold(t *testing.T, f files, lang string) {
	t.Helper()
	var problems diag.List
	for _, d := range Documents(f, "en", lang, &problems) {
		if content, record := d.scaffold(f, fixedNeeds{"page.skip", "units.rows"}, &problems); content != nil {
			f.set(d.File, string(content))
			f.set(d.Record, string(record))
		}
		for _, gap := range d.status(f, &problems).Gaps {
			if gap.Kind != gapUntranslated {
				t.Errorf("%s: %s", gap.Pos, gap.Message)
			}
		}
	}
	if !problems.Clean() {
		t.Error(&problems)
	}
}

func TestScaffoldIsCompleteButUntranslated(t *testing.T) {
	for lang, forms := range map[string]string{
		"de": "one other", "he": "one two other", "zh-Hant": "other", "ar": "zero one two few many other", "ru": "one few many other", "tlh": "other",
	} {
		f := newSite("data/r/report.toml", "", enLabels, englishLabels, enProse, english)
		scaffold(t, f, lang)
		entries := localefile.Read(f, paths.LabelsFile("r", lang), new(diag.List)).Index()
		got := slices.DeleteFunc(slices.Clone(locale.Forms), func(form string) bool { return entries["units\x00sites"].Forms[form] == "" })
		if strings.Join(got, " ") != forms || entries["members\x00kind\x00r&d 2.5"].Text() != `It's "new"` {
			t.Errorf("%s:\n%s", lang, f.MapFS[paths.LabelsFile("r", lang)].Data)
		}
		if n := len(Report(prose.FilesIn(f), "r", "en", lang)); n != 11 {
			t.Errorf("%s has %d gaps, want 6 blocks and 5 labels", lang, n)
		}
	}
}

func TestCopyStaysUntranslatedWhenItsSourceChanges(t *testing.T) {
	f := newSite("data/r/report.toml", "", enLabels, `scope = "Old scope"`, enProse, "Old words.")
	scaffold(t, f, "zh")
	f.set(enProse, "New words.")
	f.set(enLabels, `scope = "New scope"`)
	expect(t, Report(prose.FilesIn(f), "r", "en", "zh"), "1 untranslated", "2 untranslated scope")
}

func TestAddLanguageKeepsTheRest(t *testing.T) {
	for before, after := range map[string]string{
		"# Mine\nlanguages = [\"en\"] # source first\n":        "# Mine\nlanguages = [\"en\", \"fr\"] # source first\n",
		"languages = [\r\n  'en', # a\r\n  'zh', # b\r\n]\r\n": "languages = [\r\n  'en', # a\r\n  'zh', \"fr\", # b\r\n]\r\n",
		"\ufeffpublisher = \"数据\"\nlanguages = [\"en\"]":       "publisher = \"数据\"\nlanguages = [\"en\", \"fr\"]",
	} {
		if got := addLanguage(newSite(paths.ConfigFile, before), "fr", new(diag.List)); string(got) != after {
			t.Errorf("got %q, want %q", got, after)
		}
	}
}

func TestSitesInThisRepositoryAreComplete(t *testing.T) {
	for dir, languages := range map[string][]string{"../../..": {"en", "zh", "ar", "ja"}, "../../../examples/reference": {"en", "zh"}} {
		var problems diag.List
		for _, lang := range languages {
			for _, d := range Documents(os.DirFS(dir), "en", lang, &problems) {
				expect(t, d.status(os.DirFS(dir), &problems).Gaps)
			}
		}
		if !problems.Clean() {
			t.Error(&problems)
		}
	}
}

// The built-in text is checked as if a site had written it.
func TestBuiltInLanguagesHaveNoGaps(t *testing.T) {
	for _, lang := range strings.Fields("en zh ar ja es fr de pt zh-Hant") {
		text, err := fs.ReadFile(locales.FS, lang+".toml")
		if err != nil {
			t.Fatal(err)
		}
		var problems diag.List
		if own := localefile.Read(locales.FS, lang+".toml", &problems); len(own) != len(localefile.English()) {
			t.Errorf("%s has %d keys, and English %d", lang, len(own), len(localefile.English()))
		}
		if first, _, _ := strings.Cut(string(text), "\n"); lang != "en" && !strings.Contains(first, "model-translated") {
			t.Errorf("%s does not say how it was translated", lang)
		}
		expect(t, interfaceDocument(lang).status(newSite(paths.InterfaceFile(lang), string(text)), &problems).Gaps)
		expect(t, Interface(prose.FilesIn(newSite()), lang))
		if !problems.Clean() {
			t.Error(&problems)
		}
	}
}

func TestInterfaceOfOtherLanguages(t *testing.T) {
	expect(t, Interface(prose.FilesIn(newSite()), "en-GB"))
	expect(t, Interface(prose.FilesIn(newSite()), "ko"), "0 missing the translation is missing")
	f := newSite("locales/zh.toml", "digits = 'fullwide'\n[page]\nfootnote_back = '{{.Where}} 返回'\nghost = '鬼'")
	expect(t, Interface(prose.FilesIn(f), "zh"), "3 placeholder page.footnote_back has {{.Where}} beyond")
	expect(t, interfaceDocument("zh").status(f, new(diag.List)).Gaps, "3 placeholder", "4 unused page.ghost")
	f.set("locales/it.toml", "page.footnote_back = 'Indietro'")
	needs := fixedNeeds{"page.footnote_back", "page.skip"}
	expect(t, StatusOf(f, "en", "it", needs, new(diag.List)).Documents[0].Gaps, "0 missing page.skip is missing")
}

// fixedNeeds is a site without figures, whose pages use these keys of the interface text.
type fixedNeeds []string

func (fixedNeeds) CanChange(_, _ string) bool      { return true }
func (fixedNeeds) Metrics(string) *metrics.Metrics { return nil }
func (n fixedNeeds) Says(key string) bool          { return slices.Contains(n, key) }
func (fixedNeeds) Value(r prose.Reference) string  { return "value of " + r.Address.String() }
