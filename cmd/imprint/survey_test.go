package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/imprint/imprint/tools/need"
)

// TestSurveyWithWget has the real wget archive a loopback server, which plays
// every site because wget is told to use it as a proxy.
func TestSurveyWithWget(t *testing.T) {
	t.Parallel()
	need.Program(t, "wget")
	manual, err := filepath.Abs("../../docs/reference/robots-survey.md")
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(playedSites())
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/survey_wget.txtar"},
		Cmds:  scriptCommands,
		Setup: func(env *testscript.Env) error {
			env.Setenv("MANUAL", manual)
			env.Setenv("http_proxy", server.URL)
			env.Setenv("WGETRC", filepath.Join(env.WorkDir, "wgetrc"))
			return nil
		},
	})
}

// playedSites answers 404 to all that it does not list.
func playedSites() http.Handler {
	const named = "User-agent: GPTBot\nDisallow: /\n"
	sites := http.NewServeMux()
	answer := func(pattern string, status int, body string) {
		sites.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			io.WriteString(w, body)
		})
	}
	redirect := func(pattern, target string) {
		sites.Handle(pattern, http.RedirectHandler(target, http.StatusMovedPermanently))
	}
	answer("named.test/robots.txt", 200, named)
	answer("named.test/llms.txt", 200, "# Named\n\n> A site.\n")
	answer("wildcard.test/robots.txt", 200, "User-agent: *\nDisallow: /\n\nUser-agent: CCBot\nAllow: /\n")
	answer("empty.test/robots.txt", 200, "")

	// Failures carry rules, which must not be taken for a policy.
	answer("missing.test/", 404, named)
	answer("forbidden.test/", 403, named)
	answer("busy.test/", 429, named)
	answer("down.test/", 503, named)
	answer("page.test/", 200, "<!DOCTYPE html>\n<pre>\n"+named+"</pre>\n")
	sites.HandleFunc("silent.test/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	sites.HandleFunc("short.test/robots.txt", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "1000")
		io.WriteString(w, named)
	})

	// Answers that wget understands, and records oddly or not at all.
	answer("blank.test/robots.txt", 204, "")
	answer("range.test/robots.txt", 416, "")
	answer("percent.test/100%25", 200, named)
	raw := func(pattern, response string) {
		sites.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) {
			connection, _, _ := http.NewResponseController(w).Hijack()
			io.WriteString(connection, response)
			connection.Close()
		})
	}
	raw("percent.test/robots.txt", "HTTP/1.1 301 Moved\r\nLocation: /100%\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
	raw("chunks.test/robots.txt", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n1f\n"+named+"\n0\n\n")

	// One rule ends exactly at 500 KiB, and another follows it.
	pad := func(text string, size int) string { return text + strings.Repeat("\n", size-len(text)) }
	answer("large.test/robots.txt", 200, pad(pad("", 500<<10-len(named))+named+"User-agent: CCBot\nDisallow: /\n", 600<<10))

	// Five redirects, the most that count, lead from moved.test to the file.
	redirect("moved.test/robots.txt", "http://www.moved.test/robots.txt")
	redirect("www.moved.test/robots.txt", "/a")
	redirect("www.moved.test/a", "/b")
	redirect("www.moved.test/b", "/c")
	redirect("www.moved.test/c", "/d")
	answer("www.moved.test/d", 200, named)
	redirect("far.test/robots.txt", "http://moved.test/robots.txt")
	redirect("loop.test/robots.txt", "/robots.txt")
	return sites
}
