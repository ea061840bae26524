package verifyweb_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/build/scaffold"
	"github.com/imprint/imprint/internal/store/verifyweb"
)

// published returns a server's handler for the starter, frozen and built.
func published(t *testing.T) http.Handler {
	dir := t.TempDir()
	starter, err := scaffold.Starter(time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC), "")
	if err != nil || starter.Write(t.Context(), dir) != nil {
		t.Fatal("the starter cannot be written", err)
	}
	var problems diag.List
	s := jobs.Open(dir, &problems)
	defer s.Close()
	if s.Freeze(t.Context(), "commute", nil) == nil || s.Build(t.Context(), dir+"/public", false) == nil {
		t.Fatal(&problems)
	}
	return http.FileServerFS(os.DirFS(dir + "/public"))
}

func TestServersThatMisbehave(t *testing.T) {
	const file = "/en/research/commute/v1.0/citation.bib"
	files := published(t)
	var strayed atomic.Bool
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strayed.Store(true) }))
	defer elsewhere.Close()
	text := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte(body)) }
	}
	endless := func(pause time.Duration) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			for ; r.Context().Err() == nil; time.Sleep(pause) {
				w.Write(make([]byte, 1<<10))
				http.NewResponseController(w).Flush()
			}
		}
	}
	redirect := func(to string) http.Handler { return http.RedirectHandler(to, http.StatusFound) }
	usual := verifyweb.Limits{Total: time.Minute, Silence: time.Minute, Record: 1 << 20, File: 2 << 20}
	brief, impatient := usual, usual
	brief.Total, impatient.Silence = 300*time.Millisecond, 300*time.Millisecond
	for _, c := range []struct {
		paths   string
		handler http.Handler
		limits  verifyweb.Limits
		want    string
	}{
		{file, files, usual, ""},
		{file, redirect("/moved" + file), usual, ""},
		{file, redirect(elsewhere.URL + file), usual, file + `: not checked: it redirects to "` + elsewhere.URL},
		{file, redirect(file), usual, "too many times"},
		{file, http.NotFoundHandler(), usual, file + ": missing: the server answers 404"},
		{file, text("other"), usual, file + ": changed: "},
		{file + " .absent LOG.sig", text("<p>Our home page"), usual, file + ": missing: the server sends its page for any unknown address"},
		{file, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(403) }), usual, "not checked: the server answers 403"},
		{file, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") }), usual, "cannot be fetched (unexpected EOF)"},
		{file, endless(0), usual, "more than the limit of 2 MiB"},
		{"/LOG", endless(0), usual, "more than the limit of 1 MiB"},
		{"reports.txt", endless(10 * time.Millisecond), brief, "did not end within the limit of 300ms"},
		{"reports.txt", http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }), impatient, "the server was silent for 300ms"},
		{"reports.txt", http.NotFoundHandler(), usual, "no list of released reports"},
		{"reports.txt", text("../../x"), usual, "no list of released reports"},
		{"/LOG", text(""), usual, "the log is empty"},
		{"/LOG", text("release v1.0 0 0\n"), usual, "LOG:1: this line was edited"},
		{"manifest.json", text("{}"), usual, "manifest.json: changed: "},
		{"manifest.json", http.NotFoundHandler(), usual, "manifest.json: missing: "},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasPrefix(r.URL.Path, "/moved/") {
				http.StripPrefix("/moved", files).ServeHTTP(w, r)
				return
			}
			for ending := range strings.FieldsSeq(c.paths) {
				if strings.HasSuffix(r.URL.Path, ending) {
					c.handler.ServeHTTP(w, r)
					return
				}
			}
			files.ServeHTTP(w, r)
		}))
		var problems diag.List
		shelves := verifyweb.Verify(t.Context(), server.URL+"/", c.limits, &problems)
		server.Close()
		if said := problems.String(); !strings.Contains(said, c.want) || len(problems.All()) != min(len(c.want), 1) || c.want == "" && len(shelves) != 1 {
			t.Errorf("want %q, got %d shelves and\n%s", c.want, len(shelves), said)
		}
	}
	if strayed.Load() {
		t.Error("another host was asked")
	}
}
