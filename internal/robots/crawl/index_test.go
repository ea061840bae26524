package crawl

import (
	"fmt"
	"slices"
	"testing"
)

const chainColumns = "domain,state,http_status,redirects,GPTBot"

// hops redirects a.example's robots.txt n times, to a file that blocks all.
func hops(n int) []string {
	records, at := []string{}, aRobots
	for i := range n {
		next := fmt.Sprint("https://cdn.example/", i)
		records, at = append(records, redirect(at, next)), next
	}
	return append(records, response(at, 200, blockAll))
}

func TestChains(t *testing.T) {
	const b, www = "https://b.example/robots.txt", "https://www.a.example/robots.txt"
	dated := func(status int, body, day string) string {
		return record("response", aRobots, message(status, body), "WARC-Date: 2026-01-"+day+"T00:00:00Z")
	}
	for _, c := range []struct {
		name          string
		records, want []string
	}{
		{"five redirects", hops(5), []string{"a.example,parsed,200,5,blocked"}},
		{"six redirects", hops(6), []string{"a.example,redirect_limit,301,5,"}},
		{"a loop", []string{redirect(aRobots, "/robots.txt")}, []string{"a.example,redirect_limit,301,5,"}},
		{"a lost target", hops(2)[:2], []string{"a.example,unreachable,301,2,"}},
		{"a target that never answered", []string{redirect(aRobots, b), record("request", b, "GET")}, []string{"a.example,unreachable,301,1,"}},
		{"a host that never answered", []string{record("request", b, "GET")}, []string{"b.example,unreachable,,,"}},
		{"a revisit", []string{record("revisit", b, message(200, ""))}, []string{"b.example,unreachable,,,"}},
		{"to the home page", []string{redirect(aRobots, "/"), response("https://a.example", 200, "<html>")}, []string{"a.example,html,200,1,"}},
		{
			"a Location in another spelling",
			[]string{redirect(aRobots, "//BÜCHER.example:443/x/../é b?q=%7e#top"), response("https://xn--bcher-kva.example/%C3%A9%20b?q=~", 200, blockAll)},
			[]string{"a.example,parsed,200,1,blocked"},
		},
		{
			"a target gets no row",
			[]string{redirect("http://a.example/robots.txt", aRobots), redirect(aRobots, www), response(www, 200, blockAll)},
			[]string{"a.example,parsed,200,2,blocked"},
		},
		{
			"unless it was also asked for itself",
			[]string{redirect(aRobots, b), response(b, 200, blockAll), response(b, 200, blockAll)},
			[]string{"a.example,parsed,200,1,blocked", "b.example,parsed,200,0,blocked"},
		},
		{"the newer answer wins", []string{dated(200, blockAll, "02"), dated(404, "", "01")}, []string{"a.example,parsed,200,0,blocked"}},
		{"an answer beats a newer failure", []string{dated(200, blockAll, "01"), dated(503, "", "02")}, []string{"a.example,parsed,200,0,blocked"}},
		{"https beats http", []string{response("http://a.example/robots.txt", 404, ""), response(aRobots, 200, blockAll)}, []string{"a.example,parsed,200,0,blocked"}},
		{"unless it failed", []string{response("http://a.example/robots.txt", 404, ""), response(aRobots, 502, "")}, []string{"a.example,absent,404,0,"}},
		{
			"a port is a site of its own, and a subfolder none",
			[]string{response("https://a.example:8443/robots.txt", 404, ""), response("https://b.example/x/robots.txt", 200, ""), response(aRobots, 403, "")},
			[]string{"a.example,refused,403,0,", "a.example:8443,absent,404,0,"},
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			surveyRecords(t, c.records...).want(t, chainColumns, c.want...)
			slices.Reverse(c.records)
			surveyRecords(t, c.records...).want(t, chainColumns, c.want...)
		})
	}
}

func TestLoopBetweenHosts(t *testing.T) {
	const b = "https://b.example/robots.txt"
	surveyRecords(t, redirect(b, aRobots), redirect(aRobots, b)).want(t, chainColumns, "b.example,redirect_limit,301,5,")
}

func TestChainAcrossArchives(t *testing.T) {
	records := hops(1)
	survey(t, files{"a.warc.gz": zipped(records[1]), "b.warc": records[0]}.options(t, "a.warc.gz", "b.warc")).
		want(t, chainColumns, "a.example,parsed,200,1,blocked")
}
