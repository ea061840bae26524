package preview

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
)

func TestServesTheBuiltSiteAndNothingElse(t *testing.T) {
	f := newSite(t)
	f.write("public/old.html", "from an earlier build")
	f.start()
	for path, want := range map[string]string{
		"/":                               "200 text/html; charset=utf-8",
		draft + "index.html":              "200 text/html; charset=utf-8",
		"/robots.txt":                     "200 text/plain; charset=utf-8",
		"/en/feed.xml":                    "200 application/xml",
		"/downloads/r/draft/metrics.json": "200 application/json",
		"/downloads/r/draft/r-draft.zip":  "200 application/zip",
		"/downloads/r/draft/SHA256SUMS":   "200 text/plain; charset=utf-8",
		"/en?a=b":                         "302 /en/?a=b",
		"/my%20reports":                   "302 /",
		"/my%20reports/en":                "302 /en/",
		"/my%20reports/robots.txt":        "302 /robots.txt",
	} {
		response, _ := f.get(path)
		detail := response.Header.Get("Content-Type")
		if response.StatusCode == http.StatusFound {
			detail = response.Header.Get("Location")
		}
		if got := fmt.Sprint(response.StatusCode, " ", detail); got != want || response.Header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s: got %s, %v; want %s, never cached", path, got, response.Header, want)
		}
	}
	for _, path := range []string{
		"/imprint.toml", "/data/r/d.csv", "/" + proseFile, "/en/../imprint.toml", "/old.html", "/public/old.html",
		"/downloads/", "/downloads/r/draft/", "/robots.txt/", "//en",
	} {
		if response, body := f.get(path); response.StatusCode != http.StatusNotFound || !strings.Contains(body, "<h1>404</h1>") {
			t.Errorf("%s is %s, want the site's 404 page", path, response.Status)
		}
	}
}

func TestLinksOfThe404PageWork(t *testing.T) {
	f := newSite(t).start()
	links := regexp.MustCompile(`href="(/[^"]*)"`).FindAllStringSubmatch(f.await("/no/such/page", http.StatusNotFound), -1)
	if len(links) == 0 {
		t.Fatal("the page has no links")
	}
	for _, link := range links {
		response, err := http.Get(f.url + link[1])
		f.check(err)
		response.Body.Close()
		if response.StatusCode != http.StatusOK {
			t.Errorf("%s is %s", link[1], response.Status)
		}
	}
}

func TestBundleIsWholeAndMatchesItsSum(t *testing.T) {
	f := newSite(t).start()
	zipped := f.await("/downloads/r/draft/r-draft.zip", http.StatusOK)
	_, err := zip.NewReader(strings.NewReader(zipped), int64(len(zipped)))
	f.check(err)
	f.await("/downloads/r/draft/SHA256SUMS", http.StatusOK, fmt.Sprintf("%x", sha256.Sum256([]byte(zipped))))
}

func (f *fixture) freeze(t *testing.T) {
	t.Helper()
	var problems diag.List
	s := jobs.Open(f.dir, &problems)
	defer s.Close()
	if s.Freeze(t.Context(), "r", nil) == nil {
		t.Fatal(&problems)
	}
}

func TestReleaseAppearsWhenItIsFrozen(t *testing.T) {
	f := newSite(t).start()
	f.await(draft, http.StatusOK)
	f.freeze(t)
	f.await("/en/research/r/v1.0/", http.StatusOK, "25.0%", "data-build")
	if response, _ := f.get("/status/r/v1.0.css"); response.Header.Get("Content-Type") != "text/css; charset=utf-8" {
		t.Errorf("the status style sheet is %v", response.Header)
	}
}

func TestAnswersOnlyToLocalNamesAndOnlyReads(t *testing.T) {
	f := newSite(t).start()
	for _, c := range []struct {
		method, host string
		want         int
	}{
		{"GET", "localhost:8080", 200}, {"GET", "LOCALHOST", 200}, {"GET", "[::1]:80", 200}, {"GET", "site.localhost", 200}, {"HEAD", "", 200},
		{"GET", "example.org", 403}, {"GET", "localhost.example.org:8080", 403}, {"GET", "127.0.0.1.example.org", 403}, {"POST", "", 405},
	} {
		for _, path := range []string{"/", eventsPath} {
			response := f.request(c.method, c.host, path)
			response.Body.Close()
			if response.StatusCode != c.want {
				t.Errorf("%s %s%s is %s, want %d", c.method, c.host, path, response.Status, c.want)
			}
		}
	}
	if got, want := f.stdout.String(), " "+f.url+"/\n"; !strings.HasSuffix(strings.SplitAfter(got, "\n")[0], want) || f.stderr.String() != "" {
		t.Errorf("printed %q and %q, want a first line that ends with the URL, and no warning", got, &f.stderr)
	}
}

// An exposed listener is on loopback, but says that it is on every address.
type exposed struct{ net.Listener }

func (exposed) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero, Port: 80} }

func TestWarnsOffLoopbackAndThenAnswersToAnyName(t *testing.T) {
	f := newSite(t)
	f.serve(exposed{f.listen()})
	response := f.request(http.MethodGet, "laptop.example.org", "/")
	response.Body.Close()
	if response.StatusCode != http.StatusOK || !strings.Contains(f.stderr.String(), "warning: 0.0.0.0:80 is not a loopback address") {
		t.Errorf("got %s and %q", response.Status, &f.stderr)
	}
}

func TestADraftsAddressLeadsToItsReleaseOnceItIsFrozen(t *testing.T) {
	f := newSite(t).start()
	f.await(draft, http.StatusOK)
	f.freeze(t)
	f.await("/en/research/r/v1.0/", http.StatusOK)
	for path, want := range map[string]string{draft: "/en/research/r/v1.0/", draft + "index.md": "/en/research/r/v1.0/index.md", "/en/research/other/draft/": ""} {
		if response, _ := f.get(path); response.Header.Get("Location") != want {
			t.Errorf("%s: %s, to %q", path, response.Status, response.Header.Get("Location"))
		}
	}
}
