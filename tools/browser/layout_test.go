//go:build browser

package browser

import (
	"fmt"
	"strings"
	"testing"
)

func misfits(b tab) []string { return probe[[]string](b, "layout") }

func TestLayout(t *testing.T) {
	everywhere(t, func(t *testing.T, s *site, lang string) {
		b := newTab(t, phone)
		for _, name := range s.pages(t, lang) {
			b.open(s.url(name)).do(`() => document.querySelectorAll("details").forEach(d => { d.open = true })`)
			for _, width := range []int{phone, desktop} {
				b.resize(width)
				none(t, fmt.Sprintf("%s at %d px", name, width), misfits(b))
			}
		}
	})
	t.Run("planted", func(t *testing.T) {
		b := newTab(t, phone)
		for css, want := range map[string]string{
			`h1 { width: 380px }`:                            "scrolls sideways",
			`.imprint-chart { max-width: 70% !important }`:   "is small",
			`.imprint-chart .ic-quiet { translate: 0 10px }`: "is clipped",
			`.imprint-chart .ic-label { font-size: 30px }`:   "overlaps",
			`.imprint-chart { display: none !important }`:    "shows 0 drawings",
		} {
			for _, lang := range []string{"en", "ar"} {
				caught(t, want, misfits(b.open(stress.url(shapes(lang))).restyle(css)))
			}
		}
	})
}

func faultsOfFile(b tab, url string) []string {
	if faults := probe[[]string](b.open(url), "standalone"); len(faults) > 0 {
		return faults
	}
	return misfits(b)
}

// A downloaded chart has no page to lend it styles, fonts or a title.
func TestDownloadedCharts(t *testing.T) {
	everywhere(t, func(t *testing.T, s *site, lang string) {
		b := newTab(t, desktop)
		requests := watchRequests(b)
		for _, name := range s.find(t, lang+`/.*\.svg`) {
			none(t, name, faultsOfFile(b, s.url(name)))
		}
		for _, url := range requests() {
			// A data: URL, such as the logo's, is inside the file. Chromium looks for an icon of its own accord.
			if !strings.HasSuffix(url, ".svg") && !strings.HasPrefix(url, "data:") && url != s.server.URL+"/favicon.ico" {
				t.Errorf("a chart asked for %s", url)
			}
		}
	})
	t.Run("planted", func(t *testing.T) {
		const name = "en/research/shapes/v1.0/charts/grouped.svg"
		b := newTab(t, desktop)
		for pattern, want := range map[string]string{
			`(?s)<style>.*</style>`:       "no colour",
			` xmlns="[^"]*"`:              "not an SVG",
			`</g>`:                        "not an SVG",
			`(?s)<pattern.*?</pattern>`:   "leads nowhere",
			`<g class="ic-title".*?</g>`:  "no visible title",
			`<rect class="ic-paper".*?/>`: "no background",
		} {
			caught(t, want, faultsOfFile(b, stress.planted(t, name, pattern, "").url(name)))
		}
	})
}

func TestLabelsStayText(t *testing.T) {
	labels := []string{
		"<0.1%", "R&D", "</svg><script>", "训练与数据采集相关标识", strings.Repeat("W", 80),
		"A synthetic label of eighty characters that has to wrap in every kind of drawing",
	}
	lost := func(b tab) []string {
		return eval[[]string](b, `labels => {
			const bare = text => text.replace(/[\s\p{Cf}]/gu, "");
			const parts = document.querySelectorAll("#chart-hostile :is(svg, table), #chart-hostile_matrix :is(svg, table)");
			if (parts.length != 6) return [parts.length + " drawings and tables"];
			return [...parts].flatMap(part => {
				const text = bare([...part.querySelectorAll("text, th")].map(e => e.textContent).join(""));
				return labels.filter(label => !text.includes(bare(label))).map(label => part.tagName + " lacks " + label);
			});
		}`, labels)
	}
	b := newTab(t, phone)
	for _, lang := range languages {
		none(t, lang, lost(b.open(stress.url(shapes(lang)))))
	}
	caught(t, "lacks R&D", lost(b.open(stress.planted(t, shapes("en"), `R&amp;D`, "R&amp;amp;D").url(shapes("en")))))
}
