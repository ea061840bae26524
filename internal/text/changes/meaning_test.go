package changes

import (
	"math/big"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
)

// wordsIn reads a version whose figure split has the members n and s, and whose figure time is in minutes.
func wordsIn(t testing.TB, minor int, markdown, labels string) *wording {
	t.Helper()
	split := &metrics.Figure{Definition: metrics.Definition{Split: []string{"g"}}, Cells: []metrics.Cell{{Key: []string{"n"}}, {Key: []string{"s"}}}}
	split.Describe(metrics.Type{}, func(metrics.Cell) *big.Rat { return nil })
	m := &metrics.Metrics{Report: "r", Version: metrics.Version{Major: 1, Minor: minor}, Order: []string{"split", "time"},
		Figures: map[string]*metrics.Figure{"split": split, "time": {Definition: metrics.Definition{Unit: "min"}}}}
	var problems diag.List
	w := read(WorkingCopyReader(fstest.MapFS{"content/research/r/en.md": {Data: []byte(markdown)}, "locales/r/en.toml": {Data: []byte(labels)}}), m, "en", &problems)
	if !problems.Clean() {
		t.Fatal(&problems)
	}
	return w
}

func statuses(changes []metrics.Change) string {
	var all []string
	for _, c := range changes {
		all = append(all, string(c.Status))
	}
	return strings.Join(all, " ")
}

func TestPassages(t *testing.T) {
	const units = "units.min.other = '{{.Count}} minutes'\nunits.mins.other = '{{.Count}} minutes'\nunits.h.other = '{{.Count}} hours'"
	const two, cards = "Of men {{a}} agree, and of women {{b}}.", "\n\n{{highlights a b}}"
	for _, c := range [][3]string{
		{"Of all, {{a}} agree.", "Of all, {{b}} agree.", "changed removed"},
		{"Of all, {{a}} agree." + cards, "Of all, {{b}} agree." + cards, "changed"},
		{"Of all, {{a}} agree." + cards, "Of all people, {{b}} now agree. It was {{a}}." + cards, "changed"},
		{"Of all, {{a}} agree." + cards, "Support stands at {{b}}." + cards, "changed"},
		{two, "Of men {{b}} agree, and of women {{a}}.", "changed"},
		{two, "Support is {{b}} among the first group, against {{a}}.", "changed"},
		{"Men: {{a}}. Women: {{b}}.", "Men: {{b}}. Women: {{a}}.", "changed changed"},
		{"## M {#m}\nIt is {{a}}.\n## W {#w}\nIt is {{b}}.", "## M {#m}\nIt is {{b}}.\n## W {#w}\nIt is {{a}}.", "changed changed"},
		{"男性占{{a}}。女性占{{b}}。", "男性约占{{b}}。女性约占{{a}}。", "changed changed"},
		{"|k|v|\n|-|-|\n|Men|{{a}}|\n|Women|{{b}}|", "|k|v|\n|-|-|\n|Men|{{b}}|\n|Women|{{a}}|", "changed changed"},
		{"---\ntitle: A {{a}} rise\n---" + cards, "---\ntitle: A {{b}} rise\n---" + cards, "changed"},
		{"In all {{split.n}}.\n\n{{chart split}}", "In all {{split.s}}.\n\n{{chart split}}", "changed"},
		{"We saw {{a n}} birds.", "We saw {{a of}} birds.", "changed"},
		{"It took {{a min}}.", "It took {{a h}}.", "changed"},
		{"It took {{a}} minutes.", "It took **{{a}}** hours.", "changed"},
		{"It took {{a min}}.", "It took {{a}} hours.", "changed"},
		{"重{{a}}千克。", "重{{a}}克。", "changed"},
		{"Do men agree? {{a}}. Do women agree? {{b}}.", "Do men agree? {{b}}. Do women agree? {{a}}.", "changed changed"},
		{"- Men\n  - In favour: {{a}}\n- Women\n  - In favour: {{b}}", "- Men\n  - In favour: {{b}}\n- Women\n  - In favour: {{a}}", "changed changed"},
		{"It was {{a@0.9}}.", "It was {{a}}.", "changed"},
		{two, "Of men {{a}} agree.", "removed"},
		{"{{chart split}}", "No chart.", "removed"},
		{"{{highlights a b}}", "{{highlights a}}", "removed"},

		{two, "Among men, **{{a full}}** are in favour;\namong women, {{b}}.", ""},
		{two, "Of men {{a}} agree.\n\nOf women {{b}} do.", ""},
		{"Of men {{a}} agree.\n\nOf women {{b}} do.", two, ""},
		{two, "Of men {{a}} agree, of children {{c}}, and of women {{b}}. In all, {{d}} do.", ""},
		{two, "New: {{c}} abstain.\n\n" + two, ""},
		{"Men: {{a}}.\n\nWomen: {{b}}.", "Women: {{b}}.\n\nMen: {{a}}.", ""},
		{"In the north {{a}} agree.\n\nIn the south {{b}} agree.", "In the south, {{b}} do agree.\n\nIn the north, {{a}} do agree.", ""},
		{"## M {#m}\nOf men {{a}} agree.", "## W {#w}\nOf women {{b}} agree.\n## Z {#z}\nMale support is {{a}}.", ""},
		{two + cards, "Of men {{a}} agree." + cards, ""},
		{"It is {{a}}.", "It is {{a@1.0}}.", ""},
		{"It took {{a min}}.", "It took {{a mins}}.", ""},
		{"It took {{a}} minutes, as of {{report.date}}.", "It took {{a min}}.", ""},
		{"It took {{a}} minutes.", "It took {{a}} min, or some hours.", ""},
		{"Of them {{a}} have more.", "Of them {{a}} give more.", ""},
		{"Do men agree? {{a}}. Do women agree? {{b}}.", "Do women agree? {{b}}. Do men agree? {{a}}.", ""},
		{"Do men agree? {{a}}. Do women agree? {{b}}.", "Are men in favour? {{a}}. And women? {{b}}.", ""},
		{"{{chart split}}", "{{table split}}", ""},
		{"{{chart split}}", "North {{split.n}}, south {{split.S}}.", ""},
	} {
		changes := compare(wordsIn(t, 0, c[0], units), wordsIn(t, 1, c[1], units))
		if got := statuses(changes); got != c[2] {
			t.Errorf("from %q\n  to %q\ngot %q, want %q: %+v", c[0], c[1], got, c[2], changes)
		}
	}
}

func TestLabelsAndUnits(t *testing.T) {
	const members, minutes = "members.g = { n = 'North', s = 'South' }", "units.min = { one = '{{.Count}} minute', other = '{{.Count}} minutes' }"
	for _, c := range [][3]string{
		{members, "members.g = { n = 'South', s = 'North' }", "changed changed"},
		{members, "members.g = { n = 'Centre', s = 'north.' }", "changed"},
		{"", "members.g = { n = 'S', s = 'N' }", "changed changed"},
		{"figures.a.title = 'Men'\nfigures.b.title = 'Women'", "figures.a.title = 'Women'\nfigures.b.title = 'Men'", "changed changed"},
		{"scope = 'Of {{a}} in {{b}}'", "scope = 'Of {{b}} in {{a}}'", "changed"},
		{minutes, "units.min = { one = '{{.Count}} hour', other = '{{.Count}} hours' }", "changed"},
		{"figures.time.title = 'Wait (minutes)'", "figures.time.title = 'Hours of waiting'", "changed"},
		{"names.time = '等待分钟数'", "names.time = '等待小时数'", "changed"},

		{"figures.time.title = 'Wait (minutes)'", "figures.time.title = 'Wait per day, in min'", ""},
		{members, "members.g = { s = 'The South', n = 'The North' }", ""},
		{"", members, ""},
		{"members.g = { n = 'Other', s = 'Other' }", "members.g = { n = 'Other', s = 'Rest' }", ""},
		{minutes, "[units.min]\nother = '{{ .Count }}  minutes'\none = '{{.Count}} minute'", ""},
		{"units.idle.other = 'a'", "units.idle.other = 'b'", ""},
	} {
		changes := compare(wordsIn(t, 0, "", c[0]), wordsIn(t, 1, "", c[1]))
		if got := statuses(changes); got != c[2] {
			t.Errorf("from %q\n  to %q\ngot %q, want %q: %+v", c[0], c[1], got, c[2], changes)
		}
	}
}
