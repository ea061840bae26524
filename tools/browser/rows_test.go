//go:build browser

package browser

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/text/numbers"
)

const (
	rowKeys  = ".browser tbody th"
	rowCount = `() => Math.min(...document.querySelector(".finder [role=status]").textContent.replace(/[,\p{Cf}]/gu, "").match(/\d+/g))`
)

func rowsOf(s *site, page string) string { return s.url(path.Dir(page) + "/rows/") }

// choose sets one of the filters of rows.
func (b tab) choose(name, value string) {
	b.t.Helper()
	b.do(`(name, value) => { const field = document.forms[0].elements[name]; field.value = value; field.dispatchEvent(new Event("input", { bubbles: true })) }`, name, value)
}

// drawn is texts for rows, which a phone lays out only when they come into view.
func (b tab) drawn(selector string) []string {
	return eval[[]string](b, `selector => [...document.querySelectorAll(selector)].map(e => e.textContent.replace(/\p{Cf}/gu, ""))`, selector)
}

func (b tab) expectRows(what string, count int, first ...string) {
	b.t.Helper()
	if got, keys := eval[int](b, rowCount), b.drawn(rowKeys); got != count || len(keys) != min(count, 50) || !slices.Equal(keys[:len(first)], first) {
		b.t.Errorf("%s: %d rows, starting %.5q; want %d, starting %q", what, got, keys, count, first)
	}
}

func TestRowsAreFoundInAnyScript(t *testing.T) {
	inBoth(t, func(t *testing.T, b tab) {
		for _, lang := range languages {
			b.open(rowsOf(stress, shapes(lang)))
			for query, want := range map[string]string{"</SVG><script>": "</svg><script>", "r&d south": "R&D", "数据采集": "训练与数据采集相关标识", "النماذج ٢٠٢٦": "تدريب النماذج 2026"} {
				b.fill(field, query)
				if labels := b.drawn(".browser th + td"); !slices.Equal(slices.Compact(labels), []string{want}) {
					t.Errorf("%s: the filter %s leaves %q", lang, query, labels)
				}
			}
			b.fill(field, "8919")
			b.expectRows(lang, 1, "r2")
			// A row's address shows it, through a filter and on a later page.
			b.do(`() => { location.hash = "r107" }`).await(`() => document.querySelector(".meant")?.id == "r107" && location.search == "?page=3"`)
		}
	})
}

func TestADomainIsFoundAsReadersWriteIt(t *testing.T) {
	inBoth(t, func(t *testing.T, b tab) {
		search(b.open(flagship.url("ar/search/")), "wikipedia.org")
		b.click(".in-rows a")
		b.await(`() => location.pathname.endsWith("/rows/") && document.readyState == "complete"`)
		b.expectRows("from a search", 1, "wikipedia.org")

		b.open(rowsOf(flagship, latest(t, "en")))
		for _, query := range []string{"www.nytimes.com", "https://nytimes.com/", "HTTPS://www.nytimes.com/section/world?x=1", "nytimes.com GPTBot"} {
			b.fill(field, query)
			b.expectRows(query, 1, "nytimes.com")
		}
		if got := b.texts(".browser .asked"); !slices.Equal(got, []string{"Restricted"}) {
			t.Errorf("the column that was asked about reads %q", got)
		}
		for query, count := range map[string]int{"GPTBot restricted": 183, "gptbot blocked": 183, "GPTBot not restricted": 915 - 183, "www.nowhere.invalid": 0,
			"blocked GPTBot": 183, "not restricted GPTBot": 915 - 183, "GPTBot: Restricted, ClaudeBot: Not restricted": 33, "blocked GPTBot allowed ClaudeBot": 33,
			"file read": 915, `"bbc.com"`: 1, "bbc.com, cnn.com": 2,
		} {
			b.fill(field, query)
			b.expectRows(query, count)
		}
		for query, said := range map[string]string{"ap.org": "No row is ap.org itself.", "gemini.google.com": "This is google.com, which may differ.", "GPTBot maybe": "Words in any column: maybe"} {
			b.fill(field, query)
			if got := b.texts(".applied")[0]; !strings.Contains(got, said) {
				t.Errorf("of %s, the page says %q", query, got)
			}
		}
		b.fill(field, "Restricted GPTBot")
		b.await(`() => location.search == "?is.GPTBot=blocked"`) // which holds in every language
		b.fill(field, "x.com")
		if keys := b.texts(rowKeys); len(keys) < 2 || keys[0] != "x.com" {
			t.Errorf("x.com finds %q", keys)
		}
	})
}

func TestRowsTellNotReadFromAllowed(t *testing.T) {
	inBoth(t, func(t *testing.T, b tab) {
		for _, lang := range languages {
			rows := rowsOf(flagship, latest(t, lang))
			said := func(domain string) string {
				return b.open(rows + "?q=" + domain + "+GPTBot").texts(".browser .asked")[0]
			}
			unread, allowed, blocked := said("linkedin.com"), said("wikipedia.org"), said("nytimes.com")
			legend := b.unfold().texts(".legend dl")[0]
			for _, word := range []string{unread, allowed, blocked} {
				if !strings.Contains(legend, word) || lang != "en" && regexp.MustCompile("[a-z]").MatchString(word) {
					t.Errorf("%s: %q is not in the page's language, or not in the legend", lang, word)
				}
			}
			if unread == allowed || unread == blocked || len(b.texts(`time[datetime="2026-10-28"]`)) != 1 {
				t.Errorf("%s: a file that was not read says %q, or the day of the data is missing", lang, unread)
			}
			b.choose("q", "")
			b.choose("is.robots_txt", "none")
			b.choose("is.GPTBot", "allowed")
			b.expectRows(lang+": allowed without a file", 0)
		}
	})
}

func TestFiltersAndOrderAreInTheAddress(t *testing.T) {
	inBoth(t, func(t *testing.T, b tab) {
		b.resize(desktop)
		b.open(rowsOf(flagship, latest(t, "en")))
		b.choose("is.GPTBot", "blocked")
		b.choose("is.ClaudeBot", "allowed")
		b.expectRows("GPTBot and not ClaudeBot", 33)
		b.choose("to.rank", "400")
		want := b.texts(rowKeys)
		slices.Reverse(want)
		b.choose("sort", "by.rank")
		b.choose("order", "down")
		b.expectRows("sorted", len(want), want...)

		// The same address works in another language, and after Back.
		b.click(`.masthead a[hreflang="ar"]`)
		b.await(`() => document.dir == "rtl" && document.readyState == "complete"`)
		b.expectRows("in Arabic", len(want), want...)
		b.do(`() => history.back()`).await(`() => document.dir == "ltr" && document.readyState == "complete" && document.forms[0].elements["to.rank"].value == "400"`)
		b.expectRows("after Back", len(want), want...)

		b.click(".applied button")
		b.expectRows("cleared", 2000, "google.com")
		for _, first := range []string{"google.com", "trip.com"} { // by number: as text, 999 would come last
			b.click(".browser th:nth-child(2) button")
			b.expectRows("by a click on the head", 2000, first)
		}
		b.click(".pager li:last-child button")
		b.await(`() => location.search.includes("page=2") && document.querySelector(".browser td").textContent == "1950"`)

		for _, query := range []string{"?count=figure-gone", "?is.Gone=blocked", "?rest=figure-gptbot"} {
			b.open(rowsOf(flagship, latest(t, "en"))+query).expectRows(query, 0)
		}
	})
}

func TestRowsSuitAPhone(t *testing.T) {
	inBoth(t, func(t *testing.T, b tab) {
		b.open(rowsOf(flagship, latest(t, "ar")))
		b.click(`.browser a[href="#facebook.com"]`)
		b.await(`() => [...document.querySelectorAll(".meant td")].filter(cell => cell.checkVisibility()).length == 19`)
		page := eval[struct{ Elements, Width int }](b, `() => ({ elements: document.querySelectorAll("*").length, width: document.querySelector(".browser table").scrollWidth })`)
		if page.Elements > 2000 || page.Width > phone {
			t.Errorf("the page has %+v", page)
		}
	})
}

func TestRowsWithoutScriptAndOnPaper(t *testing.T) {
	rows := rowsOf(flagship, latest(t, "en"))
	b := newTab(t, desktop).withoutScripts().open(rows + "#linkedin.com")
	if cells := b.texts("tr:target td"); len(b.texts(".rows tbody th")) != 2000 || !slices.Contains(cells, "Not read") {
		t.Errorf("without script, the row reads %q", cells)
	}
	b = newTab(t, phone).open(rows + "?is.GPTBot=blocked")
	broken := func() []string {
		pdf := b.printedText()
		if n := strings.Count(pdf, "\f"); !strings.Contains(pdf, "facebook.com") || n < 2 {
			t.Errorf("%d sheets", n)
		}
		words := strings.Fields(pdf)
		return slices.DeleteFunc([]string{"Restricted", "restricted", "Bingbot", "Bytespider", "amazon.eg", "1996"}, func(word string) bool { return slices.Contains(words, word) })
	}
	none(t, "words that are broken or not printed", broken())
	b.restyle(`@media print { .legend { display: none } .rows td::before { word-break: break-all; width: 3em } }`)
	caught(t, "Bytespider", broken())
}

// Each number in a table, and each that the text quotes, is followed to its rows as a reader would.
func TestEveryCountLeadsToItsRows(t *testing.T) {
	type link struct{ Way, ID, Search string }
	const links = `() => [...new Map([...document.querySelectorAll("main a.n, .cards a")].map(a => [a.getAttribute("href"), a])).values()]
		.filter(a => a.getAttribute("href").startsWith("#figure-")).flatMap(a => {
			a.click();
			const ways = [...document.querySelectorAll("dialog [data-way]")].map(item => ({ way: item.dataset.way, id: a.hash.slice(1), search: item.firstChild.search }));
			document.querySelector("dialog").close();
			return ways;
		})`
	// The page is asked again without being loaded again.
	const counts = `searches => searches.map(search => {
		history.replaceState(null, "", search);
		dispatchEvent(new Event("hashchange"));
		return (` + rowCount + `)();
	})`
	inBoth(t, func(t *testing.T, b tab) {
		page := latest(t, "ar")
		m, err := engine.ParseMetrics(flagship.files["downloads/ai-crawlers/"+path.Base(path.Dir(page))+"/metrics.json"].Data)
		must(t, err)
		wants := map[link]int64{}
		for name, f := range m.Figures {
			for _, cell := range f.Cells {
				if id := numbers.CellID(name, cell.Key); cell.N != nil {
					wants[link{Way: "count", ID: id}], wants[link{Way: "base", ID: id}] = *cell.N, *cell.Of
				}
			}
		}
		found := eval[[]link](b.open(flagship.url(page)).unfold(), links)
		var searches []string
		for _, l := range found {
			searches = append(searches, l.Search)
		}
		wrong := func(s *site, searches []string) (faults []string) {
			for i, got := range eval[[]int64](b.open(rowsOf(s, page)), counts, searches) {
				l := link{Way: found[i].Way, ID: found[i].ID}
				if want, ok := wants[l]; !ok || got != want {
					faults = append(faults, fmt.Sprintf("%v leads to %d rows, not %d", l, got, want))
				}
			}
			return faults
		}
		for want := range wants {
			if !slices.ContainsFunc(found, func(l link) bool { return l.ID == want.ID }) {
				t.Errorf("%s leads to no rows", want.ID)
			}
		}
		t.Logf("%d links", len(found))
		if b.Page == nil { // Firefox is slow to draw the rows, and runs the same script
			searches = searches[:60]
		}
		none(t, page, wrong(flagship, searches))
		planted := flagship.planted(t, path.Dir(page)+"/rows/index.html", `"sets":\[\[0,`, `"sets":[[1,`)
		caught(t, "rows, not", wrong(planted, searches[:20]))

		b.open(flagship.url(page)).click(`p a[href="#figure-overlap.yes.no"]`)
		b.click(`dialog [data-way="count"] a`)
		b.await(`() => location.pathname.endsWith("/rows/") && document.readyState == "complete"`)
		b.expectRows("GPTBot and not ClaudeBot", 33, "gravatar.com")
		b.click(".counted a")
		b.await(`() => document.querySelector("td:target")?.textContent.includes("33/915") ?? false`)
	})
}
