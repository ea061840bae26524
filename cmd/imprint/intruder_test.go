package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// This file attacks releases as an intruder would. It uses no code of the product but the command.
//
// The intruder knows which kinds of person exist, and wants the number of each. Every published number is an equation.
// Pages and charts are attacked with a twin: other rows that solve those equations too must give the same bytes.

// A person has a county, a job, a sex and an age, each as a letter and a number: c0, j2, s1, a0.
type person [4]string

// census has the number of people of each kind, in the order of kinds.
type census struct {
	kinds []person
	sizes []int64
}

func randomCensus(r *rand.Rand) (c census) {
	counties, jobs, scale := 3+r.IntN(5), 2+r.IntN(3), 6+r.Float64()*30
	var weight [12]float64
	for i := range weight {
		weight[i] = 0.08 + r.Float64()*r.Float64()*1.5
	}
	for i := range counties * jobs * 4 {
		county, job := i/4%counties, i/4/counties
		if size := int64(scale * weight[county] * weight[8+job] * r.ExpFloat64() * 2); size > 0 || i < 4 {
			c.kinds = append(c.kinds, person{fmt.Sprint("c", county), fmt.Sprint("j", job), fmt.Sprint("s", i%2), fmt.Sprint("a", i/2%2)})
			c.sizes = append(c.sizes, max(size, 1)) // every trait that a figure names occurs
		}
	}
	return c
}

// A sum has a factor for each kind of person.
type sum []*big.Rat

// people is the sum of those who have all the traits.
func (c census) people(traits ...string) (s sum) {
	for _, kind := range c.kinds {
		s = append(s, new(big.Rat))
		if !slices.ContainsFunc(traits, func(trait string) bool { return !slices.Contains(kind[:], trait) }) {
			s[len(s)-1].SetInt64(1)
		}
	}
	return s
}

func (c census) size(s sum) (size int64) {
	for i, factor := range s {
		size += factor.Num().Int64() * c.sizes[i]
	}
	return size
}

func (s sum) plus(factor *big.Rat, other sum) (total sum) {
	for i := range s {
		term := new(big.Rat).Mul(factor, other[i])
		total = append(total, term.Add(term, s[i]))
	}
	return total
}

func (s sum) first() int { return slices.IndexFunc(s, func(f *big.Rat) bool { return f.Sign() != 0 }) }

// An intruder has the sums that they know, in reduced row echelon form.
type intruder struct{ rows []sum }

func (k *intruder) rest(s sum) sum {
	for _, row := range k.rows {
		if factor := s[row.first()]; factor.Sign() != 0 {
			s = s.plus(new(big.Rat).Neg(factor), row)
		}
	}
	return s
}

func (k *intruder) knows(s sum) bool { return k.rest(s).first() < 0 }

func (k *intruder) learn(s sum) {
	s = k.rest(s)
	if pivot := s.first(); pivot >= 0 {
		scale := new(big.Rat).Inv(s[pivot])
		s = s.plus(scale.Sub(scale, big.NewRat(1, 1)), s)
		for i, row := range k.rows {
			k.rows[i] = row.plus(new(big.Rat).Neg(row[pivot]), s)
		}
		k.rows = append(k.rows, s)
	}
}

// twins returns other censuses that the intruder cannot tell from this one.
func (k *intruder) twins(c census) (all []census) {
	for i := range 2 * len(c.kinds) {
		free, step := i/2, int64(1-i%2*2)
		twin, isSound := census{c.kinds, slices.Clone(c.sizes)}, true
		twin.sizes[free] += step
		for _, row := range k.rows {
			twin.sizes[row.first()] -= step * row[free].Num().Int64()
			isSound = isSound && row[free].IsInt() && row.first() != free
		}
		if isSound && slices.Min(twin.sizes) > 0 {
			all = append(all, twin)
		}
	}
	return all
}

// The figures that reports choose from. A cell's n counts those who have its keys and the traits of only; its of counts
// those who have the first keys.
var intrudedFigures = []struct {
	name, definition string
	only             []string
	baseKeys         int // -1 if of is the population
}{
	{"everyone", `count = 'True'`, nil, 0},
	{"counties", `count = 'True', by = "c"`, nil, 1},
	{"jobs", `count = 'True', by = "j", chart.sort = "descending"`, nil, 1},
	{"county_job", `count = 'True', by = ["c", "j"], chart.kind = "stacked"`, nil, 2},
	{"county_sex", `count = 'True', by = ["c", "s"]`, nil, 2},
	{"job_sex", `count = 'True', by = ["j", "s"], chart.kind = "matrix"`, nil, 2},
	{"old", `count = 'age == "a1"', by = "c", chart.sort = "ascending"`, []string{"a1"}, 1},
	{"women", `share = 'sex == "s0"', by = "c", interval = true, chart.kind = "dots"`, []string{"s0"}, 1},
	{"work", `split = "j", by = "s"`, nil, 1},
	{"rate", `incidence = 'job == "j0"', population = "all", per = 1000, by = "c", interval = true`, []string{"j0"}, -1},
	{"adjusted", `incidence = 'True', population = "all", per = 1000, by = "c", standardize = "a"`, nil, -1},
}

const youngResidents, oldResidents, youngStandard, oldStandard = 7001, 2003, 3, 2

// writeCensus writes a report with some of intrudedFigures.
func (f fixture) writeCensus(c census, report string, figures []int) {
	rows, residents := "county,job,sex,age\n", "county,age,people\n"
	for i, kind := range c.kinds {
		rows += strings.Repeat(strings.Join(kind[:], ",")+"\n", int(c.sizes[i]))
	}
	for county := range 7 {
		residents += fmt.Sprintf("c%d,a0,%d\nc%[1]d,a1,%[3]d\n", county, youngResidents, oldResidents)
	}
	order := func(column int) string {
		var keys []string
		for _, kind := range c.kinds {
			keys = append(keys, `"`+kind[column]+`"`)
		}
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(keys))), ", ")
	}
	spec := fmt.Sprintf(`version = "1.0"
date = 2026-02-01
authors = ["A"]
dataset = { file = "rows.csv", publish = "figures", license = "CC0-1.0", credit = "Synthetic." }
datasets.all = { file = "all.csv", publish = "file", license = "CC0-1.0", credit = "Synthetic.", weight = "people" }
groups.c = { values = "county" }
groups.j = { values = "job", order = [%s] }
groups.s = { values = "sex", order = [%s] }
groups.a = { values = "age", order = ["a0", "a1"], standard = { a0 = %d, a1 = %d } }
figures.residents = { count = 'True', dataset = "all" }
`, order(1), order(2), youngStandard, oldStandard)
	prose, titles := "---\ntitle: T\n---\n", ""
	for _, i := range figures {
		figure := intrudedFigures[i]
		spec += fmt.Sprintf("figures.%s = { %s }\n", figure.name, figure.definition)
		if figure.name != "everyone" {
			prose += "\n{{chart " + figure.name + "}}\n"
			titles += "figures." + figure.name + ".title = \"T\"\n"
		}
	}
	f.write("data/"+report+"/rows.csv", rows)
	f.write("data/"+report+"/all.csv", residents)
	f.write("data/"+report+"/report.toml", spec)
	f.write("content/research/"+report+"/en.md", prose)
	f.write("locales/"+report+"/en.toml", titles)
}

// A seenCell is a cell as some published file has it.
type seenCell struct {
	Key          []string
	N, Of, Value any
	Reason       string
}

// seenCells reads a release's cells from its metrics.json, and again from its tables, and its number of rows.
func (f fixture) seenCells(report string) (cells map[string][]seenCell, rows int) {
	var m struct {
		Dataset struct{ Rows int }
		Figures map[string]struct{ Cells []seenCell }
	}
	f.check(json.Unmarshal([]byte(f.read("releases/"+report+"/v1.0/downloads/metrics.json")), &m))
	cells = map[string][]seenCell{}
	for name, figure := range m.Figures {
		cells[name] = figure.Cells
	}
	for _, text := range f.tree("releases/" + report + "/v1.0/en/tables") {
		records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		f.check(err)
		for _, record := range records[1:] {
			fields, address := map[string]any{}, strings.Split(record[0], ".")
			for i, field := range record {
				if field != "" {
					fields[records[0][i]] = field
				}
			}
			cells[address[0]] = append(cells[address[0]], seenCell{address[1:], fields["n"], fields["of"], fields["value"], ""})
		}
	}
	return cells, m.Dataset.Rows
}

// An attack is what an intruder has read, and the counts that they must not get.
type attack struct {
	intruder
	census
	secrets             map[string]sum
	seen, small, hidden map[string]bool // the addresses of cells
}

func (a *attack) isSmall(s sum) bool { return 0 < a.size(s) && a.size(s) < 5 }

func (a *attack) keepIfSmall(name string, s sum) {
	if a.isSmall(s) {
		a.secrets[name] = s
	}
}

// read learns what a release shows, and notes what it must not.
func (a *attack) read(f fixture, report string) {
	cells, rows := f.seenCells(report)
	before := intruder{slices.Clone(a.rows)} // a large count that an earlier release gave is no secret
	if rows > 0 {
		a.learn(a.people())
	}
	for _, figure := range intrudedFigures {
		for _, cell := range cells[figure.name] {
			address := fmt.Sprint(report, " ", figure.name, cell.Key)
			n, of := a.people(slices.Concat(cell.Key, figure.only)...), a.people("nobody")
			counts := map[string]sum{"n": n}
			if figure.baseKeys >= 0 {
				of = a.people(cell.Key[:figure.baseKeys]...)
				counts["of"], counts["rest"] = of, of.plus(big.NewRat(-1, 1), n)
			}
			a.seen[address] = true
			if cell.Reason == "min_count" {
				a.hidden[address] = true
			}
			for name, count := range counts {
				if a.isSmall(count) || figure.name == "adjusted" && a.size(n) < 20 {
					a.small[address] = true
				}
				isHidden := name == "n" && cell.Reason == "min_count" && figure.name != "adjusted"
				if isHidden && !before.knows(n) {
					a.secrets[address+" n"] = n
				}
				a.keepIfSmall(address+" "+name, count)
			}
			if cell.N != nil || cell.Value != nil {
				a.learn(n)
			}
			if cell.Of != nil || cell.Value != nil && !strings.HasPrefix(figure.definition, "count") {
				a.learn(of)
			}
			if cell.Value != nil && figure.name == "adjusted" { // as if it had all its decimals
				young, old := a.people(cell.Key[0], "a0"), a.people(cell.Key[0], "a1")
				a.keepIfSmall(address+" young", young)
				a.keepIfSmall(address+" old", old)
				a.learn(young.plus(big.NewRat(oldStandard*youngResidents, youngStandard*oldResidents), old))
			}
		}
	}
}

// recovered lists the secrets that follow, and the hidden 1s whose sum does, since neither can be less.
func (a *attack) recovered() (names []string) {
	ones := map[string]sum{}
	for name, count := range a.secrets {
		if a.knows(count) {
			names = append(names, name)
		}
		if a.size(count) == 1 {
			ones[fmt.Sprint(count)] = a.rest(count)
		}
	}
	rests := slices.Collect(maps.Values(ones))
	for i, first := range rests {
		for j, second := range rests[:i] {
			pair := first.plus(big.NewRat(1, 1), second)
			isZero := func(third sum) bool { return pair.plus(big.NewRat(1, 1), third).first() < 0 }
			if pair.first() < 0 || slices.ContainsFunc(rests[:j], isZero) {
				names = append(names, "two or three 1s")
			}
		}
	}
	return names
}

var anyHash = regexp.MustCompile(`[0-9a-f]{12,}|[0-9.]+.kB`)

// publishedText is all that readers get of a census but the bundle, without the hashes, which are salted, and the sizes.
func publishedText(t *testing.T, c census, figures []int) map[string]string {
	f := smallSite(t, "", "", "")
	f.writeCensus(c, "r", figures)
	f.ok("freeze", "r")
	files := f.tree("releases/r/v1.0")
	delete(files, "downloads/r-v1.0.zip")
	delete(files, "manifest.json")
	for name, text := range files {
		files[name] = anyHash.ReplaceAllString(text, "")
	}
	return files
}

func TestAnIntruderRecoversNoHiddenCount(t *testing.T) {
	t.Parallel()
	const seeds = 36
	var cells, small, hidden, twins, warned int
	for seed := range uint64(seeds) {
		r := rand.New(rand.NewPCG(seed, 31))
		a, f := &attack{census: randomCensus(r), secrets: map[string]sum{}}, smallSite(t, "", "", "")
		a.seen, a.small, a.hidden = map[string]bool{}, map[string]bool{}, map[string]bool{}
		for _, report := range []string{"r", "s"} { // the second must not undo the first
			figures := r.Perm(len(intrudedFigures))[:2+r.IntN(5)]
			f.writeCensus(a.census, report, figures)
			// The second may hide a count that was no cell of the first, yet follows from it. The author must be told.
			spec, isWarned := "data/"+report+"/report.toml", strings.Contains(f.ok("figures", report), "released-count")
			if isWarned {
				warned++
				f.edit(spec, "authors =", "accept = ['released-count:r:1.0']\nauthors =")
			}
			f.ok("freeze", report)
			a.read(f, report)
			if names := a.recovered(); isWarned != (names != nil) {
				t.Fatalf("seed %d: the intruder recovers %q (warned: %t) from\n%s", seed, names, isWarned, f.read(spec))
			}
			if report == "r" {
				cells, small, hidden = cells+len(a.seen), small+len(a.small), hidden+len(a.hidden)
				twins += a.compareTwin(t, f, figures)
			}
		}
	}
	t.Logf("%d cells, %d with a small count, %d hidden; %d twins, %d warnings", cells, small, hidden, twins, warned)
	if small < cells/10 || twins < seeds/3 {
		t.Errorf("the tables prove little: %d of %d cells hold a small count, and %d have a twin", small, cells, twins)
	}
	if hidden > small*8/5 {
		t.Errorf("%d cells are hidden for %d that hold a small count", hidden, small)
	}
}

// compareTwin looks for rows with the same metrics.json and another secret. It returns 1 if it has compared them.
func (a *attack) compareTwin(t *testing.T, f fixture, figures []int) int {
	var twins []census
	for _, twin := range a.twins(a.census) {
		differs := func(secret sum) bool { return twin.size(secret) != a.size(secret) }
		if slices.ContainsFunc(slices.Collect(maps.Values(a.secrets)), differs) {
			twins = append(twins, twin)
		}
	}
	own := publishedText(t, a.census, figures)
	for _, twin := range twins[:min(4, len(twins))] {
		if files := publishedText(t, twin, figures); files["downloads/metrics.json"] == own["downloads/metrics.json"] {
			f.same(files, own)
			return 1
		}
	}
	return 0
}
