package main

import (
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// storedSite copies testdata/format1: synthetic rows, and model-translated text.
// Version 1.0 is removed and 1.1 withdrawn; 1.2 was frozen in English and Chinese, and gained Japanese.
func storedSite(t *testing.T) fixture {
	return copyStored(t, "format1", map[string]string{"r": "65afb8bfa81fcd5c711a6494d63e1512f81bf114557df226c612e10f90ea0bf7"})
}

func TestFormat1VerifiesAndBuildsUnchanged(t *testing.T) {
	t.Parallel()
	f := storedSite(t)
	f.holds(f.ok("verify"), "r 1.0: removed", "r 1.1: withdrawn", "r 1.2: ")
	f.ok("check")
	f.ok("translate", "status")
	f.ok("build")
	f.servesUnchanged(storedRelease{"r", "v1.1", []string{"en", "zh"}})
	f.servesUnchanged(storedRelease{"r", "v1.2", []string{"en", "zh", "ja"}})
	f.holds(f.read("public/status/r/v1.1.css"), "#withdrawn { display: block", "#newer { display: block")
	f.holds(f.read("public/en/research/r/v1.0/index.html"), "It held private rows.")
}

func TestFormat1BundleIsASite(t *testing.T) {
	t.Parallel()
	storedSite(t).bundleIsASite(t, storedRelease{report: "r", version: "v1.2"})
}

func TestFormat1FreezesItsNextVersion(t *testing.T) {
	t.Parallel()
	f := storedSite(t)
	before := f.tree("releases")
	f.edit(sampleSpec, `version = "1.2"`, `version = "1.3"`)
	need.Upgrade(t, f.dir)
	f.edit(sampleRows, "4,marsh,no,40", "4,marsh,no,4")
	f.holds(f.exits(exitProblem, "freeze", "r"), "changed cell heavy: 3 (3/8) -> 2 (2/8)")
	f.add(sampleSpec, "[[errata]]", `id = "mass"`, `version = "1.3"`, `covers = ["heavy"]`, "data = true")
	for _, lang := range []string{"en", "zh", "ja"} {
		f.add("locales/r/"+lang+".toml", `mass = "{{heavy@1.2}} → {{heavy}}"`)
	}
	f.ok("translate", "accept", "zh")
	f.ok("translate", "accept", "ja")
	f.ok("freeze", "r")
	f.holds(f.ok("verify"), "r 1.3: ")
	f.keepsReleases(t, before)
}
