//go:build unix

package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"time"
)

const eventsSpec = `tables."clinics.csv" = { as = "clinics", join = { clinic = "clinic" } }
[groups]
months = { periods = 'date(day)', step = "month" }
regions = { values = "clinics.region" }
[figures]
monthly = { rate = ['cases', 'visits'], per = 1000, by = ["months", "regions"] }
`

// eventsSite has visits to so many clinics in 12 regions, on the days of ten
// years and in no order. One row in fifty lacks its cases.
func (b *bench) eventsSite(name string, rows, clinics int) (dir string, err error) {
	random, start := rand.New(rand.NewPCG(3, 4)), time.Date(2015, 1, 1, 0, 0, 0, 0, time.UTC)
	dir, err = b.smallSite(name, smallReport{spec: eventsSpec, header: "id,day,clinic,cases,visits", rows: rows, row: func(i int) string {
		visits, day := 1+random.IntN(500), start.AddDate(0, 0, random.IntN(3653)).Format(time.DateOnly)
		cases := strconv.Itoa(random.IntN(visits))
		if i%50 == 0 {
			cases = ""
		}
		return fmt.Sprintf("%d,%s,clinic%d,%s,%d", i, day, random.IntN(clinics), cases, visits)
	}})
	if err != nil {
		return "", err
	}
	return dir, b.writeRows(filepath.Join(dir, "data/r/clinics.csv"), "clinic,region", clinics, func(i int) string { return fmt.Sprintf("clinic%d,region%d", i, random.IntN(12)) })
}

// events computes a monthly rate by a joined column, beside DuckDB and then on ten times the rows.
func (b *bench) events(rows, keys int) error {
	site, err := b.eventsSite("small", rows, keys)
	if err != nil {
		return err
	}
	query, _ := peers.ReadFile("events.sql")
	small := b.command(site, "figures", "r", "--json")
	ours, theirs, err := b.alternate(small, duckDB(filepath.Join(site, "data/r"), query))
	if err != nil {
		return err
	}
	figures, err := listed(theirs.stdout)
	if err := cmp.Or(err, agree(ours.stdout, figures)); err != nil {
		return err
	}
	b.versus("`figures`, a monthly rate by region: "+grouped(rows)+" dated rows, joined to "+grouped(keys)+" keys", "DuckDB", ours, theirs, len(figures), 1, 1)
	site, err = b.eventsSite("large", 10*rows, keys)
	if err != nil {
		return err
	}
	many, few, err := b.alternate(b.command(site, "figures", "r", "--json"), small)
	if err != nil {
		return err
	}
	growth := ratio(many.wall, few.wall)
	b.line("the same, "+grouped(10*rows)+" rows", many.String(), grouped(rows)+" rows: "+few.String(), fmt.Sprintf("%.1f× the time", growth), "at most 12×", met(growth <= 12))
	return nil
}
