package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
	"golang.org/x/text/encoding/htmlindex"
)

// These tests hand what Imprint writes to the programs that other people read it with.

const mixedAuthors = `{ family = "Lindqvist", given = "Ada B.", orcid = "0000-0002-1825-0097" }, { family = "van der Berg", given = "Jan" },
  { family = "山田", given = "太郎" }, { family = "Sukarno" }, "Department for Environment, Food and Rural Affairs", { name = "Data and Society" }`

func authoredSample(t *testing.T, doi string) fixture {
	f := newSample(t)
	f.edit(sampleSpec, `"Data and Society"]`, mixedAuthors+"]\ndoi = '"+doi+"'")
	f.ok("freeze", "r")
	return f
}

func TestPandocReadsTheSamePeopleAndOrganisations(t *testing.T) {
	t.Parallel()
	need.Program(t, "pandoc")
	f := authoredSample(t, "10.1234/ab")
	if !strings.Contains(f.outside("pandoc", "--list-input-formats"), "\nris\n") {
		need.Missing(t, "this pandoc is too old to read RIS")
	}
	const want = "Lindqvist|Ada B.; van der Berg|Jan; 山田|太郎; Sukarno|; Department for Environment, Food and Rural Affairs|; Data and Society|"
	for file, format := range map[string]string{"bib": "bibtex", "ris": "ris", "json": "csljson"} {
		var works []struct{ Author []map[string]string }
		f.check(json.Unmarshal([]byte(f.outside("pandoc", "-f", format, "-t", "csljson", "releases/r/v1.0/en/citation."+file)), &works))
		var names []string
		for _, a := range works[0].Author {
			names = append(names, strings.TrimSpace(a["dropping-particle"]+a["non-dropping-particle"]+" "+a["family"]+a["literal"])+"|"+a["given"])
		}
		want := want
		if format == "ris" { // which cannot hold a comma inside a name
			want = strings.ReplaceAll(want, ",", "")
		} else if organisation := works[0].Author[4]; organisation["literal"] == "" || works[0].Author[3]["family"] == "" {
			t.Errorf("%s does not tell people from organisations: %v", format, works[0].Author)
		}
		if got := strings.Join(names, "; "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", format, got, want)
		}
	}
}

func TestPeopleOnThePage(t *testing.T) {
	t.Parallel()
	f := authoredSample(t, "10.1002/(SICI)1097<3::AID>3.0.CO;2-#")
	page := f.read("releases/r/v1.0/en/index.html")
	const address = "https://doi.org/10.1002/(SICI)1097%3C3::AID%3E3.0.CO%3B2-%23"
	f.holds(f.shown(page), "Ada B. Lindqvist; Jan van der Berg; 山田太郎; Sukarno; Department for Environment, Food and Rural Affairs; Data and Society (2026)", address)
	f.holds(page, `<a href="https://orcid.org/0000-0002-1825-0097">Ada B. Lindqvist</a>`, `"citation_author" content="Lindqvist, Ada B."`, `"identifier":"`+address,
		`{"@type":"Person","familyName":"van der Berg","givenName":"Jan","name":"Jan van der Berg"}`, `{"@type":"Organization","name":"Data and Society"}`)
}

func TestMistakesInAuthors(t *testing.T) {
	t.Parallel()
	for authors, want := range map[string]string{
		`{ family = "A", orcid = "0000-0002-1825-0098" }`: "is not an ORCID iD, or has a wrong digit",
		`{ given = "Ada" }`:                   "neither a person nor an organisation",
		`{ name = "A", family = "B" }`:        "neither a person nor an organisation",
		`{ family = "A", givne = "B" }`:       `unknown key "givne"; did you mean "given"?`,
		`{ family = "NAME", given = "YOUR" }`: `authors is still "YOUR NAME"`,
	} {
		f := newSample(t)
		f.edit(sampleSpec, `"Data and Society"`, authors)
		f.holds(f.exits(1, "check"), "report.toml:3: ", want)
	}
	f := newSample(t)
	f.edit(sampleSpec, `"Data and Society"`, `"Smith, Jane", "Example, Inc.", "University of California, Berkeley"`)
	if said := f.ok("check"); strings.Count(said, "person-as-text") != 1 || !strings.Contains(said, `write { family = "Smith", given = "Jane" }`) {
		t.Error(said)
	}
}

func TestCffconvertAcceptsTheCitationFile(t *testing.T) {
	t.Parallel()
	need.Program(t, "cffconvert")
	for _, doi := range []string{"10.1234/ab", "https://doi.org/10.1002/1097%3C3::AID%3E3.0.CO;2-%23"} {
		b := authoredSample(t, doi).unzip(t, sampleZip)
		b.holds(b.outside("cffconvert", "--validate"), "valid according to schema version 1.2.0")
		b.holds(b.outside("cffconvert", "--format", "bibtex"), "Lindqvist, Ada B. and van der Berg, Jan")
		b.edit("CITATION.cff", "family-names", "surname")
		if exec.Command("cffconvert", "--validate", "--infile", b.path("CITATION.cff")).Run() == nil {
			t.Error("a broken file is accepted too, so the check shows nothing")
		}
	}
}

// An awkwardFile has three rows, whose masses add up to 1,250.5.
type awkwardFile struct{ text, encoding, settings, columns string }

var awkwardFiles = map[string]awkwardFile{
	"shift_jis":      {text: "id,mass,note\n1,1000,①髙\n2,250.5,～\n3,0,x\n", encoding: "shift_jis"},
	"windows-874":    {text: "id,mass,note\n1,1000,ไทย\n2,250.5,“ก”\n3,0,x\n", encoding: "windows-874"},
	"gbk":            {text: "id,mass,note\n1,1000,北京\n2,250.5,镕\n3,0,x\n", encoding: "gbk"},
	"utf-16":         {text: "\ufeffid\tmass\r\n1\t1000\r\n2\t250.5\r\n3\t0\r\n", encoding: "utf-16le"},
	"missing":        {text: "id,mass\n1,1250.5\n2,na\n3, Na \n", settings: `missing = ["NA"]`},
	"no-break":       {text: "id;mass\n1;1\u00a0000\n2;250,5\n3;0\n", settings: `thousands = " "`},
	"mixed spaces":   {text: "id;mass\n1;2\u00a0000\n2;-1 000\n3;250,5\n", settings: `thousands = " "`},
	"other digits":   {text: "id,mass\n1,١٢٥١\n2,−.5\n3,０\n"},
	"signed prices":  {text: "id,mass\n1,$1300\n2,-$50\n3,$0.5\n", columns: `mass = { strip = ["$"] }`},
	"two-line title": {text: "\"Birds\nin 2026\",\n\nid,mass\n1,1000\n2,250.5\n3,0\n"},
	"two-line name":  {text: "id,mass,\"a\nb\"\n1,1000,x\n2,250.5,x\n3,0,x\n"},
	"blank rows":     {text: "id,mass\n1,1000\n\n , \n2,250.5\n3,0\n" + strings.Repeat(",\n", 1100)},
	"skipped":        {text: "id,mass,note\n1,1000,\"a\nb\"\nSource: us\n2,250.5,x\n3,0,x\n", settings: "skip_lines = [4]"},
	"unnamed":        {text: "Title\n,id,mass,\n0,1,1000,\n1,2,250.5,\n2,3,0,\n"},
	"repeated":       {text: "id,mass,mass,mass_3\n1,x,1000,a\n2,y,250.5,b\n3,z,0,c\n", columns: "mass = { position = 2 }"},
	"spaced quotes":  {text: "id, mass, note\n1, 1000, \"a, b\"\n2, 250.5, x\n3, 0, x\n"},
}

func TestFrictionlessAcceptsEachBundle(t *testing.T) {
	t.Parallel()
	need.Program(t, "frictionless")
	python := need.PythonOf(t, "frictionless")
	f := newSample(t)
	f.edit("imprint.toml", `, "zh"`, "")
	f.edit(sampleSpec, `"Data and Society"`, mixedAuthors)
	f.ok("freeze", "r")
	f.unpack(sampleZip, f.path("bundles/sample"))
	f.holds(f.outside("frictionless", "validate", "bundles/sample/datapackage.json"), "VALID")
	for name, file := range awkwardFiles {
		report := strings.ReplaceAll(name, " ", "-")
		if file.encoding != "" {
			codec, err := htmlindex.Get(file.encoding)
			f.check(err)
			file.text, err = codec.NewEncoder().String(file.text)
			f.check(err)
			file.settings = fmt.Sprintf("encoding = %q", file.encoding)
		}
		f.write("data/"+report+"/rows.csv", file.text)
		f.add("data/"+report+"/report.toml", `version = "1.0"`, "date = 2026-01-10", `authors = ["A"]`, "figures.total = { sum = 'mass' }",
			"[dataset]", `file = "rows.csv"`, `publish = "file"`, `key = "id"`, `license = "CC0-1.0"`, `credit = "Synthetic."`, file.settings, "[columns]", file.columns)
		f.write("content/research/"+report+"/en.md", "---\ntitle: T\n---\n{{total}}\n")
		f.holds(f.ok("figures", report), "1250.5")
		f.ok("freeze", report)
		f.unpack(fmt.Sprintf("releases/%s/v1.0/downloads/%[1]s-v1.0.zip", report), f.path("bundles/"+report))
	}
	f.check(os.CopyFS(f.path("bundles/broken"), os.DirFS(f.path("bundles/missing"))))
	f.edit("bundles/broken/datapackage.json", `"na"`, `"other"`)
	// One process reads them all, since the program takes seconds to start.
	said := f.outside(python, "-c", `import frictionless, glob
for path in sorted(glob.glob("bundles/*/datapackage.json")):
    report = frictionless.validate(path)
    print(path.split("/")[1], report.valid, *{e.type for task in [report, *report.tasks] for e in task.errors}, end=" ")
    rows = frictionless.Package(path).resources[0].read_rows()
    numbers = [v for row in rows for k, v in row.items() if k.startswith("mass") and v is not None and not isinstance(v, str)]
    print(len(rows), sum(numbers) if numbers else "text")`)
	f.holds(said, "sample True 8 219\n", "broken False type-error ")
	for name := range awkwardFiles {
		sum := "1250.5"
		if name == "mixed spaces" || name == "other digits" || name == "signed prices" {
			sum = "text"
		}
		f.holds(said, strings.ReplaceAll(name, " ", "-")+" True 3 "+sum+"\n")
	}
}
