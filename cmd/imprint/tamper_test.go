package main

import (
	"os"
	"strings"
	"testing"
)

// livedSample has every kind of log line: 1.0 is withdrawn, and 1.1 gained Japanese.
func livedSample(t *testing.T) fixture {
	f := frozenSample(t)
	f.revise()
	f.ok("freeze", "r")
	f.addJapanese()
	f.ok("freeze", "r")
	f.ok("withdraw", "r", "1.0", "--reason", "Miscounted")
	return f
}

func TestEveryFrozenFileIsChecked(t *testing.T) {
	t.Parallel()
	f := livedSample(t)
	f.ok("build")
	published := f.tree("public")
	for name, text := range f.tree("releases") {
		name = "releases/" + name
		changed := []byte(text)
		changed[len(changed)/2] ^= 1
		f.write(name, string(changed))
		f.holds(f.exits(1, "verify"), name)
		f.holds(f.exits(1, "build"), name)
		f.remove(name)
		f.holds(f.exits(1, "verify"), name)
		f.holds(f.exits(1, "build"), name)
		f.write(name, text)
	}
	f.ok("verify")
	f.same(f.tree("public"), published)
}

func TestTampering(t *testing.T) {
	t.Parallel()
	lived := livedSample(t)
	const page = "releases/r/v1.0/en/index.html"
	keepLines := func(numbers ...int) func(fixture) {
		return func(f fixture) {
			lines, kept := strings.SplitAfter(f.read(sampleLog), "\n"), ""
			for _, n := range numbers {
				kept += lines[n-1]
			}
			f.write(sampleLog, kept)
		}
	}
	crlf := func(name string) func(fixture) {
		return func(f fixture) { f.write(name, strings.ReplaceAll(f.read(name), "\n", "\r\n")) }
	}
	adding := func(name string) func(fixture) { return func(f fixture) { f.write(name, "x") } }
	for name, c := range map[string]struct {
		tamper func(fixture)
		want   string
	}{
		"file added":             {adding("releases/r/v1.0/en/more.html"), "releases/r/v1.0/en/more.html: this file is in no manifest"},
		"hidden file added":      {adding("releases/r/v1.0/.more"), "releases/r/v1.0/.more: "},
		"file beside the log":    {adding("releases/r/more"), "releases/r/more: "},
		"release added":          {adding("releases/r/v2.0/en/index.html"), "releases/r/v2.0: this folder is not in releases/r/LOG"},
		"first release deleted":  {func(f fixture) { f.remove("releases/r/v1.0") }, "releases/r/v1.0: the log lists this release"},
		"newest release deleted": {func(f fixture) { f.remove("releases/r/v1.1") }, "releases/r/v1.1: the log lists this release"},
		"report renamed":         {func(f fixture) { f.check(os.Rename(f.path("releases/r"), f.path("releases/s"))) }, "cannot be renamed"},
		"reason edited":          {func(f fixture) { f.edit(sampleLog, "Miscounted", "Fine") }, "releases/r/LOG:4: this line was edited"},
		"log cut in a line":      {func(f fixture) { f.write(sampleLog, f.read(sampleLog)[:120]) }, "releases/r/LOG:2: "},
		"log emptied":            {keepLines(), "releases/r/v1.0: this folder is not in"},
		"log cut to one line":    {keepLines(1), "releases/r/v1.1: this folder is not in"},
		"language cut off":       {keepLines(1, 2), "releases/r/v1.1/manifest.ja.json: "},
		"withdrawal cut off":     {keepLines(1, 2, 3), "releases/r/LOG: v1.0.withdrawn marks a withdrawal that the log has lost"},
		"line lost":              {keepLines(1, 2, 4), "releases/r/LOG:3: "},
		"lines swapped":          {keepLines(1, 2, 4, 3), "releases/r/LOG:3: "},
		"CRLF in the log":        {crlf(sampleLog), "releases/r/LOG: only the line ends differ"},
		"CRLF in a manifest":     {crlf("releases/r/v1.0/manifest.json"), "manifest.json: only the line ends differ"},
		"CRLF in a page":         {crlf(page), page + ": only the line ends differ"},
		"LF in a RIS file": {func(f fixture) {
			const ris = "releases/r/v1.0/en/citation.ris"
			f.write(ris, strings.ReplaceAll(f.read(ris), "\r", ""))
		}, "citation.ris: only the line ends differ"},
		"manifest mended": {func(f fixture) {
			before := sha256Hex(f.read(page))
			f.edit(page, "37.5", "73.5")
			f.edit("releases/r/v1.0/manifest.json", before, sha256Hex(f.read(page)))
		}, "releases/r/v1.0/manifest.json: this frozen file has changed"},
	} {
		t.Run(name, func(t *testing.T) {
			f := lived.copy(t)
			c.tamper(f)
			before := f.tree(".")
			for _, command := range [][]string{{"verify"}, {"build"}, {"check"}} {
				f.holds(f.exits(1, command...), c.want)
			}
			f.exits(1, "freeze", "r")
			f.same(f.tree("."), before)
		})
	}
}

func TestSourceWithConvertedLineEnds(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.write(sampleRows, strings.ReplaceAll(f.read(sampleRows), "\n", "\r\n"))
	f.holds(f.exits(1, "build"), sampleRows+": only the line ends differ", ".gitattributes")
}

// The files of a language whose manifest is damaged must not be called strays, for users would delete them.
func TestDamagedManifestIsTheOnlyProblem(t *testing.T) {
	t.Parallel()
	f := livedSample(t)
	f.add("releases/r/v1.1/manifest.ja.json", "")
	if output := f.exits(1, "verify"); strings.Count(output, "\n") != 1 {
		t.Errorf("want one problem, got:\n%s", output)
	}
}

func TestPrintedErratumIsEnough(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.edit(sampleRows, "8,wood,no", "8,wood,yes")
	f.edit("data/r/places.csv", "marsh\n", "")
	f.edit(sampleSpec, "nets = 4", "")
	f.edit(sampleSpec, "mass > 30", "mass >= 31") // the same birds
	refusal := f.exits(1, "freeze", "r")
	_, entry, _ := strings.Cut(refusal, "[[errata]]")
	entry, _, _ = strings.Cut(entry, "\n\n")
	f.add(sampleSpec, "[[errata]]"+entry)
	f.add("locales/r/en.toml", `change-1-1 = "Counted again."`)
	f.add("locales/r/zh.toml", `change-1-1 = "重新计数。"`)
	f.ok("translate", "accept", "zh")
	f.ok("freeze", "r")
}
