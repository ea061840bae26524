package engine

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/tools/need"
)

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestReferenceSite(t *testing.T) {
	result, problems := computeIn(t, os.DirFS("../../../examples/reference"), "reference")
	if problems != "" {
		t.Fatal(problems)
	}
	rows := strings.Split(strings.TrimSuffix(readFile(t, "../../../examples/reference/expected.tsv"), "\n"), "\n")[1:]
	if len(rows) != 59 {
		t.Fatalf("expected.tsv has %d cells, want 59", len(rows))
	}
	for _, row := range rows {
		want := strings.Split(row, "\t")
		address, err := metrics.ParseAddress(want[0])
		if err != nil {
			t.Fatal(err)
		}
		_, figure, err := result.Metrics.Figure(address[0])
		if err != nil {
			t.Fatal(err)
		}
		at, err := figure.Find(address)
		if err != nil {
			t.Fatal(err)
		}
		// A blank was not published.
		cell := figure.Cells[at]
		if want[1] != "" && want[1] != strconv.FormatInt(*cell.N, 10) || want[2] != "" && want[2] != strconv.FormatInt(*cell.Of, 10) || want[3] != "" && want[3] != *cell.Value {
			t.Errorf("%s is %s, want n, of and value %q", address, cell, want[1:])
		}
	}
}

// The counts and means are those of Horst, Hill and Gorman's palmerpenguins.
func TestPenguins(t *testing.T) {
	data := need.SharedFile(t, "penguins/penguins.csv")
	report{data: string(data), spec: `missing = ["NA"]
		[groups.kind]
		values = "species"
		[figures]
		birds = { count = 'True', by = "kind" }
		bill = { mean = 'bill_length_mm', by = "kind" }
		mass = { mean = 'body_mass_g', by = "kind", decimals = 0 }`,
	}.wantCells(t, `
		birds.Adelie 152 (152/152)
		birds.Chinstrap 68 (68/68)
		birds.Gentoo 124 (124/124)
		bill.Adelie 38.8 (151/152)
		bill.Chinstrap 48.8 (68/68)
		bill.Gentoo 47.5 (123/124)
		mass.Adelie 3701 (151/152)
		mass.Chinstrap 3733 (68/68)
		mass.Gentoo 5076 (123/124)`)
}

// These counts were made without Imprint.
func TestFlagshipDataset(t *testing.T) {
	data := readFile(t, "../../../data/ai-crawlers/domains.csv")
	header, _, _ := strings.Cut(data, "\n")
	m := report{data: data, side: "token\n" + strings.Join(strings.Split(header, ",")[4:], "\n"), spec: `key = "domain"
		[define]
		answered = 'robots_txt != "unreachable"'
		[groups]
		tokens = { each = "s.csv", when = 'column(each.token) == "blocked"' }
		ai = { each = "s.csv", when = 'column(each.token) == "blocked"', only = 'each.token not in ["Googlebot", "Bingbot"]' }
		[figures]
		tokens = { size = "tokens" }
		ai_tokens = { size = "ai" }
		answered = { count = 'answered' }
		rules = { count = 'robots_txt == "rules"' }
		any_token = { count = 'any(tokens)', among = 'answered' }
		any_ai = { count = 'any(ai)', among = 'answered' }
		gptbot = { count = 'tokens["GPTBot"]', among = 'answered' }
		gptbot_only = { count = 'not tokens["OAI-SearchBot"]', among = 'GPTBot == "blocked"' }
		llms = { count = 'llms_txt == "yes"' }
		llms_rules = { count = 'llms_txt == "yes"', among = 'robots_txt == "rules"' }`,
	}.wantCells(t, `
		tokens 16
		ai_tokens 14
		answered 1264 (1264/2000)
		rules 915 (915/2000)
		any_token 262 (262/1264)
		any_ai 259 (259/1264)
		gptbot 183 (183/1264)
		gptbot_only 96 (96/183)
		llms 153 (153/2000)
		llms_rules 152 (152/915)`)
	if want := "b2cba26163fd860766de43449126cc581e902b1e402b3c7d0e11bed265160c49"; m.Dataset.SHA256 != want {
		t.Errorf("the hash is %s, want %s", m.Dataset.SHA256, want)
	}
}
