package main

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"html"
	"image"
	"image/jpeg"
	"image/png"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/tools/need"
)

// A markedSite is a synthetic survey with a marked word in each place that must stay private.
type markedSite struct {
	fixture
	*rand.Rand
	choice string
	marks  map[string]string // where each was put
}

// mark returns a new word, which must not be published unless one of some choices is the site's.
func (m *markedSite) mark(place string, publicWith ...string) string {
	word := fmt.Sprintf("zq%08x", m.Uint32())
	if !slices.Contains(publicWith, m.choice) {
		m.marks[word] = place
	}
	return word
}

func (m *markedSite) pictures() (jpg, pngFile, svg string) {
	var a, b bytes.Buffer
	canvas := image.NewGray(image.Rect(0, 0, 4, 4))
	m.check(errors.Join(jpeg.Encode(&a, canvas, nil), png.Encode(&b, canvas)))
	exif, text := "Exif\x00\x00"+m.mark("Exif"), "Comment\x00"+m.mark("PNG text")
	jpg = a.String()[:2] + "\xff\xe1\x00" + string(rune(len(exif)+2)) + exif + a.String()[2:] + m.mark("after a JPEG's end")
	pngFile = b.String()[:33] + "\x00\x00\x00" + string(rune(len(text))) + "tEXt" + text + "\x00\x00\x00\x00" + b.String()[33:]
	svg = fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><!-- %s --><metadata>%s</metadata></svg>`, m.mark("SVG comment"), m.mark("SVG metadata"))
	return jpg, pngFile, svg
}

// writeData writes the dataset and its side table. Both have unused columns, and rows that only people who refused lead to.
func (m *markedSite) writeData() (note string) {
	inFile := func(place string) string { return m.mark(place, "file") }
	hamlet, note := inFile("a joined row that is not used"), inFile("a note")
	rows := fmt.Sprintf("%s,,,,,,,,,\nid,%s,consent,town,answer,w,psu,age,sent,tag\n", inFile("a title"), inFile("an unused column's name"))
	for i := range 40 + m.IntN(40) {
		consent, town, answer := "yes", []string{"Ash", "Elm"}[i%2], []string{"yes", "no", ""}[m.IntN(3)]
		if i > 7 && m.IntN(4) == 0 {
			consent, town, answer = "no", []string{town, hamlet}[m.IntN(2)], inFile("an excluded row")
		}
		rows += fmt.Sprintf("%s,%s,%s,%s,%s,0.%d5,%d,%d,2026-01-%02d,%s\n",
			inFile("the key"), inFile("an unused column"), consent, town, answer, 1+m.IntN(9), i/2%(3+i%5), 18+m.IntN(60), 1+i%28, inFile("a column of an unused group"))
	}
	m.write("data/r/rows.csv", rows+"Source: "+note+",,,,,,,,,\n")
	m.write("data/r/towns.csv", fmt.Sprintf("town,region,mayor\nAsh,north,%s\nElm,south,%s\n%s,%s,x\n", inFile("a side table's column"), inFile("the same"), hamlet, inFile("an excluded stratum")))
	return note
}

func newMarkedSite(t *testing.T, choice string, seed uint64) *markedSite {
	m := &markedSite{emptyFixture(t), rand.New(rand.NewPCG(seed, 28)), choice, map[string]string{}}
	note := m.writeData()
	jpg, pngFile, svg := m.pictures()
	for name, data := range map[string]string{"content/research/r/a.jpg": jpg, "content/research/r/b.png": pngFile, "content/research/r/c.svg": svg, "static/logo.svg": svg, "static/photo.JPG": jpg} {
		m.write(name, data)
	}
	m.write("static/.env", m.mark("a hidden file"))
	m.add("imprint.toml", "format = 1 # "+m.mark("imprint.toml"), `base_url = "https://example.org/"`, `publisher = "P"`, `contact = "p@example.org"`, `languages = ["en"]`, `logo = "static/logo.svg"`)
	browse := map[string]string{"used": `browse = ["answer", "place.region"]`}[choice]
	m.add(sampleSpec, `version = "1.0" # `+m.mark("a comment after a value"), "date = 2026-02-01", `authors = ["A"]`,
		fmt.Sprintf(`accept = [ # %s`+"\n"+`"note-row:Source: %s", "personal-column:consent"]`, m.mark("a comment in a list"), note),
		"# "+m.mark("a comment line"), "[dataset]", `file = "rows.csv"`, `publish = "`+choice+`"`, `license = "CC0-1.0"`, `credit = "Synthetic #1."`, "min_count = 0", browse,
		`where = 'consent == "yes"'`, `require = ['tag != "" or id != ""']`, `key = "id"`, fmt.Sprintf("unseen = [%q]", m.mark("unseen", "file")),
		`survey = { weight = "w", strata = "place.region", cluster = "psu" }`,
		`[tables."towns.csv"]`, `as = "place"`, `join = { town = "town" }`,
		"[groups]", `regions = { values = "place.region" }`, `answers = { values = "answer" }`, `tags = { values = "tag" }`, `days = { periods = 'date(sent)', step = "day" }`,
		"[figures]", `agree = { share = 'answer == "yes"', blanks = "exclude", by = "regions", interval = true }`, `mix = { split = "answers", blanks = "exclude" }`,
		`years = { mean = 'age', interval = true, weighted = false, decimals = 6, unit = "years" }`)
	m.add("content/research/r/en.md", "---", "# "+m.mark("front matter"), `title: "A survey #1" # `+m.mark("after a title"), "---",
		"<!-- "+m.mark("a block comment"), "", m.mark("its second paragraph")+" -->", "", "Age is {{years}}.<!-- "+m.mark("an inline comment")+" --> `<!-- code -->`", "",
		"[//]: # ("+m.mark("a link definition")+")", "", "![a](a.jpg) ![b](b.png) ![c](c.svg)", "", "{{chart agree}}")
	m.add("locales/r/en.toml", "# "+m.mark("labels"), "[figures]", `agree = { title = "Agree<!-- `+m.mark("inside a label")+` -->" }`,
		"[units.years]", `one = "{{.Count}} year"`, `other = "{{.Count}} years"`)
	m.add("locales/en.toml", "[data]", `title = "The data" # `+m.mark("interface text"))
	return m
}

var dataURL = regexp.MustCompile(`base64,([A-Za-z0-9+/]+=*)`)

// eachPublished visits every file under releases/ and public/, and every file and picture inside one.
func (f fixture) eachPublished(visit func(name, content string)) {
	var open func(name, content string)
	open = func(name, content string) {
		visit(name, content)
		for _, match := range dataURL.FindAllStringSubmatch(html.UnescapeString(content), -1) {
			inner, _ := base64.StdEncoding.DecodeString(match[1])
			visit(name+" (a picture)", string(inner))
		}
		archive, err := zip.NewReader(strings.NewReader(content), int64(len(content)))
		if err != nil {
			return
		}
		for _, entry := range archive.File {
			inner, err := fs.ReadFile(archive, entry.Name)
			f.check(err)
			open(name+"/"+entry.Name, string(inner))
		}
	}
	for _, dir := range []string{"releases", "public"} {
		for name, content := range f.tree(dir) {
			open(dir+"/"+name, content)
		}
	}
}

var markedWord = regexp.MustCompile(`zq[0-9a-f]{8}|[0-9a-f]{64}`)

// leaksNothing builds the site. The plain hash of a private source counts as a leak too, since guesses can be tried against it.
func (m *markedSite) leaksNothing(t *testing.T, args ...string) {
	t.Helper()
	private := []string{sampleSpec, "content/research/r/en.md", "content/research/r/a.jpg"}
	if m.choice != "file" {
		private = append(private, sampleRows, "data/r/towns.csv")
	}
	for _, name := range private {
		m.marks[sha256Hex(m.read(name))] = "the hash of " + name
	}
	m.ok(append([]string{"build"}, args...)...)
	m.check(os.MkdirAll(m.path("releases"), 0o777))
	secret, _ := os.ReadFile(m.path(sampleRows + ".salt"))
	m.eachPublished(func(name, content string) {
		for _, word := range markedWord.FindAllString(name+content, -1) {
			if place := m.marks[word]; place != "" {
				t.Errorf("%s holds the mark of %s", name, place)
			}
		}
		if secret != nil && strings.Contains(content, strings.TrimSpace(string(secret))) {
			t.Fatalf("%s holds the secret", name)
		}
	})
}

func TestNothingLeavesThatWasNotChosen(t *testing.T) {
	t.Parallel()
	for _, choice := range metrics.PublishChoices {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(choice, seed), func(t *testing.T) {
				t.Parallel()
				m := newMarkedSite(t, choice, seed)
				m.leaksNothing(t, "--drafts")
				m.ok("freeze", "r")
				m.leaksNothing(t)
				m.holds(m.read("public/en/research/r/v1.0/index.html"), "A survey #1", "Synthetic #1.", "&lt;!-- code --&gt;", "data:image/jpeg", "note-row")

				m.edit(sampleRows, ",yes,Ash,", ",no,Ash,")
				m.edit(sampleSpec, `"1.0"`, `"2.0"`)
				m.add(sampleSpec, "[[errata]]", `id = "consent"`, `version = "2.0"`, `covers = ["*"]`, "data = true")
				m.add("locales/r/en.toml", "[errata]", `consent = "One person withdrew. The mean was {{years@1.0}}."`)
				m.ok("freeze", "r")
				m.leaksNothing(t)
				m.ok("withdraw", "r", "1.0", "--reason", "Consent.", "--remove")
				m.leaksNothing(t)
			})
		}
	}
}

// The test above can fail: with the whole file, it finds what the other choices keep back.
func TestTheWholeFileIsFound(t *testing.T) {
	t.Parallel()
	m := newMarkedSite(t, "used", 0)
	m.edit(sampleSpec, `"used"`, `"file"`)
	m.holds(m.ok("freeze", "r"), "all of rows.csv", "also the rows outside where", "all of towns.csv")
	m.ok("build")
	found := map[string]bool{}
	m.eachPublished(func(_, content string) {
		for _, word := range markedWord.FindAllString(content, -1) {
			found[m.marks[word]] = true
		}
	})
	if !found["an unused column"] || !found["an excluded row"] || !found["a title"] || found["Exif"] {
		t.Errorf("found %v", found)
	}
}

func TestADraftHoldsNoRowUntilAChoiceIsMade(t *testing.T) {
	t.Parallel()
	m := newMarkedSite(t, "used", 0)
	m.edit(sampleSpec, `publish = "used"`, "")
	m.leaksNothing(t, "--drafts")
	m.eachPublished(func(name, _ string) { m.lacks(name, "rows.csv", "towns.csv", "/rows/") })
	for _, command := range [][]string{{"check"}, {"freeze", "r"}} {
		m.holds(m.exits(exitProblem, command...), `publish = "file"  `, `publish = "used"  `, `publish = "figures"  `)
	}
	m.edit(sampleSpec, "[figures]", `oldest = { top = 2, sort = '-age - w' }`+"\n[figures]\n"+`old = { max = 'age', by = "oldest" }`)
	m.holds(m.exits(exitProblem, "build", "--drafts"), "the group oldest shows single rows")
}

// python runs a bundle's script, and returns what it prints.
func (f fixture) python(t *testing.T, want int, args ...string) string {
	need.Program(t, "python3.9")
	command := exec.Command("python3.9", append([]string{"recompute.py", "--input", ".", "--output", t.TempDir()}, args...)...)
	command.Dir = f.dir
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != want {
		t.Fatalf("the script exits with %d, want %d:\n%s", command.ProcessState.ExitCode(), want, output)
	}
	return string(output)
}

// salted gives the dataset another site's secret, and returns its folder.
func (m *markedSite) salted(other *markedSite) string {
	m.write(sampleRows+".salt", other.read(sampleRows+".salt"))
	return m.path("data/r")
}

func TestAnExtractRecomputesAlone(t *testing.T) {
	t.Parallel()
	m, whole := newMarkedSite(t, "used", 1), newMarkedSite(t, "file", 1)
	m.holds(m.ok("freeze", "r"), `an extract of rows.csv, with `, `the columns "consent", "town", "answer", "w", "psu", "age"`, `with 2 of its 3 rows and the columns "town", "region"`)
	if got, want := m.ok("figures", "r"), whole.ok("figures", "r"); got != want {
		t.Errorf("the extract gives\n%s\nand the file\n%s", got, want)
	}
	for _, held := range []struct {
		code         int
		folder, want string
	}{{0, m.path("data/r"), "recomputed"}, {1, newMarkedSite(t, "used", 2).salted(m), "not the file that the report was made from"}} {
		m.holds(m.exits(held.code, "verify", sampleZip, "--data", held.folder), held.want)
		m.holds(m.unzip(t, sampleZip).python(t, held.code, "--data", held.folder), held.want)
	}
	trusted := []string{`Taken on trust: how many rows "where" excluded`, "how many clusters each stratum has", `that every row meets "require"`}
	m.holds(m.ok("verify", sampleZip), append(trusted, "cells recomputed")...)
	unpacked := m.unzip(t, sampleZip)
	m.holds(unpacked.python(t, 0), append(trusted, "every cell agrees")...)
	unpacked.recompute(t, "python3.9")
	m.bundleIsASite(t, storedRelease{"r", "v1.0", nil})
	m.holds(m.shown(m.read("releases/r/v1.0/en/index.html")), "The rest of the data is not published.", "Published extract")
	m.holds(m.read("releases/r/v1.0/en/rows/index.html"), `<tr id="1">`, "north")
	need.Program(t, "frictionless")
	m.holds(unpacked.outside("frictionless", "validate", "datapackage.json"), " VALID")
}

func TestAWithheldFileRecomputesWithData(t *testing.T) {
	t.Parallel()
	m := newMarkedSite(t, "figures", 1)
	m.holds(m.ok("freeze", "r"), "no row of rows.csv", "Keep these private, and back them up", "data/r/rows.csv.salt")
	m.holds(m.read(".gitignore"), "/data/r/rows.csv\n/data/r/rows.csv.salt\n")
	m.holds(m.shown(m.read("releases/r/v1.0/en/index.html")), "are withheld", "--data")
	m.bundleIsASite(t, storedRelease{"r", "v1.0", nil})
	unpacked, data := m.unzip(t, sampleZip), m.path("data/r")
	both := func(code int, want string, args ...string) {
		t.Helper()
		m.holds(m.exits(code, append([]string{"verify", sampleZip}, args...)...), want)
		m.holds(unpacked.python(t, code, args...), want)
	}
	both(0, "No figure was checked")
	both(0, "recomputed", "--data", data)
	both(1, "rows.csv", "--data", t.TempDir())
	m.edit(sampleRows, "id,", "id,x")
	both(1, "not the file that the report was made from", "--data", data)
	m.holds(m.exits(exitProblem, "build"), "rows.csv: this file has changed")
	m.remove(sampleRows + ".salt")
	both(0, "rows.csv.salt is not beside it", "--data", data)
	m.edit(sampleRows, ",yes,Ash,", ",no,Ash,")
	both(1, "years", "--data", data)
	m.holds(m.exits(exitProblem, "verify", sampleZip, "--data", sampleRows), "--data is not a folder")
	need.Program(t, "frictionless")
	m.holds(unpacked.outside("frictionless", "validate", "datapackage.json"), " VALID")
}

// From a file with personal columns to a clone that never had it.
func TestFromInitToAFreshClone(t *testing.T) {
	t.Parallel()
	need.Program(t, "git")
	rows := "id,Full name,Phone,Comments,consent,mode\n"
	for i := range 24 {
		rows += fmt.Sprintf("%d,Person %c,+44 7700 9000%02d,I would like stop number %d to be nearer,%s,%s\n", i, 'A'+i, i, i, []string{"yes", "yes", "no"}[i%3], []string{"bus", "walk"}[i%2])
	}
	for _, choice := range metrics.PublishChoices {
		t.Run(choice, func(t *testing.T) {
			t.Parallel()
			f := emptyFixture(t)
			export := filepath.Join(t.TempDir(), "rows.csv")
			f.write(export, rows)
			f.holds(f.ok("init", ".", "--data", export, "--name", "r"), `"Full name": it seems to hold people's names`, `publish = "figures"`)
			f.edit("imprint.toml", "YOUR ORGANISATION", "P")
			f.write(sampleSpec, strings.NewReplacer("YOUR NAME", "A", "LICENCE NOT STATED", "CC0-1.0", "SOURCE NOT STATED", "Synthetic.").Replace(f.read(sampleSpec)))
			f.holds(f.exits(exitProblem, "check"), "[no-publish]")
			f.edit(sampleSpec, `# publish = "used"`, fmt.Sprintf("publish = %q\nwhere = 'consent == \"yes\"'", choice))
			if choice == "file" {
				ids := []string{`"personal-column:Full name"`, `"personal-column:Phone"`, `"personal-column:Comments"`, `"personal-column:consent"`}
				f.holds(f.exits(exitProblem, "freeze", "r"), ids...)
				f.accept(strings.Join(ids[1:], ", "))
				f.holds(f.exits(exitProblem, "freeze", "r"), ids[0])
				f.edit(sampleSpec, "accept = [", "accept = ["+ids[0]+", ")
			}
			f.ok("freeze", "r")
			f.ok("build")
			clone := emptyFixture(t)
			f.outside("sh", "-c", `git init -q && git add . && git -c user.name=A -c user.email=a@example.org commit -qm Release && git clone -q . "$0"`, clone.dir)
			if files := clone.tree("data"); len(files) != 1 {
				t.Fatalf("git has %v", slices.Collect(maps.Keys(files)))
			}
			clone.ok("verify")
			clone.ok("check")
			clone.ok("build")
			clone.same(clone.tree("public"), f.tree("public"))
			clone.ok("translate", "add", "en-GB")
			clone.ok("build", "--drafts")
			clone.holds(clone.ok("freeze", "r"), "Added en-GB")
		})
	}
}

func TestRowsOfAWithheldFileAreRefused(t *testing.T) {
	t.Parallel()
	for want, edit := range map[string][2]string{
		"browse shows single rows": {`key = "id"`, "key = \"id\"\nbrowse = [\"answer\"]"},
		"top shows single rows":    {"[groups]", "[groups]\noldest = { top = 1, sort = '-age' }"},
		"every row of towns.csv":   {"[groups]", "[groups]\ntowns = { each = \"towns.csv\", when = 'town == each.town' }"},
		"would show which keys":    {`as = "place"`, "as = \"place\"\npublish = \"used\""},
		`"personal-column:tag"`:    {"[figures]", "[figures]\nby_tag = { split = \"tags\" }"},
	} {
		m := newMarkedSite(t, "figures", 0)
		m.write(sampleRows, regexp.MustCompile(`(?m)(2026-01-..,\w+)$`).ReplaceAllString(m.read(sampleRows), "$1@example.org"))
		m.edit(sampleSpec, edit[0], edit[1])
		m.holds(m.exits(exitProblem, "freeze", "r"), want)
	}
}

func TestASideTableHasItsOwnChoice(t *testing.T) {
	t.Parallel()
	for _, choices := range [][2]string{{"figures", "file"}, {"used", "file"}, {"used", "figures"}, {"file", "used"}, {"file", "figures"}} {
		m := newMarkedSite(t, "figures", 2)
		m.edit(sampleSpec, `"figures"`, `"`+choices[0]+`"`)
		m.edit(sampleSpec, `as = "place"`, `as = "place"`+"\npublish = \""+choices[1]+`"`)
		m.ok("freeze", "r")
		m.holds(m.ok("verify", sampleZip, "--data", "data/r"), "cells recomputed")
		unpacked := m.unzip(t, sampleZip)
		m.holds(unpacked.python(t, 0, "--data", m.path("data/r")), "every cell agrees")
		data := unpacked.tree("data/r")
		for i, name := range []string{"rows.csv", "towns.csv"} {
			if (data[name] == m.read("data/r/"+name)) != (choices[i] == "file") || (data[name] == "") != (choices[i] == "figures") {
				t.Errorf("with %s, the bundle's %s is %.80q", choices, name, data[name])
			}
		}
	}
}

// Only a change of the data asks for data = true.
func TestAnotherChoiceNeedsNoErratum(t *testing.T) {
	t.Parallel()
	m := newMarkedSite(t, "file", 0)
	m.ok("freeze", "r")
	before := "file"
	for i, choice := range []string{"used", "figures", "used", "file"} {
		m.edit(sampleSpec, `publish = "`+before, `publish = "`+choice)
		m.edit(sampleSpec, fmt.Sprintf(`"1.%d"`, i), fmt.Sprintf(`"1.%d"`, i+1))
		m.ok("freeze", "r")
		before = choice
	}
	m.edit(sampleSpec, `publish = "file"`, `publish = "figures"`)
	m.edit(sampleSpec, `"1.4"`, `"1.5"`)
	m.edit(sampleRows, "id,", "id,x")
	m.holds(m.exits(exitProblem, "freeze", "r"), "data = true")
}
