package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
)

// The manual's tables are the table in package diag: the same names in the same order, and the same effects.
func TestManualListsEveryCheck(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile("../../docs/reference/warnings.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed, known []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| ([a-z, ]+) \\|").FindAllStringSubmatch(string(manual), -1) {
		listed = append(listed, row[1]+": "+row[2])
	}
	for _, c := range diag.Checks {
		effect := map[diag.Level]string{diag.Warning: "warning", diag.Remark: "remark"}[c.Level]
		if c.Level == diag.Warning && c.Traits&diag.Acceptable == 0 {
			effect += ", binding"
		}
		if c.Traits&diag.Lenient != 0 {
			effect += ", lenient"
		}
		known = append(known, c.Name+": "+effect)
	}
	if !slices.Equal(listed, known) {
		t.Errorf("the manual has\n%s\nthe code has\n%s", strings.Join(listed, "\n"), strings.Join(known, "\n"))
	}
}

const sampleText = "content/research/r/en.md"

// inEnglish returns the sample in one language, at an address that draws no remark.
func inEnglish(t *testing.T) fixture {
	f := newSample(t)
	f.edit("imprint.toml", `, "zh"`, "")
	f.edit("imprint.toml", "https://example.org/lab/", "https://birds.org/lab/")
	f.edit("imprint.toml", "@example.org", "@birds.org")
	return f
}

func (f fixture) accept(ids string) { f.edit(sampleSpec, "authors =", "accept = ["+ids+"]\nauthors =") }

// passes fails unless check has nothing at all to say.
func (f fixture) passes() {
	if said := f.ok("check"); said != "No problems.\n" {
		f.fatalf("check says:\n%s", said)
	}
}

func TestAcceptAndSkipLinesShowInTheAppendix(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.edit(sampleRows, "mass\n", "mass\nNumber,Where was it?,Has it a ring?,grams\n")
	f.add(sampleRows, "9,marsh,NA,30")
	f.edit(sampleSpec, `key = "id"`, "")
	said := f.exits(exitProblem, "check")
	if !strings.HasPrefix(said, "data/r/rows.csv:2: warning: this row looks like part of the header") {
		t.Errorf("the cause is not first:\n%s", said)
	}
	f.holds(said, "set skip_lines = [2] in [dataset]", `"grams" in column "mass" is not a number`)
	f.edit(sampleSpec, "license =", "skip_lines = [2]\nlicense =")
	f.holds(f.exits(exitProblem, "freeze", "r"), `accept = ["empty-marker:ring:NA"] at the top of report.toml`)
	f.accept(`"empty-marker:ring:NA", "total-row:World"`)
	f.holds(f.ok("check"), `report.toml:3: remark: "total-row:World" dismisses no warning`, "No problems.")
	f.edit(sampleSpec, `, "total-row:World"`, "")
	f.ok("freeze", "r")
	f.holds(f.read("releases/r/v1.0/en/index.html"), "33.3% (3/9)", "and were left out: 2</p>", "Accepted warnings", `<code dir="ltr">empty-marker:ring:NA</code>`)
	f.holds(f.read("releases/r/v1.0/zh/index.html"), "被排除的行（行号）：2", "经确认无误的警告")
	f.ok("verify", sampleZip)
	f.holds(f.unzip(t, sampleZip).read("datapackage.json"), `"commentRows"`)
}

func TestWhatCannotBeAccepted(t *testing.T) {
	t.Parallel()
	for ids, want := range map[string]string{`"no-erratum"`: "no-erratum cannot be accepted", `"totl-row:World"`: `did you mean "total-row"?`} {
		f := newSample(t)
		f.accept(ids)
		f.holds(f.exits(exitProblem, "check"), "report.toml:3: ", want)
	}
	f := newSample(t)
	f.edit(sampleSpec, "license =", "accept = ['total-row:World']\nlicense =")
	f.holds(f.exits(exitProblem, "check"), "move it to the top")
}

func TestSmallValuesNeverShowAsZero(t *testing.T) {
	t.Parallel()
	f := inEnglish(t)
	f.add(sampleSpec, "a = { max = 'mass * 0.0001' }", "b = { min = 'mass * 0.0001' }", "c = { sum = 'mass' }",
		"gap = { difference = ['b', 'a'] }", "part = { ratio = ['a', 'c'] }", "none = { difference = ['a', 'a'] }")
	f.add(sampleText, "", "So {{gap}}, {{part}}, {{none}}.")
	f.write("content/guides/g/en.md", "---\ntitle: G\n---\nIt is {{r:gap}}.")
	f.holds(f.ok("freeze", "r"), "remark: gap is too small for its decimals")
	f.ok("build")
	f.holds(f.read("public/en/research/r/v1.0/index.html"), `>&gt;−0.1</data>`, `>&lt;0.01</data>`, `#figure-none"><data value="0.0">0.0</data>`, ">&gt;−0.1</a></dd>")
	f.holds(f.read("public/en/guides/g/index.html"), "&gt;−0.1")
	f.ok("verify", sampleZip)
}

func TestAChartWithNothingToDraw(t *testing.T) {
	t.Parallel()
	f := inEnglish(t)
	f.add(sampleSpec, "few = { share = 'mass > 20', min_base = 100 }")
	f.edit("locales/r/en.toml", "[figures]", "[figures]\nfew.title = 'Few'")
	f.add(sampleText, "", "{{chart few}}")
	f.holds(f.ok("check"), "remark: the chart of few has no value to draw")
}

func withUnits(t *testing.T) fixture {
	f := inEnglish(t)
	f.add(sampleSpec, "weight = { median = 'mass', unit = 'g' }", "least = { min = 'mass', unit = 'g' }", "gap = { difference = ['weight', 'least'] }")
	f.edit("locales/r/en.toml", "[errata]", `[units]
g = { one = "{{.Count}} gram", other = "{{.Count}} grams" }
kg = { one = "{{.Count}} kilo", other = "{{.Count}} kilos" }
birds = { one = "{{.Count}} bird", other = "{{.Count}} birds" }
[errata]`)
	f.add(sampleText, "", "The median of {{weight n birds}} is {{weight g}}, and {{heavy birds}} weigh more.")
	return f
}

func TestAUnitThatIsNotTheFigures(t *testing.T) {
	t.Parallel()
	withUnits(t).passes()
	for reference, id := range map[string]string{"{{weight kg}}": "weight:kg", "{{gap kg}}": "gap:kg", "{{weight n g}}": "weight:g"} {
		f := withUnits(t)
		f.add(sampleText, reference)
		f.holds(f.exits(exitProblem, "check"), "en.md:19: warning: ", "wrong-unit:"+id)
	}
}

func TestAReleasesNumberKeepsItsUnit(t *testing.T) {
	t.Parallel()
	f := withUnits(t)
	f.write("content/guides/g/en.md", "---\ntitle: G\n---\nIt is {{r:weight g}}, and was {{r:weight@1.0 g}}.")
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.edit("locales/r/en.toml", "}} grams", "}} ounces")
	f.edit(sampleRows, "no,28", "no,29")
	f.ok("build", "--drafts")
	if guide := f.read("public/en/guides/g/index.html"); strings.Count(guide, "26.5 grams") != 2 {
		t.Errorf("the guide follows the draft:\n%s", guide)
	}
	f.add(sampleSpec, "[[errata]]", `id = "unit"`, `version = "1.1"`, `covers = ["weight", "gap"]`, "data = true", "text = true")
	f.add("locales/r/en.toml", `unit = "Not {{weight@1.0 g}} but {{weight g}}."`)
	f.ok("freeze", "r")
	f.remove("data")
	f.remove("locales")
	f.remove("content/research")
	f.ok("build")
	f.holds(f.read("public/en/guides/g/index.html"), "27 ounces", "26.5 grams")
	page := f.read("public/en/research/r/v1.1/index.html")
	f.holds(page, "<b>26.5 grams</b>", "<b>27 ounces</b>", "26.5 grams</data>")
	unpacked := f.unzip(t, "releases/r/v1.1/downloads/r-v1.1.zip")
	unpacked.ok("build", "--drafts")
	f.holds(unpacked.read("public/en/research/r/draft/index.html"), "<b>26.5 grams</b>")
}

func TestTextThatNoPageReads(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"research/r/methodology.md", "research/r/part/en.md", "research/r/en.qmd", "research/other/en.md", "guides/m.md", "guides/m/index.md", "about.md"} {
		f := inEnglish(t)
		f.write("content/"+name, "Text.")
		f.holds(f.exits(exitProblem, "check"), "content/"+name+": warning: no page is made from this file")
	}
	f := inEnglish(t)
	for _, name := range []string{"README.md", "_notes.md", "_old/en.md", "fr.md", "photo.jpg"} {
		f.write("content/research/r/"+name, "Text.")
	}
	f.passes()
}

func TestPlaceholdersAreNotFrozen(t *testing.T) {
	t.Parallel()
	for _, c := range [][4]string{
		{sampleSpec, "Data and Society", "YOUR NAME", "report.toml:3: warning: authors"},
		{sampleSpec, "Data and Society", "<your name here>", "report.toml:3: warning: authors"},
		{sampleSpec, "Data and Society", "YOUR_NAME, Jane Doe", "report.toml:3: warning: authors"},
		{sampleSpec, "Data and Society", "您的姓名", "report.toml:3: warning: authors"},
		{sampleSpec, "Data and Society", "اسمك", "report.toml:3: warning: authors"},
		{sampleSpec, "Synthetic.", "TODO: ask the library", "report.toml:9: warning: credit"},
		{sampleSpec, "CC0-1.0", "LICENCE NOT STATED", "report.toml:8: warning: license"},
		{sampleSpec, "Synthetic.", "TODO", "report.toml:9: warning: credit"},
		{"imprint.toml", "@birds.org", "@example.org", "imprint.toml:4: warning: contact"},
		{"imprint.toml", "Sample Press", "Your Organization", "imprint.toml:3: warning: publisher"},
	} {
		f := inEnglish(t)
		f.edit(c[0], c[1], c[2])
		f.holds(f.exits(exitProblem, "check"), c[3])
		f.holds(f.exits(exitProblem, "freeze", "r"), c[3])
	}
	f := inEnglish(t)
	f.edit("imprint.toml", "Sample Press", "Your Name Matters Foundation")
	f.edit(sampleSpec, "Data and Society", "待定研究所")
	f.edit(sampleSpec, "Synthetic.", "Todo Noticias")
	f.passes()
	f.holds(newSample(t).ok("freeze", "r"), "imprint.toml:2: remark: no reader can reach example.org", "Froze r 1.0")
}

func TestADateFarAheadIsNotFrozen(t *testing.T) {
	t.Parallel()
	dated := func(daysAhead int) (fixture, string) {
		f, day := inEnglish(t), time.Now().AddDate(0, 0, daysAhead).Format(time.DateOnly)
		f.write(sampleSpec, regexp.MustCompile(`(?m)^date = .*`).ReplaceAllString(f.read(sampleSpec), "date = "+day))
		return f, day
	}
	for _, daysAhead := range []int{36 * 365, 335} {
		f, day := dated(daysAhead)
		f.holds(f.exits(exitProblem, "freeze", "r"), "report.toml:2: warning: the date "+day+" is more than 90 days after today")
		f.ok("build", "--drafts")
		f.accept(`"future-date:` + day + `"`)
		f.ok("freeze", "r")
		f.passes()
		f.ok("verify", sampleZip)
	}
	f, _ := dated(60)
	f.passes()

	// A release that is dated so already is not checked again.
	f, day := dated(36 * 365)
	spec := f.read(sampleSpec)
	f.accept(`"future-date:` + day + `"`)
	f.ok("freeze", "r")
	f.resealSource(sampleSpec, spec)
	f.passes()
}

func TestNamesThatOtherSystemsRefuse(t *testing.T) {
	t.Parallel()
	for want, change := range map[string]func(f fixture){
		"data/R/report.toml: warning: R and r differ only by case": func(f fixture) {
			for _, dir := range []string{"data/", "content/research/", "locales/"} {
				f.check(os.CopyFS(f.path(dir+"R"), os.DirFS(f.path(dir+"r"))))
			}
		},
		"en.md:18: content/research/r/A.svg and content/research/r/a.svg differ only by case": func(f fixture) {
			f.write("content/research/r/a.svg", "<svg/>")
			f.write("content/research/r/A.svg", "<svg/>")
			f.add(sampleText, "", "![a](a.svg) ![b](A.svg)")
		},
		`report.toml:28: warning: Windows could not make this release's file "con.csv"`: func(f fixture) { f.add(sampleSpec, "con = { count = 'True' }") },
		`report.toml:28: warning: Windows could not make this release's file "aux.svg"`: func(f fixture) {
			f.add(sampleSpec, "aux = { count = 'True' }")
			f.edit("locales/r/en.toml", "[figures]", "[figures]\naux.title = 'A'")
			f.add(sampleText, "", "{{chart aux}}")
		},
		`report.toml:6: warning: Windows could not make this release's file "why?.csv"`: func(f fixture) {
			f.write("data/r/why?.csv", f.read(sampleRows))
			f.edit(sampleSpec, "rows.csv", "why?.csv")
		},
		"content/guides/con/en.md: warning: Windows cannot make the folder con": func(f fixture) { f.write("content/guides/con/en.md", "---\ntitle: G\n---") },
	} {
		f := inEnglish(t)
		change(f)
		f.holds(f.exits(exitProblem, "check"), want)
	}
	f := inEnglish(t)
	f.add(sampleSpec, "control = { count = 'True' }", "auxiliary = { count = 'True' }")
	f.passes()
}

// What an earlier Imprint froze may hold anything that is a warning today.
func TestLaterWarningsDoNotReachAFrozenSite(t *testing.T) {
	t.Parallel()
	f := storedSite(t)
	f.edit("imprint.toml", `publisher = "`, `publisher = "YOUR ORGANISATION" # "`)
	f.write("content/research/r/notes.md", "Text.")
	f.write("content/guides/old/en.md", "---\ntitle: G\n---\n::: {.callout-note}\n[a](www.example.com)")
	f.holds(f.ok("check"), "en.md:4: remark: ", "en.md:5: remark: ", "No problems.")
	f.edit(sampleSpec, `version = "1.2"`, `version = "1.3"`)
	f.edit(sampleSpec, "[dataset]", "[dataset]\npublish = \"file\"")
	f.holds(f.exits(exitProblem, "check"), "en.md:4: warning: ", "notes.md: warning: ", "publisher is still")
}

func TestALanguageJoinsDespiteWarningsAboutFrozenData(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.add(sampleRows, "9,marsh,NA,30")
	f.accept(`"empty-marker:ring:NA"`)
	f.ok("freeze", "r")
	// The release of an Imprint that had no such warning would have no accept.
	spec := strings.Replace(f.read(sampleSpec), "accept = [\"empty-marker:ring:NA\"]\n", "", 1)
	f.resealSource(sampleSpec, spec)
	f.addJapanese()
	f.ok("check")
	f.ok("freeze", "r")
}

// resealSource changes a source of version 1.0, and its hash in the manifest and the log.
func (f fixture) resealSource(name, text string) {
	const manifest = "releases/r/v1.0/manifest.json"
	f.edit(manifest, sha256Hex(f.read(name)), sha256Hex(text))
	f.write(name, text)
	line := "release v1.0 " + sha256Hex(f.read(manifest)) + " "
	f.write(sampleLog, line+sha256Hex(line)[:16]+"\n")
}
