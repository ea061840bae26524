package crawl

import (
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The header is domainColumns, then the tokenColumns of each token, then noteColumn.
var domainColumns = []string{
	"domain", "rank", "state", "http_status", "redirects",
	"robots_bytes", "truncated", "sha256", "fetched_at", "llms_txt",
}

var cellsPerToken = len(tokenColumns(""))

func tokenColumns(token string) []string {
	return []string{token, token + "_group", token + "_rule", token + "_line"}
}

const noteColumn = "note"

// Write writes the dataset as CSV, and returns a line that counts its states.
func (s *Survey) Write(out io.Writer) (summary string, err error) {
	header := slices.Clone(domainColumns)
	for _, token := range s.tokens {
		header = append(header, tokenColumns(token)...)
	}
	w := csv.NewWriter(out)
	w.Write(append(header, noteColumn)) // w.Error reports what any Write met
	states := map[string]int{}
	for _, d := range s.domains {
		c := s.index.outcome(d.host, robotsPath)
		w.Write(s.row(d, c))
		states[c.state]++
	}
	w.Flush()
	var counts []string
	for _, state := range []string{parsed, html, absent, refused, serverError, redirectLimit, unreachable} {
		if states[state] > 0 {
			counts = append(counts, fmt.Sprint(states[state], " ", state))
		}
	}
	return fmt.Sprintf("domains: %d (%s)", len(s.domains), strings.Join(counts, ", ")), w.Error()
}

func (s *Survey) row(d domain, c chain) []string {
	var status, redirects, size, truncated, hash, date string
	if c.status != 0 {
		status = strconv.Itoa(c.status)
	}
	if c.status != 0 || len(c.hops) > 0 {
		redirects = strconv.Itoa(len(c.hops))
	}
	if c.body != nil {
		truncated = strconv.FormatBool(c.body.truncated)
		if c.body.size <= maxBody {
			size, hash = strconv.FormatInt(c.body.size, 10), hex.EncodeToString(c.body.sha256[:])
		}
	}
	if !c.date.IsZero() {
		date = c.date.UTC().Format(time.RFC3339)
	}
	verdicts := make([]string, len(s.tokens)*cellsPerToken)
	if c.state == parsed {
		verdicts = strings.Split(c.body.verdicts.Value(), "\t")
	}
	llmsTxt := s.index.outcome(d.host, llmsPath).capture
	llms := llmsCell(llmsTxt, c.capture)
	if llms == "valid" && llmsTxt.body.banner {
		c.note = strings.TrimPrefix(c.note+"; llms.txt has text above its heading", "; ")
	}
	cells := []string{d.name, d.rank, c.state, status, redirects, size, truncated, hash, date, llms}
	return append(append(cells, verdicts...), c.note)
}
