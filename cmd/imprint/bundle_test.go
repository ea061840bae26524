package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
	"go.yaml.in/yaml/v3"
)

func sha256Hex(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// unzip unpacks a bundle into a folder of its own.
func (f fixture) unzip(t *testing.T, name string) fixture {
	unpacked := emptyFixture(t)
	f.unpack(name, unpacked.dir)
	return unpacked
}

func (f fixture) unpack(name, dir string) {
	archive, err := zip.OpenReader(f.path(name))
	f.check(err)
	defer archive.Close()
	f.check(os.CopyFS(dir, archive))
}

// freezesAndRecomputes freezes the report r, and has Go and Python compute its bundle's figures again.
func (f fixture) freezesAndRecomputes(t *testing.T) {
	f.ok("freeze", "r")
	f.ok("verify", sampleZip)
	f.unzip(t, sampleZip).recompute(t, "python3.9")
}

// recompute runs an unpacked bundle's script, with the standard library alone.
func (f fixture) recompute(t *testing.T, python string) {
	need.Program(t, python)
	script := exec.Command(python, "-I", "-S", "recompute.py", "--input", ".", "--output", t.TempDir()+"/rebuilt")
	script.Dir = f.dir
	if output, err := script.CombinedOutput(); err != nil {
		t.Errorf("recompute.py: %v\n%s", err, output)
	}
}

// addEsperanto adds a language that has no built-in interface text.
func (f fixture) addEsperanto() {
	f.ok("translate", "add", "eo")
	text := regexp.MustCompile(`(?m)^(\w+ = ["'].*)(["'](?: #.*)?)$`)
	for _, name := range []string{"locales/eo.toml", "locales/r/eo.toml"} {
		f.write(name, text.ReplaceAllString(f.read(name), "$1 ĉi$2"))
	}
	f.write("content/research/r/eo.md", f.read("unused/ja.md"))
}

func TestBundleStandsAlone(t *testing.T) {
	t.Parallel()
	revised := func(f fixture) { f.ok("freeze", "r"); f.revise() }
	for name, c := range map[string]struct {
		prepare       func(fixture)
		version, lang string
		want          []string
	}{
		"first release": {func(fixture) {}, "v1.0", "en", []string{"37.5%"}},
		"revision":      {revised, "v1.1", "zh", []string{`id="erratum-ring"`, "37.5%", "50.0%", "25.0%"}},
		"picture": {func(f fixture) {
			f.write("content/research/r/pictures/a net.svg", `<svg xmlns="http://www.w3.org/2000/svg"/>`)
			f.add("content/research/r/en.md", "", "![A net](pictures/a%20net.svg)")
			f.add("content/research/r/zh.md", "", "![网](pictures/a%20net.svg)")
			f.ok("translate", "accept", "zh")
		}, "v1.0", "en", []string{"data:image/svg"}},
		"own language":       {fixture.addEsperanto, "v1.0", "eo", []string{"Skip to the content ĉi"}},
		"own interface text": {func(f fixture) { f.add("locales/zh.toml", `page.skip = "直达"`) }, "v1.0", "zh", []string{"直达"}},
		"after a removal": {func(f fixture) {
			revised(f)
			f.ok("withdraw", "r", "1.0", "--remove", "--reason", "Private")
			f.edit("locales/r/en.toml", "{{ringed@1.0}}", "fewer")
			f.edit("locales/r/zh.toml", "{{ringed@1.0}}", "更少")
			f.ok("translate", "accept", "zh")
		}, "v1.1", "en", []string{`id="erratum-ring"`}},
		"spreadsheet export": {func(f fixture) {
			f.write(sampleRows, "\ufeffBirds\r\n\r\n"+strings.NewReplacer(",", ";", "\n", ",5\r\n").Replace(f.read(sampleRows)))
			f.edit(sampleRows, "mass,5", "mass")
			f.edit(sampleSpec, "key =", "decimal = \",\"\nkey =")
		}, "v1.0", "en", []string{"37.5%"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newSample(t)
			c.prepare(f)
			f.ok("freeze", "r")
			downloads := "releases/r/" + c.version + "/downloads/"
			name := "r-" + c.version + ".zip"
			f.holds(f.ok("verify", downloads+name), "4 cells recomputed")
			f.holds(f.read(downloads+"SHA256SUMS"), sha256Hex(f.read(downloads+name))+"  "+name+"\n")
			f.holds(f.read("releases/r/"+c.version+"/"+c.lang+"/index.html"), sha256Hex(f.read(downloads+name)))

			b, out := f.unzip(t, downloads+name), t.TempDir()
			f.same(b.tree("data"), f.tree("data"))
			b.holds(b.ok("check"), "No problems")
			b.ok("build", "--drafts", "--out", out)
			b.holds(b.read(out+"/"+c.lang+"/research/r/draft/index.html"), c.want...)
			again, original := b.unzip(t, out+"/downloads/r/draft/r-draft.zip").tree("."), b.tree(".")
			for name := range original {
				if name == "SHA256SUMS" || strings.HasPrefix(name, "charts/") { // a draft's charts say that they are drafts
					again[name] = original[name]
				} else if strings.HasPrefix(name, "tables/") { // and its tables that they are from one
					again[name] = strings.ReplaceAll(again[name], "/r/draft/", "/r/"+c.version+"/")
				}
			}
			f.same(again, original)

			b.recompute(t, "python3")
		})
	}
}

func TestLanguageLeavesWithItsInterfaceText(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.addEsperanto()
	f.ok("freeze", "r")
	f.edit("imprint.toml", `, "eo"`, "")
	for _, name := range []string{"locales/eo.toml", "locales/r/eo.toml", "content/research/r/eo.md"} {
		f.remove(name)
	}
	f.ok("check")
	f.ok("build")
	f.same(f.tree("public/eo/research/r/v1.0"), f.tree("releases/r/v1.0/eo"))
	f.crawl()
}

func TestDataPackage(t *testing.T) {
	t.Parallel()
	b := frozenSample(t).unzip(t, sampleZip)
	var got, want any
	b.check(json.Unmarshal([]byte(b.read("datapackage.json")), &got))
	csv := `"type": "table", "format": "csv", "mediatype": "text/csv", "encoding": "utf-8",
		"dialect": {"delimiter": ",", "quoteChar": "\"", "doubleQuote": true, "skipInitialSpace": true, "headerRows": [1]}`
	b.check(json.Unmarshal(fmt.Appendf(nil, `{
		"$schema": "https://datapackage.org/profiles/2.0/datapackage.json",
		"name": "r", "title": "Ringed birds", "version": "1.0", "homepage": "https://example.org/lab/en/research/r/v1.0/",
		"contributors": [{"title": "Data and Society", "roles": ["creator"]}], "sources": [{"title": "Synthetic."}],
		"licenses": [{"name": "CC0-1.0", "path": "https://spdx.org/licenses/CC0-1.0.html"}],
		"resources": [
			{"name": "dataset", "path": "data/r/rows.csv", "hash": "sha256:%s", %s, "schema": {
				"primaryKey": ["id"], "missingValues": [""], "fields": [
					{"name": "id", "type": "string"}, {"name": "place", "type": "string"}, {"name": "ring", "type": "string"},
					{"name": "mass", "type": "number", "decimalChar": ".", "description": "In grams."}]}},
			{"name": "side-table-1", "path": "data/r/places.csv", "hash": "sha256:%s", %[2]s,
				"schema": {"missingValues": [""], "fields": [{"name": "place", "type": "string"}]}}]}`,
		sha256Hex(b.read(sampleRows)), csv, sha256Hex(b.read("data/r/places.csv"))), &want))
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// CFF 1.2.0 allows no two equal authors, and no licence that lacks an SPDX identifier.
func TestCitationFile(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.edit(sampleSpec, `"Data and Society"]`, `"Li", "Li"]`+"\ndoi = \"https://doi.org/10.1234/ab\"")
	f.edit(sampleSpec, "CC0-1.0", "Free to use")
	f.ok("freeze", "r")
	b := f.unzip(t, sampleZip)
	var got map[string]any
	f.check(yaml.Unmarshal([]byte(b.read("CITATION.cff")), &got))
	f.holds(fmt.Sprint(got["message"]), "Synthetic.")
	want := map[string]any{
		"cff-version": "1.2.0", "message": got["message"], "title": "Ringed birds", "authors": []any{map[string]any{"name": "Li"}},
		"type": "dataset", "abstract": "Of all birds, 37.5% wear a ring.", "version": "1.0", "date-released": "2026-01-10",
		"doi": "10.1234/ab", "url": "https://example.org/lab/en/research/r/v1.0/",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
	f.holds(b.read("datapackage.json"), `"name": "notspecified"`, `"title": "Free to use"`)
	f.holds(b.read("README.txt"), "Data: Free to use")
}

// A forgery is a bundle's files, and further entries that are packed as they are.
type forgery struct {
	files map[string]string
	extra []zip.FileHeader
}

func (z *forgery) replace(name, old, new string) {
	z.files[name] = strings.Replace(z.files[name], old, new, 1)
}

func (z *forgery) mendSums() {
	delete(z.files, "SHA256SUMS")
	var sums string
	for name, text := range z.files {
		sums += sha256Hex(text) + "  " + name + "\n"
	}
	z.files["SHA256SUMS"] = sums
}

func (z *forgery) pack(f fixture) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(z.files)) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name})
		f.check(err)
		fmt.Fprint(entry, z.files[name])
	}
	for _, header := range z.extra {
		_, err := w.CreateRaw(&header)
		f.check(err)
	}
	f.check(w.Close())
	return packed.String()
}

func TestVerifyBundle(t *testing.T) {
	t.Parallel()
	genuine := frozenSample(t)
	files := genuine.unzip(t, sampleZip).tree(".")
	forged := func(name, old, new string) func(*forgery) {
		return func(z *forgery) { z.replace(name, old, new); z.mendSums() }
	}
	with := func(headers ...zip.FileHeader) func(*forgery) { return func(z *forgery) { z.extra = headers } }
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink | 0o777)
	var many []zip.FileHeader
	for i := range 40 {
		many = append(many, zip.FileHeader{Name: fmt.Sprint("part", i), UncompressedSize64: 10 << 20})
	}
	for name, c := range map[string]struct {
		forge func(*forgery)
		want  string // nothing, if the bundle is sound
	}{
		"packed again":     {(*forgery).mendSums, ""},
		"fewer keys":       {forged("metrics.json", `"unknown": 0,`, ""), ""},
		"changed byte":     {func(z *forgery) { z.replace(sampleRows, "yes", "yet") }, "b.zip/data/r/rows.csv: the file has changed"},
		"added file":       {func(z *forgery) { z.files["more.py"] = "" }, "more.py: the file is not in SHA256SUMS"},
		"lost file":        {func(z *forgery) { delete(z.files, "README.txt") }, "README.txt: the file is in SHA256SUMS but not"},
		"no sums":          {func(z *forgery) { delete(z.files, "SHA256SUMS") }, "SHA256SUMS: missing"},
		"forged value":     {forged("metrics.json", `"37.5"`, `"73.5"`), "gives another result: "},
		"forged base":      {forged("metrics.json", `"of": 8`, `"of": 80`), "gives another result: "},
		"forged data":      {forged(sampleRows, "8,wood,no", "8,wood,yes"), "gives another result: "},
		"forged rule":      {forged(sampleSpec, "mass > 30", "mass >= 31"), "is_heavy"},
		"forged unknown":   {forged("metrics.json", `"unknown": 0`, `"unknown": 7`), `"figures.by_place.unknown"`},
		"forged rows":      {forged("metrics.json", `"rows": 8`, `"rows": 800`), `"dataset.rows"`},
		"forged date":      {forged("metrics.json", "2026-01-10", "2020-01-10"), `"date"`},
		"invented figure":  {forged("metrics.json", `"figures": {`, `"figures": {"x": {"measure": "size", "cells": [{"key": [], "value": "9"}]},`), `"figures.x.cells"`},
		"unknown measure":  {forged("metrics.json", `"measure": "share"`, `"measure": "mode"`), `does not know the measure "mode"`},
		"report outside":   {forged("metrics.json", `"report": "r"`, `"report": "../../r"`), "report.toml: "},
		"parent path":      {with(zip.FileHeader{Name: "data/../../x"}), "a path that leaves the bundle"},
		"absolute path":    {with(zip.FileHeader{Name: "/x"}), "a path that leaves the bundle"},
		"Windows path":     {with(zip.FileHeader{Name: `..\x`}), "a path that leaves the bundle"},
		"link":             {with(link), `"link" is a link`},
		"duplicate":        {with(zip.FileHeader{Name: "metrics.json"}), "is in it twice"},
		"other case":       {with(zip.FileHeader{Name: "Recompute.py"}), "is in it twice"},
		"bomb":             {with(zip.FileHeader{Name: "data/x", UncompressedSize64: 1 << 30}), "it unpacks to more than"},
		"bomb in parts":    {with(many...), "it unpacks to more than"},
		"size that wraps":  {with(zip.FileHeader{Name: "data/x", UncompressedSize64: 1<<64 - 1}), "it unpacks to more than"},
		"large other file": {with(zip.FileHeader{Name: "x", UncompressedSize64: 257 << 20}), "larger than the limit of 256 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			f, z := emptyFixture(t), &forgery{files: maps.Clone(files)}
			c.forge(z)
			f.write("b.zip", z.pack(f))
			if c.want == "" {
				f.ok("verify", "b.zip")
			} else {
				f.holds(f.exits(1, "verify", "b.zip"), c.want)
			}
		})
	}
	genuine.write("half.zip", genuine.read(sampleZip)[:2000])
	genuine.holds(genuine.exits(1, "verify", "half.zip"), "not a whole zip file")
	genuine.holds(genuine.exits(1, "verify", "none.zip"), "none.zip: the file does not exist")
}

func TestDataPackageSaysHowColumnsAreRead(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.write(sampleRows, "id,place,ring,mass,day\n1,marsh,yes,20 g,31/01/2024\n1,wood,no,-1,01/02/2024\n")
	f.write("data/r/soil.csv", "name,soil\nmarsh,peat\nwood,loam\n")
	f.edit(sampleSpec, `key = "id"`, `key = ["id", "place"]`)
	f.edit(sampleSpec, `mass = "In grams."`, `mass = { strip = [" g"], missing = [-1] }`+"\n"+`day = { date = "%d/%m/%Y" }`+"\n"+`"ground.soil" = "The topsoil."`)
	f.edit(sampleSpec, "'is_heavy' }", `'is_heavy and year(date(day)) == 2024 and ground.soil == "peat"' }`)
	f.add(sampleSpec, `[tables."soil.csv"]`, `as = "ground"`, `join = { place = "name" }`)
	f.ok("freeze", "r")
	var compact bytes.Buffer
	f.check(json.Compact(&compact, []byte(f.unzip(t, sampleZip).read("datapackage.json"))))
	f.holds(compact.String(), `"primaryKey":["id","place"]`, `{"format":"%d/%m/%Y","name":"day","type":"date"}`,
		`{"bareNumber":false,"decimalChar":".","imprint:strip":[" g"],"missingValues":["","-1"],"name":"mass","type":"number"}`,
		`"imprint:join":{"as":"ground","datasetFields":["place"],"fields":["name"]}`, `{"description":"The topsoil.","name":"soil","type":"string"}`)
}
