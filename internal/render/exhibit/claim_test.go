package exhibit

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/store/history"
)

// listed writes a check, with each part on a line under it.
func listed(c Check, indent string) string {
	text := strings.TrimSpace(c.Text.String() + " " + c.Note.String())
	for _, part := range c.Parts {
		text += "\n" + indent + "- " + listed(part, indent+"  ")
	}
	return strings.ReplaceAll(text, "\u00a0", " ")
}

// claims adds a claim for each expression to a report.toml, and returns the outline and the note of each.
func claims(make func(claims string) Maker, expressions map[string]string) map[string]string {
	table, names := "\n[claims]\n", map[string]string{}
	for expression := range expressions {
		names[expression] = fmt.Sprint("c", len(names))
		table += fmt.Sprintf("%s = '%s'\n", names[expression], expression)
	}
	all, shown := entries(make(table)), map[string]string{}
	for expression, name := range names {
		note := strings.ReplaceAll(all[name].Note.String(), "\u00a0", " ")
		shown[expression] = strings.TrimSpace(listed(*all[name].Claim.Check, "") + "\n" + note)
	}
	return shown
}

const claimed = `[facts]
limit = 30
[figures]
riders = { share = 'cyclist', interval = true }
ages = { mean = 'age', by = "towns" }
third = { calc = '100 / 3' }
near = { calc = '100 / 3 + 1 / 1000' }
`

func TestAClaimShowsTheValuesThatItCompared(t *testing.T) {
	want := map[string]string{
		`riders > 25`:                          "RIDERS: 50.0% > 25%",
		`not riders <= 25`:                     "RIDERS: 50.0% > 25%",
		`ages["South"] > ages["North"]`:        "AGES · The south: 55.5 > The north: 25.0",
		`2 * riders > facts.limit`:             "2 × RIDERS (50.0%) = 100 > limit: 30",
		`abs(ages["North"] - 27.5) < 5`:        "the absolute value of (AGES · The north (25.0) − 27.5) = 2.5 < 5",
		`min(ages) < max(ages)`:                "the lowest value of AGES (The north): 25.0 < the highest value of AGES (The south): 55.5",
		`highest(ages) == "south"`:             "the category with the highest AGES: The south (55.5) = The south",
		`low(riders) > 10`:                     "the lower 95% bound of RIDERS: 18.8% > 10%",
		`rank(ages, "towns")["South"] == 1`:    "(the rank of AGES along Town, with 1 for the greatest) · The south: 1 = 1",
		`total(ages, "towns") > -1`:            "the sum of AGES over all of Town: 110.5 > −1",
		`near > third`:                         "NEAR: 33.334 > THIRD: 33.333",
		`third > 33.3`:                         "THIRD: 33.33 > 33.3",
		`near - third > 0`:                     "NEAR (33.334) − THIRD (33.333) ≈ 0.001 > 0",
		`riders > 1 and (third > 1 and 2 > 1)`: "All of these must hold:\n- RIDERS: 50.0% > 1%\n- THIRD: 33.3 > 1\n- 2 > 1",
		`not (riders > 60 and third > 1)`:      "At least one of these must hold:\n- RIDERS: 50.0% ≤ 60%\n- THIRD: 33.3 ≤ 1 This does not hold.",
		`all(ages < 60)`:                       "This must hold in every case (3 in all):\n- AGES · The south: 55.5 < 60 That is the closest case. It also holds for: =East, The north.",
		`not all(ages < 50)`:                   "This must hold in at least one case (3 in all):\n- AGES · The south: 55.5 ≥ 50",
		`all(ages <= ages["=East"] or ages == ages["South"])`: `This must hold in every case (3 in all):
- At least one of these must hold:
  - AGES · The north: 25.0 ≤ =East: 30.0 That is the closest case. It also holds for: =East.
  - Exception: AGES · The south: 55.5`,
		`any(ages > 99) or riders > 1`: `At least one of these must hold:
- This must hold in at least one case (3 in all): This does not hold.
  - AGES · =East: 30.0 > 99 This does not hold.
- RIDERS: 50.0% > 1%`,
	}
	const labels = "terms.town = 'Town'\nmembers.towns = { North = 'The north', South = 'The south' }"
	for expression, got := range claims(func(table string) Maker { return maker(t, "en", "1.0", claimed+table, labels) }, want) {
		same(t, got, want[expression])
	}
}

func TestANamedCellOfAClaimLeadsToThatCell(t *testing.T) {
	x := maker(t, "en", "1.0", claimed+`[claims]`+"\n"+`c = 'ages["South"] > min(ages)'`, "")
	html := string(entries(x)["c"].Claim.Check.Text.HTML)
	if link := x.phraser().figureAt(metrics.Address{"ages", "South"}); !strings.HasPrefix(html, strings.SplitAfter(string(link.HTML), "</a>")[0]) {
		t.Errorf("%s does not start with the link in %s", html, link.HTML)
	}
}

// With min_count a claim shows no hidden value, and no digit that the figures lack.
func TestAClaimTellsNoMoreThanTheFigures(t *testing.T) {
	rows := "id,town,km\n"
	for town, distances := range map[string]string{"A": "10 20 30 40 50 60 71", "B": "11 22 33 39 41 49 57 69", "C": "777 777 777", "D": "777 777 777 777"} {
		for i, km := range strings.Fields(distances) {
			rows += fmt.Sprintf("%s%d,%[1]s,%[3]s\n", town, i, km)
		}
	}
	const report = `version = "1.0"
date = 2026-01-02
authors = ["A"]
dataset = { file = "rows.csv", license = "CC0-1.0", credit = "Synthetic", publish = "figures", min_count = %d }
groups.towns = { values = "town", order = ["A", "B", "C", "D"] }
figures.far = { mean = 'km', by = "towns", interval = true, min_base = %d }`
	hidden := map[string]string{
		`far["A"] > far["B"]`:           "FAR · A: 40.1 > B: 40.1 The digits shown do not tell these values apart; the exact ones were compared.",
		`1000 * far["A"] > 1`:           "1000 × FAR · A (40.1) > 1",
		`max(far * 1000) > 1`:           "the highest value of (FAR × 1000) > 1",
		`total(far, "towns") > 1`:       "the sum of FAR over all of town > 1",
		`far["C"] > 1 or far["A"] > 1`:  "FAR · C: —* > 1 This cannot be decided.",
		`any(low(far) > 0)`:             "the lower 95% bound of FAR · A: 21.0 > 0",
		`low(far["C"]) > 0 or 2 > 1`:    "the lower 95% bound of FAR · C: —* > 0",
		`2 * far["C"] > 0 or 2 > 1`:     "2 × FAR · C (—*) = —* > 0",
		`highest(far * 1000) == "A"`:    "the category with the highest (FAR × 1000): A = A",
		`far["A"] - far["B"] > 0.00001`: "FAR · A (40.1) − FAR · B (40.1) > 0.00001",
	}
	for expression, got := range claims(func(table string) Maker { return makerFrom(t, rows, "en", fmt.Sprintf(report, 5, 0)+table, "") }, hidden) {
		if !strings.Contains(got, hidden[expression]) || regexp.MustCompile(`777|40\.1\d|40,1|80\.|0\.01`).MatchString(got) {
			t.Errorf("%s:\n%s", expression, got)
		}
	}
	small := map[string]string{`far["C"] > 1 or max(far) > 1`: `At least one of these must hold:
- FAR · C: —‡ > 1 This cannot be decided.
- the highest value of FAR (A): 40.1§ > 1
‡ Not shown, because its base is smaller than 5. § Leaves out a part whose base is too small to be shown.`}
	for expression, got := range claims(func(table string) Maker { return makerFrom(t, rows, "en", fmt.Sprintf(report, 0, 5)+table, "") }, small) {
		same(t, got, small[expression])
	}
}

// Whatever two figures are, and however they are rounded, the comparison is true as it is written.
func TestAComparisonIsTrueAsItIsWritten(t *testing.T) {
	random, figures, expressions := rand.New(rand.NewPCG(1, 2)), "[figures]\n", map[string]string{}
	for i := range 200 {
		n, scale := random.IntN(2001)-1000, []string{"3", "7000", "1000000"}[random.IntN(3)]
		step := random.IntN(3) - 1
		figures += fmt.Sprintf("a%d = { calc = '%d / 7', decimals = %d }\n", i, n, random.IntN(4))
		figures += fmt.Sprintf("b%d = { calc = 'a%[1]d - %d / %s', decimals = %d }\n", i, step, scale, random.IntN(4))
		expressions[fmt.Sprintf("a%d %s b%[1]d", i, []string{"<", "==", ">"}[1+step])] = ""
	}
	line := regexp.MustCompile(`^A\d+: (\S+) (.) B\d+: (\S+)$`)
	for expression, got := range claims(func(table string) Maker { return maker(t, "en", "1.0", figures+table, "") }, expressions) {
		parts := line.FindStringSubmatch(strings.ReplaceAll(got, "−", "-"))
		if parts == nil || decimal.Parse(parts[1]).Cmp(decimal.Parse(parts[3])) != strings.Index("<=>", parts[2])-1 {
			t.Errorf("%s: %s", expression, got)
		}
	}
}

// A claim of any shape is shown, over figures that lack members or values, and its verdict is the engine's.
func TestAnyClaimCanBeShown(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	numbers := []string{"ages", "some", "crossed", "riders", `ages["North"]`, "facts.limit", "0", "-2.5", "low(riders)", `rank(ages, "towns")`,
		`previous(crossed, "bands")`, "abs(-#)", "(# - #)", "# / #", "max(#)", "min(some) * #", "sqrt(#)"}
	conditions := []string{"all(# > #)", "any(# <= # or # == #)", "all(not (# < # and @))", `lowest(ages) != highest(some)`, "not @", "(@ or @)", "@ and @"}
	var expand func(from []string, depth int) string
	expand = func(from []string, depth int) string {
		text := from[random.IntN(len(from))]
		if depth > 3 {
			text = from[random.IntN(2)]
		}
		return regexp.MustCompile("[#@]").ReplaceAllStringFunc(text, func(hole string) string {
			return expand(map[string][]string{"#": numbers, "@": conditions}[hole], depth+1)
		})
	}
	report := "bands = { bins = 'age', from = [10, 30] }\n" + claimed + `some = { mean = 'km', by = "towns", among = 'age > 35' }
crossed = { mean = 'km', by = ["towns", "bands"] }
[claims]
`
	for i := range 300 {
		report += fmt.Sprintf("c%d = '%s'\n", i, expand(conditions, 0))
	}
	x := maker(t, "ar", "1.0", report, "")
	all := entries(x)
	for name, claim := range x.Metrics.Claims {
		shown := metrics.Claim{Holds: x.Checks[name].Holds}
		if all[name].Claim.Check.Text.IsZero() || shown.Verdict() != claim.Verdict() {
			t.Errorf("%s is %s, and shown as %s", claim.Expression, claim.Verdict(), listed(*all[name].Claim.Check, ""))
		}
	}
}

func TestNothingIsExplainedByItself(t *testing.T) {
	x := maker(t, "en", "1.0", `kinds = { members = [{ key = "yes", when = 'cyclist' }] }
ages = { bins = 'age', from = [10, 30] }
[figures]
f = { count = 'cyclist', by = ["kinds", "ages"] }`, `names.ages = "Age"
members.kinds.yes = "One cycles"
terms = { cyclist = "one cycles", age = "age", km = "Distance" }`)
	x.Metrics.Define["cyclist"], x.Metrics.Define["plain"] = "plain", `cycles == "yes"`
	all := entries(x)
	same(t, all["cyclist"].Words.String(), "This means: cycles is yes.")
	same(t, all["kinds"].Words.String(), "The category One cycles holds the rows where cycles is yes.")
	same(t, string(all["ages"].Words.HTML), `A category for each range of <code dir="ltr">age</code>.`)
	if html := string(x.phraser().expression("plain").HTML); strings.Contains(html, "<a ") {
		t.Errorf("a definition that is spelled out leads to the same words: %s", html)
	}
	for _, c := range []struct{ title, source, want string }{
		{"One cycles", "cyclist", "This means: cycles is yes."},
		{"one cycles", "cyclist and km > 1", "This means: cycles is yes and Distance is greater than 1."},
		{"distance", "km", "This means: km."},
		{"Distance is greater than 1.", "km > 1", "This means: km is greater than 1."},
		{"cycles is no", `cycles == "no"`, ""},
	} {
		same(t, x.phraser().means(x.Literal(c.title), c.source).String(), c.want)
	}
}

func TestColumnsAndMembersGoByTheirLabels(t *testing.T) {
	all := entries(maker(t, "en", "1.0", `coasts = { values = "side.coast" }
sides = { each = "side.csv", only = 'each.coast == "yes"', when = 'town == each.name', attributes = ["coast"] }
[tables."side.csv"]
as = "side"
join = { town = "name" }
unmatched = "unknown"
[figures]
ages = { mean = 'age', by = "coasts" }
n = { size = "sides" }
first = { calc = 'rank(ages, "coasts")["yes"]' }`, `terms."side.coast" = "Coast"
names.coast = "By the sea"
members.coasts.yes = "Seaside"`))
	same(t, all["ages"].Words.String(), "The mean of age, over all rows. There is a value for each category of Coast.")
	same(t, all["first"].Words.String(), "Worked out from other figures: (the rank of AGES along Coast, with 1 for the greatest) · Seaside.")
	if words := all["sides"].Words.String(); !strings.Contains(words, "where By the sea is yes") {
		t.Error(words)
	}
}

func TestAnErratumSaysWhatKindEachHashIs(t *testing.T) {
	old, x := maker(t, "en", "1.0", "[figures]\nf = { count = 'cyclist' }", ""), maker(t, "en", "1.1", "[figures]\nf = { count = 'cyclist' }\n[[errata]]\nid = 'e'\nversion = '1.1'\ndata = true", "")
	old.Metrics.SetFile("rows.csv", metrics.File{SHA256: "abc"})
	x.Metrics.SetFile("rows.csv", metrics.File{Salted: "def"})
	step := history.Releases{old.Metrics.Version: {Metrics: old.Metrics}}.Steps(x.Metrics)[x.Metrics.Version]
	same(t, written(*x.Changes(x.Metrics.Errata[0], step, nil).Definitions), `
What changed | Version 1.0 | Version 1.1
Data file: rows.csv | abc SHA-256 | def Salted hash of a withheld file`)
}
