//go:build browser

package browser

import (
	"os"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

// loadAxe puts axe-core into the page.
func loadAxe(b tab) tab {
	source, err := os.ReadFile("node_modules/axe-core/axe.min.js")
	must(b.t, err)
	_, err = proto.RuntimeEvaluate{Expression: string(source)}.Call(b)
	must(b.t, err)
	return b
}

func violations(b tab) []string { return probe[[]string](b, "axe") }

// unnamed checks what axe-core does not ask for: descriptions of charts, captions and header scopes.
func unnamed(b tab) []string { return probe[[]string](b, "names") }

// The two passes differ in scheme, width and what is folded, since no colour depends on the last two.
// Chinese and Japanese have the markup and direction of English, so one report stands for all their pages.
func TestAccessibility(t *testing.T) {
	everywhere(t, func(t *testing.T, s *site, lang string) {
		b, pages := newTab(t, desktop), s.pages(t, lang)
		if lang == "zh" || lang == "ja" {
			reports := s.reports(t, lang)
			pages = reports[len(reports)-1:]
		}
		for _, name := range pages {
			b.resize(desktop)
			b.scheme("light")
			none(t, name, unnamed(b.open(s.url(name))))
			none(t, name+", light and wide", violations(loadAxe(b)))
			b.resize(phone)
			b.scheme("dark")
			none(t, name+", dark and narrow", violations(b.unfold()))
		}
	})
	t.Run("what a script shows", func(t *testing.T) {
		b := newTab(t, phone)
		for lang, scheme := range map[string]string{"en": "light", "ar": "dark"} {
			b.scheme(scheme)
			b.open(flagship.url(latest(t, lang))).click(number + `[href*="."]`)
			none(t, lang+", a definition", append(violations(loadAxe(b)), misfits(b)...))
			none(t, lang+", results", append(violations(loadAxe(b.open(flagship.url(lang+"/search/?q=robots")))), misfits(b)...))
		}
	})
	t.Run("a site's own accent", func(t *testing.T) {
		b := loadAxe(newTab(t, phone).open(stress.url(history("en", "2.0"))))
		b.restyle(`:root { --accent: #7a1f5c; }`)
		for _, scheme := range []string{"light", "dark"} {
			b.scheme(scheme)
			none(t, scheme, violations(b))
		}
		b.restyle(`body { --accent: #7a1f5c; }`) // which is past the theme's reach
		caught(t, "color-contrast", violations(b))
	})
	t.Run("planted", func(t *testing.T) {
		b := loadAxe(newTab(t, phone).open(stress.url(history("en", "2.0"))))
		b.restyle(`@media (prefers-color-scheme: dark) { h1 { color: #333 } }`)
		none(t, "a dark fault in the light scheme", violations(b))
		b.scheme("dark")
		b.do(`() => document.querySelectorAll("svg > title").forEach(title => title.remove())`)
		faults := violations(b)
		caught(t, "color-contrast", faults)
		caught(t, "svg-img-alt", faults)
	})
	t.Run("planted in names and captions", func(t *testing.T) {
		b := newTab(t, desktop).open(stress.url(history("en", "2.0")))
		b.do(`() => { document.querySelectorAll("desc, caption").forEach(e => e.remove()); document.querySelector("th").scope = "" }`)
		for _, want := range []string{"aria-describedby", "no caption", "no scope"} {
			caught(t, want, unnamed(b))
		}
	})
}
