package crawl

import (
	"context"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func TestFolder(t *testing.T) {
	o := files{
		"in/A.example/robots.txt": blockAll, "in/A.example/llms.txt": "# A\n",
		"in/b.example/robots.txt": "<html>", "in/b.example/llms.txt": "<html>",
		"in/c.example/llms.txt":   "# C\n",
		"in/d.example/robots.txt": "",
		"in/README":               "", "in/.git/HEAD": "",
	}.options(t, "in")
	var done, total int64
	o.Progress = func(d, t int64) { done, total = d, t }
	survey(t, o).want(t, "domain,state,http_status,redirects,robots_bytes,fetched_at,llms_txt,GPTBot",
		"a.example,parsed,,,26,,valid,blocked", "b.example,html,,,6,,invalid,", "c.example,unreachable,,,,,valid,", "d.example,parsed,,,0,,,no_rule")
	if done != 46 || total != 46 {
		t.Errorf("progress ended at %d of %d bytes, want 46", done, total)
	}
}

func TestDomainLists(t *testing.T) {
	archive := response("https://xn--bcher-kva.example/robots.txt", 200, blockAll) + response(aRobots, 404, "")
	ranked := []string{"Bücher.example,1,parsed", "gone.example,2,unreachable", "a.example,3,absent"}
	unranked := []string{"Bücher.example,,parsed", "a.example,,absent"}
	for _, c := range []struct {
		name, list, warning string
		want                []string
	}{
		{"Tranco", "1,Bücher.example\r\n2,gone.example\r\n3,a.example\r\n", "", ranked},
		{"a spreadsheet's", "\ufeffDomain;Sector;Rank\nBücher.example;x;1\ngone.example;;2\na.example;y;3\n", "", ranked},
		{"pandas'", "rank,domain\n1.0,Bücher.example\n2.0,gone.example\n3.0,a.example\n", "", ranked},
		{"pandas', without a header", "1.0,Bücher.example\n2.0,gone.example\n3.0,a.example\n", "", ranked},
		{"names alone", "Bücher.example\na.example\n", "", unranked},
		{"another header for the rank", "place,domain\n1,Bücher.example\n2,a.example\n", `ranked.csv:1: warning: no column is named "rank"`, unranked},
		{"part of the input", "domain\nBücher.example\n", `ranked.csv: warning: hosts in the input are not listed here, and get no row: "a.example";`, unranked[:1]},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := survey(t, files{"a.warc": archive, "ranked.csv": c.list}.options(t, "a.warc"))
			r.want(t, "domain,rank,state", c.want...)
			if !strings.HasPrefix(r.problems, c.warning) || c.warning == "" && r.problems != "" {
				t.Errorf("got %q, want %q", r.problems, c.warning)
			}
		})
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"agents.csv", "GPTBot\nCCBot\n", `agents.csv:1: no column is named "token"`},
		{"agents.csv", "token,operator\n,x\n", "agents.csv:2: the token is empty"},
		{"agents.csv", "token\nAI2Bot\n", `agents.csv:2: no robots.txt group can name "AI2Bot"`},
		{"agents.csv", "token\nGPTBot\ngptbot\n", `agents.csv:3: the token "gptbot" would repeat`},
		{"agents.csv", "token\nRank\n", `agents.csv:2: the token "Rank" would repeat`},
		{"ranked.csv", "place,site\n1,a.example\n", `ranked.csv:1: no column is named "domain"`},
		{"ranked.csv", "1,a.example\n2,https://b.example/\n", `ranked.csv:2: "https://b.example/" is not a domain`},
		{"ranked.csv", "1,a.example\n2,A.example\n", `ranked.csv:2: the domain "A.example" repeats line 1`},
		{"ranked.csv", "1,a.example\n2nd,b.example\n", `ranked.csv:2: the rank "2nd" is not a whole number`},
		{"in", blockAll, "in: this is not a WARC file"},
		{"in", response("https://a.example/", 200, ""), "in: no input holds a request for /robots.txt"},
		{"in/a.warc", "", "in: the folder holds no <domain>/robots.txt"},
		{"in/my notes/robots.txt", "", "my notes: the folder's name is not a domain"},
		{"in/a.example/robots.txt/x", "", "robots.txt: this is not a regular file"},
	} {
		f := files{c.name: c.content}
		if !strings.HasPrefix(c.name, "in") {
			f["in"] = response(aRobots, 200, "")
		}
		if r := survey(t, f.options(t, "in")); len(r.rows) > 0 || !strings.Contains(r.problems, c.want) || strings.Count(r.problems, "\n") != 1 {
			t.Errorf("got %d rows and %q, want only %q", len(r.rows), r.problems, c.want)
		}
	}
}

func TestInterrupt(t *testing.T) {
	o := files{"a.warc": strings.Repeat(response(aRobots, 200, blockAll), 2000)}.options(t, "a.warc")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	finished := false
	o.Progress = func(done, total int64) { cancel(); finished = done == total }
	if s := Read(ctx, o, new(diag.List)); s != nil || finished {
		t.Error("the survey went on after it was interrupted")
	}
}
