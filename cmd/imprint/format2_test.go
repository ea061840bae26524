package main

import (
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// storedPolls copies testdata/format2: synthetic rows and shapes, and model-translated text.
// The report poll has a survey, a join, periods, claims and every later kind of chart; its 1.0 is withdrawn, and 1.1 gained French.
// Its next edition quotes it; there 1.0 is removed, and 2.0 has the extras. Both logs are signed, by a key that was not kept.
func storedPolls(t *testing.T) fixture {
	return copyStored(t, "format2", map[string]string{
		"poll": "1a12e6e2559a03570ce229dfa16a8158786f2ef60936067440a2e8a357d43d3f",
		"next": "939f0d8f7416310138241ccca704aa32a34b8796c00f5554f22d3834bb79818a",
	})
}

var format2Releases = []storedRelease{
	{"poll", "v1.0", []string{"en"}},
	{"poll", "v1.1", []string{"en", "fr"}},
	{"next", "v2.0", []string{"en", "fr"}},
}

func TestFormat2VerifiesAndBuildsUnchanged(t *testing.T) {
	t.Parallel()
	f := storedPolls(t)
	f.holds(f.ok("verify", "--signers", "allowed_signers"),
		"poll 1.0: withdrawn", "poll 1.1: ", "poll: signed by press@example.org", "next 1.0: removed", "next 2.0: ", "next: signed by press@example.org")
	f.ok("check")
	f.ok("translate", "status")
	f.ok("build")
	for _, r := range format2Releases {
		f.servesUnchanged(r)
	}
	f.holds(f.read("public/status/poll/v1.0.css"), "It counted a minor.")
	f.holds(f.read("public/en/research/next/v1.0/index.html"), "It held a private row.")
	f.holds(f.read("public/fr/research/poll/versions/index.html"), "research/next/")
}

func TestFormat2BundlesAreSites(t *testing.T) {
	t.Parallel()
	f := storedPolls(t)
	for _, r := range format2Releases {
		f.bundleIsASite(t, r)
	}
}

// Nothing changes but the number and what CHANGELOG.md asks for, so no erratum may be needed.
func TestFormat2FreezesItsNextVersions(t *testing.T) {
	t.Parallel()
	f := storedPolls(t)
	before := f.tree("releases")
	f.edit("imprint.toml", `extras = ["pdf", "card"]`, "") // which would need a browser
	f.edit("data/poll/report.toml", `version = "1.1"`+"\ndate", `version = "1.2"`+"\ndate")
	f.edit("data/next/report.toml", `version = "2.0"`+"\ndate", `version = "2.1"`+"\ndate")
	f.holds(f.exits(exitProblem, "freeze", "poll"), "[no-publish]")
	need.Upgrade(t, f.dir)
	f.ok("freeze", "poll")
	f.holds(f.exits(exitProblem, "freeze", "next"), `released("poll:bus@1.1", rounded=True)`)
	f.edit("data/next/report.toml", `"poll:bus@1.1"`, `"poll:bus@1.1", rounded=True`)
	f.ok("freeze", "next")
	f.holds(f.ok("verify"), "poll 1.2: ", "next 2.1: ")
	f.keepsReleases(t, before)
}
