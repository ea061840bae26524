package main

import "testing"

// linking returns the sample as a draft of 1.1, with a guide, and a link on line 18.
func linking(t *testing.T) func(address string) fixture {
	site := inEnglish(t)
	site.write("content/guides/m/en.md", "---\ntitle: Method\n---\n## How we *ring* birds\n\n## Nets {#nets}\n")
	site.ok("freeze", "r")
	site.edit(sampleSpec, `"1.0"`, `"1.1"`)
	site.write("content/research/r/form.pdf", "%PDF")
	return func(address string) fixture {
		f := site.copy(t)
		f.add(sampleText, "", "See [this]("+address+").")
		return f
	}
}

func TestLinksThatWouldBeDeadForGood(t *testing.T) {
	with := linking(t)
	for address, want := range map[string]string{
		"www.example.com/a":                  "start it with https://",
		"example.org":                        "start it with https://",
		"https:/example.org":                 "start it with https://",
		"me@example.org":                     "start it with mailto:",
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
		f := with(address)
		f.holds(f.exits(exitProblem, "check"), "en.md:18: warning: ", want)
		f.exits(exitProblem, "freeze", "r")
	}
	f := with("#findings")
	f.edit("locales/r/en.toml", `"Rings by place"`, `"Rings by place", note = "[How](#absent)"`)
	f.holds(f.exits(exitProblem, "check"), "en.toml:2: warning: the link to \"#absent\"")
}

func TestLinksThatLeadSomewhere(t *testing.T) {
	with := linking(t)
	for address, href := range map[string]string{
		"../../guides/m/en.md":                   "../../../../en/guides/m/",
		"../../guides/m/en.md#how-we-ring-birds": "../../../../en/guides/m/#how-we-ring-birds",
		"/content/guides/m/en.md":                "../../../../en/guides/m/",
		"en.md#faq":                              "#faq",
		"/en/guides/m/#nets":                     "../../../../en/guides/m/#nets",
		"/en/research/r/v1.0/#figure-ringed":     "", "/en/research/r/v1.1/#faq": "", "/en/research/r/#heavy": "", "../versions/": "", "../v1.0/charts/by_place.svg": "",
		"tables/by_place.csv": "", "citation.bib": "", "../../../guides/m/": "", "/downloads/r/v1.1/metrics.json": "", "/downloads/r/v1.0/r-v1.0.zip": "",
		"/": "", "/en/": "", "/en/feed.xml": "", "/form.pdf": "", "https://birds.org/shop/": "", "mailto:me@example.org": "", "//example.org/a": "",
	} {
		f := with(address)
		f.passes()
		if href != "" {
			f.ok("freeze", "r")
			f.holds(f.read("releases/r/v1.1/en/index.html"), `<a href="`+href+`">this</a>`)
		}
	}
}
