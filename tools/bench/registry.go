//go:build unix

package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
)

// This file times rates over a population, and the hiding of small counts.

const ages = 18

// registrySite has events in counties of very different sizes, so that the small ones have small counts, and in six
// groups of which the last is rare.
func (b *bench) registrySite(name string, rows, counties int, publish, figures string) string {
	random, standard := rand.New(rand.NewPCG(5, 6)), ""
	for age := range ages {
		standard += fmt.Sprintf("%d = %d\n", age, age+1)
	}
	row := func(i int) string {
		county := int(float64(counties) * math.Pow(random.Float64(), 3))
		return fmt.Sprintf("%d,county%d,%d,group%d", i, county, random.IntN(ages), min(5, int(1.2*random.ExpFloat64())))
	}
	dir := b.smallSite(name, smallReport{
		publish: publish, header: "id,county,age,kind", rows: rows, row: row,
		spec: "[datasets.people]\nfile = 'people.csv'\nweight = 'people'\npublish = 'file'\nlicense = 'CC0-1.0'\n" +
			"credit = 'For timing.'\n[groups]\ncounties = { values = 'county' }\nkinds = { values = 'kind' }\n" +
			"[groups.ages]\nvalues = 'age'\n[groups.ages.standard]\n" + standard + "[figures]\n" + figures,
	})
	people := func(i int) string { return fmt.Sprintf("county%d,%d,%d", i/ages, i%ages, 5000+random.IntN(90000)) }
	b.writeRows(filepath.Join(dir, "data/r/people.csv"), "county,age,people", counties*ages, people)
	return dir
}

// rates standardises a rate in each county.
func (b *bench) rates(rows, counties int) {
	const adjusted = "adjusted = { incidence = 'True', population = 'people', per = 100000, by = 'counties', " +
		"standardize = 'ages' }\n"
	site := b.registrySite("imprint", rows, counties, "'file'", adjusted)
	work := fmt.Sprintf("standardised rates: %s events over %s counties by %d ages", grouped(rows), grouped(counties),
		ages)
	b.against(duckDB("rates.sql", inRows), site, "r", work, target{1, 0})
}

// hiding counts the events of each county and group, with all three margins, with and without min_count.
func (b *bench) hiding(rows, counties int) {
	const table = "all = { count = 'True' }\nby_county = { count = 'True', by = 'counties' }\n" +
		"by_kind = { count = 'True', by = 'kinds' }\nby_both = { count = 'True', by = ['counties', 'kinds'] }\n"
	hidden, plain := b.alternate(b.figures(b.registrySite("hidden", rows, counties, "'figures'", table), "r"),
		b.figures(b.registrySite("plain", rows, counties, "'figures', min_count = 0", table), "r"))
	cells := strings.Count(hidden.stdout, `"reason": "min_count"`)
	if cells == 0 {
		b.fail(errors.New("no cell is hidden"))
	}
	work := fmt.Sprintf("`figures`, hiding %s cells of %s counties by 6 groups and their margins", grouped(cells),
		grouped(counties))
	b.growthLine(work, "with `min_count = 0`", hidden, plain, "at most 5×", ratio(hidden.wall, plain.wall) <= 5)
}
