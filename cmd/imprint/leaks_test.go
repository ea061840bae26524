package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestHiddenFilesAndKeysStayOutOfStatic(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	private, public := []string{".env", ".index.html.swp", "a.html~", ".git/config", "sub/.aws/credentials"}, []string{".well-known/security.txt", ".nojekyll", "keys.html"}
	for _, name := range slices.Concat(private, public) {
		f.write("static/"+name, "A key starts with -----BEGIN PRIVATE KEY----- and must be kept secret.")
	}
	f.ok("build")
	built := f.tree("public")
	for _, name := range slices.Concat(private, public) {
		if (built[name] != "") != slices.Contains(public, name) {
			t.Errorf("%s is published: %t", name, built[name] != "")
		}
	}
	body := strings.Repeat("QUJD", 16)
	for _, key := range []string{"-----BEGIN OPENSSH PRIVATE KEY-----\n" + body, `{"key": "-----BEGIN PRIVATE KEY-----\n` + body} {
		f.write("static/deploy", key)
		f.holds(f.exits(exitProblem, "build"), "static/deploy: this is a private key")
	}
}

func TestAPictureThatCannotBeStrippedIsRefused(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	var whole bytes.Buffer
	f.check(jpeg.Encode(&whole, image.NewGray(image.Rect(0, 0, 4, 4)), nil))
	f.write("static/a.jpg", whole.String())
	f.ok("build")
	if f.read("public/a.jpg") != whole.String() {
		t.Error("a picture without metadata has changed")
	}
	f.write("static/a.jpg", whole.String()[:whole.Len()/2])
	f.write("static/b.heic", "\x00\x00\x00\x18ftypheicExif")
	f.holds(f.exits(exitProblem, "build"), "static/a.jpg: the picture is cut short", "static/b.heic: the picture is in a format whose metadata")
}

func TestAnErratumCanLeaveOldValuesOut(t *testing.T) {
	t.Parallel()
	const name = "Quillfeather"
	f := smallSite(t, "who,n|"+name+",1|Other,2|Other,3", `g = { values = "who" }`, `f = { sum = 'n', by = "g" }`)
	f.ok("freeze", "r")
	f.edit(sampleRows, name, "Other")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "add hide_old = true")
	f.add(sampleSpec, "[[errata]]", `id = "name"`, `version = "1.1"`, `covers = ["f.Other", "f.`+name+`"]`, "data = true")
	f.add("locales/r/en.toml", "[errata]", `name = "A member is gone."`)
	f.ok("freeze", "r")
	f.holds(f.read("releases/r/v1.1/en/index.html"), name)
	f.holds(f.ok("withdraw", "r", "1.0", "--reason", "A name.", "--remove"), "r 1.1 still holds its figures", "rows of the same report")

	f.edit(sampleSpec, `"1.1"`, `"1.2"`)
	f.add(sampleSpec, "[[errata]]", `id = "hide"`, `version = "1.2"`, "hide_old = true")
	f.add("locales/r/en.toml", `hide = "A name is no longer repeated."`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "cover the whole figure, f")
	f.edit(sampleSpec, `"f.Other", "f.`+name+`"`, `"f"`)
	f.ok("freeze", "r")
	f.holds(f.ok("withdraw", "r", "1.1", "--reason", "A name.", "--remove"), "r 1.2 still holds the same rows.")
	f.ok("build")
	f.holds(f.shown(f.read("public/en/research/r/v1.2/index.html")), "deliberately not repeated")
	f.eachPublished(func(file, content string) {
		if strings.Contains(content, name) && file != "releases/r/v1.1/manifest.json" { // which is not served
			t.Errorf("%s holds the name", file)
		}
	})
	f.bundleIsASite(t, storedRelease{"r", "v1.2", nil})
}

func TestHideOldKeepsANameOutOfTheVersionThatDropsIt(t *testing.T) {
	t.Parallel()
	const name = "Quillfeather"
	f := smallSite(t, "who,n|"+name+",1|Other,2|Other,3", `g = { values = "who" }`, `f = { sum = 'n', by = "g" }`)
	f.ok("freeze", "r")
	f.edit(sampleRows, name, "Other")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.add(sampleSpec, `old = { calc = 'released("r:f.Other@1.0")' }`, "[[errata]]", `id = "name"`, `version = "1.1"`, `covers = ["f"]`, "data = true", "hide_old = true")
	f.add("locales/r/en.toml", "[errata]", `name = "It was {{f.Other@1.0}}."`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "version 1.0 is quoted, and an erratum of version 1.1 has hide_old")
	f.edit(sampleSpec, "old = { calc", "# old = { calc")
	f.ok("freeze", "r")
	f.lacks(f.ok("withdraw", "r", "1.0", "--reason", "A name.", "--remove"), "its figures")
	f.ok("build")
	f.eachPublished(func(file, content string) { f.lacks(file+content, name) })
	f.bundleIsASite(t, storedRelease{"r", "v1.1", nil})
}

func TestNoCommandWritesAmongTheReleases(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	before, elsewhere := f.tree("releases"), emptyFixture(t)
	f.check(os.Symlink(f.path("releases/r"), elsewhere.path("link")))
	for _, args := range [][]string{
		{"import", "book.xlsx", "--out", "releases/r/v1.0/downloads/rows.csv"},
		{"import", "book.xlsx", "--out", elsewhere.path("link/v1.0/downloads/rows.csv")},
		{"import", "releases/r/book.xlsx"},
		{"init", "releases/r/v1.0/en"},
	} {
		f.holds(f.exits(exitProblem, args...), "among a site's releases")
	}
	f.holds(newSample(t).exits(exitProblem, "build", "--out", f.path("releases/r/v1.0")), "among a site's releases")
	f.same(f.tree("releases"), before)
	elsewhere.ok("init", "releases/site") // a folder of that name outside any site
}

func TestLanguagesAddedAtOnceAreAllKept(t *testing.T) {
	t.Parallel()
	f, languages := newSample(t), []string{"fr", "de", "es", "pt"}
	var running sync.WaitGroup
	for _, lang := range languages {
		running.Go(func() {
			if code := run(t.Context(), []string{"-C", f.dir, "translate", "add", lang}, io.Discard, io.Discard); code != exitDone {
				t.Errorf("adding %s exits with %d", lang, code)
			}
		})
	}
	running.Wait()
	for _, lang := range languages {
		f.holds(f.read("imprint.toml"), `"`+lang+`"`)
	}
}

// publishedAs is smallSite with another choice of publish, and all counts shown.
func publishedAs(t *testing.T, choice, rows, groups, figures string, settings ...string) fixture {
	f := smallSite(t, rows, groups, figures, settings...)
	f.edit(sampleSpec, `publish = "file"`, `publish = "`+choice+"\"\nmin_count = 0")
	return f
}

func TestPrivateCellsAreNamedWhereverTheyWouldLeave(t *testing.T) {
	t.Parallel()
	const rows, total = "id,name,consent,n|1,Ab Cd,yes,1|2,Ef Gh,yes,2|3,Ij Kl,no,4", `f = { sum = 'n' }`
	for name, c := range map[string]struct{ choice, groups, figures, settings, stops string }{
		"where is forgotten":    {"used", "", total, "", "keep only the former with where"},
		"among in its place":    {"used", "", `f = { sum = 'n', among = 'consent == "yes"' }`, "", "keep only the former with where"},
		"where is set":          {"used", "", total, `where = 'consent == "yes"'`, ""},
		"a name in where":       {"figures", "", total, `where = 'name != "Ij Kl"'`, "personal-column:name"},
		"a name in require":     {"used", "", total, "where = 'n < 4'\n" + `require = ['name != "Mn Op"']`, "personal-column:name"},
		"a code in where":       {"figures", "", total, `where = 'id != "3"'`, ""},
		"names by another name": {"figures", `g = { values = "who" }`, sumByG, "[define]\nwho = 'name'", "personal-column:name"},
	} {
		t.Run(name, func(t *testing.T) {
			f := publishedAs(t, c.choice, rows, c.groups, c.figures, c.settings)
			if c.stops == "" {
				f.ok("freeze", "r")
			} else {
				f.holds(f.exits(exitProblem, "freeze", "r"), c.stops)
			}
		})
	}
}

func TestANoteThatIsNoCommentIsNamed(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k,n|a,1", "", `f = { sum = 'n' }`)
	for _, text := range []string{"A <!-- b\n\nc -->", "A\n\n    <!-- b -->", "A <!— b —>", "<!-- b"} {
		f.writeProse(text)
		f.holds(f.exits(exitProblem, "freeze", "r"), "starts no comment here")
	}
	f.writeProse("A `<!--` \\<!-- <!-- b -->\n\n```\n<!-- c -->\n```")
	f.ok("freeze", "r")
}

func TestRowsOfAnEarlierVersionAreNotRepeatedOnceWithheld(t *testing.T) {
	t.Parallel()
	const name = "Quillfeather"
	f := smallSite(t, "who,n|"+name+",3|Other,2", `g = { top = 1, sort = '-n' }`, `f = { sum = 'n' }`, `key = "who"`)
	f.ok("freeze", "r")
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.ok("check")
	f.edit(sampleSpec, `"file"`, `"used"`)
	f.holds(f.exits(exitProblem, "freeze", "r"), "earlier-rows:g")
	f.add(sampleSpec, "[[errata]]", `id = "less"`, `version = "1.1"`, "hide_old = true")
	f.add("locales/r/en.toml", "[errata]", `less = "Less is published."`)
	f.ok("freeze", "r")
	f.ok("withdraw", "r", "1.0", "--reason", "A name.", "--remove")
	f.ok("build")
	f.eachPublished(func(file, content string) { f.lacks(file+content, name) })
}

func TestAFileWithoutItsSecretIsNotTakenForTheReleased(t *testing.T) {
	t.Parallel()
	f := publishedAs(t, "figures", "k,n|a,1|b,2", "", `f = { sum = 'n' }`)
	f.ok("freeze", "r")
	f.lacks(f.ok("check"), "no-secret")
	f.remove(sampleRows + ".salt")
	f.edit(sampleRows, "b,2", "b,7")
	f.holds(f.ok("check"), "no-secret")
	f.holds(f.cells("r"), "f 8")
}
