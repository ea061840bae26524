package recompute

import (
	"flag"
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/measure"
	"github.com/imprint/imprint/internal/metrics"
)

var (
	seeds     = flag.Int("seeds", 40, "how many random reports to recompute")
	firstSeed = flag.Int("first-seed", 0, "the seed of the first")
)

// randomBundle keeps the random figures that the engine accepts, and derives
// more from them.
func randomBundle(t *testing.T, seed int, used map[string]bool) files {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0)), used: used, encoding: "utf-8"}
	if seed%2 == 1 {
		g.encoding = encodings[seed/2%len(encodings)]
	}
	g.chooseWords()
	dataset, settings := g.dataset(t)
	side, sideSettings := g.sideTable(t)
	f := files{"data/r/d.csv": dataset}
	head := specHead + settings + "require = ['y != \"\"', 'w >= 0 or x > 0']\n" + g.named()
	if strings.Contains(head, "s.csv") {
		f["data/r/s.csv"], head = side, head+"[tables.\"s.csv\"]\n"+sideSettings
	}
	all, tables := head, map[string]string{}
	for i := range 24 {
		name := fmt.Sprint("f", i)
		tables[name] = fmt.Sprintf("[figures.%s]\n%s\n", name, g.figure())
		all += tables[name]
	}
	f["data/r/report.toml"] = all
	result, _ := f.compute(t)
	for _, name := range result.Metrics.Order {
		figure := result.Metrics.Figures[name]
		if figure == nil {
			continue
		}
		head += tables[name]
		if len(figure.Cells) > 0 && g.oneIn(4) {
			head += fmt.Sprintf("[figures.from-%s]\n%s\n", name, g.derived(name, figure))
		}
	}
	f["data/r/report.toml"] = head
	return f.publish(t)
}

// operators finds each construct in the text of an expression.
var operators = []string{
	` and `, ` or `, `(^|\()not `, ` == `, ` != `, ` < `, ` <= `, ` > `, ` >= `, `[^t] in \[`, ` not in \[`, `[xYn] \+ `, ` - `, ` \* `, `-[(x]`, `\+[(x]`,
	`any\(`, `all\(`, `count\(`, `column\(`, `[0-9]\["`, `== ""`, `, ""\]`, `" \+ '`, `True`, `False`, `each\.`, `each\[`,
}

// observe notes what the figures that have a value were made of.
func observe(m *metrics.Metrics, used map[string]bool) {
	note := func(feature string, seen bool) { used[feature] = used[feature] || seen }
	var sources []string
	for _, f := range m.Figures {
		d := f.Definition
		for _, cell := range f.Cells {
			note("null", cell.Value == nil)
			note("interval", cell.Low != "")
			note("non-ASCII key", strings.ContainsFunc(strings.Join(cell.Key, ""), func(r rune) bool { return r > 0x7f }))
			if f.Kind == metrics.Percent && cell.Value != nil && *d.Decimals < 3 {
				halves := big.NewRat(*cell.N, *cell.Of)
				halves.Mul(halves, big.NewRat([]int64{200, 2000, 20000}[*d.Decimals], 1))
				note("rounding tie", halves.IsInt() && halves.Num().Bit(0) == 1)
			}
		}
		if !slices.ContainsFunc(f.Cells, func(c metrics.Cell) bool { return c.Value != nil }) {
			continue
		}
		note(f.Measure, true)
		note("weighted "+f.Measure, m.Dataset.Weight != "")
		note("blanks "+d.Blanks, f.Unknown > 0)
		note("among", d.Among != "")
		note("two by", len(d.By) == 2)
		note("two splits", len(d.Split) == 2)
		note("by and split", len(d.By) == 1 && len(d.Split) == 1)
		for _, name := range f.Dimensions() {
			g := m.Groups[name]
			note("condition as group", g == nil)
			if g != nil {
				note(g.Form, true)
				note("order", g.Order != nil)
				note("only", g.Only != "")
				note(g.Form+" links", slices.ContainsFunc(g.Members, func(m metrics.Member) bool { return len(m.Links) > 0 }))
				sources = append(sources, g.When)
			}
		}
		sources = append(sources, d.Expression, d.Among)
	}
	for _, pattern := range operators {
		note(pattern, used[pattern] || slices.ContainsFunc(sources, regexp.MustCompile(pattern).MatchString))
	}
}

var features = []string{
	"count", "share", "split", "sum", "mean", "median", "min", "max", "size", "difference", "ratio",
	"weighted share", "weighted sum", "weighted mean", "weighted median", "members", "values", "order", "bins", "top", "top links", "each", "each links", "only",
	"condition as group", "among", "two by", "two splits", "by and split", "blanks exclude", "blanks no", "interval", "null", "rounding tie", "non-ASCII key",
	"empty cell", "missing", "padding", "empty row", "title", "header_line", "BOM", "decimal .", "decimal ,",
	"thousands ,", "thousands .", "thousands  ", "thousands '", "delimiter ,", "delimiter ;", "delimiter \t", "delimiter |", "line end \n", "line end \r\n", "line end \r",
}

func TestGoAndPythonAgree(t *testing.T) {
	bundles, used := map[string]files{}, map[string]bool{}
	var count, cells int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		f := randomBundle(t, seed, used)
		m, err := metrics.Parse([]byte(f["metrics.json"]), measure.Describe)
		if err != nil {
			t.Fatal(err)
		}
		observe(m, used)
		for _, figure := range m.Figures {
			count, cells = count+1, cells+len(figure.Cells)
		}
		bundles[fmt.Sprint("seed ", seed)] = f
	}
	t.Logf("%d reports, %d figures, %d cells", len(bundles), count, cells)
	for _, feature := range slices.Concat(features, operators, encodings) {
		if !used[feature] {
			t.Errorf("no report covers %q", feature)
		}
	}
	agree(t, bundles)
}

// A group of many members has a form of its own in Go, which the random reports
// are too small to reach.
func TestAgreeOnManyMembers(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	orEmpty := func(text string) string { return []string{text, ""}[random.IntN(20)/19] }
	var data, bounds strings.Builder
	data.WriteString("id,town,x,w\n")
	for i := range 1500 {
		town := fmt.Sprint([]string{"t", "T"}[random.IntN(2)], random.IntN(45))
		fmt.Fprintf(&data, "r%d,%s,%s,%d\n", i, orEmpty(town), orEmpty(fmt.Sprintf("%d.%d", random.IntN(50), random.IntN(3))), random.IntN(4))
	}
	for bound := range 40 {
		fmt.Fprint(&bounds, bound, ",")
	}
	spec := `key = "id"
		[define]
		big = 'x > 25'
		[groups]
		towns = { values = "town" }
		steps = { bins = 'x', from = [` + bounds.String() + `] }
		best = { top = 40, sort = '-x', among = 'town != "t1"' }
		sides = { members = [{ key = "a", when = 'x < 30' }, { key = "b", when = 'towns["t2"] or x > 20' }] }
		[figures]
		a = { split = ["towns", "steps"], blanks = "exclude" }
		b = { split = ["towns", "sides"], blanks = "no", among = 'x != 7' }
		c = { split = "big", by = "towns", blanks = "no", interval = true }
		d = { split = "steps", by = "towns", blanks = "exclude" }
		e = { mean = 'x', by = ["sides", "towns"] }
		f = { median = 'x', by = "towns" }
		g = { max = 'x', by = "best" }
		h = { size = "towns", by = "steps" }
		i = { count = 'any(best) or all(steps) or count(towns) == 0', by = "towns", blanks = "exclude" }
		j = { sum = 'count(steps) - x', by = "towns" }`
	agree(t, map[string]files{
		"unweighted": files{"data/r/d.csv": data.String(), "data/r/report.toml": specHead + spec}.publish(t),
		"weighted":   files{"data/r/d.csv": data.String(), "data/r/report.toml": specHead + "weight = \"w\"\n" + spec}.publish(t),
	})
}
