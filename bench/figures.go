//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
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
	query, _ := peers.ReadFile("figures.sql")
	ours, theirs, err := b.alternate(b.figures(site), job{dir: filepath.Dir(filepath.Join(site, datasetFile)), args: []string{"duckdb", "-bail", "-json"}, stdin: query})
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
	b.versus("`figures`, "+grouped(rows)+" rows × 64 columns", "DuckDB", ours, theirs, len(result[0]), 1, 1)
	return nil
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
