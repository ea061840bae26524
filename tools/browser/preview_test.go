//go:build browser

package browser

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// startPreview runs imprint serve on a copy of the stress site.
func startPreview(t *testing.T) (dir, url string) {
	dir = t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/stress")))
	return dir, preview(t, dir)
}

// preview runs imprint serve on a site, and returns its address.
func preview(t *testing.T, dir string) string {
	server := exec.CommandContext(t.Context(), program, "-C", dir, "serve", "--addr", "127.0.0.1:0")
	stdout, err := server.StdoutPipe()
	must(t, err)
	must(t, server.Start())
	t.Cleanup(func() { server.Wait() })
	first, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	go io.Copy(io.Discard, stdout)
	words := strings.Fields(first)
	return words[len(words)-1]
}

const showsText = `text => document.readyState == "complete" && document.body.innerText.includes(text)`

// The second save comes at ever later moments of the reload that the first began.
func TestTwoQuickSavesKeepThePlace(t *testing.T) {
	dir, url := startPreview(t)
	name := filepath.Join(dir, "content/research/history/en.md")
	original, err := os.ReadFile(name)
	must(t, err)
	b := newTab(t, phone)
	b.open(url + "en/research/history/draft/").do(`() => scrollTo({ top: 300, behavior: "instant" })`)
	for pause := 50 * time.Millisecond; pause <= 500*time.Millisecond; pause += 75 * time.Millisecond {
		must(t, os.WriteFile(name, fmt.Appendf(original, "\nBefore %s.\n", pause), 0o666))
		time.Sleep(pause)
		must(t, os.WriteFile(name, fmt.Appendf(original, "\nAfter %s.\n", pause), 0o666))
		b.await(showsText, fmt.Sprintf("After %s.", pause))
		b.await(`() => scrollY == 300 && sessionStorage.length == 0`)
	}
}

func TestLiveReloadAndErrorPage(t *testing.T) {
	dir, url := startPreview(t)
	b, deaf := newTab(t, phone), newTab(t, phone).withoutScripts()
	complaints := watchComplaints(b)
	for _, lang := range languages {
		name := "content/research/history/" + lang + ".md"
		original, err := os.ReadFile(filepath.Join(dir, name))
		must(t, err)
		// The addition is on line 12.
		save := func(addition string) {
			must(t, os.WriteFile(filepath.Join(dir, name), append(original, "\n"+addition+"\n"...), 0o666))
		}
		page := url + lang + "/research/history/draft/"
		deaf.open(page)
		b.open(page).do(`() => scrollTo({ top: 300, behavior: "instant" })`)

		save("First edit.")
		b.await(showsText, "First edit.")
		b.await(`() => scrollY == 300`)
		none(t, name+", reloaded", complaints())
		// The planted fault: where the script cannot run, the edit must not be seen.
		if eval[bool](deaf, showsText, "First edit.") {
			t.Errorf("%s: the edit shows without a reload, so the check shows nothing", name)
		}

		save("{{answerz}}")
		b.await(showsText, name+":12")
		b.await(showsText, `did you mean "answers"`)
		none(t, "the error page", append(complaints(), misfits(b)...))
		loadAxe(b)
		for _, scheme := range []string{"dark", "light"} {
			b.scheme(scheme)
			none(t, "the error page, "+scheme, violations(b))
		}

		save("Second edit.")
		b.await(showsText, "Second edit.")
		b.await(`url => location.href == url && scrollY == 300 && !document.getElementById("imprint-problems")`, page)
	}
}
