package robots

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
)

// FuzzParse checks that a verdict is well formed, and that the line it names
// gives the same verdict on its own.
func FuzzParse(f *testing.F) {
	for _, c := range verdictCases {
		if len(c.body) < 1000 {
			f.Add([]byte(c.body), "Bot", c.url)
		}
	}
	lineEnd := regexp.MustCompile("\r\n|\r|\n")
	f.Fuzz(func(t *testing.T, body []byte, agent, url string) {
		var problems diag.List
		Lint("robots.txt", body, &problems)
		if problems.Failed() {
			t.Fatalf("Lint found more than warnings: %v", &problems)
		}
		got := Parse(body).Check(agent, url)
		if got.Line == 0 {
			if !got.Allowed || got.Rule != "" {
				t.Fatalf("no line decided %+v", got)
			}
			return
		}
		if got.Group == noGroup || !utf8.ValidString(got.Rule) {
			t.Fatalf("malformed verdict %+v", got)
		}
		decisive := lineEnd.Split(string(body), -1)[got.Line-1]
		want := Verdict{Allowed: got.Allowed, Group: wildcardGroup, Rule: got.Rule, Line: 2}
		if alone := Parse([]byte(anyone+decisive)).Check(agent, url); alone != want {
			t.Fatalf("the file gives %+v, but that line alone gives %+v", got, alone)
		}
	})
}

// FuzzMatches compares the matcher with package regexp.
func FuzzMatches(f *testing.F) {
	for _, pattern := range []string{"/", "$", "*$", "/a*a$", "/*ab*b", "/a$b", "/a**$", "/a*$$"} {
		for _, path := range []string{"/", "/a", "/aa", "/ab", "/abb", "/a$", "/a$b"} {
			f.Add(pattern, path)
		}
	}
	f.Fuzz(func(t *testing.T, pattern, path string) {
		pattern, path = Escape(pattern), Escape(path)
		literal, anchored := strings.CutSuffix(pattern, "$")
		expression := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(literal), `\*`, ".*")
		if anchored {
			expression += "$"
		}
		if want := regexp.MustCompile(expression).MatchString(path); matches(pattern, path) != want {
			t.Fatalf("%q against %q: want %t", pattern, path, want)
		}
	})
}
