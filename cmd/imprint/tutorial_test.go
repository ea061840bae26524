//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)(?: (file|append)=(\\S+))?\n(.*?)^```$")

// A learner follows a page of the manual.
type learner struct {
	*testing.T
	dir string
}

// follow does what each of a page's blocks says. A block with file=NAME is that
// file or, if it is a diff, an edit to it; append=NAME adds to one. The others are
// commands, in a console block with some of their output. Afterwards each of some
// files must hold a text.
func follow(t *testing.T, page string, results map[string]string) {
	text, err := os.ReadFile("../../docs/" + page)
	noError(t, err)
	blocks := fencedBlock.FindAllStringSubmatch(string(text), -1)
	if fences := strings.Count(string(text), "```"); len(blocks) == 0 || fences != 2*len(blocks) {
		t.Fatalf("%d blocks were understood, of %d fences", len(blocks), fences)
	}
	top := t.TempDir()
	r := &learner{T: t, dir: top}
	for _, block := range blocks {
		switch kind, action, path, body := block[1], block[2], filepath.Join(r.dir, block[3]), block[4]; {
		case action == "append":
			r.save(path, r.load(path)+"\n"+body)
		case action == "file" && kind == "diff":
			r.save(path, r.patch(r.load(path), body))
		case action == "file":
			r.save(path, body)
		case kind == "sh":
			for command := range strings.Lines(body) {
				r.run(strings.TrimSpace(command))
			}
		case kind == "console":
			r.converse(body)
		default:
			t.Fatalf("nothing can be done with this block:\n%s", block[0])
		}
	}
	for name, want := range results {
		if !strings.Contains(r.load(filepath.Join(top, name)), want) {
			t.Errorf("%s lacks %s", name, want)
		}
	}
}

func TestTutorial(t *testing.T) {
	t.Parallel()
	follow(t, "tutorial.md", map[string]string{
		"site/public/en/research/staff/v1.0/index.html": "42.9%",
		"site/public/ja/research/staff/v1.0/index.html": "42.9%",
		"site/public/ja/research/staff/v1.1/index.html": "57.1%",
		"site/public/status/staff/v1.0.css":             "#newer",
		"rebuilt/metrics.json":                          `"57.1"`,
	})
}

func TestRecipes(t *testing.T) {
	t.Parallel()
	follow(t, "recipes.md", map[string]string{
		"site/public/en/research/commute-2/v1.0/index.html":   `href="#claim-rose"`,
		"site/public/en/research/commute/versions/index.html": "How we commute, a year on",
		"site/public/en/research/registry/v1.0/index.html":    "counts below 5 are hidden",
		"site/public/en/research/poll/v1.0/index.html":        `title="Higher than: Age: 40+"`,
		"site/public/en/research/loans/v1.0/index.html":       "Twice the odds is not twice as likely.",
		"site/public/status/commute/v1.0.css":                 "A later edition",
	})
}

func (r *learner) load(path string) string {
	data, err := os.ReadFile(path)
	noError(r.T, err)
	return string(data)
}

func (r *learner) save(path, text string) {
	noError(r.T, os.MkdirAll(filepath.Dir(path), 0o777))
	noError(r.T, os.WriteFile(path, []byte(text), 0o666))
}

// patch applies a diff in which each added line replaces the removed line
// above it, or follows a line of context.
func (r *learner) patch(text, diff string) string {
	var before, after string
	for line := range strings.SplitSeq(strings.TrimSuffix(diff, "\n"), "\n") {
		switch mark, content := line[0], line[1:]; {
		case mark == '-':
			before, after = content, ""
		case mark == ' ':
			before, after = content, content+"\n"
		case strings.Count("\n"+text, "\n"+before) != 1:
			r.Fatalf("%q does not start exactly one line of:\n%s", before, text)
		default:
			text = strings.Replace("\n"+text, "\n"+before, "\n"+after+content, 1)[1:]
			before, after = content, content+"\n"
		}
	}
	return text
}

// converse runs each command after "$ ". Each line below it must be among its
// output, apart from spacing, where "…" stands for anything.
func (r *learner) converse(session string) {
	var output string
	for line := range strings.Lines(session) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			output = r.run(strings.TrimSpace(command))
			continue
		}
		pattern := strings.ReplaceAll(strings.Join(strings.Fields(regexp.QuoteMeta(line)), " +"), "…", ".*")
		if !regexp.MustCompile("(?m)^" + pattern + "$").MatchString(output) {
			r.Fatalf("want the line %q in:\n%s", line, output)
		}
	}
}

func (r *learner) run(command string) string {
	words := strings.Fields(command)
	if words[0] == "cd" {
		r.dir = filepath.Join(r.dir, words[1])
		return ""
	}
	if words[0] == "python3" {
		need.Program(r.T, "python3")
	}
	if command == "imprint serve" {
		r.serve()
		return ""
	}
	return outputOf(r.T, r.dir, nil, "sh", "-c", command)
}

// serve leaves the preview running, on a free port, until the test ends with Ctrl-C.
func (r *learner) serve() {
	server := exec.Command("imprint", "serve", "--addr", "127.0.0.1:0")
	server.Dir = r.dir
	stdout, err := server.StdoutPipe()
	noError(r.T, err)
	noError(r.T, server.Start())
	r.Cleanup(func() {
		noError(r.T, server.Process.Signal(os.Interrupt))
		io.Copy(io.Discard, stdout)
		noError(r.T, server.Wait())
	})
	first, err := bufio.NewReader(stdout).ReadString('\n')
	noError(r.T, err)
	response, err := http.Get(strings.TrimSpace(first[strings.LastIndex(first, " "):]) + "en/research/staff/draft/")
	noError(r.T, err)
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "A first look at staff") {
		r.Fatalf("the preview is %s:\n%s", response.Status, page)
	}
}
