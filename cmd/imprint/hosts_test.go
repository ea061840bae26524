package main

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// This file holds what other systems and services do to a site, or ask of it.

// recomposeNames renames every file and folder as a copy from one system to another does.
func (f fixture) recomposeNames(dir string, form norm.Form) (renamed int) {
	entries, err := os.ReadDir(f.path(dir))
	f.check(err)
	for _, entry := range entries {
		old, name := dir+"/"+entry.Name(), dir+"/"+form.String(entry.Name())
		if name != old {
			f.check(os.Rename(f.path(old), f.path(name)))
			renamed++
		}
		if entry.IsDir() {
			renamed += f.recomposeNames(name, form)
		}
	}
	return renamed
}

func TestAReleaseOpensWhenItsNamesAreRecomposed(t *testing.T) {
	t.Parallel()
	for _, forms := range [][2]norm.Form{{norm.NFD, norm.NFC}, {norm.NFC, norm.NFD}} {
		frozenAs, copiedAs := forms[0], forms[1]
		f := smallSite(t, "g,v|a,1|b,2", `groups = { values = "g" }`, `"データ" = { sum = 'v', by = "groups" }`)
		rows, picture := frozenAs.String("données.csv"), frozenAs.String("café/人口グラフ.svg")
		f.check(os.Rename(f.path(sampleRows), f.path("data/r/"+rows)))
		f.edit(sampleSpec, "rows.csv", rows)
		f.write("content/research/r/"+picture, `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>`)
		f.writeProse("![A square](" + picture + ")\n\n{{chart データ}}")
		f.add("locales/r/en.toml", `figures."データ".title = "Sums"`)
		f.ok("freeze", "r")
		f.ok("build")
		built := f.tree("public")
		f.remove("public")
		if n := f.recomposeNames(".", copiedAs); n < 4 {
			t.Fatalf("only %d names changed", n)
		}
		f.holds(f.ok("verify"), "intact")
		f.holds(f.ok("check"), "No problems")
		f.ok("build")
		f.same(f.tree("public"), built)

		next := f.copy(t)
		next.edit(sampleSpec, `"1.0"`, `"1.1"`)
		next.addEditorialNote("en")
		next.ok("freeze", "r")

		copied := "releases/r/v1.0/downloads/" + copiedAs.String(rows)
		f.add(copied, "c,3")
		f.holds(f.exits(exitProblem, "verify"), "this frozen file has changed")
		f.check(os.Rename(f.path(copied), f.path("releases/r/v1.0/downloads/donnees.csv")))
		f.holds(f.exits(exitProblem, "verify"), "this frozen file is missing", "donnees.csv: this file is in no manifest")
	}
}

func TestPagesOptOutOfEmailObfuscation(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "v|1", "", "f = { sum = 'v' }")
	f.writeProse("Write to ada@example.org, and keep `<!--/email_off--> </body>` as text.")
	f.write("templates/404.html", `<!DOCTYPE html><title>x</title><body class="own">own@example.org</body>`)
	f.ok("freeze", "r")
	f.ok("build")
	optedOut, pages := regexp.MustCompile(`(?s)<body[^>]*><!--email_off-->(.*)<!--/email_off--></body>`), 0
	for name, text := range f.tree("public") {
		if !strings.HasSuffix(name, ".html") {
			f.lacks(text, "<!--email_off-->")
			continue
		}
		pages++
		if body := optedOut.FindStringSubmatch(text); body == nil || strings.Contains(body[1], "<!--") {
			t.Errorf("the body of %s is not between one pair of comments", name)
		}
	}
	if pages < 6 {
		t.Errorf("only %d pages", pages)
	}
}

func TestTheDatasetIsValidForDatasetSearch(t *testing.T) {
	t.Parallel()
	const enough = "A summary that is long enough to describe the data alone."
	for _, c := range []struct{ summary, setting, license, description, creator, wantLicense string }{
		{enough, "", "CC0-1.0", enough, "Person Ada Lind, Organization Lab", "https://spdx.org/licenses/CC0-1.0.html"},
		{"", `creator = "Institute"`, "Ask us first", "T — Synthetic. — https://reports.example.edu/en/research/r/v1.0/", "Organization Institute", "map[@type:CreativeWork name:Ask us first]"},
		{strings.Repeat("字", 20), `creator = "Ada Lind"`, "https://example.org/terms", "字 — Synthetic. — ", "Person Ada Lind", "https://example.org/terms"},
		{strings.Repeat("é ", 3000) + "é", "", "CC0-1.0", "é…", "Person Ada Lind, Organization Lab", "https://spdx.org/licenses/CC0-1.0.html"},
	} {
		f := smallSite(t, "v|1", "", "f = { sum = 'v' }", c.setting)
		f.edit(sampleSpec, `["A"]`, `[{ family = "Lind", given = "Ada" }, "Lab"]`)
		f.edit(sampleSpec, "CC0-1.0", c.license)
		f.edit("content/research/r/en.md", "title: T", fmt.Sprintf("title: T\nsummary: %q", c.summary))
		f.ok("freeze", "r")
		var linked struct {
			Graph []struct {
				Type        string `json:"@type"`
				Description string
				License     any
				Creator     []map[string]string
			} `json:"@graph"`
		}
		for _, script := range f.elements(f.read("releases/r/v1.0/en/index.html"), "script") {
			if attribute(script, "type") == "application/ld+json" {
				f.check(json.Unmarshal([]byte(script.FirstChild.Data), &linked))
			}
		}
		dataset := linked.Graph[1]
		var creators []string
		for _, creator := range dataset.Creator {
			creators = append(creators, creator["@type"]+" "+creator["name"])
		}
		length := utf8.RuneCountInString(dataset.Description)
		if length < 50 || length > 5000 || !strings.Contains(dataset.Description, c.description) || c.summary == enough && dataset.Description != enough {
			t.Errorf("the description has %d characters: %.200s", length, dataset.Description)
		}
		if dataset.Type != "Dataset" || strings.Join(creators, ", ") != c.creator || fmt.Sprint(dataset.License) != c.wantLicense {
			t.Errorf("a %s by %q under %v", dataset.Type, creators, dataset.License)
		}
	}
}
