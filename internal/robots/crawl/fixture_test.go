package crawl

import (
	"bytes"
	"compress/gzip"
	"crypto/sha1"
	"encoding/base32"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

const (
	blockAll = "User-agent: *\nDisallow: /\n"
	agents   = "token\nGPTBot\nGooglebot\n"
)

// record writes a WARC record as wget does. Each of fields is a further header line.
func record(kind, url, block string, fields ...string) string {
	digest := sha1.Sum([]byte(block))
	header := append([]string{
		"WARC/1.0", "WARC-Type: " + kind, "WARC-Target-URI: <" + url + ">",
		"WARC-Record-ID: <urn:uuid:00000000-0000-4000-8000-000000000000>",
		"WARC-Block-Digest: sha1:" + base32.StdEncoding.EncodeToString(digest[:]),
		"Content-Type: application/http;msgtype=" + kind, fmt.Sprint("Content-Length: ", len(block)),
	}, fields...)
	if !strings.Contains(strings.Join(fields, ""), "WARC-Date") {
		header = append(header, "WARC-Date: 2026-01-02T03:04:05Z")
	}
	return strings.Join(header, "\r\n") + "\r\n\r\n" + block + "\r\n\r\n"
}

func message(status int, body string, header ...string) string {
	return strings.Join(append([]string{fmt.Sprintf("HTTP/1.1 %d X", status)}, header...), "\r\n") + "\r\n\r\n" + body
}

func response(url string, status int, body string, header ...string) string {
	return record("response", url, message(status, body, header...))
}

func redirect(from, to string) string { return response(from, 301, "", "Location: "+to) }

// zipped makes one gzip member of each part.
func zipped(parts ...string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	for _, part := range parts {
		w.Reset(&b)
		w.Write([]byte(part))
		w.Close()
	}
	return b.String()
}

// files maps names to contents.
type files map[string]string

// options writes the files to a new folder, with agents.csv unless they have
// one. If they have ranked.csv, it is the list of domains.
func (f files) options(t testing.TB, inputs ...string) Options {
	o := Options{Dir: t.TempDir(), Agents: "agents.csv", Inputs: inputs}
	if _, ok := f["ranked.csv"]; ok {
		o.Domains = "ranked.csv"
	}
	write := func(name, content string) {
		path := filepath.Join(o.Dir, name)
		os.MkdirAll(filepath.Dir(path), 0o777)
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(o.Agents, agents)
	for name, content := range f {
		write(name, content)
	}
	return o
}

// A result is a survey's dataset, with a header unless it failed, and its problems.
type result struct {
	rows     [][]string
	problems string
}

func survey(t testing.TB, o Options) result {
	t.Helper()
	var problems diag.List
	var out bytes.Buffer
	if s := Read(t.Context(), o, &problems); s != nil {
		if _, err := s.Write(&out); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := csv.NewReader(&out).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return result{rows, problems.String()}
}

func surveyRecords(t *testing.T, records ...string) result {
	t.Helper()
	return survey(t, files{"a.warc": strings.Join(records, "")}.options(t, "a.warc"))
}

// want compares some columns of all rows. Both are written with commas.
func (r result) want(t *testing.T, columns string, rows ...string) {
	t.Helper()
	if len(r.rows) == 0 {
		t.Fatalf("no dataset: %s", r.problems)
	}
	position := map[string]int{}
	for i, name := range r.rows[0] {
		position[name] = i
	}
	var got []string
	for _, row := range r.rows[1:] {
		var cells []string
		for name := range strings.SplitSeq(columns, ",") {
			cells = append(cells, row[position[name]])
		}
		got = append(got, strings.Join(cells, ","))
	}
	if got, want := strings.Join(got, "\n"), strings.Join(rows, "\n"); got != want {
		t.Errorf("%s:\n%s\nwant:\n%s", columns, got, want)
	}
}
