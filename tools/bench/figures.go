//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
)

// againstDuckDB computes the reference figures with both. Only Imprint also
// hashes the file and checks require.
func (b *bench) againstDuckDB(rows int) error {
	site, err := b.site("imprint", rows)
	if err != nil {
		return err
	}
	return b.sameFigures(site, grouped(rows)+" rows × 64 columns", 2, 1)
}

// distinct does the same with a different rank in each row.
func (b *bench) distinct(rows int) error {
	site, err := b.site("imprint", rows)
	if err != nil {
		return err
	}
	ranked := func(i int, cells string) string { // the rank is the first of the cells
		_, others, _ := strings.Cut(cells, ",")
		return fmt.Sprint(i+1, ",", others)
	}
	if err := b.grow(filepath.Join(site, datasetFile), rows, ranked); err != nil {
		return err
	}
	return b.sameFigures(site, "the same with "+grouped(rows)+" different ranks", 0, 1/1.25)
}

func (b *bench) sameFigures(site, rows string, faster, smaller float64) error {
	query, _ := peers.ReadFile("figures.sql")
	ours, theirs, err := b.alternate(b.figures(site), duckDB(filepath.Dir(filepath.Join(site, datasetFile)), query))
	if err != nil {
		return err
	}
	var result [1]numbers
	if err := json.Unmarshal([]byte(theirs.stdout), &result); err != nil {
		return err
	}
	if err := agree(ours.stdout, result[0]); err != nil {
		return err
	}
	b.versus("`figures`, "+rows, "DuckDB", ours, theirs, len(result[0]), faster, smaller)
	return nil
}

// members computes a split and a mean over a group of many members. The incomes
// have about 100,000 different values, and one in fifty is empty.
func (b *bench) members(members, rows int) error {
	random := rand.New(rand.NewPCG(1, 2))
	site, err := b.smallSite("imprint", smallReport{
		spec:   "groups.towns = { values = 'town' }\n[figures]\npeople = { split = 'towns' }\nincome = { mean = 'income', by = 'towns' }\n",
		header: "id,town,income", rows: rows,
		row: func(i int) string {
			if i%50 == 0 {
				return fmt.Sprintf("%d,town%d,", i, random.IntN(members))
			}
			return fmt.Sprintf("%d,town%d,%d.%02d", i, random.IntN(members), random.IntN(1000), random.IntN(100))
		},
	})
	if err != nil {
		return err
	}
	query, _ := peers.ReadFile("members.sql")
	ours, theirs, err := b.alternate(b.command(site, "figures", "r", "--json"), duckDB(filepath.Join(site, "data/r"), query))
	if err != nil {
		return err
	}
	figures, err := listed(theirs.stdout)
	if err := cmp.Or(err, agree(ours.stdout, figures)); err != nil {
		return err
	}
	b.versus("`figures`, a split and a mean over "+grouped(members)+" members, "+grouped(rows)+" rows", "DuckDB", ours, theirs, len(figures), 1, 1)
	return nil
}

// listed reads the output of a query that gives a name and a number in each row.
func listed(output string) (numbers, error) {
	var rows []struct {
		Name   string
		Number json.Number
	}
	err := json.Unmarshal([]byte(output), &rows)
	figures := numbers{}
	for _, row := range rows {
		figures[row.Name] = row.Number
	}
	return figures, err
}

func duckDB(dir string, query []byte) job {
	return job{dir: dir, args: []string{"duckdb", "-bail", "-json"}, stdin: query}
}

// scale computes the figures of ten times the rows, whose counts must be ten
// times as large.
func (b *bench) scale(rows int) error {
	small, smallErr := b.site("small", rows)
	large, largeErr := b.site("large", 10*rows)
	if err := cmp.Or(smallErr, largeErr); err != nil {
		return err
	}
	many, few, err := b.alternate(b.figures(large), b.figures(small))
	if err != nil {
		return err
	}
	counts, err := numbersOf(few.stdout)
	for name, n := range counts {
		counts[name] = n + "e1"
		if n == "" || strings.HasSuffix(name, " value") {
			delete(counts, name)
		}
	}
	if err := cmp.Or(err, agree(many.stdout, counts)); err != nil {
		return err
	}
	growth := ratio(many.wall, few.wall)
	b.line("`figures`, "+grouped(10*rows)+" rows", many.String(), grouped(rows)+" rows: "+few.String(),
		fmt.Sprintf("%.1f× the time", growth), "at most 11×; under 1,536 MiB", met(growth <= 11 && many.peak < 1536<<20))
	return nil
}
