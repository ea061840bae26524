package preview

import (
	"net/http"
	"os"
	"strings"
	"testing"
)

const figuresPage = ownPath + "figures/r/"

func TestFiguresAreListedWhileTheTextIsBroken(t *testing.T) {
	f := newSite(t)
	f.write("data/r/report.toml", spec+"answers = { split = 'kinds' } # a private note\n[groups]\nkinds = { values = 'a' }\n")
	f.write("locales/r/en.toml", "members.kinds.y = 'Yes <b>'\n")
	f.write(proseFile, opening+`{{answers."Yes <b>"}}`)
	f.start().await(draft, http.StatusInternalServerError, "is a member&#39;s label", "write {{answers.y}}", ownPath+"figures/")
	f.await(figuresPage, http.StatusOK, "Yes &lt;b&gt;", ">25.0%<", ">{{answers.y}}<", ">{{answers.y full}}<", ">{{chart answers}}<", "#line-11")
	f.await(ownPath+"source/r/", http.StatusOK, `<li id="line-11">answers = `)
	if (&server{local: false}).hasTool("source/r/") {
		t.Error("another machine can read the comments in report.toml")
	}
}

func TestPlaceholdersAndUntranslatedMembersAreShown(t *testing.T) {
	f := newSite(t)
	f.write("imprint.toml", strings.Replace(configText, `["en"]`, `["en", "zh"]`, 1))
	f.write("data/r/report.toml", strings.Replace(spec, `"A"`, `"YOUR NAME"`, 1)+"answers = { split = 'kinds' }\n[groups]\nkinds = { values = 'a' }\n")
	f.write("data/r/d.csv", "id,a\n1,y\n2,never again\n")
	f.write("content/research/r/zh.md", "---\ntitle: 题\nsummary: 要\n---\n\n是 {{yes}}。\n")
	f.start().await(draft, http.StatusOK, "authors is still", "untranslated-members")
}

func TestALogoIsWatchedWhereverItLies(t *testing.T) {
	for _, logo := range []string{"logo.svg", "brand/logo.svg"} {
		f := newSite(t)
		f.write("imprint.toml", configText+"logo = '"+logo+"'\n")
		f.write(logo, `<svg xmlns="http://www.w3.org/2000/svg"/>`)
		f.start().await(draft, http.StatusOK, "data:image/svg")
		f.write(logo, "no picture")
		f.await(draft, http.StatusInternalServerError, "the logo")
	}
}

func TestASavedChapterIsShownAheadOfTheBuild(t *testing.T) {
	f := newSite(t)
	const chapter, page = "content/research/r/one/en.md", draft + "one/"
	f.write("data/r/report.toml", "chapters = ['one']\n"+spec)
	f.write(chapter, opening)
	f.start().await(page, http.StatusOK, "25.0%")

	f.write(chapter, opening+"## New {#new}")
	early := f.await(page, http.StatusOK, `id="new"`)
	f.await(draft, http.StatusOK, `href="one/#new"`) // only the whole build knows this
	if late := f.await(page, http.StatusOK, `id="new"`); late != early {
		t.Error("the build made another page, so the browser would reload twice")
	}

	f.write(chapter, opening+"[A link](#nowhere).")
	f.await(page, http.StatusInternalServerError, "nowhere")
	f.write(chapter, opening+"Mended.")
	f.await(page, http.StatusOK, "Mended.")
	f.check(os.Remove(f.path(chapter)))
	f.await(page, http.StatusInternalServerError, "has no text")
}
