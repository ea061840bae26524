package engine

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestManualExamples(t *testing.T) {
	for _, page := range []string{"report.md", "samples.md"} {
		t.Run(page, func(t *testing.T) { checkExample(t, readFile(t, "../../../docs/reference/"+page)) })
	}
}

func checkExample(t *testing.T, manual string) {
	block := func(language string) string {
		_, rest, _ := strings.Cut(manual, "```"+language+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	result, problems := computeIn(t, fstest.MapFS{"data/r/report.toml": {Data: []byte(block("toml"))}, "data/r/poll.csv": {Data: []byte(block("csv"))}}, "r")
	if problems != "" {
		t.Fatal(problems)
	}
	// The manual also shows the command, a header and each cell's measure.
	table := strings.SplitN(strings.TrimSpace(block("console")), "\n", 3)[2]
	if got, want := listCells(result.Metrics), regexp.MustCompile(`  +[a-z]+  +`).ReplaceAllString(table, " "); got != want {
		t.Errorf("got\n%s\nthe manual shows\n%s", got, want)
	}
}
