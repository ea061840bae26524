//go:build unix

package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// This file times a logistic model and a topline with letters: beside R, on ten times the rows, and in the script.

func rScript(script string) peer {
	return peer{"R", []string{"Rscript", "-"}, script, func(output []byte) (figures numbers, err error) {
		err = json.Unmarshal(output, &figures)
		return figures, err
	}}
}

const fourGroups = `[groups]
by1 = { values = "g1" }
by2 = { values = "g2" }
by3 = { values = "g3" }
by4 = { values = "g4" }
`

// drawMembers chooses a member of each of the four groups, which have 11 in all. It also returns the sum of their
// numbers, for the answers to depend on.
func drawMembers(random *rand.Rand) (cells string, sum float64) {
	for _, size := range []int{2, 4, 3, 2} {
		member := random.IntN(size)
		cells, sum = cells+",m"+fmt.Sprint(member), sum+float64(member)
	}
	return cells, sum
}

// logisticSite has a model of eight numbers, each with some thousands of different values, and four groups.
func (b *bench) logisticSite(name string, rows int) string {
	random := rand.New(rand.NewPCG(7, 8))
	row := func(i int) string {
		members, logOdds := drawMembers(random)
		numbers, logOdds := "", (logOdds-5)/5
		for term := range 8 {
			x := math.Round(1000*random.NormFloat64()) / 1000
			numbers, logOdds = numbers+fmt.Sprintf(",%.3f", x), logOdds+x*float64(term-3)/10
		}
		outcome := map[bool]int{true: 1}[random.Float64() < 1/(1+math.Exp(-logOdds))]
		return fmt.Sprint(i, ",", outcome, numbers, members)
	}
	return b.smallSite(name, smallReport{
		header: "id,y,x1,x2,x3,x4,x5,x6,x7,x8,g1,g2,g3,g4", rows: rows, row: row,
		spec: fourGroups + `[figures.odds]
			logistic = 'y == 1'
			terms = ["x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "by1", "by2", "by3", "by4"]
			decimals = 4`,
	})
}

func (b *bench) logistic(rows int) {
	site := b.logisticSite("small", rows)
	b.against(rScript("logistic.R"), site, "r", "a logistic model of 12 terms, "+grouped(rows)+" rows", target{5, 4})
	b.tenfold(b.logisticSite("large", 10*rows), site, rows)
	b.script(site)
}

// toplineSite has 70 questions of five answers, by a banner of 12 columns.
func (b *bench) toplineSite(name string, rows int) string {
	const questions = 70
	random, header := rand.New(rand.NewPCG(9, 10)), "id,w,g1,g2,g3,g4"
	groups, figures := fourGroups+"cuts = { banner = ['by1', 'by2', 'by3', 'by4'] }\n", "[figures]\n"
	for q := 1; q <= questions; q++ {
		header += fmt.Sprint(",q", q)
		groups += fmt.Sprintf("answers%d = { values = 'q%[1]d' }\n", q)
		figures += fmt.Sprintf("q%d = { split = 'answers%[1]d', by = 'cuts', compare = true, decimals = 4 }\n", q)
	}
	row := func(i int) string {
		members, lean := drawMembers(random)
		cells := []string{fmt.Sprintf("%d,%.4f%s", i, 0.2+random.ExpFloat64(), members)}
		for q := range questions {
			cells = append(cells, fmt.Sprint(1+int(5*math.Pow(random.Float64(), 1+lean*float64(q%7)/60))))
		}
		return strings.Join(cells, ",")
	}
	return b.smallSite(name, smallReport{
		dataset: `, survey = { weight = "w" }`, spec: groups + figures, header: header, rows: rows, row: row,
	})
}

func (b *bench) topline(rows int) {
	site := b.toplineSite("small", rows)
	work := "a topline of 70 questions by 12 columns with `compare`, " + grouped(rows) + " weighted rows"
	b.against(rScript("topline.R"), site, "r", work, target{20, 0})
	b.tenfold(b.toplineSite("large", 10*rows), site, rows)
	b.script(site)
}

// tenfold times the figures of a site that has ten times the rows of another.
func (b *bench) tenfold(large, small string, rows int) {
	many, few := b.alternate(b.figures(large, "r"), b.figures(small, "r"))
	b.growthLine("the same, "+grouped(10*rows)+" rows", grouped(rows)+" rows", many, few,
		"at most 12×", ratio(many.wall, few.wall) <= 12)
}

// script times one run of the script in a site's bundle, which fails unless it finds the same figures.
func (b *bench) script(site string) {
	b.once(b.command(site, "freeze", "r"))
	bundle, err := zip.OpenReader(filepath.Join(site, "releases/r/v1.0/downloads/r-v1.0.zip"))
	if err != nil {
		b.fail(err)
		return
	}
	defer bundle.Close()
	dir := filepath.Join(b.dir, "bundle")
	b.check(os.CopyFS(dir, bundle))
	run := b.once(job{dir: dir, args: []string{"python3", "recompute.py", "--input", ".", "--output", "../rebuilt"}})
	b.line("the bundle's script on the smaller, in one run", run.String(), "", "every cell agrees", "", "")
}
