package crawl

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/heap"
)

var fourteen = strings.Fields(`OAI-SearchBot ChatGPT-User GPTBot Googlebot Google-Extended Claude-SearchBot Claude-User
	ClaudeBot PerplexityBot Perplexity-User Bingbot Applebot-Extended Bytespider CCBot`)

// crawl archives a request and a response for each of many sites, gzipped
// record by record. Each file has that many rules for *, and a few named groups.
func crawl(t testing.TB, sites, rules int) Options {
	var records []string
	for site := range sites {
		var body strings.Builder
		fmt.Fprintf(&body, "# robots.txt of site %d\nUser-agent: *\n", site)
		for rule := range rules {
			fmt.Fprintf(&body, "Disallow: /section-%d/*?page=%d\n", site*rule%9973, rule)
		}
		for i := range site % 8 {
			fmt.Fprintf(&body, "\nUser-agent: %s\nDisallow: /\n", fourteen[(site+i*3)%len(fourteen)])
		}
		url := fmt.Sprintf("https://site%d.example/robots.txt", site)
		records = append(records, record("request", url, "GET /robots.txt HTTP/1.1\r\nUser-Agent: Wget/1.21\r\nAccept: */*\r\n\r\n"),
			response(url, 200, body.String(), "Server: nginx", "Date: Fri, 02 Jan 2026 03:04:05 GMT", "Content-Type: text/plain",
				fmt.Sprint("Content-Length: ", body.Len()), "Connection: keep-alive", "Cache-Control: max-age=3600"))
	}
	return files{"agents.csv": "token\n" + strings.Join(fourteen, "\n"), "a.warc.gz": zipped(records...)}.options(t, "a.warc.gz")
}

// heldPerSite returns the memory that a survey holds once all input is read.
func heldPerSite(t testing.TB, o Options) float64 {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only demotes what sync.Pool holds
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	var problems diag.List
	before := live()
	s := Read(t.Context(), o, &problems)
	if s == nil {
		t.Fatal(&problems)
	}
	return (live() - before) / float64(len(s.domains))
}

func TestBodiesAreNotKept(t *testing.T) {
	if held := heldPerSite(t, crawl(t, 100, 3000)); held > 5000 {
		t.Errorf("the survey holds %.0f bytes for each file of 100,000 bytes", held)
	}
}

// BenchmarkSurvey goes from a gzipped archive to CSV, for 14 agents.
func BenchmarkSurvey(b *testing.B) {
	heap.Streams.Keep() // as the command does
	for _, c := range []struct {
		name         string
		sites, rules int
	}{{"2KB", 10_000, 55}, {"20KB", 2000, 600}, {"200KB", 500, 5800}} {
		b.Run(c.name, func(b *testing.B) {
			o := crawl(b, c.sites, c.rules)
			held := heldPerSite(b, o)
			for b.Loop() {
				if _, err := Read(b.Context(), o, new(diag.List)).Write(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N*c.sites)/b.Elapsed().Seconds(), "files/s")
			b.ReportMetric(held, "held-B/file")
		})
	}
}
