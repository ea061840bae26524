package main

import (
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

const sampleLogo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"><path d="M0 0h4v2H0z"/></svg>`

func brandedSample(t *testing.T) fixture {
	f := newSample(t)
	f.write("static/logo.svg", sampleLogo)
	f.add("imprint.toml", `logo = "static/logo.svg"`, `website = "https://www.press.example/about"`, `accent = "#7a1f5c"`)
	return f
}

func TestABrandIsOnEveryPageAndChartAndIsFrozen(t *testing.T) {
	t.Parallel()
	f := brandedSample(t)
	f.write("content/guides/g/en.md", "---\ntitle: G\n---\nText.\n")
	f.ok("freeze", "r")
	f.ok("build")
	logo := ";base64," + base64.StdEncoding.EncodeToString([]byte(sampleLogo))
	for name, text := range f.tree("public") {
		if strings.HasSuffix(name, ".html") && !strings.Contains(text, `http-equiv="refresh"`) {
			f.holds(name+strings.ReplaceAll(text, "&#43;", "+"), logo, "--accent: #7a1f5c", `<a href="https://www.press.example/about">press.example</a>`)
		}
	}
	f.holds(f.read("public/zh/research/r/v1.0/charts/by_place.svg"), logo, ".ic-stroke0 { stroke: #7a1f5c; }")
	f.holds(f.read("public/logo.svg"), sampleLogo)
	f.unzip(t, sampleZip).ok("build", "--drafts") // which has no logo to find

	f.write("static/logo.svg", strings.Replace(sampleLogo, "h4", "h3", 1))
	f.ok("build")
	if !strings.Contains(f.read("public/en/research/r/v1.0/charts/by_place.svg"), logo) || strings.Contains(strings.ReplaceAll(f.read("public/en/index.html"), "&#43;", "+"), logo) {
		t.Error("a new logo must reach the home page, and no frozen file")
	}
}

func TestALogoThatCannotBeShown(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(fixture){
		"the logo static/logo.svg: the file does not exist": func(f fixture) { f.remove("static") },
		"is no picture that a browser shows":                func(f fixture) { f.write("static/logo.svg", "<svg/>") },
		"larger than the limit of 100 KiB":                  func(f fixture) { f.write("static/logo.svg", sampleLogo+strings.Repeat(" ", 100<<10)) },
		"logo is not a path in the site":                    func(f fixture) { f.edit("imprint.toml", "static/logo", "../logo") },
	} {
		f := brandedSample(t)
		spoil(f)
		f.holds(f.exits(1, "freeze", "r"), "imprint.toml:6: ", want)
	}
}

func TestStaticFilesArePublishedAsTheyAre(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	files := map[string]string{"CNAME": "a\r\n", ".well-known/security.txt": "b", "papers/调查 1.pdf": "\xff\x00", "en/about/index.html": "<p>", "downloads/slides.zip": "z", ".nojekyll": ""}
	for name, text := range files {
		f.write("static/"+name, text)
	}
	f.write("static/.DS_Store", "x")
	f.write("content/home/en.md", "[About](/en/about/) and the [log](/downloads/r/LOG).\n")
	f.ok("freeze", "r")
	if said := f.ok("build"); strings.Contains(said, "link") || strings.Contains(said, "no page") {
		t.Error(said)
	}
	public := f.tree("public")
	for name, text := range files {
		if got, ok := public[name]; !ok || got != text {
			t.Errorf("%s is published as %q", name, got)
		}
	}
	f.remove("static/papers")
	f.ok("build")
	if _, stays := f.tree("public")["papers/调查 1.pdf"]; stays || public[".DS_Store"] != "" {
		t.Error("a deleted file or litter is published")
	}
}

func TestASiteMayBeBuiltIntoStatic(t *testing.T) {
	t.Parallel()
	for _, out := range []string{"static", "static/reports"} {
		f := frozenSample(t)
		f.ok("build")
		f.write("static/hugo.css", "a {}")
		f.ok("build", "--out", out)
		f.ok("build", "--out", out)
		f.ok("check")
		f.remove("static/hugo.css")
		f.same(f.tree(out), f.tree("public"))
	}
}

func TestAStaticFileReplacesNothing(t *testing.T) {
	t.Parallel()
	original := frozenSample(t)
	original.ok("build")
	for name, want := range map[string]string{
		"robots.txt": "the place of /robots.txt", "Index.HTML": "the place of /index.html", "en": "the place of /en/", "404.html/a": "the place of /404.html",
		"downloads/r/LOG": "the place of /downloads/r/LOG", "status/r/v1.0.css": "the place of /status/r/v1.0.css",
		"en/research/r/v1.0/index.html": "the place of /en/research/r/v1.0/index.html", "en/research/r/v1.0/new.html": "among the versions",
		"zh/research/R/v2.0/index.html": "among the versions", "downloads/r/LOG.sig": "among the versions",
	} {
		f := original.copy(t)
		f.write("static/"+name, "mine")
		f.holds(f.exits(1, "build"), "static/"+name+": ", want)
		f.holds(f.exits(1, "check"), want)
		f.same(f.tree("public"), original.tree("public"))
	}
	f := original.copy(t)
	f.write("static/a", "")
	if err := os.Symlink(original.path("imprint.toml"), f.path("static/secret")); err != nil {
		need.Missing(t, "%v", err)
	}
	f.holds(f.exits(1, "build"), "static/secret: cannot be read")
}

func TestThemeCopy(t *testing.T) {
	t.Parallel()
	f := newSample(t)
	f.ok("build", "--drafts", "--out", "before")
	f.holds(f.ok("theme", "copy", "footer.html"), "Wrote templates/footer.html")
	f.ok("theme", "copy", "templates/base.css")
	f.ok("build", "--drafts", "--out", "after")
	f.same(f.tree("after"), f.tree("before"))
	f.edit("templates/footer.html", "</ul>", "</ul>Ours")
	f.holds(f.exits(1, "theme", "copy", "footer.html"), "the site has this file already")
	f.holds(f.exits(1, "theme", "copy", "../foter.html"), `choose from "footer.html"`)
	f.ok("build")
	f.holds(f.read("public/en/index.html"), "</ul>Ours")
}
