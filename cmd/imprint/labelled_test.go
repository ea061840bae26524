package main

import (
	"os"
	"strings"
	"testing"
)

// The polls in testdata are synthetic. poll.R writes them with haven, and prints the shares that are expected here.

func (f fixture) copyPoll(name string) {
	data, err := os.ReadFile("testdata/" + name)
	f.check(err)
	f.write(name, string(data))
}

// fillPlaceholders does the only editing that a first draft needs.
func (f fixture) fillPlaceholders() {
	f.edit("imprint.toml", "YOUR ORGANISATION", "P")
	f.edit(sampleSpec, "YOUR NAME", "A")
	f.edit(sampleSpec, "LICENCE NOT STATED", "CC0-1.0")
	f.edit(sampleSpec, "SOURCE NOT STATED", "Synthetic.")
}

func TestAFirstDraftOfLabelledFiles(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, publish, missing, cells string }{
		{"poll.sav", "used", `missing = ["97..99"] } # 98: Don't know; 99: Refused`, "37.2 weighted (n = 77, of = 212)|38.3 weighted (n = 78, of = 201)|58.7 weighted"},
		{"poll.sav", "file", `missing = ["-1"] } # -1: Not asked`, "17.8 weighted (n = 37, of = 201)"},
		{"poll.sav", "figures", `survey = { weight = "factor" }`, "37.2 weighted"},
		{"poll.dta", "file", `missing = [".a", ".b"] } # .a: Don't know; .b: Refused`, "36.3 (77/212)|38.8 (78/201)"},
	} {
		t.Run(c.file+" "+c.publish, func(t *testing.T) {
			t.Parallel()
			f := emptyFixture(t)
			f.copyPoll(c.file)
			f.holds(f.ok("init", ".", "--data", c.file, "--name", "r", "--publish", c.publish), `99 in "age" is labelled "Refused", so it is left out`)
			f.holds(f.read(sampleSpec), c.missing)
			f.holds(f.ok("figures", "r"), strings.Split(c.cells, "|")...)
			f.fillPlaceholders()
			f.ok("freeze", "r")
			f.ok("build")
			page := f.read("public/en/research/r/v1.0/index.md")
			f.holds(page, "What is your sex?", "How much do you trust these?", "The courts", "A great deal", "Where do you get your news?",
				"Television", "Girl", "非常党", "Co-op", "0: Very unhappy")
			f.lacks(page, "Don't know", "Don’t know", "Refused", "Not asked", "Not selected")
			if c.publish == "figures" {
				f.holds(f.read(".gitignore"), "/data/r/r.csv\n", "/data/r/r.codebook.toml\n")
			} else {
				f.holds(page, "233 rows")
				f.unzip(t, sampleZip).recompute(t, "python3.9")
			}
			f.eachPublished(func(name, content string) {
				if strings.Contains(name, "codebook") || strings.Contains(content, "Nobody") { // an answer that nobody gave
					t.Errorf("%s holds the codebook", name)
				}
			})
		})
	}
}

func TestACodebookIsReadyToPaste(t *testing.T) {
	t.Parallel()
	f := emptyFixture(t)
	f.ok("init", ".")
	f.remove("data/commute")
	f.remove("content/research/commute")
	f.remove("locales/commute")
	f.remove("translations")
	f.remove("content/home")
	f.edit("imprint.toml", `"en", "zh"`, `"en"`)
	f.copyPoll("poll.sav")
	f.write(sampleSpec, "")
	f.holds(f.ok("import", "poll.sav", "--out", sampleRows), "240 rows and 16 columns", "rows.codebook.toml")
	spec, labels, _ := strings.Cut(f.read("data/r/rows.codebook.toml"), "# Into the report's labels")
	f.holds(labels, `# In no row of by_vote: { "40" = "Nobody" }`)
	spec = strings.Replace(spec, "[dataset]", "[dataset]\npublish = 'used'\nlicense = 'CC0-1.0'\ncredit = 'Synthetic.'", 1)
	f.write(sampleSpec, "version = '1.0'\ndate = 2026-01-01\nauthors = ['A']\n"+spec+"[figures]\nvote = { split = 'by_vote', blanks = 'exclude' }\n")
	f.write("locales/r/en.toml", "scope = 'A poll'\nfigures.vote.title = 'Vote'\n#"+labels)
	f.write("content/research/r/en.md", "---\ntitle: A poll\n---\n{{chart vote}}\n")
	f.ok("freeze", "r")
	f.ok("build")
	f.holds(f.read("public/en/research/r/v1.0/index.md"), "Greens", "37.2%")
	// The groups that no figure uses take no column into the extract.
	if extract := f.unzip(t, sampleZip).read(sampleRows); !strings.HasPrefix(extract, "vote,factor\n") {
		t.Errorf("%.100s", extract)
	}
}

func TestACodebookThatIsNotPastedStopsARelease(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k", `trust = { values = "Q5_1" }`, `f = { split = "trust", blanks = "exclude" }`)
	f.edit(sampleSpec, `publish = "file"`, "publish = \"figures\"\nmin_count = 0")
	f.copyPoll("poll.sav")
	f.ok("import", "poll.sav", "--out", sampleRows)
	f.holds(f.exits(exitProblem, "check"), `"missing-code:Q5_1:98"`, `"missing-code:Q5_1:99"`, `"unused-weight:factor"`,
		`set "Q5_1" = { missing = ["97..99"] } under [columns]`)
	f.edit(sampleSpec, "[dataset]", `accept = ["missing-code:Q5_1:98", "missing-code:Q5_1:99", "unused-weight:factor"]`+"\n[dataset]")
	f.ok("freeze", "r")
	f.write("data/r/rows.codebook.toml", "[") // a release does not depend on it
	f.ok("build")
	f.eachPublished(func(name, content string) {
		if strings.Contains(name, "codebook") || strings.Contains(content, "Q5_1:9") || strings.Contains(content, ":factor") {
			t.Errorf("%s holds a part of the codebook", name)
		}
	})
}

func TestAFailedImportWritesNothing(t *testing.T) {
	t.Parallel()
	f := emptyFixture(t)
	f.copyPoll("poll.sav")
	f.copyPoll("poll.dta")
	f.write("kept.csv", "mine")
	f.write("poll.codebook.toml", "mine")
	for _, name := range []string{"poll.sav", "poll.dta"} {
		f.write("cut-"+name, f.read(name)[:len(f.read(name))-40])
		before := f.tree(".")
		f.holds(f.exits(exitProblem, "import", "cut-"+name), "cut-"+name+": the file is cut short")
		f.holds(f.exits(exitProblem, "import", "cut-"+name, "--out", "kept.csv"), "cut short")
		f.holds(f.exits(exitProblem, "init", "site", "--data", "cut-"+name), "cut short")
		f.holds(f.exits(exitProblem, "import", name), "poll.codebook.toml: already exists")
		f.holds(f.exits(exitProblem, "import", "absent-"+name), "cannot be read")
		f.holds(f.exits(exitUsage, "import", name, "--sheet", "One"), "--sheet is for a workbook")
		f.holds(f.exits(exitUsage, "init", "site", "--data", name, "--delimiter", ";"), "--delimiter is for a CSV file")
		f.holds(f.exits(exitProblem, "import", "poll.sas7bdat"), "ends in none of .xlsx, .xlsm, .sav")
		f.same(f.tree("."), before)
	}
}

func TestRangesOfMissingNumbers(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ cells, settings, missing, want string }{
		{"1|96|97|97.5|98.0|99|99.5|-1|-1e3|-0.5", "", `"97..99", "..-1"`, "196"},
		{"1|899|900|9000|.a", "", `"900..", ".a"`, "900"},
		{`"1,5"|"97,5"|"99,5"`, "", `"97..99"`, "101"},
		{`"1,500"|"2,500"|1.5`, `thousands = ","`, `"1..2", "2000..3000"`, "1500"},
		{"1|2|3|..", "", `"..", "3..1", "1...", "a..b"`, "6"}, // none is a range that holds a number
	} {
		f := smallSite(t, "k|"+c.cells, "", `f = { sum = 'k' }`)
		f.edit(sampleSpec, `publish = "file"`, "publish = \"file\"\n"+c.settings)
		f.add(sampleSpec, "[columns]", "k = { missing = ["+c.missing+"] }")
		f.holds(f.ok("figures", "r"), " "+c.want)
		f.ok("freeze", "r")
		f.unzip(t, sampleZip).recompute(t, "python3.9")
	}
}
