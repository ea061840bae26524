package main

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/imprint/imprint/tools/need"
)

// manualBlock returns the one fenced block of a language in the manual's page on hosting.
func (f fixture) manualBlock(language string) string {
	manual, err := os.ReadFile("../../docs/guides/host.md")
	f.check(err)
	_, block, _ := strings.Cut(string(manual), "```"+language+"\n")
	block, _, _ = strings.Cut(block, "```")
	return block
}

// startNginx serves www/ as the manual says, and returns the host's address.
func (f fixture) startNginx(t *testing.T, basePath string) string {
	need.Program(t, "nginx")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	f.check(err)
	address := listener.Addr().String()
	listener.Close()
	server := strings.NewReplacer("listen 80", "listen "+address, "/srv/reports", f.path("www"), "/404.html", basePath+"404.html").Replace(f.manualBlock("nginx"))
	system := regexp.MustCompile(`--conf-path=(\S+)`).FindStringSubmatch(f.outside("nginx", "-V"))
	f.write("nginx/mime.types", f.read(filepath.Join(filepath.Dir(system[1]), "mime.types")))
	f.write("nginx/nginx.conf", "daemon off; master_process off; pid pid; events {}\nhttp { access_log off; gzip on; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;\n"+server+"}")
	arguments := []string{"-p", f.path("nginx"), "-c", "nginx.conf", "-e", "stderr"}
	f.outside("nginx", append(arguments, "-t")...)
	command := exec.CommandContext(t.Context(), "nginx", arguments...)
	f.check(command.Start())
	t.Cleanup(func() { command.Wait() })
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if connection, err := net.Dial("tcp", address); err == nil {
			connection.Close()
			return "http://" + address
		} else if time.Since(start) > time.Minute {
			t.Fatal(err)
		}
	}
}

func TestNginxServesWhatVerifyAccepts(t *testing.T) {
	t.Parallel()
	for _, basePath := range []string{"/", "/lab/reports/"} {
		f, out := livedSample(t), "www"+basePath
		f.newKey(t, "press", "ed25519")
		f.newKey(t, "other", "ed25519")
		f.ok("withdraw", "r", "1.0", "--remove", "--reason", "Private")
		f.ok("sign", "r", "--key", "press")
		f.ok("build", "--out", out)
		base := f.startNginx(t, basePath) + basePath
		reader := emptyFixture(t) // who has no copy of the site
		reader.holds(reader.ok("verify", base, "--signers", f.path("press.signers")), "r 1.0: removed\nr 1.1: 28 files served intact\nr: signed by press@example.org")
		reader.holds(reader.exits(1, "verify", base, "--signers", f.path("other.signers")), base+"downloads/r/LOG: it is signed with the key")

		const page = "en/research/r/v1.1/"
		for path, want := range map[string]string{
			page + "tables/by_place.csv": "text/csv; charset=utf-8, immutable", page + "citation.bib": "application/x-bibtex; charset=utf-8, immutable",
			page + "citation.ris": "application/x-research-info-systems; charset=utf-8, immutable", page + "index.md": "text/markdown; charset=utf-8, immutable",
			page: "text/html; charset=utf-8, immutable", "downloads/r/LOG": "text/plain; charset=utf-8, no-cache", "status/r/v1.1.css": "text/css; charset=utf-8, no-cache",
		} {
			response, err := http.Head(base + path)
			f.check(err)
			caching := strings.Fields(response.Header.Get("Cache-Control"))
			if got := fmt.Sprint(response.Header.Get("Content-Type"), ", ", caching[len(caching)-1]); got != want {
				t.Errorf("%s: %s, want %s", path, got, want)
			}
		}

		f.edit(out+"ja/research/r/v1.1/index.html", "50.0", "50.1")
		f.remove(out + page + "citation.ris")
		said := reader.exits(1, "verify", strings.TrimSuffix(base, "/"))
		reader.holds(said, base+"ja/research/r/v1.1/: changed: ", base+page+"citation.ris: missing: ")
		if strings.Count(said, "\n") != 2 {
			t.Error(said)
		}
	}
}

func TestActionlintAcceptsTheManualsWorkflow(t *testing.T) {
	t.Parallel()
	need.Program(t, "actionlint")
	f := emptyFixture(t)
	f.write("pages.yml", f.manualBlock("yaml"))
	f.outside("actionlint", "pages.yml")
	f.edit("pages.yml", "runs-on", "run-on")
	if exec.Command("actionlint", f.path("pages.yml")).Run() == nil {
		t.Error("a broken workflow is accepted too, so the check shows nothing")
	}
}
