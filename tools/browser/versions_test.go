//go:build browser

package browser

import (
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"
)

// notices returns the ids of the notices that a page shows.
func notices(b tab) string {
	return eval[string](b, `() => [...document.querySelectorAll("#withdrawn, #newer")].filter(e => e.checkVisibility()).map(e => e.id).join(" ")`)
}

// newest returns the page of the highest version among those of one report, or else its draft.
func newest(pages []string) string {
	version := func(name string) string { return path.Base(path.Dir(name)) }
	return slices.MaxFunc(pages, func(a, b string) int { return semver.Compare(version(a), version(b)) })
}

func TestNoticesWithoutScripts(t *testing.T) {
	for _, lang := range languages {
		t.Run(lang, func(t *testing.T) {
			t.Parallel()
			b := newTab(t, phone).withoutScripts()
			for version, want := range map[string]string{"1.1": "withdrawn newer", "1.2": "newer", "2.0": ""} {
				if got := notices(b.open(stress.url(history(lang, version)))); got != want {
					t.Errorf("version %s shows the notices %q, want %q", version, got, want)
				}
			}
			if eval[bool](b, `() => document.querySelector(".citation button").checkVisibility()`) {
				t.Error("the copy button shows, though nothing could work it")
			}

			b.open(stress.url(history(lang, "1.1")))
			if !eval[bool](b, `reason => getComputedStyle(document.querySelector("#withdrawn"), "::after").content.includes(JSON.stringify(reason).slice(1, -1))`, reason) {
				t.Error("the withdrawn version does not show the reason")
			}
			b.open(stress.url(history(lang, "1.0")))
			if text := eval[string](b, `() => document.body.innerText`); !strings.Contains(text, reason) || strings.Contains(text, "1/3") {
				t.Errorf("the removed version should show the reason and no figure, but reads\n%s", text)
			}

			b.open(stress.url(history(lang, "1.2"))).click(".frozen a")
			b.await(`url => location.href == url`, stress.url(history(lang, "2.0")))

			pages := flagship.reports(t, lang)
			for _, name := range pages {
				want := name != newest(pages) && !strings.Contains(name, "/draft/")
				if got := notices(b.open(flagship.url(name))); strings.Contains(got, "newer") != want {
					t.Errorf("%s shows the notices %q; is it superseded: %t", name, got, want)
				}
			}
		})
	}
	t.Run("planted", func(t *testing.T) {
		b := newTab(t, phone).withoutScripts()
		if notices(b.open(stress.planted(t, "status/history/v1.2.css", `#newer`, "#other").url(history("en", "1.2")))) != "" {
			t.Error("a notice shows without its rule")
		}
		if notices(b.open(stress.planted(t, history("en", "2.0"), `id="newer" hidden`, `id="newer"`).url(history("en", "2.0")))) != "newer" {
			t.Error("a notice that should not show went unnoticed")
		}
	})
}

func TestForwardingKeepsFragment(t *testing.T) {
	// arrival follows a report's address and returns the fragment that arrives at a page.
	arrival := func(b tab, s *site, page string) string {
		b.open("about:blank")
		must(b.t, b.Navigate(s.url(path.Dir(path.Dir(page))+"/")+"#cited"))
		b.await(`url => location.origin + location.pathname == url && document.readyState == "complete"`, s.url(page))
		return eval[string](b, `() => location.hash`)
	}
	b := newTab(t, desktop)
	for _, lang := range languages {
		for s, page := range map[*site]string{stress: history(lang, "2.0"), flagship: newest(flagship.reports(t, lang))} {
			if got := arrival(b, s, page); got != "#cited" {
				t.Errorf("%s is reached with the fragment %q, want #cited", page, got)
			}
		}
	}
	if got := arrival(b, stress.planted(t, "en/research/history/index.html", `(?s)<script>.*</script>`, ""), history("en", "2.0")); got != "" {
		t.Errorf("with the script taken out, the fragment %q still arrives, so the check shows nothing", got)
	}
}
