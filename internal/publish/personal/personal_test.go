package personal

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/metrics"
)

// columnOf takes a name and cells between bars. The cells are made up.
func columnOf(text string) *Column {
	cells := strings.Split(text, "|")
	c := &Column{Name: cells[0]}
	for i, cell := range cells[1:] {
		c.Add([]byte(cell), i+2)
	}
	return c
}

func TestEachKindBesideItsInnocentTwins(t *testing.T) {
	for holds, columns := range map[string][]string{
		"e-mail addresses":  {"q7|no|no|ask a@example.org"},
		"network addresses": {"q|192.0.2.1|2001:db8::1", "device|00:00:5e:00:53:01"},
		"telephone numbers": {"q|+44 7700 900001|+44 7700 900002", "q|(202) 555-0101|202-555-0102", "手机|１３８００１３８０００", "contactPhone|07700900001", "q3|07700900001", "contact|555-0100"},
		"birth dates":       {"date_of_birth|1980-01-02|3 May 1975", "生年月日|1980年1月2日"},
		names:               {"Last Name|Xu|Okafor", "q|Mary Example|John Sample|Wei Test", "q|王小明|李小红|张三", "الاسم|محمد مثال|سارة مثال", "氏名|山田 太郎"},
		coordinates:         {"lat|51.50731|48.85661", "where|51.50731, -0.12765"},
		Refusals:            {"Consent given|yes|no|yes", "agree_to_participate|1|0"},
		freeText:            {"Comments|too slow|never on time", "q|the bus is late every single day|I would like a stop near my house|my neighbour parks in the cycle lane"},

		"postal addresses or numbers of documents": {"Home address|1 Sample Road|2 Sample Road", "passport|X1|X2"},
		"": {
			"handle|@one|@two", "package|left-pad@1.3.0", "version|1.2.3|10.0.1", "mobile|1200000|350000", "tract|08001007801", "contact|0|1|12", "phone|Android|iOS", "day|2020-01-02|2020-01-03",
			"birth year|1980|1975", "name|Alpha|Beta|Gamma", "city|San José|New York|Hong Kong", "省|北京|上海|河南", "lat|51.5|48.9", "ratio|0.12345|0.54321",
			"consent|Yes|yes|", "comments|3|12|0", "address|home|home|work|work|work",
			"q|I agree with all that it says|I agree with all that it says|I do not agree with it at all|I do not agree with it at all", "empty||",
		},
	} {
		for _, text := range columns {
			got := ""
			for _, found := range Judge([]*Column{columnOf(text)}) {
				got = found.Holds
			}
			if got != holds {
				t.Errorf("%s holds %q, want %q", text, got, holds)
			}
		}
	}
}

func TestAColumnCalledNameIsPersonalAmongOthers(t *testing.T) {
	found := Judge([]*Column{columnOf("name|Xu|Okafor"), columnOf("mail||a@example.org")})
	if want := []Finding{{"name", names, 2}, {"mail", "e-mail addresses", 3}}; !slices.Equal(found, want) {
		t.Errorf("found %v", found)
	}
}

func TestAnAddressIsFoundAfterTheSample(t *testing.T) {
	c := &Column{Name: "q"}
	for i := range 2 * sampleSize {
		c.Add(fmt.Append(nil, i), i+2)
	}
	c.Add([]byte("a@example.org"), 999)
	if found := Judge([]*Column{c}); len(found) != 1 || found[0].Line != 999 {
		t.Errorf("found %v", found)
	}
}

func TestOfferedAnswersAreNoFreeText(t *testing.T) {
	const answers = "|I agree with all that it says|I do not agree with it at all|I have not yet made up my mind"
	if found := JudgeMembers(columnOf("q" + answers)); len(found) != 0 {
		t.Errorf("found %v", found)
	}
	if found := JudgeMembers(columnOf("comments" + answers)); len(found) != 1 {
		t.Errorf("found %v", found)
	}
}

func TestALargeFileHidesNothingAtItsEnd(t *testing.T) {
	for _, c := range []struct{ name, usual, last, holds string }{
		{"q", "no", "a@example.org", "e-mail addresses"},
		{"consent", "yes", "no", Refusals},
		{"phone", "", "+44 7700 900001", "telephone numbers"},
		{"q", "no", "yes", ""},
	} {
		const rows = 40_000
		padding := strings.Repeat("x", 50) + ","
		file := outdir.File{Data: []byte("a," + c.name + "\n" + strings.Repeat(padding+c.usual+"\r\n", rows) + padding + c.last + "\n")}
		found, err := InFile(t.Context(), file, metrics.Dialect{Encoding: "utf-8", Delimiter: ",", HeaderLine: 1}, nil)
		var want []Finding
		if c.holds != "" {
			want = []Finding{{c.name, c.holds, map[bool]int{true: 2, false: rows + 2}[c.holds == Refusals]}}
		}
		if err != nil || !slices.Equal(found, want) {
			t.Errorf("found %v, want %v; %v", found, want, err)
		}
	}
}
