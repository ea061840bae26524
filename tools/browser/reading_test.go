//go:build browser

package browser

import (
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// keyboardFaults uses the skip link, and then tabs through the start of the content.
func keyboardFaults(b tab) []string {
	var faults []string
	next := func(within string) {
		must(b.t, b.Keyboard.Type(input.Tab))
		faults = append(faults, probe[[]string](b, "focus", within)...)
	}
	next("a.skip")
	must(b.t, b.Keyboard.Type(input.Enter))
	for range 5 {
		next("main, footer")
	}
	b.do(`() => [...document.querySelectorAll(".scroll")].find(region => region.checkVisibility()).focus()`)
	return append(faults, probe[[]string](b, "focus", ".scroll")...)
}

func TestKeyboard(t *testing.T) {
	everywhere(t, func(t *testing.T, s *site, lang string) {
		b := newTab(t, phone)
		name := history(lang, "2.0")
		if s == flagship {
			name = latest(t, lang)
		}
		none(t, name, keyboardFaults(b.open(s.url(name))))
	})
	t.Run("planted", func(t *testing.T) {
		name := history("en", "2.0")
		open := func(s *site) tab { return newTab(t, phone).open(s.url(name)) }
		caught(t, "has no outline", keyboardFaults(open(stress).restyle(`* { outline: none !important }`)))
		caught(t, "is off the screen", keyboardFaults(open(stress).restyle(`.skip { top: -10rem !important }`)))
		caught(t, "is not in main", keyboardFaults(open(stress.planted(t, name, `<main id="[^"]*"`, "<main"))))
	})
}

// followNumber clicks the first number in a page's sections.
func followNumber(b tab) []string {
	b.click(number)
	b.await(`() => location.hash != ""`)
	return probe[[]string](b, "target", number)
}

func TestFollowingANumber(t *testing.T) {
	everywhere(t, func(t *testing.T, s *site, lang string) {
		b := newTab(t, phone).withoutScripts()
		for _, name := range s.reports(t, lang) {
			none(t, name, followNumber(b.open(s.url(name))))
		}
	})
	t.Run("planted", func(t *testing.T) {
		open := func() tab { return newTab(t, phone).withoutScripts().open(stress.url(history("en", "2.0"))) }
		caught(t, "is not marked", followNumber(open().restyle(`:target { background: none !important }`)))
		caught(t, "is off the screen", followNumber(open().restyle(`:target { position: fixed; top: 200vh }`)))
		caught(t, "lacks 999", followNumber(open().do(`() => { document.querySelector(".text data").textContent = "999" }`)))
	})
}

// The tabs share one clipboard, so nothing here runs in parallel.
func TestCopyButton(t *testing.T) {
	must(t, proto.BrowserGrantPermissions{Permissions: []proto.BrowserPermissionType{
		proto.BrowserPermissionTypeClipboardReadWrite, proto.BrowserPermissionTypeClipboardSanitizedWrite,
	}}.Call(chromium))
	b := newTab(t, phone)
	copied := func() string {
		b.do(`() => navigator.clipboard.writeText("")`).click(".citation button")
		b.await(`() => { const button = document.querySelector(".citation button"); return button.textContent == button.dataset.copied }`)
		return eval[string](b, `() => navigator.clipboard.readText()`)
	}
	for _, lang := range languages {
		for s, name := range map[*site]string{stress: history(lang, "1.2"), flagship: latest(t, lang)} {
			b.open(s.url(name))
			got, shown := copied(), eval[string](b, `() => document.querySelector(".citation p").innerText`)
			// A draft cites the version that it will be.
			address := s.baseURL + strings.NewReplacer("draft/index.html", "v", "index.html", "").Replace(name)
			if got != shown || !strings.Contains(got, address) {
				t.Errorf("%s: copied %q, want %q, which should cite %s", name, got, shown, address)
			}
		}
	}
	b.open(stress.url(history("en", "1.2"))).do(`() => { const write = navigator.clipboard.writeText.bind(navigator.clipboard); navigator.clipboard.writeText = () => write("planted") }`)
	caught(t, "planted", []string{copied()})

	b.open(flagship.url("en/guides/robots-txt/")).click("button.copy")
	b.await(`async () => await navigator.clipboard.readText() == document.querySelector(".copy + pre").textContent`)
	b.do(`() => { navigator.clipboard.writeText = () => Promise.reject() }`).click("button.copy")
	const reads = `word => document.querySelector("button.copy").textContent == document.querySelector("[data-copy]").dataset[word]`
	b.await(reads, "failed")
	b.await(reads, "copy")
}
