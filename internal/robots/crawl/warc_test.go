package crawl

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// wgetRun is the records of one run of wget.
func wgetRun(filename string) []string {
	return []string{
		record("warcinfo", "", "software: Wget/1.21\r\nwget-arguments: \"-i\" \"urls.txt\"\r\n", "WARC-Filename: "+filename),
		record("request", aRobots, "GET /robots.txt HTTP/1.1\r\n\r\n"),
		response(aRobots, 200, blockAll),
		record("metadata", wgetTrailer+"MANIFEST.txt", "<urn:uuid:0>\n"),
	}
}

func TestEveryCutIsAnError(t *testing.T) {
	records := wgetRun("a.warc")
	plain := strings.Join(records, "")
	for name, whole := range map[string]string{"plain": plain, "gzip by record": zipped(records...), "gzip whole": zipped(plain)} {
		t.Run(name, func(t *testing.T) {
			o := files{"a.warc": whole}.options(t, "a.warc")
			survey(t, o).want(t, "domain,GPTBot", "a.example,blocked")
			for size := len(whole) - 1; size >= 0; size-- {
				if err := os.Truncate(filepath.Join(o.Dir, "a.warc"), int64(size)); err != nil {
					t.Fatal(err)
				}
				want := "a.warc: the archive is cut off"
				if size < len(warcMagic) && !strings.HasPrefix(whole[:size], gzipMagic) {
					want = "a.warc: this is not a WARC file"
				}
				if r := survey(t, o); len(r.rows) > 0 || !strings.HasPrefix(r.problems, want) {
					t.Fatalf("cut at %d of %d: %d rows, and %q", size, len(whole), len(r.rows), r.problems)
				}
			}
		})
	}
}

func TestDamage(t *testing.T) {
	good, run := response(aRobots, 200, blockAll), wgetRun("a.warc")
	badSum := []byte(zipped(good))
	badSum[len(badSum)-5]++
	for name, content := range map[string]string{
		"a changed byte":          strings.Replace(good, "Disallow", "Xisallow", 1),
		"a gzip checksum":         string(badSum),
		"text between records":    good + "junk" + good,
		"a cut, then another run": strings.Join(append(run[:3:3], run...), ""),
	} {
		if r := surveyRecords(t, content); len(r.rows) > 0 || !strings.HasPrefix(r.problems, "a.warc: the archive is cut off") {
			t.Errorf("%s: %d rows, and %q", name, len(r.rows), r.problems)
		}
	}
}

func TestHarmlessOddities(t *testing.T) {
	good := response(aRobots, 200, blockAll)
	for name, records := range map[string][]string{
		"a part of a split run":  wgetRun("a-00001.warc.gz")[:3],
		"two runs":               append(wgetRun("a.warc"), wgetRun("b.warc")...),
		"blank lines":            {good, "\r\n", good, "\n"},
		"a URL that is none":     {response("https://[", 200, ""), response("dns:a.example", 200, ""), good},
		"an unknown record type": {record("screenshot", aRobots, "x"), good},
	} {
		t.Run(name, func(t *testing.T) { surveyRecords(t, records...).want(t, "domain,GPTBot", "a.example,blocked") })
	}
}

// TestWget2013 reads a real capture from iipc/webarchive-commons, which is kept
// outside this repository.
func TestWget2013(t *testing.T) {
	path := need.SharedPath(t, "robots/wget-2013.warc.gz")
	const columns = "domain,state,http_status,redirects,robots_bytes,truncated,sha256,fetched_at,llms_txt,GPTBot,GPTBot_group,Teoma_group"
	const rest = ",727,false,397ac59df77f770ec2375753caa046604f0c1396ace76b0ac48a22b2768c5e77,2013-10-21T21:53:07Z,,no_rule,wildcard,named"
	f := files{"agents.csv": "token\nGPTBot\nTeoma\n"}
	survey(t, f.options(t, path)).want(t, columns, "www.archive.org,parsed,200,1"+rest)
	f["ranked.csv"] = "1,archive.org\n2,www.archive.org\n"
	survey(t, f.options(t, path)).want(t, columns, "archive.org,parsed,200,0"+rest, "www.archive.org,parsed,200,1"+rest)
}
