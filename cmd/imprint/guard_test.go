package main

import (
	"maps"
	"strings"
	"testing"
)

func TestChangedWordsNeedAnErratum(t *testing.T) {
	t.Parallel()
	f := inEnglish(t)
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.edit(sampleText, "We found rings on", "Rings were found on")
	f.edit(sampleText, "{{ringed full}}", "{{by_place.marsh full}}")
	const change = "changed text content/research/r/en.md:8: We found rings on {{ringed full}}. -> Rings were found on {{by_place.marsh full}}."
	f.holds(f.ok("diff", "r"), ": 2 changes", change)
	f.holds(f.ok("diff", "r", "--json"), `"kind": "text"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), change, "covers = []\ntext = true\n")
	f.add(sampleSpec, "[[errata]]", `id = "marsh"`, `version = "1.1"`, `covers = ["ringed"]`)
	f.add("locales/r/en.toml", `marsh = "The sentence is about the marsh."`)
	f.exits(exitProblem, "freeze", "r")
	f.edit(sampleSpec, `covers = ["ringed"]`, "text = true")
	f.ok("freeze", "r")
	if page := f.read("releases/r/v1.1/en/index.html"); strings.Contains(page, "changes no figure") || !strings.Contains(page, "corrects the text") {
		t.Error("the erratum passes for an editorial note")
	}
	f.holds(f.ok("diff", "r", "1.0", "1.1"), change)
	f.ok("verify", "releases/r/v1.1/downloads/r-v1.1.zip")
	f.edit(sampleSpec, `version = "1.1"`, `version = "1.2"`)
	f.edit(sampleSpec, "text = true", "")
	f.holds(f.exits(exitProblem, "check"), "cannot be removed or altered")
}

func TestTheWordsOfFormat1AreCompared(t *testing.T) {
	t.Parallel()
	f := storedSite(t)
	f.edit(sampleSpec, `version = "1.2"`, `version = "1.3"`)
	f.holds(f.ok("diff", "r"), ": 0 changes")
	f.edit(sampleText, "{{heavy}}", "{{ringed}}")
	f.holds(f.ok("diff", "r"), "changed text "+sampleText)
}

func TestAnIntervalIsAnAddition(t *testing.T) {
	t.Parallel()
	f := inEnglish(t)
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.edit(sampleSpec, "'is_ringed' }", "'is_ringed', interval = true }")
	f.holds(f.ok("diff", "r"), "added interval ringed: 37.5 (3/8) [13.7, 69.4]")
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.1"`, `"1.2"`)
	f.edit(sampleSpec, ", interval = true", "")
	f.holds(f.exits(exitProblem, "check"), "changed cell ringed")
}

// lostSample has published version 1.0 to a folder, and then lost releases/.
func lostSample(t *testing.T, out string) (f fixture, published func() map[string]string) {
	f = frozenSample(t)
	f.ok("build", "--out", out)
	f.remove("releases")
	return f, func() map[string]string {
		files := f.tree(out)
		maps.DeleteFunc(files, func(name, _ string) bool { return !strings.Contains(name, "v1.0") })
		return files
	}
}

func TestBuildKeepsTheLastCopyOfARelease(t *testing.T) {
	t.Parallel()
	f, published := lostSample(t, "public")
	before := published()
	for range 2 {
		f.holds(f.ok("build"), "releases/r/v1.0: warning: the last build published this release, and it is gone", "public/downloads/r/v1.0/r-v1.0.zip")
		f.same(published(), before)
	}
	f.edit(sampleRows, "8,wood,no", "8,wood,yes")
	f.holds(f.exits(exitProblem, "check"), "[lost-release]")
	f.holds(f.exits(exitProblem, "freeze", "r"), "r 1.0 is published in public but gone from here")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "[lost-release]")

	// The published bundle holds the sources, which give the same release again.
	unpacked := f.unzip(t, "public/downloads/r/v1.0/r-v1.0.zip")
	f.write(sampleSpec, unpacked.read(sampleSpec))
	f.write(sampleRows, unpacked.read(sampleRows))
	f.ok("freeze", "r")
	if said := f.ok("build"); strings.Contains(said, "warning") {
		t.Error(said)
	}
	f.same(published(), before)
}

func TestBuildNeverOverwritesAPublishedRelease(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]func(fixture){
		"a cell":    func(f fixture) { f.edit(sampleRows, "8,wood,no", "8,wood,yes") },
		"a word":    func(f fixture) { f.edit("content/research/r/zh.md", "发现", "结果") },
		"the theme": func(f fixture) { f.write("templates/custom.css", "p { color: red; }") },
	} {
		t.Run(name, func(t *testing.T) {
			f, _ := lostSample(t, "www")
			before := f.tree("www")
			change(f)
			f.ok("freeze", "r") // which knows of no such folder
			f.holds(f.exits(exitProblem, "build", "--out", "www"), "r 1.0 was published with other contents")
			f.same(f.tree("www"), before)
		})
	}
}

func TestAFolderBuiltWithoutSealsIsGuardedToo(t *testing.T) {
	t.Parallel()
	f, _ := lostSample(t, "www")
	f.write("www/status/r/v1.0.css", "/* The status of version 1.0 of r. */\n")
	same := f.copy(t)
	same.ok("freeze", "r")
	same.add("www/downloads/r/v1.0/SHA256SUMS", "damage")
	same.ok("build", "--out", "www")
	f.edit(sampleRows, "8,wood,no", "8,wood,yes")
	f.ok("freeze", "r")
	f.holds(f.exits(exitProblem, "build", "--out", "www"), "r 1.0 was published with other contents")
}

func TestBuildKeepsALostLanguage(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	earlier := f.copy(t)
	f.addJapanese()
	f.ok("freeze", "r")
	f.ok("build")
	f.holds(earlier.ok("build", "--out", f.path("public")), "[lost-release]")
	f.same(f.tree("public/ja/research/r/v1.0"), f.tree("releases/r/v1.0/ja"))
}

func TestBuildMendsADamagedCopy(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.ok("build")
	before := f.tree("public")
	for _, name := range []string{"downloads/r/v1.0/SHA256SUMS", "downloads/r/v1.0/r-v1.0.zip", "en/research/r/v1.0/index.html", "status/r/v1.0.css"} {
		f.add("public/"+name, "damage")
		f.ok("build")
		f.same(f.tree("public"), before)
	}
}

func TestLitterInReleasesIsIgnored(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.ok("build")
	before := f.tree("public")
	for _, folder := range []string{"", "r/", "r/v1.0/", "r/v1.0/en/charts/", "r/v1.0/downloads/"} {
		for _, name := range []string{".DS_Store", "Thumbs.db", "desktop.ini", "Desktop.ini", "._index.html", "__MACOSX/a"} {
			f.write("releases/"+folder+name, "litter")
		}
	}
	f.ok("verify")
	f.ok("check")
	f.ok("build")
	f.same(f.tree("public"), before)
	f.write("releases/r/v1.0/en/thumbs.html", "added")
	f.holds(f.exits(exitProblem, "verify"), "thumbs.html: this file is in no manifest")
}
