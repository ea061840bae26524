package main

import "testing"

// linking returns the sample as a draft of 1.1, with a guide, and a link on line 18.
func linking(t *testing.T) func(t *testing.T, address string) fixture {
	site := inEnglish(t)
	site.write("content/guides/m/en.md", "---\ntitle: Method\n---\n## How we *ring* birds\n\n## Nets {#nets}\n")
	site.ok("freeze", "r")
	site.edit(sampleSpec, `"1.0"`, `"1.1"`)
	site.addEditorialNote("en")
	site.write("content/research/r/form.pdf", "%PDF")
	return func(t *testing.T, address string) fixture {
		f := site.copy(t)
		f.add(sampleText, "", "See [this]("+address+").")
		return f
	}
}

func TestLinksThatWouldBeDeadForGood(t *testing.T) {
	t.Parallel()
	with := linking(t)
	for address, want := range map[string]string{
		"www.example.com/a":                  "write https:// at its start",
		"example.org":                        "write https:// at its start",
		"https:/example.org":                 "write https:// at its start",
		"www.example.com:8080/a":             "write https:// at its start",
		"htps://example.org/":                "write https:// at its start",
		"methodology.md":                     "no page is made from that file",
		"../../../README.md":                 "no page is made from that file",
		"第3页":                                `the link to "第3页"`,
		"/lab/en/guides/m/":                  "leave /lab out",
		"/EN/guides/m/":                      "other capitals",
		"/en/search/m/":                      "no page at /en/search/m/",
		"rows/":                              "no file",
		"/en/research/r/v1.0/rows/":          `has no "en/rows/index.html"`,
		"/en/guides/m/#fnord":                `unknown anchor "fnord"`,
		"/data/r/report.toml":                "published in the bundle",
		"/downloads/r/r.zip":                 "no such download",
		"/downloads/typo/v1.0/metrics.json":  "no such download",
		"me@example.org":                     "write mailto: at its start",
		"form.pdf":                           "a file beside the text is not published",
		"absent.pdf":                         `this version has no file "absent.pdf"`,
		"tables/absent.csv":                  "tables/by_place.csv",
		"":                                   "empty",
		"../../guides/absent/en.md":          "no such page",
		"../../guides/m/en.md#absent":        `unknown anchor "absent"`,
		"/en/guides/m/#absent":               `unknown anchor "absent"`,
		"/en/guides/absent/":                 "no page at /en/guides/absent/",
		"/guides/m/":                         "starts with its language",
		"/fr/guides/m/":                      "fr is not among the site's languages",
		"/en/research/r/v7.0/":               `unknown release of r "v7.0"`,
		"../v7.0/":                           `unknown release of r "v7.0"`,
		"/en/research/r/v1.0/#absent":        `unknown anchor "absent"`,
		"/zh/research/r/v1.0/":               `version 1.0 has no "zh/index.html"`,
		"/en/research/r/#absent":             `unknown anchor "absent"`,
		"/en/research/r/draft/":              "a draft is not published",
		"/downloads/r/v1.0/r-v1.1.zip":       "version 1.0 has no",
		"https://birds.org/lab/en/guides/x/": "no such page",
	} {
		t.Run(address, func(t *testing.T) {
			f := with(t, address)
			f.holds(f.exits(exitProblem, "check"), "en.md:18: warning: ", want)
			f.exits(exitProblem, "freeze", "r")
		})
	}
	f := with(t, "#findings")
	f.edit("locales/r/en.toml", `"Rings by place"`, `"Rings by place", note = "[How](#absent)"`)
	f.holds(f.exits(exitProblem, "check"), "en.toml:2: warning: the link to \"#absent\"")
}

func TestLinksThatLeadSomewhere(t *testing.T) {
	t.Parallel()
	with := linking(t)
	for address, href := range map[string]string{
		"../../guides/m/en.md":                   "../../../../en/guides/m/",
		"../../guides/m/en.md#how-we-ring-birds": "../../../../en/guides/m/#how-we-ring-birds",
		"/content/guides/m/en.md":                "../../../../en/guides/m/",
		"en.md#faq":                              "#faq",
		"/en/guides/m/#nets":                     "../../../../en/guides/m/#nets",
		"/en/research/r/v1.0/#figure-ringed":     "", "/en/research/r/v1.1/#faq": "", "/en/research/r/#heavy": "", "../versions/": "", "../versions/v1.0-v1.1/": "", "../v1.0/charts/by_place.svg": "",
		"../../../../form.pdf": "", "../../../../downloads/r/v1.0/metrics.json": "", "tables/by_place.csv": "", "citation.bib": "", "../../../guides/m/": "", "/downloads/r/v1.1/metrics.json": "", "/downloads/r/v1.0/r-v1.0.zip": "",
		"/": "", "#top": "", "/downloads/flyer.pdf": "", "/en/": "", "/en/feed.xml": "", "/form.pdf": "", "https://birds.org/shop/": "", "mailto:me@example.org": "", "//example.org/a": "",
	} {
		f := with(t, address)
		f.passes()
		if href != "" {
			f.ok("freeze", "r")
			f.holds(f.read("releases/r/v1.1/en/index.html"), `<a href="`+href+`">this</a>`)
		}
	}
}
