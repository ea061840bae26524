package python

import (
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/store/history"
)

// This file holds Go and Python together on reports of several datasets: events in stacked files, over a population,
// with and without min_count.

const registryGroups = `
[define]
old = 'age >= 60'
[groups]
towns = { values = "town" }
rare = { values = "town", other = "Elsewhere", min_rows = 400 }
sexes = { values = "sex", order = ["f", "m"], standard = { f = 51, m = 49 } }
ages = { bins = 'age', from = [0, 40, 60], standard = { 0 = 5.5, 40 = 3, 60 = 2 } }
regions = { values = "geo.region" }
years = { periods = 'date(day)', step = "year" }
months = { periods = 'date(onset)', step = "month" }
waves = { values = "wave" }
jobs = { values = "job" }
doses = { values = "drugs" }
signs = { columns = ["cough", "fever"] }
shown = { values = "signs" }
`

// registry returns the files of a random report without its figures.
func (g *generator) registry() files {
	publish := pick(g, "figures", "figures", "figures", "used", "file")
	ofPeople, towns := pick(g, "file", "file", "used", "figures"), []string{"Ash", "Elm", "Fir", "Oak", "Yew"}
	f := files{"data/r/geo.csv": "town,region,size\nAsh,North,1\nElm,North,2\nFir,South,3\nOak,West,4\nYew,West,5\n"}
	people := "town,sex,band,day,people\n"
	for _, town := range towns {
		for i := range 12 {
			people += fmt.Sprintf("%s,%c,%d,%d,%d\n", town, "fm"[i%2], []int{10, 45, 70}[i/2%3], 2020+i/6, pick(g, 3, 40, 90, 1000))
		}
	}
	f["data/r/people.csv"] = people
	blank := func(cell string) string { return map[bool]string{false: cell}[g.oneIn(40)] }
	for i, wave := range []string{"2020", "2021"} {
		rows := [][]string{{"id", "town", "sex", "age", "day", "onset", "job", "drugs", "cough", "fever", "visits", "stay", "times", "kept"}}
		for n := range pick(g, 8, 30, 120, 400) {
			day := fmt.Sprintf("%s-%02d-1%d", wave, 1+g.IntN(4), g.IntN(9))
			rows = append(rows, []string{
				fmt.Sprint(n), towns[min(g.IntN(4), g.IntN(5))], pick(g, "f", "m", "F"), blank(fmt.Sprint(20 + g.IntN(60))), day, day,
				blank(pick(g, "cook", "cook", "nurse", "Other", fmt.Sprint("job ", g.IntN(30)))), pick(g, "a", "a;b", "b", fmt.Sprint("a;x", g.IntN(20))),
				pick(g, "0", "1"), blank(pick(g, "0", "0", "0", "1")), pick(g, "0", "0", "1", "2", "7"), blank(fmt.Sprint(g.IntN(20))), pick(g, "1", "1", "1", "2", "0"),
				map[bool]string{true: "no", false: "yes"}[g.oneIn(60)],
			})
		}
		for _, row := range rows {
			if i == 1 { // the columns are matched by name
				slices.Reverse(row)
			}
			f["data/r/"+wave+".csv"] += strings.Join(row, []string{",", "\t"}[i]) + "\n"
		}
	}
	terms := "license = 'CC0-1.0'\ncredit = 'Synthetic.'\n"
	join := "as = 'geo'\njoin = { town = 'town' }\n"
	f["data/r/report.toml"] = "version = '1.0'\ndate = 2026-01-02\nauthors = ['A']\n[dataset]\n" + terms +
		"file = ['2020.csv', '2021.csv']\nfile_column = 'wave'\npublish = '" + publish + "'\n" +
		pick(g, "", "key = ['wave', 'id']\n") + pick(g, "", "", "weight = 'times'\n") + pick(g, "", "where = 'kept == \"yes\"'\n") +
		pick(g, "", "", "min_base = 8\n") + map[bool]string{true: pick(g, "", "", "", "min_count = 3\n", "min_count = 0\n")}[publish == "figures"] +
		"[dataset.define]\nlong = 'stay > 9'\n[columns]\ndrugs = { separator = ';' }\n[tables.'geo.csv']\n" + join +
		map[bool]string{true: "publish = 'file'\n"}[publish == "figures" || ofPeople == "figures"] +
		"[datasets.people]\nfile = 'people.csv'\nweight = 'people'\npublish = '" + ofPeople + "'\n" + terms +
		"columns.day = { date = '%Y' }\ndefine = { age = 'band', long = 'band > 50' }\n[datasets.people.tables.'geo.csv']\n" + join +
		registryGroups + "[figures]\n"
	return f
}

func (g *generator) registryFigure() string {
	by := func(groups ...string) string {
		g.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		return fmt.Sprintf("by = [%s]", strings.Join(groups[:pick(g, 0, 1, 1, 2)], ", "))
	}
	shared := []string{"'towns'", "'rare'", "'sexes'", "'ages'", "'regions'", "'years'", "'old'"}
	own := append([]string{"'waves'", "'jobs'", "'doses'", "'months'"}, shared...)
	among := pick(g, "", "", ", among = 'sex == \"f\"'", ", among = 'not old'", ", among = 'age > 21'")
	standard := pick(g, "", ", standardize = 'ages'", ", standardize = 'sexes'") + pick(g, "", ", interval = true, decimals = 20")
	blanks := pick(g, ", blanks = 'no'", ", blanks = 'exclude'")
	return pick(g,
		"incidence = "+pick(g, "'True'", "'long'", "'visits'", "'fever'")+", population = 'people', per = 1000, "+by(append(shared, "'months'")...)+standard+blanks,
		"incidence = "+pick(g, "'True'", "'visits'")+", population = 'people', "+by(shared...)+standard,
		"incidence = 'signs == 1', population = 'people', by = ['signs', 'towns']"+blanks,
		"count = "+pick(g, "'True'", "'True'", "'long'")+", "+by(own...)+blanks,
		"count = 'long', dataset = 'people', "+by(shared...),
		"share = "+pick(g, "'long'", "'cough == 1'")+", "+by(own...)+blanks+standard,
		"split = "+pick(g, own...)+", by = "+pick(g, "[]", "'waves'")+blanks,
		"split = 'shown', by = 'signs'"+blanks,
		"sum = "+pick(g, "'stay'", "'fever'", "'visits'")+", "+by(own...),
		pick(g, "mean", "sd", "median", "distinct")+" = "+pick(g, "'stay'", "'fever'", "'visits'")+", "+by(own...),
		"mean = 'stay', "+by(own...)+standard,
		pick(g, "size = 'jobs'", "size = 'rare'", "rate = ['cough', 'stay']", "percentile = 'stay', at = 75")+", "+by(own...),
	) + among
}

// released publishes a report as a freeze does. A file that is withheld stays, and the script is given its folder.
func (f files) released(t *testing.T, in engine.Inputs) (files, *metrics.Metrics) {
	var problems diag.List
	in.Site = f.fs()
	public := publish.Compute(t.Context(), spec.Read(in.Site, "r", &problems), in, nil, &problems)
	if !public.Complete {
		t.Fatalf("%s\n%s", &problems, f["data/r/report.toml"])
	}
	f = maps.Clone(f)
	for name, file := range public.Data {
		content, _ := file.Reader()
		data, _ := io.ReadAll(content)
		f[name] = string(data)
	}
	if public.Metrics.FilesPublishedAs(metrics.FiguresOnly) != nil {
		f["data/r/held"] = ""
	}
	for name, source := range Files() {
		f[name] = string(source)
	}
	f["metrics.json"] = string(metrics.JSON(public.Metrics))
	f.rehash()
	return f, public.Metrics
}

// A genre is a kind of random report.
type genre struct {
	stream   uint64
	data     func(*generator) files
	sizes    []int // how many figures one may have, besides its calcs
	figure   func(*generator) string
	calc     func(*generator, *metrics.Metrics) string
	observe  func(m *metrics.Metrics, used map[string]bool)
	features []string // that some report must have
}

// agree holds Go and Python together on a report for each seed.
func (k genre) agree(t *testing.T) {
	bundles, used := map[string]files{}, map[string]bool{}
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), k.stream))}
		f := k.data(g)
		f.keepAccepted(t, pick(g, k.sizes...), func(i int) (string, string) {
			return fmt.Sprint("f", i), fmt.Sprintf("f%d = { %s }\n", i, k.figure(g))
		})
		result, _ := f.compute(t)
		if len(result.Metrics.Order) == 0 {
			continue
		}
		f["history/old/v1.0.json"] = string(metrics.JSON(result.Metrics))
		f.keepAccepted(t, 6, func(i int) (string, string) {
			return fmt.Sprint("c", i), fmt.Sprintf("c%d = { %s }\n", i, k.calc(g, result.Metrics))
		})
		bundle, m := f.released(t, engine.Inputs{Release: history.NewLibrary(f.fs()).Metrics})
		bundles[fmt.Sprint("seed ", seed)] = bundle
		k.observe(m, used)
	}
	for _, feature := range k.features {
		if !used[feature] {
			t.Errorf("no report covers %q", feature)
		}
	}
	agree(t, bundles)
}

func TestAgreeOnSeveralDatasets(t *testing.T) {
	t.Parallel()
	genre{
		stream: 31, data: (*generator).registry, sizes: []int{2, 5, 12}, figure: (*generator).registryFigure,
		observe: observeRegistry, features: registryFeatures,
		calc: func(g *generator, m *metrics.Metrics) string {
			text, _ := calculator{g, m}.grid(g.IntN(2))
			return "calc = " + tomlText(text)
		},
	}.agree(t)
}

var registryFeatures = []string{
	"crude bounds", "standardized bounds", "adds up", "repeated along periods", "by the population's periods", "extracts", "protected population",
	"incidence min_count", "count min_count", "share min_count", "split min_count", "mean min_count", "sum min_count", "calc min_count",
	"calc part_below_min_count", "merged", "withheld of", "withheld n", "withheld unknown", "withheld rows", "further dataset",
}

func observeRegistry(m *metrics.Metrics, used map[string]bool) {
	note := func(feature string, seen bool) { used[feature] = used[feature] || seen }
	note("withheld rows", m.Dataset.Rows == 0 || m.Tables["2020.csv"].Rows == 0)
	note("merged", m.Groups["jobs"].Merged)
	for _, f := range m.Figures {
		isRate := f.Measure == "incidence"
		note("withheld unknown", f.Unknown == metrics.Withheld)
		note("further dataset", f.Definition.Dataset != "")
		for _, cell := range f.Cells {
			note(f.Measure+" "+string(cell.Reason), true)
			if cell.Value == nil {
				continue
			}
			note("withheld of", cell.N != nil && cell.Of == nil)
			note("withheld n", cell.Rows == metrics.ValuedRows && cell.N == nil)
			note("crude bounds", isRate && !f.Standardized && cell.Low != "")
			note("standardized bounds", isRate && f.Standardized && cell.Low != "")
			note("adds up", f.AddsUp)
			note("repeated along periods", isRate && slices.Contains(f.Definition.By, "months"))
			note("by the population's periods", isRate && slices.Contains(f.Definition.By, "years"))
			note("extracts", isRate && m.Datasets["people"].Dataset.Extract != nil && m.Dataset.Publish == metrics.UsedPart)
			note("protected population", isRate && m.Datasets["people"].Dataset.MinCount > 0)
		}
	}
}
