package main

import (
	"os"
	"strings"
	"testing"
)

// format1Log is the SHA-256 of the stored site's log, on which each of its frozen
// bytes depends. If a change needs another value here, it breaks users' sites.
const format1Log = "65afb8bfa81fcd5c711a6494d63e1512f81bf114557df226c612e10f90ea0bf7"

// storedSite copies testdata/format1: synthetic rows, and model-translated text.
// Version 1.0 is removed and 1.1 withdrawn; 1.2 was frozen in English and Chinese, and gained Japanese.
func storedSite(t *testing.T) fixture {
	f := emptyFixture(t)
	f.check(os.CopyFS(f.dir, os.DirFS("testdata/format1")))
	if got := sha256Hex(f.read(sampleLog)); got != format1Log {
		t.Fatalf("testdata/format1 was frozen again: its log has the hash %s", got)
	}
	return f
}

func TestFormat1VerifiesAndBuildsUnchanged(t *testing.T) {
	f := storedSite(t)
	f.holds(f.ok("verify"), "r 1.0: removed", "r 1.1: withdrawn", "r 1.2: ")
	f.ok("check")
	f.ok("translate", "status")
	f.ok("build")
	for version, languages := range map[string][]string{"v1.1": {"en", "zh"}, "v1.2": {"en", "zh", "ja"}} {
		for _, lang := range languages {
			f.same(f.tree("public/"+lang+"/research/r/"+version), f.tree("releases/r/"+version+"/"+lang))
		}
		f.same(f.tree("public/downloads/r/"+version), f.tree("releases/r/"+version+"/downloads"))
		f.ok("verify", "public/downloads/r/"+version+"/r-"+version+".zip")
	}
	f.holds(f.read("public/status/r/v1.1.css"), "#withdrawn { display: block", "#newer { display: block")
	f.holds(f.read("public/en/research/r/v1.0/index.html"), "It held private rows.")
}

func TestFormat1BundleIsASite(t *testing.T) {
	unpacked := storedSite(t).unzip(t, "releases/r/v1.2/downloads/r-v1.2.zip")
	unpacked.ok("build", "--drafts")
	if unpacked.read("public/downloads/r/draft/metrics.json") != unpacked.read("metrics.json") {
		t.Error("the bundle's figures are no longer the ones that it was frozen with")
	}
}

func TestFormat1FreezesItsNextVersion(t *testing.T) {
	f := storedSite(t)
	before := f.tree("releases/r")
	f.edit(sampleSpec, `version = "1.2"`, `version = "1.3"`)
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
	for name, text := range before {
		if now := f.read("releases/r/" + name); now != text && (name != "LOG" || !strings.HasPrefix(now, text)) {
			t.Errorf("%s changed", name)
		}
	}
}
