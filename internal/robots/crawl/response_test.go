package crawl

import (
	"bytes"
	"cmp"
	"compress/zlib"
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/robots"
)

const aRobots = "https://a.example/robots.txt"

func TestRow(t *testing.T) {
	body := "User-agent: GPTBot\nDisallow: /\nUser-agent: *\nAllow: /$\nUser-agent: CCBot\nDisallow:"
	r := survey(t, files{"agents.csv": agents + "CCBot\n", "a.warc": response(aRobots, 200, body)}.options(t, "a.warc"))
	r.want(t, strings.Join(r.rows[0], ","), fmt.Sprintf("a.example,,parsed,200,0,82,false,%x,2026-01-02T03:04:05Z,,", sha256.Sum256([]byte(body)))+
		"blocked,named,Disallow: /,2,allowed,wildcard,Allow: /$,4,no_rule,named,,,")
	want := "domain,rank,state,http_status,redirects,robots_bytes,truncated,sha256,fetched_at,llms_txt,GPTBot,GPTBot_group,GPTBot_rule,GPTBot_line,Googlebot,"
	if got := strings.Join(r.rows[0], ","); !strings.HasPrefix(got, want) || !strings.HasSuffix(got, ",CCBot_line,note") {
		t.Errorf("the header is %s", got)
	}
}

func TestStates(t *testing.T) {
	var deflated bytes.Buffer
	w := zlib.NewWriter(&deflated)
	w.Write([]byte(blockAll))
	w.Close()
	// The limit falls just after "Disallow: /".
	long := "User-agent: *\n" + strings.Repeat("#", robots.MaxBytes-26) + "\nDisallow: /private\nDisallow: /\n"
	for _, c := range []struct{ name, message, field, want string }{
		{"rules", message(200, blockAll), "", "parsed,200,26,false,blocked,"},
		{"empty", message(200, ""), "", "parsed,200,0,false,no_rule,"},
		{"no content", message(204, ""), "", "parsed,204,0,false,no_rule,"},
		{"comments labelled HTML", message(200, "# hi\n", "Content-Type: text/html"), "", "parsed,200,5,false,no_rule,"},
		{"rules labelled HTML", message(200, blockAll, "Content-Type: text/html"), "", "parsed,200,26,false,blocked,"},
		{"HTML labelled text", message(200, "\n<html>", "Content-Type: text/plain"), "", "html,200,7,false,,"},
		{"a comment above rules", message(200, "<!-- note -->\n"+blockAll), "", "parsed,200,40,false,blocked,"},
		{"a comment above a page", message(200, "<!-- note --> <html>"), "", "html,200,20,false,,"},
		{"a challenge", message(202, "", "x-amzn-waf-action: challenge"), "", "refused,202,,,,a firewall answered with a challenge"},
		{"raw deflate", message(200, deflated.String()[2:deflated.Len()-4], "Content-Encoding: deflate"), "", "parsed,200,26,false,blocked,"},
		{"chunks that end in LF", message(200, "9;x\n"+blockAll[:9]+"\n11\n"+blockAll[9:]+"\n0\n\n", "Transfer-Encoding: chunked"), "", "parsed,200,26,false,blocked,"},
		{"no last chunk", message(200, "1a\r\n"+blockAll+"\r\n", "Transfer-Encoding: chunked"), "", "unreachable,200,26,true,,the body is incomplete"},
		{"a page without tags", message(200, "Not found", "content-type: Text/HTML"), "", "html,200,9,false,,"},
		{"a page with rules", message(200, "<pre>\n"+blockAll), "", "html,200,32,false,,the page holds rules"},
		{"other text", message(200, `{"ok":0}`), "", "parsed,200,8,false,no_rule,no line is robots.txt syntax"},
		{"UTF-16", message(200, "\xff\xfeU\x00"), "", "parsed,200,4,false,no_rule,UTF-16 gives no rules"},
		{"404 with rules", message(404, blockAll), "", "absent,404,,,,"},
		{"410", message(410, ""), "", "absent,410,,,,"},
		{"401", message(401, ""), "", "refused,401,,,,"},
		{"429", message(429, ""), "", "server_error,429,,,,"},
		{"500 with rules", message(500, blockAll), "", "server_error,500,,,,"},
		{"999", message(999, ""), "", "server_error,999,,,,"},
		{"304", message(304, ""), "", "unreachable,304,,,,the redirect leads nowhere"},
		{"redirect to another scheme", message(302, "", "Location: ftp://a.example/"), "", "unreachable,302,,,,the redirect leads nowhere"},
		{"early hints", message(103, message(200, blockAll)), "", "parsed,200,26,false,blocked,"},
		{"malformed headers", message(200, blockAll, "Bad header", "X Y: "+strings.Repeat("z", 40_000)), "", "parsed,200,26,false,blocked,"},
		{"not HTTP", blockAll, "", "unreachable,,,,,the answer is not HTTP"},
		{"half a header", "HTTP/1.1 200 OK\r\nServer: x", "", "unreachable,,,,,the answer is not HTTP"},
		{"chunked", message(200, "9\r\n"+blockAll[:9]+"\r\n11\r\n"+blockAll[9:]+"\r\n0\r\n\r\n", "Transfer-Encoding: chunked"), "", "parsed,200,26,false,blocked,"},
		{"gzip", message(200, zipped(blockAll), "Content-Encoding: gzip"), "", "parsed,200,26,false,blocked,"},
		{"empty gzip", message(200, "", "Content-Encoding: gzip", "Content-Length: 0"), "", "parsed,200,0,false,no_rule,"},
		{"deflate", message(200, deflated.String(), "Content-Encoding: deflate"), "", "parsed,200,26,false,blocked,"},
		{"a mistaken coding", message(200, blockAll, "Content-Encoding: UTF-8"), "", "parsed,200,26,false,blocked,"},
		{"brotli", message(200, "\x1b\x19", "Content-Encoding: br"), "", "unreachable,200,,,,the body's encoding cannot be read"},
		{"Common Crawl", message(200, blockAll, "X-Crawler-Content-Encoding: gzip", "X-Crawler-Transfer-Encoding: chunked", "X-Crawler-Content-Length: 9"), "", "parsed,200,26,false,blocked,"},
		{"short of its length", message(200, blockAll, "Content-Length: 90"), "", "unreachable,200,26,true,,the body is incomplete"},
		{"a cut chunk", message(200, "50\r\n"+blockAll, "Transfer-Encoding: chunked"), "", "unreachable,200,26,true,,the body is incomplete"},
		{"a resumed transfer", message(206, blockAll), "", "unreachable,206,,,,the body is incomplete"},
		{"marked as timed out", message(200, blockAll), "WARC-Truncated: time", "unreachable,200,26,true,,the body is incomplete"},
		{"marked as capped", message(200, blockAll[:25]), "WARC-Truncated: length", "parsed,200,25,true,no_rule,the collector kept less than 500 KiB"},
		{"past the limit", message(200, long), "", "parsed,200,512020,true,no_rule,"},
		{"a rule just inside the limit", message(200, long[:robots.MaxBytes]), "", "parsed,200,512000,false,blocked,"},
		{"too large to measure", message(200, zipped(blockAll)+strings.Repeat(zipped(strings.Repeat("#", 1<<20)), 65), "Content-Encoding: gzip"), "", "parsed,200,,true,blocked,"},
	} {
		t.Run(c.name, func(t *testing.T) {
			surveyRecords(t, record("response", aRobots, c.message, cmp.Or(c.field, "WARC-IP-Address: 192.0.2.1"))).
				want(t, "state,http_status,robots_bytes,truncated,GPTBot,note", c.want)
		})
	}
}

func TestLLMsBelowABanner(t *testing.T) {
	for _, banner := range []string{"Generated by Yoast SEO v25.3, this is an llms.txt file.\r\n\r\n", "\ufeff<!-- plug-in -->\n"} {
		surveyRecords(t, response(aRobots, 200, ""), response("https://a.example/llms.txt", 200, banner+"# Site\n")).want(t, "llms_txt,note", "valid,llms.txt has text above its heading")
	}
	surveyRecords(t, response(aRobots, 200, ""), response("https://a.example/llms.txt", 200, "\ufeff\n# Site\nText\n# More")).want(t, "llms_txt,note", "valid,")
}

func TestLLMs(t *testing.T) {
	const policy = "# As a condition of access, you agree to these signals\n"
	for _, c := range []struct {
		status     int
		body, want string
	}{
		{200, "# Site", "valid"},
		{200, "\ufeff\r\n \n# 网站\n\n> Summary\n<p>x</p>", "valid"},
		{200, "Site\n====\n", "valid"},
		{200, "# Site\n- [Docs](/d)\n" + blockAll, "valid"},
		{200, "", "invalid"},
		{200, "#\nSite", "invalid"},
		{200, "## Site", "invalid"},
		{200, "#Site", "invalid"},
		{200, "    # code", "invalid"},
		{200, "One\nTwo\nThree\nFour\n# Site", "invalid"},
		{200, "<!doctype html>\n# Site", "invalid"},
		{200, "# robots.txt\n" + blockAll, "invalid"},
		{200, policy, "invalid"},
		{404, "# Not found", "absent"},
		{403, "", ""},
		{429, "", ""},
		{503, "# Down", ""},
	} {
		t.Run(c.body, func(t *testing.T) {
			surveyRecords(t, response(aRobots, 200, policy), response("https://a.example/llms.txt", c.status, c.body)).want(t, "llms_txt", c.want)
		})
	}
}
