package main

import (
	"strings"
	"testing"
)

// addEdition adds the report next, which follows r and compares itself with its version 1.0.
func (f fixture) addEdition() {
	f.write("data/next/rows.csv", "ring\nyes\nyes\nyes\nno\n")
	f.add("data/next/report.toml", `version = "1.0"`, "date = 2027-01-10", `authors = ["Data and Society"]`, `follows = "r"`,
		"[dataset]", `file = "rows.csv"`, `publish = "file"`, `license = "CC0-1.0"`, `credit = "Synthetic."`,
		"[figures]", `ringed = { share = 'ring == "yes"' }`, `gain = { calc = 'ringed - released("r:ringed@1.0")' }`)
	f.add("content/research/next/en.md", "---", "title: A year on", "summary: More rings.", "---", "Up by {{gain}}. The marsh had {{r:by_place.marsh@1.0}}.")
	f.add("content/research/next/zh.md", "---", "title: 一年之后", "summary: 脚环更多。", "---", "增加 {{gain}}。沼泽曾为 {{r:by_place.marsh@1.0}}。")
	f.ok("translate", "accept", "zh")
}

func TestEditions(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.addEdition()
	f.holds(f.exits(exitProblem, "freeze", "next"), "data/next/report.toml:12: r has no release to quote")
	f.ok("freeze", "r")
	first := f.tree("releases/r/v1.0")
	f.ok("freeze", "next")
	f.ok("build")
	f.crawl()
	f.same(f.tree("releases/r/v1.0"), first)
	f.holds(f.read("public/en/research/next/v1.0/index.html"), "Previous edition:", "Ringed birds", ">37.5<", "r/v1.0/#figure-by_place", ">50.0%<")
	f.holds(f.read("public/zh/research/r/versions/index.html"), "一年之后")
	f.holds(f.read("public/en/research/next/versions/index.html"), "Ringed birds")
	if status := f.read("public/status/r/v1.0.css"); !strings.Contains(status, "A later edition") || strings.Contains(status, "#newer") {
		t.Errorf("the first edition should be followed and not superseded:\n%s", status)
	}

	bundle := "releases/next/v1.0/downloads/next-v1.0.zip"
	f.holds(f.ok("verify", bundle), "2 cells recomputed")
	alone := f.unzip(t, bundle)
	alone.recompute(t, "python3")
	alone.ok("build", "--drafts")
	alone.holds(alone.read("public/zh/research/next/draft/index.html"), ">37.5<", ">50.0%<")

	// The first edition is corrected, in a cell that the calc quotes and not in the one that the prose does.
	f.revise()
	f.ok("freeze", "r")
	f.holds(f.ok("check"), "remark: this release quotes r:ringed@1.0, but version 1.1 of r has")
	f.edit("data/next/report.toml", `"1.0"`, `"1.1"`)
	warned := f.exits(exitProblem, "check")
	f.holds(warned, "data/next/report.toml:12: warning: r:ringed@1.0 is quoted, but version 1.1 of r has", "quote its current version, 1.1")
	if strings.Contains(warned, "marsh") {
		t.Errorf("an unchanged cell is said to be corrected:\n%s", warned)
	}
	f.edit("data/next/report.toml", "ringed@1.0", "ringed@1.1")
	f.holds(f.exits(exitProblem, "freeze", "next"), `covers = ["gain"]`)
}

func TestQuotingAnotherReportNeedsAVersion(t *testing.T) {
	t.Parallel()
	f := frozenSample(t)
	f.addEdition()
	f.edit("content/research/next/en.md", "marsh@1.0", "marsh")
	f.edit("data/next/report.toml", `follows = "r"`, `follows = "rr"`)
	f.holds(f.exits(exitProblem, "check"), "content/research/next/en.md:5: ", "@1.0", `data/next/report.toml:4: unknown report "rr"; the only one is "r"`)
}

func TestRoundingOfAReleaseIsNoRise(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.edit(sampleSpec, "'is_ringed' }", "'is_ringed', decimals = 0 }")
	f.ok("freeze", "r")
	f.addEdition()
	f.ok("check")
	f.write("data/next/rows.csv", f.read(sampleRows))
	f.add("data/next/report.toml", "[claims]", `fell = 'ringed < released("r:ringed@1.0")'`)
	f.holds(f.exits(exitProblem, "check"), "the claim fell is false")
	f.write("data/next/report.toml", strings.ReplaceAll(f.read("data/next/report.toml"), `@1.0")`, `@1.0", rounded=True)`))
	f.holds(f.exits(exitProblem, "check"), "warning: in gain, the sides of 37.5 - 38 differ by no more than the release's rounding", "warning: in fell, the sides of 37.5 < 38")
}
