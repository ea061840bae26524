//go:build browser

package browser

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// An author has a site in English, an editor and a tab on the preview, and goes only by what that tab shows.
type author struct {
	tab
	dir, url string
}

const (
	birdsSpec   = "data/birds/report.toml"
	birdsPlaces = "content/research/birds/places/en.md"
)

func newAuthor(t *testing.T) author {
	t.Parallel()
	a := author{tab: newTab(t, desktop), dir: t.TempDir()}
	must(t, os.CopyFS(a.dir, os.DirFS("testdata/book")))
	for _, pattern := range []string{"content/research/birds/", "content/research/birds/*/", "locales/birds/"} {
		translations, _ := filepath.Glob(filepath.Join(a.dir, pattern+"[^e]?.*"))
		for _, name := range translations {
			must(t, os.Remove(name))
		}
	}
	a.edit("imprint.toml", `, "zh", "ar", "ja"`, "")
	a.edit(birdsSpec, "bibliography", "# bibliography")
	must(t, os.WriteFile(filepath.Join(a.dir, "content/research/birds/method/en.md"), []byte("---\ntitle: Method\n---\n"), 0o666))
	a.url = preview(t, a.dir)
	a.open(a.url + "en/research/birds/draft/places/")
	return a
}

func (a author) edit(name, old, now string) {
	a.t.Helper()
	text, err := os.ReadFile(filepath.Join(a.dir, name))
	must(a.t, err)
	if !strings.Contains(string(text), old) {
		a.t.Fatalf("%s lacks %q", name, old)
	}
	must(a.t, os.WriteFile(filepath.Join(a.dir, name), []byte(strings.Replace(string(text), old, now, 1)), 0o666))
}

// follow presses the first link that can be seen and starts with some words, and waits for a page that shows a text.
func (a author) follow(words, shown string) {
	a.t.Helper()
	a.await(`words => {
		const link = [...document.querySelectorAll("dialog[open] a, a")].filter(a => a.checkVisibility() && a.innerText.startsWith(words));
		(link.find(a => a.closest("dialog")) ?? link[0])?.classList.add("chosen");
		return link.length > 0;
	}`, words)
	a.click(".chosen")
	a.await(showsText, shown)
}

// copy presses a button, and returns what that has put on the clipboard.
func (a author) copy(selector string) string {
	a.t.Helper()
	a.do(`() => { navigator.clipboard.writeText = async text => { window.copied = text } }`).click(selector)
	a.await(`() => "copied" in window`)
	return eval[string](a.tab, `() => copied`)
}

func (a author) run(command string) {
	a.t.Helper()
	must(a.t, imprint(a.dir, strings.Fields(strings.TrimPrefix(command, "imprint "))))
}

func TestAnAuthorFindsACellAndQuotesIt(t *testing.T) {
	a := newAuthor(t)
	complaints := watchComplaints(a.tab)
	a.click(".text a.n")
	a.follow("report.toml, line", "Change it in your editor")
	a.await(`() => document.querySelector(":target").innerText.startsWith("by_place = ")`)

	a.follow("Figures to quote", "Press a reference to copy it")
	checkPage(a.tab, "the figures")
	a.fill("#imprint-filter", "rings wood")
	a.await(showsText, "Found: 1")
	reference := a.copy("section:not([hidden]) li:not([hidden]) button")
	a.open(a.url + "en/research/birds/draft/places/")
	a.edit(birdsPlaces, "{{chart", "In the wood it is "+reference+".\n\n{{chart")
	a.await(showsText, "In the wood it is 25.0%.")
	none(t, "the preview", complaints())
}

func TestAnAuthorBreaksAndMendsTheDefinitions(t *testing.T) {
	a := newAuthor(t)
	a.edit(birdsSpec, `by = "places"`, "by = places")
	a.await(showsText, birdsSpec+":21")
	_, advice, _ := strings.Cut(a.texts("#imprint-problems li")[0], "write the line as: ")
	a.edit(birdsSpec, "by_place = { share = 'is_ringed', by = places }", advice)
	a.await(showsText, "In the marsh it is 50.0%")

	// What the author has opened or closed stays so.
	a.edit(birdsSpec, `["Sample Press"]`, `["YOUR NAME"]`)
	a.await(showsText, "authors is still")
	a.click("#imprint-warnings summary")
	a.click(".bibtex summary")
	a.edit(birdsPlaces, "In the marsh", "Down in the marsh")
	a.await(showsText, "Down in the marsh")
	a.await(`() => document.querySelector(".bibtex").open && !document.getElementById("imprint-warnings").open`)
}

func TestAnAuthorAddsALanguageAndSeesWhatIsStale(t *testing.T) {
	a := newAuthor(t)
	a.follow("Translations", "To add a language")
	a.run(a.copy("main button"))
	a.await(showsText, "content/research/birds/places/ar.md")
	a.await(showsText, "Untranslated")

	// English on the Arabic page keeps its order.
	a.open(a.url + "ar/research/birds/draft/places/")
	a.await(`() => {
		const sentence = document.querySelector(".text p"), [number, link] = [...sentence.querySelectorAll("a")].map(a => a.getBoundingClientRect());
		return sentence.querySelector("mark") != null && number.left < link.left;
	}`)

	a.edit("content/research/birds/places/ar.md", "In the marsh it is {{by_place.marsh}}, as [](../method/en.md) explains.",
		"تبلغ النسبة في المستنقع {{by_place.marsh}}، كما يشرح [](../method/en.md).")
	a.await(`() => document.querySelector(".text p").innerText.includes("تبلغ") && !document.querySelector(".text p:first-of-type").querySelector("mark")`)
	a.edit(birdsPlaces, "In the marsh", "In the reeds")
	a.await(`() => document.querySelector(".text p mark")?.innerText.includes("تبلغ") == true`)
	a.follow("Translations", "Stale")
	if got := a.texts(".change :is(del, ins)"); !slices.Equal(got, []string{"marsh", "reeds"}) {
		t.Errorf("the change is %q", got)
	}
	checkPage(a.tab, "the translations")
}

func TestTheTabFollowsTheAuthorToTheNextVersion(t *testing.T) {
	a := newAuthor(t)
	const isAt = `url => document.readyState == "complete" && location.href == url`
	a.run("imprint freeze birds")
	a.await(isAt, a.url+"en/research/birds/v1.0/places/")
	a.edit(birdsSpec, `"1.0"`, `"1.1"`)
	a.await(isAt, a.url+"en/research/birds/draft/places/")
	a.await(showsText, "Draft of version 1.1")
}
