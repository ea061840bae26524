package robots

import (
	"reflect"
	"strings"
	"testing"
)

func blocked(group, pattern string, line int) Verdict {
	return Verdict{Group: group, Rule: "Disallow: " + pattern, Line: line}
}

func allowed(group, pattern string, line int) Verdict {
	return Verdict{Allowed: true, Group: group, Rule: "Allow: " + pattern, Line: line}
}

func noRule(group string) Verdict { return Verdict{Allowed: true, Group: group} }

const anyone = "User-agent: *\n"

// verdictCases are all asked for the agent "Bot".
var verdictCases = []struct {
	name, body, url string
	want            Verdict
}{
	{"empty file", "", "/", noRule(noGroup)},
	{"CR ends a line", "User-agent: *\r\rDisallow: /", "/", blocked(wildcardGroup, "/", 3)},
	{"CRLF ends one line", "User-agent: *\r\n\r\nDisallow: /\r\n", "/", blocked(wildcardGroup, "/", 3)},
	{"CR before CRLF", "User-agent: *\r\r\nDisallow: /", "/", blocked(wildcardGroup, "/", 3)},
	{"comments and space", " \tUser-agent\t: Bot # us\n#Allow: /a\n Disallow :\t/a#b", "/a", blocked(namedGroup, "/a", 3)},
	{"keys and agents ignore case", "USER-AGENT: bOT\ndisallow: /", "/", blocked(namedGroup, "/", 2)},
	{"paths keep case", anyone + "Disallow: /A", "/a", noRule(wildcardGroup)},
	{"a bad line is skipped", anyone + "<b>\xff\xfe what\nDisallow: /", "/", blocked(wildcardGroup, "/", 3)},
	{"BOM", bom + anyone + "Disallow: /", "/", blocked(wildcardGroup, "/", 2)},
	{"partial BOM", bom[:2] + anyone + "Disallow: /", "/", blocked(wildcardGroup, "/", 2)},
	{"a later BOM spoils its line", anyone + bom + "Disallow: /", "/", noRule(wildcardGroup)},
	{"UTF-16", "\xff\xfe" + strings.Join(strings.Split(anyone+"Disallow: /\n", ""), "\x00"), "/", noRule(noGroup)},
	{"NUL ends the text", anyone + "Disallow: /\x00x", "/", blocked(wildcardGroup, "/", 2)},
	{"U+00A0 is no space", anyone + "Disallow:\u00a0/", "/", noRule(wildcardGroup)},

	{"agents share a group", "User-agent: Bot\nUser-agent: b\nDisallow: /", "/", blocked(namedGroup, "/", 3)},
	{"an empty rule closes the list", "User-agent: Bot\nDisallow:\nUser-agent: b\nDisallow: /", "/", noRule(namedGroup)},
	{"other lines do not", anyone + "Crawl-delay: 5\nSitemap: /s\n\nUser-agent: b\nDisallow: /", "/", blocked(wildcardGroup, "/", 6)},
	{"rules before any agent", "Disallow: /\n" + anyone, "/", noRule(wildcardGroup)},
	{"a longer token", "User-agent: Bot-Extended\nDisallow: /", "/", noRule(noGroup)},
	{"a shorter token", "User-agent: Bo\nDisallow: /", "/", noRule(noGroup)},
	{"named groups merge", "User-agent: Bot\nDisallow: /\nUser-agent: b\nAllow: /ab\nUser-agent: Bot\nAllow: /a", "/ab", allowed(namedGroup, "/a", 6)},
	{"wildcard groups merge", anyone + "Allow: /\n" + anyone + "Disallow: /a", "/a", blocked(wildcardGroup, "/a", 4)},
	{"named hides wildcard", anyone + "Disallow: /\nUser-agent: Bot\nDisallow: /a", "/", noRule(namedGroup)},
	{"named without rules", anyone + "Disallow: /\nUser-agent: Bot", "/", noRule(namedGroup)},
	{"named and wildcard in one group", anyone + "User-agent: Bot\nDisallow: /", "/", blocked(namedGroup, "/", 3)},

	{"prefix with query", anyone + "Disallow: /a?b", "https://x.example/a?b=1#c", blocked(wildcardGroup, "/a?b", 2)},
	{"a host alone is the root", anyone + "Disallow: /$", "https://x.example:8/#a", blocked(wildcardGroup, "/$", 2)},
	{"a query without a path", anyone + "Disallow: /?q", "https://x.example?q", blocked(wildcardGroup, "/?q", 2)},
	{"a URL inside a path", anyone + "Disallow: /go", "/go?to=https://x.example/", blocked(wildcardGroup, "/go", 2)},
	{"two slashes start a path", anyone + "Disallow: //a", "//a/b", blocked(wildcardGroup, "//a", 2)},
	{"star spans slashes", anyone + "Disallow: /a*z", "/a/b/z/c", blocked(wildcardGroup, "/a*z", 2)},
	{"leading star", anyone + "Disallow: *.gif$", "/a.gif.gif", blocked(wildcardGroup, "*.gif$", 2)},
	{"dollar anchors", anyone + "Disallow: /a$", "/ab", noRule(wildcardGroup)},
	{"an inner dollar is literal", anyone + "Disallow: /a$b", "/a$b", blocked(wildcardGroup, "/a$b", 2)},
	{"longest wins", anyone + "Allow: /\nDisallow: /*", "/", blocked(wildcardGroup, "/*", 3)},
	{"dollar counts", anyone + "Disallow: /\nAllow: /$", "/", allowed(wildcardGroup, "/$", 3)},
	{"Allow wins a tie when last", anyone + "Disallow: /\nAllow: /", "/", allowed(wildcardGroup, "/", 3)},
	{"Allow wins a tie when first", anyone + "Allow: /\nDisallow: /", "/", allowed(wildcardGroup, "/", 2)},
	{"the first of equal rules is named", anyone + "Disallow: /\nDisallow: /", "/", blocked(wildcardGroup, "/", 2)},
	{"length is taken after escaping", anyone + "Allow: /%C3%\nDisallow: /é", "/%C3%A9", blocked(wildcardGroup, "/é", 3)},
	{"empty rules match nothing", anyone + "Allow:\nDisallow:", "/", noRule(wildcardGroup)},
	{"no leading slash", anyone + "Disallow: a", "/a", noRule(wildcardGroup)},
	{"escapes ignore case", anyone + "Disallow: /%c3%A9", "/%C3%a9", blocked(wildcardGroup, "/%c3%A9", 2)},
	{"escapes are not decoded", anyone + "Disallow: /%62", "/b", noRule(wildcardGroup)},
	{"the URL is not encoded", anyone + "Disallow: /é", "/é", noRule(wildcardGroup)},
	{"invalid bytes are shown escaped", anyone + "Disallow: /\xe9", "/%E9", blocked(wildcardGroup, "/%E9", 2)},
	{"robots.txt has no exception", anyone + "Disallow: /", "/robots.txt", blocked(wildcardGroup, "/", 2)},

	{"text after the token", "User-agent: Bot/1.0\nDisallow: /", "/", blocked(namedGroup, "/", 2)},
	{"a list names its first", "User-agent: Other, Bot\nDisallow: /", "/", noRule(noGroup)},
	{"a digit ends the token", "User-agent: Bot2Go\nDisallow: /", "/", blocked(namedGroup, "/", 2)},
	{"text after the star", "User-agent: * all\nDisallow: /", "/", blocked(wildcardGroup, "/", 2)},
	{"a star before a name", "User-agent: *Bot\nDisallow: /", "/", noRule(noGroup)},
	{"no colon, two words", "User-agent Bot\nDisallow \t/", "/", blocked(namedGroup, "/", 2)},
	{"no colon, three words", anyone + "Disallow / now", "/", noRule(wildcardGroup)},
	{"useragent, dissallow", "useragent: Bot\ndissallow: /", "/", blocked(namedGroup, "/", 2)},
	{"user agent, dissalow", "user agent: Bot\ndissalow: /", "/", blocked(namedGroup, "/", 2)},
	{"disalow", anyone + "disalow: /", "/", blocked(wildcardGroup, "/", 2)},
	{"diasllow", anyone + "diasllow: /", "/", blocked(wildcardGroup, "/", 2)},
	{"disallaw", anyone + "disallaw: /", "/", blocked(wildcardGroup, "/", 2)},
	{"longer keys", "User-agents: Bot\nDisallowed: /", "/", blocked(namedGroup, "/", 2)},
	{"index.html allows its folder", anyone + "Disallow: /\nAllow: /index.html", "/", allowed(wildcardGroup, "/index.html", 3)},
	{"and nothing else in it", anyone + "Disallow: /\nAllow: /index.html", "/a", blocked(wildcardGroup, "/", 2)},
	{"but does not disallow it", anyone + "Disallow: /index.html", "/", noRule(wildcardGroup)},
	{"a long line is cut", anyone + "Disallow: /" + strings.Repeat(" ", maxLine) + "x", "/", blocked(wildcardGroup, "/", 2)},
}

func TestCheck(t *testing.T) {
	for _, c := range verdictCases {
		if got := Parse([]byte(c.body)).Check("Bot", c.url); got != c.want {
			t.Errorf("%s: got %+v, want %+v", c.name, got, c.want)
		}
	}
}

func TestSizeLimit(t *testing.T) {
	// endingAtLimit places the end of head at the limit.
	endingAtLimit := func(head, rest string) *File {
		return Parse([]byte(anyone + strings.Repeat("#", MaxBytes-len(anyone)-len(head)-1) + "\n" + head + rest))
	}
	for _, c := range []struct {
		head, rest string
		want       Verdict
	}{
		{"Disallow: /", "", blocked(wildcardGroup, "/", 3)},
		{"Disallow: /", "\nAllow: /\n", blocked(wildcardGroup, "/", 3)},
		{"Disallow: /", "private\n", noRule(wildcardGroup)},
		{"\n", "Disallow: /\n", noRule(wildcardGroup)},
	} {
		f := endingAtLimit(c.head, c.rest)
		if got := f.Check("Bot", "/"); got != c.want {
			t.Errorf("%q then %q: got %+v", c.head, c.rest, got)
		}
	}
}

func TestRecords(t *testing.T) {
	f := Parse([]byte("Sitemap: /a\x1b.xml\nCrawl-delay: 1\n" + anyone + "content-signal: ai-train=no\nAllow: /\n" +
		"User-agent: Bot\nDisallow:\ncrawl-delay: 5\nsite-map: /b.xml\nHost: x"))
	for _, c := range []struct{ got, want []Record }{
		{f.Sitemaps, []Record{{"Sitemap", "/a%1B.xml", 1}, {"Sitemap", "/b.xml", 9}}},
		{f.Records("Bot"), []Record{{"Crawl-delay", "5", 8}}},
		{f.Records("Other"), []Record{{"Content-Signal", "ai-train=no", 4}}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("got %v, want %v", c.got, c.want)
		}
	}
}

// A matcher that backtracks would not finish this.
func TestManyStars(t *testing.T) {
	f := Parse([]byte(anyone + "Disallow: /" + strings.Repeat("*a", 5000) + "*b$"))
	path := "/" + strings.Repeat("a", 100_000)
	if !f.Check("Bot", path).Allowed || f.Check("Bot", path+"b").Allowed {
		t.Error("want only the path that ends in b blocked")
	}
}
