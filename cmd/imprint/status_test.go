package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// lacks fails if a text has any of the parts.
func (f fixture) lacks(text string, parts ...string) {
	for _, part := range parts {
		if strings.Contains(text, part) {
			f.fatalf("%q is in:\n%.3000s", part, text)
		}
	}
}

func TestAConverterFindsNoFalseNotice(t *testing.T) {
	t.Parallel()
	need.Program(t, "pandoc")
	f := frozenSample(t)
	f.ok("build")
	plain := func(page string) string {
		text, err := exec.Command("pandoc", "--from=html", "--to=plain", "--wrap=none", page).Output()
		f.check(err)
		return string(text)
	}
	for lang, notices := range map[string][]string{"en": {"withdrawn", "newer version", "corrected", "draft", "Scroll sideways"}, "zh": {"撤回", "更新的版本", "已被后续版本", "草稿", "左右滚动"}} {
		text := plain(f.path("public/" + lang + "/research/r/v1.0/index.html"))
		f.holds(text, "37.5%")
		f.lacks(text, notices...)
		f.lacks(f.read("public/"+lang+"/research/r/v1.0/index.md"), notices...)
	}
	// A page of format 1 shows that pandoc would have found one.
	f.holds(plain("testdata/format1/releases/r/v1.2/en/index.html"), "This version has been withdrawn")
}

func TestStatusSaysWhatBecameOfAVersion(t *testing.T) {
	t.Parallel()
	const corrected, updated, newer, newest, pinned = "corrected by a later one", "has updated the figures", "A newer version", "It is the newest version", "position: sticky"
	for name, c := range map[string]struct {
		revise func(fixture)
		want   []string
		badge  string
	}{
		"correction": {fixture.revise, []string{corrected, pinned}, "Correction"},
		"update":     {func(f fixture) { f.revise(); f.add(sampleSpec, `kind = "update"`) }, []string{updated, pinned}, "Update"},
		"new words":  {func(f fixture) { f.edit(sampleSpec, `"1.0"`, `"1.1"`) }, []string{newer}, ""},
		"editorial erratum": {func(f fixture) {
			f.edit(sampleSpec, `"1.0"`, `"1.1"`)
			f.add(sampleSpec, "[[errata]]", `id = "typo"`, `version = "1.1"`)
			f.add("locales/r/en.toml", `typo = "A word was misspelled."`)
			f.add("locales/r/zh.toml", `typo = "改正了一个错字。"`)
			f.ok("translate", "accept", "zh")
		}, []string{newer}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := frozenSample(t)
			says := func(version string) (found []string) {
				for _, words := range []string{corrected, updated, newer, newest, pinned} {
					if strings.Contains(f.read("public/status/r/v"+version+".css"), words) {
						found = append(found, words)
					}
				}
				return found
			}
			c.revise(f)
			f.ok("freeze", "r")
			f.edit(sampleSpec, `"1.1"`, `"1.2"`)
			f.ok("freeze", "r")
			f.ok("build")
			for version, want := range map[string][]string{"1.0": c.want, "1.1": {newer}, "1.2": {newest}} {
				if got := says(version); strings.Join(got, "|") != strings.Join(want, "|") {
					t.Errorf("version %s says %q, want %q", version, got, want)
				}
			}
			feed, versions := f.read("public/en/feed.xml"), f.read("public/en/research/r/versions/index.html")
			if c.badge == "" {
				f.holds(feed, "Version 1.1</title>")
				f.lacks(versions, `class="badge amendment"`)
				return
			}
			f.holds(feed, "Version 1.1 · "+c.badge+"</title>", "<summary>"+c.badge+" in version 1.1: A ring was missed", "Version 1.2</title>")
			f.holds(versions, `amendment">`+c.badge+"<", "ed later<")
		})
	}
}

func TestAWithdrawalMovesItsEntryInTheFeed(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.edit(sampleSpec, `"1.0"`, `"1.1"`)
	f.ok("freeze", "r")
	updates := func() string {
		f.ok("build")
		return strings.Join(regexp.MustCompile(`20[0-9T:-]+Z|Version 1\..`).FindAllString(f.read("public/en/feed.xml"), -1), " ")
	}
	f.holds(updates(), "2026-01-10T00:00:00Z Version 1.1 2026-01-10T00:00:00Z Version 1.0 2026-01-10T00:00:00Z")
	f.holds(f.exits(exitUsage, "withdraw", "r", "1.0", "--reason", "Wrong", "--date", "1 May"), "write it like")
	f.ok("withdraw", "r", "1.0", "--reason", "Wrong", "--date", "2026-05-01")
	f.holds(updates(), "2026-05-01T00:00:01Z Version 1.0 2026-05-01T00:00:01Z Version 1.1 2026-01-10T00:00:00Z")
	f.holds(f.exits(exitProblem, "withdraw", "r", "1.1", "--reason", "Wrong", "--date", "2026-01-09"), "is dated 2026-01-10")
	// The day of the release still moves it.
	f.ok("withdraw", "r", "1.1", "--reason", "Wrong", "--date", "2026-01-10")
	f.holds(updates(), "Version 1.1 2026-01-10T00:00:01Z")
}
