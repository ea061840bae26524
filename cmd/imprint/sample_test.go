package main

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"
)

// The files of testdata/sample.txtar that tests name most.
const (
	sampleSpec = "data/r/report.toml"
	sampleRows = "data/r/rows.csv"
	sampleLog  = "releases/r/LOG"
	sampleZip  = "releases/r/v1.0/downloads/r-v1.0.zip"
)

// A fixture is a site in a folder of a test's or a script's own.
type fixture struct {
	fatalf func(format string, args ...any)
	dir    string
}

func emptyFixture(t *testing.T) fixture { return fixture{t.Fatalf, t.TempDir()} }

// newSample returns the site in testdata/sample.txtar.
func newSample(t *testing.T) fixture { return emptyFixture(t).withSample() }

// frozenSample returns that site with version 1.0 released.
func frozenSample(t *testing.T) fixture {
	f := newSample(t)
	f.ok("freeze", "r")
	return f
}

func (f fixture) withSample() fixture {
	archive, err := txtar.ParseFile("testdata/sample.txtar")
	f.check(err)
	for _, file := range archive.Files {
		f.write(file.Name, string(file.Data))
	}
	f.ok("translate", "accept", "zh")
	return f
}

// Scripts have the same steps:
//
//	sample                 write the sample site here
//	revise                 make its working copy a corrected version 1.1
//	japanese               add Japanese to its working copy
//	edit FILE OLD NEW      replace a text, which must be there
//	addlines FILE LINE...  append lines
//	copytree FROM TO       copy a folder
//	unpack ZIP TO          unzip a file
//	sametree A B           fail unless two folders hold the same files
func init() {
	for name, step := range map[string]func(f fixture, args []string){
		"sample":   func(f fixture, _ []string) { f.withSample() },
		"revise":   func(f fixture, _ []string) { f.revise() },
		"japanese": func(f fixture, _ []string) { f.addJapanese() },
		"edit":     func(f fixture, args []string) { f.edit(args[0], args[1], args[2]) },
		"addlines": func(f fixture, args []string) { f.add(args[0], args[1:]...) },
		"copytree": func(f fixture, args []string) { f.check(os.CopyFS(f.path(args[1]), os.DirFS(f.path(args[0])))) },
		"unpack":   func(f fixture, args []string) { f.unpack(args[0], f.path(args[1])) },
		"sametree": func(f fixture, args []string) { f.same(f.tree(args[0]), f.tree(args[1])) },
	} {
		scriptCommands[name] = func(ts *testscript.TestScript, _ bool, args []string) { step(fixture{ts.Fatalf, ts.MkAbs(".")}, args) }
	}
}

func (f fixture) check(err error) {
	if err != nil {
		f.fatalf("%v", err)
	}
}

func (f fixture) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.dir, name)
}

func (f fixture) read(name string) string {
	data, err := os.ReadFile(f.path(name))
	f.check(err)
	return string(data)
}

func (f fixture) write(name, text string) {
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.check(os.WriteFile(f.path(name), []byte(text), 0o666))
}

func (f fixture) remove(name string) { f.check(os.RemoveAll(f.path(name))) }

func (f fixture) add(name string, lines ...string) {
	before, _ := os.ReadFile(f.path(name))
	f.write(name, string(before)+strings.Join(lines, "\n")+"\n")
}

func (f fixture) edit(name, old, new string) {
	text := f.read(name)
	if !strings.Contains(text, old) {
		f.fatalf("%s does not hold %q", name, old)
	}
	f.write(name, strings.Replace(text, old, new, 1))
}

// revise rings a fourth bird, and accounts for that as version 1.1.
func (f fixture) revise() {
	f.edit(sampleRows, "8,wood,no", "8,wood,yes")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.add(sampleSpec, "[[errata]]", `id = "ring"`, `version = "1.1"`, `covers = ["ringed", "by_place.wood"]`, "data = true")
	f.add("locales/r/en.toml", `ring = "A ring was missed: not {{ringed@1.0}} but {{ringed}}."`)
	f.add("locales/r/zh.toml", `ring = "漏记一只：不是 {{ringed@1.0}}，而是 {{ringed}}。"`)
	f.ok("translate", "accept", "zh")
}

// addEditorialNote gives version 1.1 an erratum that covers only changes of words.
func (f fixture) addEditorialNote(languages ...string) {
	f.add(sampleSpec, "[[errata]]", `id = "words"`, `version = "1.1"`)
	for _, lang := range languages {
		name := "locales/r/" + lang + ".toml"
		if text, _ := os.ReadFile(f.path(name)); !bytes.Contains(text, []byte("[errata]")) {
			f.add(name, "[errata]")
		}
		f.add(name, `words = "Reworded (`+lang+`)."`)
	}
}

func (f fixture) addJapanese() {
	f.edit("imprint.toml", `"zh"`, `"zh", "ja"`)
	f.write("content/research/r/ja.md", f.read("unused/ja.md"))
	f.write("locales/r/ja.toml", f.read("unused/ja.toml"))
	if strings.Contains(f.read("locales/r/en.toml"), "ring =") {
		f.add("locales/r/ja.toml", `ring = "見落としがありました。{{ringed@1.0}}ではなく{{ringed}}です。"`)
	}
	f.ok("translate", "accept", "ja")
}

// tree reads every regular file under a folder, which need not exist.
func (f fixture) tree(dir string) map[string]string {
	files := map[string]string{}
	fs.WalkDir(os.DirFS(f.path(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = f.read(dir + "/" + name)
		}
		return nil
	})
	return files
}

func (f fixture) copy(t *testing.T) fixture {
	other := emptyFixture(t)
	other.check(os.CopyFS(other.dir, os.DirFS(f.dir)))
	return other
}

// same fails unless two trees are equal, and hold something.
func (f fixture) same(got, want map[string]string) {
	differing := slices.AppendSeq(slices.Collect(maps.Keys(got)), maps.Keys(want))
	differing = slices.DeleteFunc(differing, func(name string) bool {
		a, inGot := got[name]
		b, inWant := want[name]
		return a == b && inGot == inWant
	})
	slices.Sort(differing)
	if len(differing) > 0 || len(want) == 0 {
		f.fatalf("of %d files, these differ: %q", len(want), slices.Compact(differing))
	}
}

// exits runs a command that must end with a code, and returns all that it printed.
func (f fixture) exits(want int, args ...string) string {
	var output bytes.Buffer
	if code := run(context.Background(), append([]string{"-C", f.dir}, args...), &output, &output); code != want {
		f.fatalf("imprint %q: exit code %d, want %d\n%s", args, code, want, &output)
	}
	return output.String()
}

func (f fixture) ok(args ...string) string { return f.exits(exitDone, args...) }

// holds fails unless a text has every part.
func (f fixture) holds(text string, parts ...string) {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			f.fatalf("no %q in:\n%.3000s", part, text)
		}
	}
}
