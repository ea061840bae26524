//go:build browser

package browser

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/go-rod/rod/lib/proto"
)

// watchRequests returns a function that lists what the tab has asked for so far.
func watchRequests(b tab) func() []string {
	var mu sync.Mutex
	var urls []string
	page, cancel := b.WithCancel()
	b.t.Cleanup(cancel)
	// Events arrive in order, so a message on the console marks the end of those that are due.
	flushed := make(chan bool)
	go page.EachEvent(func(e *proto.NetworkRequestWillBeSent) {
		mu.Lock()
		defer mu.Unlock()
		urls = append(urls, e.Request.URL)
	}, func(e *proto.RuntimeConsoleAPICalled) {
		if e.Type == proto.RuntimeConsoleAPICalledTypeCount {
			flushed <- true
		}
	})()
	return func() []string {
		b.do(`() => console.count()`)
		<-flushed
		mu.Lock()
		defer mu.Unlock()
		if len(urls) == 0 {
			b.t.Fatal("no request was seen, not even for a page")
		}
		return slices.Clone(urls)
	}
}

// outside keeps the requests that leave a site.
func outside(s *site, urls []string) []string {
	return slices.DeleteFunc(urls, func(url string) bool { return strings.HasPrefix(url, s.url("")) || strings.HasPrefix(url, "data:") })
}

// watchComplaints returns a function that lists the current page's policy violations and script errors.
func watchComplaints(b tab) func() []string {
	_, err := b.EvalOnNewDocument(`
		window.complaints = [];
		addEventListener("securitypolicyviolation", e => complaints.push(e.effectiveDirective + " refused " + e.blockedURI));
		addEventListener("error", e => complaints.push(e.message ?? "cannot load " + e.target.outerHTML), true);`)
	must(b.t, err)
	return func() []string {
		return eval[[]string](b, `() => new Promise(done => setTimeout(() => done(complaints)))`)
	}
}

const policyElement = `<meta http-equiv="Content-Security-Policy"[^>]*>`

func TestPagesKeepToThemselves(t *testing.T) {
	everywhere(t, func(t *testing.T, s *site, lang string) {
		b := newTab(t, desktop)
		requests, complaints := watchRequests(b), watchComplaints(b)
		for _, name := range s.pages(t, lang) {
			b.open(s.url(name))
			none(t, name, complaints())
			if runsInjectedScript(b) {
				t.Errorf("%s: the policy lets an injected script run", name)
			}
		}
		none(t, "requests that leave the site", outside(s, requests()))
	})
	name := history("en", "2.0")
	t.Run("planted request", func(t *testing.T) {
		other := httptest.NewServer(http.NotFoundHandler())
		defer other.Close()
		s := stress.planted(t, name, policyElement, `<link rel="stylesheet" href="`+other.URL+`/font.css">`)
		b := newTab(t, desktop)
		requests := watchRequests(b)
		b.open(s.url(name))
		caught(t, other.URL, outside(s, requests()))
	})
	t.Run("planted violation", func(t *testing.T) {
		b := newTab(t, desktop)
		complaints := watchComplaints(b)
		b.open(stress.planted(t, name, `<h1`, `<script>window.ran = true</script><h1 style="color: red"`).url(name))
		caught(t, "style-src-attr refused", complaints())
		caught(t, "script-src-elem refused", complaints())
		if eval[bool](b, `() => "ran" in window`) {
			t.Error("a script that was written into the page ran")
		}
	})
	t.Run("planted lack of a policy", func(t *testing.T) {
		if !runsInjectedScript(newTab(t, desktop).open(stress.planted(t, name, policyElement, "").url(name))) {
			t.Error("the injected script does not run even without a policy")
		}
	})
}

func runsInjectedScript(b tab) bool {
	return eval[bool](b, `() => {
		document.body.append(Object.assign(document.createElement("script"), { text: "window.injected = true" }));
		return "injected" in window;
	}`)
}
