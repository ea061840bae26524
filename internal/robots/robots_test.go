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
	{"empty file", "", "/", noRule(None)},
	{"CR ends a line", "User-agent: *\r\rDisallow: /", "/", blocked(Wildcard, "/", 3)},
	{"CRLF ends one line", "User-agent: *\r\n\r\nDisallow: /\r\n", "/", blocked(Wildcard, "/", 3)},
	{"CR before CRLF", "User-agent: *\r\r\nDisallow: /", "/", blocked(Wildcard, "/", 3)},
	{"comments and space", " \tUser-agent\t: Bot # us\n#Allow: /a\n Disallow :\t/a#b", "/a", blocked(Named, "/a", 3)},
	{"keys and agents ignore case", "USER-AGENT: bOT\ndisallow: /", "/", blocked(Named, "/", 2)},
	{"paths keep case", anyone + "Disallow: /A", "/a", noRule(Wildcard)},
	{"a bad line is skipped", anyone + "<b>\xff\xfe what\nDisallow: /", "/", blocked(Wildcard, "/", 3)},
	{"BOM", bom + anyone + "Disallow: /", "/", blocked(Wildcard, "/", 2)},
	{"partial BOM", bom[:2] + anyone + "Disallow: /", "/", blocked(Wildcard, "/", 2)},
	{"a later BOM spoils its line", anyone + bom + "Disallow: /", "/", noRule(Wildcard)},
	{"UTF-16", "\xff\xfe" + strings.Join(strings.Split(anyone+"Disallow: /\n", ""), "\x00"), "/", noRule(None)},
	{"NUL ends the text", anyone + "Disallow: /\x00x", "/", blocked(Wildcard, "/", 2)},
	{"U+00A0 is no space", anyone + "Disallow:\u00a0/", "/", noRule(Wildcard)},

	{"agents share a group", "User-agent: Bot\nUser-agent: b\nDisallow: /", "/", blocked(Named, "/", 3)},
	{"an empty rule closes the list", "User-agent: Bot\nDisallow:\nUser-agent: b\nDisallow: /", "/", noRule(Named)},
	{"other lines do not", anyone + "Crawl-delay: 5\nSitemap: /s\n\nUser-agent: b\nDisallow: /", "/", blocked(Wildcard, "/", 6)},
	{"rules before any agent", "Disallow: /\n" + anyone, "/", noRule(Wildcard)},
	{"a longer token", "User-agent: Bot-Extended\nDisallow: /", "/", noRule(None)},
	{"a shorter token", "User-agent: Bo\nDisallow: /", "/", noRule(None)},
	{"named groups merge", "User-agent: Bot\nDisallow: /\nUser-agent: b\nAllow: /ab\nUser-agent: Bot\nAllow: /a", "/ab", allowed(Named, "/a", 6)},
	{"wildcard groups merge", anyone + "Allow: /\n" + anyone + "Disallow: /a", "/a", blocked(Wildcard, "/a", 4)},
	{"named hides wildcard", anyone + "Disallow: /\nUser-agent: Bot\nDisallow: /a", "/", noRule(Named)},
	{"named without rules", anyone + "Disallow: /\nUser-agent: Bot", "/", noRule(Named)},
	{"named and wildcard in one group", anyone + "User-agent: Bot\nDisallow: /", "/", blocked(Named, "/", 3)},

	{"prefix with query", anyone + "Disallow: /a?b", "https://x.example/a?b=1#c", blocked(Wildcard, "/a?b", 2)},
	{"a host alone is the root", anyone + "Disallow: /$", "https://x.example:8/#a", blocked(Wildcard, "/$", 2)},
	{"a query without a path", anyone + "Disallow: /?q", "https://x.example?q", blocked(Wildcard, "/?q", 2)},
	{"a URL inside a path", anyone + "Disallow: /go", "/go?to=https://x.example/", blocked(Wildcard, "/go", 2)},
	{"two slashes start a path", anyone + "Disallow: //a", "//a/b", blocked(Wildcard, "//a", 2)},
	{"star spans slashes", anyone + "Disallow: /a*z", "/a/b/z/c", blocked(Wildcard, "/a*z", 2)},
	{"leading star", anyone + "Disallow: *.gif$", "/a.gif.gif", blocked(Wildcard, "*.gif$", 2)},
	{"dollar anchors", anyone + "Disallow: /a$", "/ab", noRule(Wildcard)},
	{"an inner dollar is literal", anyone + "Disallow: /a$b", "/a$b", blocked(Wildcard, "/a$b", 2)},
	{"longest wins", anyone + "Allow: /\nDisallow: /*", "/", blocked(Wildcard, "/*", 3)},
	{"dollar counts", anyone + "Disallow: /\nAllow: /$", "/", allowed(Wildcard, "/$", 3)},
	{"Allow wins a tie when last", anyone + "Disallow: /\nAllow: /", "/", allowed(Wildcard, "/", 3)},
	{"Allow wins a tie when first", anyone + "Allow: /\nDisallow: /", "/", allowed(Wildcard, "/", 2)},
	{"the first of equal rules is named", anyone + "Disallow: /\nDisallow: /", "/", blocked(Wildcard, "/", 2)},
	{"length is taken after escaping", anyone + "Allow: /%C3%\nDisallow: /é", "/%C3%A9", blocked(Wildcard, "/é", 3)},
	{"empty rules match nothing", anyone + "Allow:\nDisallow:", "/", noRule(Wildcard)},
	{"no leading slash", anyone + "Disallow: a", "/a", noRule(Wildcard)},
	{"escapes ignore case", anyone + "Disallow: /%c3%A9", "/%C3%a9", blocked(Wildcard, "/%c3%A9", 2)},
	{"escapes are not decoded", anyone + "Disallow: /%62", "/b", noRule(Wildcard)},
	{"the URL is not encoded", anyone + "Disallow: /é", "/é", noRule(Wildcard)},
	{"invalid bytes are shown escaped", anyone + "Disallow: /\xe9", "/%E9", blocked(Wildcard, "/%E9", 2)},
	{"robots.txt has no exception", anyone + "Disallow: /", "/robots.txt", blocked(Wildcard, "/", 2)},

	{"text after the token", "User-agent: Bot/1.0\nDisallow: /", "/", blocked(Named, "/", 2)},
	{"a list names its first", "User-agent: Other, Bot\nDisallow: /", "/", noRule(None)},
	{"a digit ends the token", "User-agent: Bot2Go\nDisallow: /", "/", blocked(Named, "/", 2)},
	{"text after the star", "User-agent: * all\nDisallow: /", "/", blocked(Wildcard, "/", 2)},
	{"a star before a name", "User-agent: *Bot\nDisallow: /", "/", noRule(None)},
	{"no colon, two words", "User-agent Bot\nDisallow \t/", "/", blocked(Named, "/", 2)},
	{"no colon, three words", anyone + "Disallow / now", "/", noRule(Wildcard)},
	{"useragent, dissallow", "useragent: Bot\ndissallow: /", "/", blocked(Named, "/", 2)},
	{"user agent, dissalow", "user agent: Bot\ndissalow: /", "/", blocked(Named, "/", 2)},
	{"disalow", anyone + "disalow: /", "/", blocked(Wildcard, "/", 2)},
	{"diasllow", anyone + "diasllow: /", "/", blocked(Wildcard, "/", 2)},
	{"disallaw", anyone + "disallaw: /", "/", blocked(Wildcard, "/", 2)},
	{"longer keys", "User-agents: Bot\nDisallowed: /", "/", blocked(Named, "/", 2)},
	{"index.html allows its folder", anyone + "Disallow: /\nAllow: /index.html", "/", allowed(Wildcard, "/index.html", 3)},
	{"and nothing else in it", anyone + "Disallow: /\nAllow: /index.html", "/a", blocked(Wildcard, "/", 2)},
	{"but does not disallow it", anyone + "Disallow: /index.html", "/", noRule(Wildcard)},
	{"a long line is cut", anyone + "Disallow: /" + strings.Repeat(" ", maxLine) + "x", "/", blocked(Wildcard, "/", 2)},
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
		{"Disallow: /", "", blocked(Wildcard, "/", 3)},
		{"Disallow: /", "\nAllow: /\n", blocked(Wildcard, "/", 3)},
		{"Disallow: /", "private\n", noRule(Wildcard)},
		{"\n", "Disallow: /\n", noRule(Wildcard)},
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
