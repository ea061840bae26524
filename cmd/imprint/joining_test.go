package main

import (
	"strings"
	"testing"
)

// This file tests a language that joins a release after the site has changed.

// translateTitle adds Japanese to a site in English, with a copy of a report's text.
func (f fixture) translateTitle(report string) {
	f.edit("imprint.toml", `["en"]`, `["en", "ja"]`)
	f.write("content/research/"+report+"/ja.md", strings.NewReplacer("title: ", "title: 題", "It rose.", "増えた。").Replace(f.read("content/research/"+report+"/en.md")))
	f.ok("translate", "accept", "ja")
}

func TestAJoiningLanguageComputesWithWhatTheBundleQuotes(t *testing.T) {
	t.Parallel()
	f := smallSite(t, "k,n|a,1|b,2", "", `f = { sum = 'n' }`)
	f.ok("freeze", "r")
	f.write("data/next/rows.csv", "k,n\na,400\nb,34\n")
	f.write("data/next/report.toml", f.read(sampleSpec)+"[claims]\n"+`rose = 'f > released("r:f@1.0")'`+"\n")
	f.add("content/research/next/en.md", "---", "title: Next", "---", "It rose.{{claim rose}}")
	f.ok("freeze", "next")
	f.remove("content/research/r")
	f.remove("data/r")
	f.translateTitle("next")
	kept := f.copy(t)
	kept.ok("freeze", "next")
	f.ok("withdraw", "r", "1.0", "--reason", "Wrong.", "--remove")
	f.ok("freeze", "next")
	const page = "releases/next/v1.0/ja/index.html"
	f.same(map[string]string{page: f.read(page)}, map[string]string{page: kept.read(page)})
}
