package main

import "testing"

func TestAHiddenVersionCannotBeQuotedFromElsewhere(t *testing.T) {
	t.Parallel()
	const name = "Quillfeather"
	site := smallSite(t, "who,n|"+name+",1|Other,2|Other,3", `g = { values = "who" }`, `f = { sum = 'n', by = "g" }`)
	site.ok("freeze", "r")
	site.edit(sampleRows, name, "Other")
	site.edit(sampleSpec, `"1.0"`, `"1.1"`)
	site.add(sampleSpec, "[[errata]]", `id = "name"`, `version = "1.1"`, `covers = ["f"]`, "data = true", "hide_old = true")
	site.add("locales/r/en.toml", "[errata]", `name = "A name is gone."`)
	site.ok("freeze", "r")
	for place, c := range map[string]struct{ file, line string }{
		"prose": {"content/research/next/en.md", "{{r:f.Other@1.0}}"},
		"calc":  {"data/next/report.toml", `old = { calc = 'released("r:f.Other@1.0")' }`},
		"guide": {"content/guides/g/en.md", "{{r:f.Other@1.0}}"},
	} {
		t.Run(place, func(t *testing.T) {
			f := site.copy(t)
			f.write("data/next/rows.csv", "n\n1\n2\n")
			f.add("data/next/report.toml", `version = "1.0"`, "date = 2026-03-01", `authors = ["A"]`, "[dataset]", `file = "rows.csv"`,
				`publish = "file"`, `license = "CC0-1.0"`, `credit = "Synthetic."`, "[figures]", `f = { sum = 'n' }`)
			f.add("content/research/next/en.md", "---", "title: Next", "---")
			f.add("content/guides/g/en.md", "---", "title: Guide", "---")
			f.add(c.file, c.line)
			f.holds(f.exits(exitProblem, "check"), c.file, "hide_old")
			f.edit(c.file, "@1.0", "@1.1")
			f.ok("freeze", "next")
			f.ok("build")
		})
	}
}
