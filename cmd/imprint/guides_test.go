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
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

const guidesDir = "../../docs/guides"

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)(?: (file|append)=(\\S+))?\n(.*?)^```$")

// A learner follows the manual's guides.
type learner struct {
	*testing.T
	dir string
}

// follow does what each of a guide's blocks says. A block with file=NAME is that
// file or, if it is a diff, an edit to it; append=NAME adds to one. The others are
// commands, in a console block with some of their output.
func (r *learner) follow(guide string) {
	text := r.load(filepath.Join(guidesDir, guide))
	blocks := fencedBlock.FindAllStringSubmatch(text, -1)
	if fences := strings.Count(text, "```"); len(blocks) == 0 || fences != 2*len(blocks) {
		r.Fatalf("%d blocks were understood, of %d fences", len(blocks), fences)
	}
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
		case guide == "host.md" && (kind == "nginx" || kind == "yaml"): // live_test.go tries these
		default:
			r.Fatalf("nothing can be done with this block:\n%s", block[0])
		}
	}
}

// outcomes has, for each guide, some files that must hold a text once the guide has been followed.
var outcomes = map[string]map[string]string{
	"first-report.md": {
		"site/public/en/research/staff/v1.0/index.html": "42.9%",
		"rebuilt/metrics.json":                          `"42.9"`,
	},
	"poll.md":         {"site/public/en/research/poll/v1.0/index.html": `title="Higher than: Age: 40+"`},
	"confidential.md": {"site/public/en/research/registry/v1.0/index.html": "counts below 5 are hidden"},
	"other-data.md":   {"site/public/en/research/loans/v1.0/index.html": "Twice the odds is not twice as likely."},
	"correct.md": {
		"site/public/en/research/staff/v1.0/index.html":      "42.9%",
		"site/public/en/research/staff/v1.1/index.html":      "57.1%",
		"site/public/status/staff/v1.0.css":                  "It rests on an answer that was entered wrongly.",
		"site/public/status/staff/v1.2.css":                  "A later edition",
		"site/public/en/research/staff-2027/v1.0/index.html": `href="#claim-rose"`,
		"site/public/en/research/staff/versions/index.html":  "Who works remotely, a year on",
	},
	"translate.md": {
		"site/public/ja/research/staff/v1.0/index.html": "42.9%",
		"site/public/ja/research/staff/v1.1/index.html": "全職員調査",
		"fr.po": `msgid "A synthetic survey of all staff."`,
	},
	"host.md": {"www/downloads/staff/LOG.sig": "BEGIN SSH SIGNATURE"},
}

func TestGuides(t *testing.T) {
	t.Parallel()
	guides, err := os.ReadDir(guidesDir)
	noError(t, err)
	if len(guides) != len(outcomes) {
		t.Fatalf("there are %d guides, and outcomes for %d", len(guides), len(outcomes))
	}
	for guide, files := range outcomes {
		t.Run(guide, func(t *testing.T) {
			t.Parallel()
			top := t.TempDir()
			r := &learner{T: t, dir: top}
			text := strings.Join(strings.Fields(r.load(filepath.Join(guidesDir, guide))), " ")
			if strings.Contains(text, "goes on from the site of [Your first report]") {
				r.follow("first-report.md")
			}
			r.follow(guide)
			for name, want := range files {
				if !strings.Contains(r.load(filepath.Join(top, name)), want) {
					t.Errorf("%s lacks %s", name, want)
				}
			}
		})
	}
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
		if !regexp.MustCompile("(?m)^ *" + pattern + "$").MatchString(output) {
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
	for _, program := range []string{"python3", "ssh-keygen", "rsync"} {
		if slices.Contains(words, program) {
			need.Program(r.T, program)
		}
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
