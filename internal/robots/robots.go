// Package robots decides what a robots.txt file allows.
//
// It follows RFC 9309 with the leniencies of Google's parser, since those are
// what sites test their files against; docs/reference/robots.md lists the differences.
// Any bytes are a valid file: a line that does not parse is skipped, and Lint
// says why. A file is parsed once and then answers for any agent and URL:
// start with Parse and File.Check. Package crawl applies them to many sites.
//
// The package fetches nothing and knows nothing of HTTP statuses, or of the
// fallbacks that single crawlers add.
package robots

import (
	"slices"
	"strings"
)

// The kinds of group that can apply to an agent.
const (
	namedGroup    = "named"    // a group names the agent's token
	wildcardGroup = "wildcard" // no group names the token, and there is a group for *
	noGroup       = "none"
)

// A File is a parsed robots.txt. It is safe for concurrent use.
type File struct {
	Sitemaps []Record
	groups   []*group
}

// A Record is a line that takes no part in a verdict.
type Record struct {
	Key   string // in its usual spelling, such as "Crawl-delay"
	Value string // valid UTF-8 without control characters
	Line  int
}

// A Verdict says whether an agent may fetch a URL, and what decided that.
type Verdict struct {
	Allowed bool   `json:"allowed"`
	Group   string `json:"group"` // "named", "wildcard" or "none"
	Rule    string `json:"rule"`  // such as "Disallow: /"; empty if no rule matched
	Line    int    `json:"line"`  // the rule's line; 0 if no rule matched
}

// A group is a run of User-agent lines and what follows them.
type group struct {
	tokens   []string
	wildcard bool
	closed   bool // it has an Allow or Disallow line, even an empty one
	rules    []rule
	records  []Record
}

type rule struct {
	allow   bool
	pattern string // normalised and not empty; its length is the rule's priority
	written string
	line    int
}

// Parse reads the first MaxBytes of a file.
func Parse(body []byte) *File {
	f := new(File)
	var current *group
	for l := range lines(body) {
		switch {
		case l.key == sitemap:
			f.Sitemaps = append(f.Sitemaps, l.record())
		case l.key == userAgent:
			if current == nil || current.closed {
				current = new(group)
				f.groups = append(f.groups, current)
			}
			current.addAgent(l.value)
		case current == nil || l.key == "":
		case l.isRule():
			current.addRule(l)
		default:
			current.records = append(current.records, l.record())
		}
	}
	return f
}

func (g *group) addAgent(value string) {
	if isWildcard(value) {
		g.wildcard = true
	} else if token := Token(value); token != "" {
		g.tokens = append(g.tokens, token)
	}
}

func (g *group) addRule(l line) {
	g.closed = true
	if l.value == "" {
		return
	}
	r := rule{allow: l.key == allow, pattern: Escape(l.value), written: l.value, line: l.number}
	g.rules = append(g.rules, r)
	if folder, ok := indexFolder(r.pattern); ok && r.allow {
		r.pattern = folder + "$"
		g.rules = append(g.rules, r)
	}
}

// Check returns the verdict for an agent's token, such as "GPTBot", at a full
// URL or a path. Like a crawler's request, the URL must already be
// percent-encoded; see Escape.
func (f *File) Check(agent, url string) Verdict {
	path := pathOf(url)
	groups, kind := f.groupsFor(agent)
	var best rule
	for _, g := range groups {
		for _, r := range g.rules {
			if r.beats(best) && matches(r.pattern, path) {
				best = r
			}
		}
	}
	if best.line == 0 {
		return Verdict{Allowed: true, Group: kind}
	}
	key := disallow
	if best.allow {
		key = allow
	}
	return Verdict{Allowed: best.allow, Group: kind, Rule: key + ": " + printable(best.written), Line: best.line}
}

// Records returns the Crawl-delay, Content-Signal and Content-Usage lines of
// the groups that apply to an agent.
func (f *File) Records(agent string) (records []Record) {
	groups, _ := f.groupsFor(agent)
	for _, g := range groups {
		records = append(records, g.records...)
	}
	return records
}

// groupsFor returns the groups that name an agent or, if there are none, the groups for *.
func (f *File) groupsFor(agent string) (groups []*group, kind string) {
	var wildcards []*group
	for _, g := range f.groups {
		if slices.ContainsFunc(g.tokens, func(token string) bool { return sameASCII(token, agent) }) {
			groups = append(groups, g)
		} else if g.wildcard {
			wildcards = append(wildcards, g)
		}
	}
	switch {
	case groups != nil:
		return groups, namedGroup
	case wildcards != nil:
		return wildcards, wildcardGroup
	}
	return nil, noGroup
}

// beats reports whether r outranks other: the longer pattern does, and Allow
// wins a tie.
func (r rule) beats(other rule) bool {
	return len(r.pattern) > len(other.pattern) || len(r.pattern) == len(other.pattern) && r.allow && !other.allow
}

// Token returns the start of a name that counts in a User-agent line: its
// leading ASCII letters, hyphens and underscores.
func Token(name string) string {
	rest := strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_")
	return name[:len(name)-len(rest)]
}

func isWildcard(value string) bool {
	return value == "*" || len(value) > 1 && value[0] == '*' && isSpace(value[1])
}

// sameASCII compares ASCII text with any other, ignoring case. Comparing the
// lengths keeps out U+212A and U+017F, which Unicode folds to k and s.
func sameASCII(ascii, text string) bool {
	return len(ascii) == len(text) && strings.EqualFold(ascii, text)
}
