package main

import (
	"archive/zip"
	"os"
	"strings"
	"testing"
)

// This file tests what accept and unseen may repeat of a withheld file.

func TestOnlyCellsThatAreNamedWholeStayInTheSettings(t *testing.T) {
	t.Parallel()
	f := publishedAs(t, "figures", "k,n|a,1|b,2", "", `f = { sum = 'n', among = 'k != "Oak" and n not in [-9, 77]' }`,
		`unseen = [4155550123, "Li", "26", "CC0", "Oa", "oak", -9, "77", 7]`)
	f.ok("freeze", "r")
	f.holds(f.unzip(t, sampleZip).read(sampleSpec), `unseen = ["", "", "", "", "", "oak", -9, "77", ""]`)
	f.ok("check")
}

func TestAReleaseThatKeptMoreOfItsSettingsStillMatchesThem(t *testing.T) {
	t.Parallel()
	f := publishedAs(t, "figures", "k,n|a,1|b,2", "", `f = { sum = 'n' }`, `unseen = [415, "Li", "Quillfeather"] # a note`)
	f.ok("freeze", "r")
	bundle := f.unzip(t, sampleZip)
	today := bundle.read(sampleSpec)
	earlier := strings.Replace(today, `["", "", ""]`, `[415, "Li", ""]`, 1)
	bundle.write(sampleSpec, earlier)
	f.edit("releases/r/v1.0/manifest.json", sha256Hex(today), sha256Hex(earlier))
	f.resealSource(sampleZip, zipOf(bundle))
	f.ok("check")
	f.edit(sampleSpec, "sum =", "mean =")
	f.holds(f.exits(exitProblem, "check"), "has changed since version 1.0")
}

// zipOf packs an unpacked bundle.
func zipOf(bundle fixture) string {
	var packed strings.Builder
	w := zip.NewWriter(&packed)
	bundle.check(w.AddFS(os.DirFS(bundle.dir)))
	bundle.check(w.Close())
	return packed.String()
}
