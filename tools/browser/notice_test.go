//go:build browser

package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
)

// phrase returns a message of the built-in locale files that has no arguments.
func phrase(t *testing.T, lang, table, key string) string {
	text, err := os.ReadFile("../../locales/" + lang + ".toml")
	must(t, err)
	var messages map[string]map[string]any
	must(t, toml.Unmarshal(text, &messages))
	return messages[table][key].(string)
}

// landOnChart opens a page by a link to its last chart.
func landOnChart(b tab, url string) tab {
	id := eval[string](b.open(url), `() => [...document.querySelectorAll("[id^=chart-]:has(figure)")].at(-1).id`)
	return b.open("about:blank").open(url + "#" + id)
}

func TestNoticeMeetsTheReader(t *testing.T) {
	inBoth(t, func(t *testing.T, b tab) {
		for _, width := range []int{desktop, phone} {
			b.resize(width)
			for _, lang := range languages {
				for url, notice := range map[string]string{
					flagship.url(crawlers(lang, "1.0")): "corrected", // frozen before pages had a script for this
					stress.url(history(lang, "1.1")):    "withdrawn",
					stress.url(history(lang, "1.2")):    "updated",
				} {
					none(t, fmt.Sprintf("%s at %d px", url, width), probe[[]string](landOnChart(b, url), "notice", phrase(t, lang, "notice", notice)))
				}
			}
		}
		for css, want := range map[string]string{
			`.notices { position: static !important }`:   "is out of view",
			`.notices { min-height: 20rem }`:             "covers the target",
			`.frozen a { visibility: hidden }`:           "no way to the errata",
			`#newer::before { content: "x" !important }`: "does not say",
		} {
			landOnChart(b, flagship.url(crawlers("en", "1.0"))).restyle(css).do(`() => document.querySelector(":target").scrollIntoView()`)
			caught(t, want, probe[[]string](b, "notice", phrase(t, "en", "notice", "corrected")))
		}
	})
}

// Find and reader mode see text, and not CSS content.
func TestNoticeIsRealText(t *testing.T) {
	inBoth(t, func(t *testing.T, b tab) {
		for _, lang := range languages {
			for version, want := range map[string]string{"1.1": "withdrawn updated", "1.2": "updated", "2.0": "newest"} {
				text := eval[string](b.open(stress.url(history(lang, version))), `() => document.body.textContent`)
				for _, notice := range []string{"withdrawn", "corrected", "updated", "newer", "newest"} {
					if got := strings.Contains(text, phrase(t, lang, "notice", notice)); got != strings.Contains(want, notice) {
						t.Errorf("%s: the notice %s is in its text: %t", history(lang, version), notice, got)
					}
				}
				if got := strings.Contains(text, reason); got != (version == "1.1") {
					t.Errorf("%s: the reason is in its text: %t", history(lang, version), got)
				}
			}
			if links := b.open(stress.url(history(lang, "2.0"))).texts(".frozen a"); len(links) != 1 {
				t.Errorf("the newest version should link only to the list of versions, but has %q", links)
			}
		}
	})
}

// A correction of the Arabic words alone is announced on no other page.
func TestNoticeOfOneLanguage(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mistranslated")
	must(t, os.CopyFS(dir, os.DirFS("testdata/stress")))
	must(t, acceptAndFreeze(dir, "history", "shapes", "poll"))
	for name, edit := range map[string][2]string{
		"data/history/report.toml":       {`^version = .*`, "version = '1.1'\nerrata = [{ id = 'e', version = '1.1', text = true, languages = ['ar'] }]"},
		"content/research/history/ar.md": {`title: "?`, "${0}تصحيح "},
		"locales/history/ar.toml":        {`^`, "errata.e = 'صُحِّح العنوان.'\n"},
	} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, name), regexp.MustCompile(edit[0]).ReplaceAll(text, []byte(edit[1])), 0o666))
	}
	must(t, acceptAndFreeze(dir, "history"))
	s, err := build(dir)
	must(t, err)
	t.Cleanup(s.server.Close)
	inBoth(t, func(t *testing.T, b tab) {
		for _, lang := range languages {
			text := eval[string](b.open(s.url(history(lang, "1.0"))), `() => document.body.innerText`)
			pinned := eval[bool](b, `() => getComputedStyle(document.querySelector(".notices")).position == "sticky"`)
			corrected, newer := strings.Contains(text, phrase(t, lang, "notice", "corrected")), strings.Contains(text, phrase(t, lang, "notice", "newer"))
			if isArabic := lang == "ar"; corrected != isArabic || pinned != isArabic || newer == isArabic {
				t.Errorf("%s: corrected %t, newer %t, pinned %t", lang, corrected, newer, pinned)
			}
		}
	})
}
