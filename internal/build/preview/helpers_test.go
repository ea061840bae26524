package preview

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	draft      = "/en/research/r/draft/"
	proseFile  = "content/research/r/en.md"
	configText = "format = 1\nbase_url = \"https://example.org/my%20reports/\"\npublisher = \"P\"\ncontact = \"c@example.org\"\nlanguages = [\"en\"]\n"
	spec       = "version = \"1.0\"\ndate = 2026-01-02\nauthors = [\"A\"]\n[dataset]\nfile = \"d.csv\"\npublish = \"file\"\nlicense = \"CC0-1.0\"\ncredit = \"Synthetic.\"\n[figures]\nyes = { share = 'a == \"y\"' }\n"
	opening    = "---\ntitle: T\nsummary: S\n---\n\nIt is {{yes}}.\n\n"
)

// A fixture is a site in a temporary folder, and its preview.
type fixture struct {
	testing.TB
	dir, url       string
	stdout, stderr transcript
	stop           func()
}

type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(data)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func newSite(t testing.TB) *fixture {
	f := &fixture{TB: t, dir: t.TempDir()}
	f.write("imprint.toml", configText)
	f.write("data/r/report.toml", spec)
	f.write("data/r/d.csv", "id,a\n1,y\n2,n\n3,n\n4,n\n")
	f.write("locales/r/en.toml", "scope = \"Synthetic\"\n")
	f.write(proseFile, opening)
	return f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f *fixture) write(name, content string) {
	f.check(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	f.check(os.WriteFile(f.path(name), []byte(content), 0o666))
}

func (f *fixture) listen() net.Listener {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f.check(err)
	f.url = "http://" + listener.Addr().String()
	return listener
}

func (f *fixture) start() *fixture { return f.serve(f.listen()) }

func (f *fixture) serve(listener net.Listener) *fixture {
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- Serve(ctx, listener, f.dir, &f.stdout, &f.stderr) }()
	f.stop = sync.OnceFunc(func() {
		cancel()
		f.check(<-ended)
	})
	f.Cleanup(f.stop)
	return f
}

// request follows no redirect. An empty host is the server's own.
func (f *fixture) request(method, host, path string) *http.Response {
	ctx, cancel := context.WithTimeout(f.Context(), time.Minute)
	f.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, method, f.url+path, nil)
	f.check(err)
	request.Host = host
	response, err := http.DefaultTransport.RoundTrip(request)
	f.check(err)
	return response
}

func (f *fixture) get(path string) (*http.Response, string) {
	response := f.request(http.MethodGet, "", path)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	f.check(err)
	return response, string(body)
}

// await fetches a page until it has the status and holds all the texts.
func (f *fixture) await(path string, status int, texts ...string) string {
	f.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(2 * time.Millisecond) {
		response, body := f.get(path)
		found := response.StatusCode == status
		for _, text := range texts {
			found = found && strings.Contains(body, text)
		}
		if found {
			return body
		} else if time.Now().After(deadline) {
			f.Fatalf("%s is %s, want %d with %q\n%s", path, response.Status, status, texts, &f.stderr)
		}
	}
}

// events connects as a page does, and returns a function that waits for the next build's id.
func (f *fixture) events() (next func() string) {
	response := f.request(http.MethodGet, "", eventsPath)
	if got := response.Header.Get("Content-Type"); got != "text/event-stream" {
		f.Fatalf("the events are %s", got)
	}
	lines := bufio.NewScanner(response.Body)
	return func() string {
		for lines.Scan() {
			if id, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				return id
			}
		}
		return ""
	}
}

func buildOf(page string) string {
	return regexp.MustCompile(`data-build="(\w+)"`).FindStringSubmatch(page)[1]
}
