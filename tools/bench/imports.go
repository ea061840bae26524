//go:build unix

package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing/fstest"
	"time"
)

// This file times the import of other programs' files.

// workbook imports a sheet of ten columns that LibreOffice wrote, beside LibreOffice's own export.
// Three columns have a different text in each row, since every such text is kept in memory.
func (b *bench) workbook(rows int) {
	original := []byte("id,name,address,remark,day,region,amount,count,share,answer\n")
	for i := range rows - 1 {
		day := time.Date(2020, 1, 1+i%2000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		original = fmt.Appendf(original,
			"%d,name %[1]d,%[1]d Long Street in the Old Town,remark number %[1]d,%s,region %d,%d.25,%d,0.%d5,yes\n",
			i, day, i%20, i*7, i%100, i%1000)
	}
	b.check(os.CopyFS(b.dir, fstest.MapFS{"rows.csv": {Data: original}}))
	convert := func(to, in string) job {
		profile := "-env:UserInstallation=file://" + b.dir + "/profile"
		return job{dir: b.dir, args: []string{"soffice", profile, "--headless", "--convert-to", to, "--outdir", to, in}}
	}
	b.once(convert("xlsx", "rows.csv"))
	importing := b.command(b.dir, "import", "xlsx/rows.xlsx", "--out", "imported.csv")
	ours, theirs := b.alternate(importing, convert("csv", "xlsx/rows.xlsx"))
	if b.read(filepath.Join(b.dir, "imported.csv")) != string(original) {
		b.fail(errors.New("the imported file differs from the one that the workbook was made from"))
	}
	b.importLine("a workbook of "+grouped(10*rows)+" cells", "LibreOffice", ours, theirs, 2)
}

// mostToImport is the memory that importing a file may take, in bytes.
const mostToImport = 200 << 20

// importLine adds the line for an import that should be so many times as fast as a peer; 0 is no target.
func (b *bench) importLine(file, peer string, ours, theirs sample, faster float64) {
	speed, want := ratio(theirs.wall, ours.wall), "under 200 MiB"
	if faster > 0 {
		want = fmt.Sprintf("%g× as fast, %s", faster, want)
	}
	result := fmt.Sprintf("%.1f× as fast, %.0f%% of the memory", speed, 100*ratio(ours.peak, theirs.peak))
	b.line("`import`, "+file, ours.String(), peer+": "+theirs.String(), result, want,
		met(speed >= faster && ours.peak < mostToImport))
}

// labelled imports a poll that haven wrote, as sav or dta, beside haven's reading of it, which writes no file.
func (b *bench) labelled(ending string, rows int) {
	b.check(os.MkdirAll(b.dir, 0o777))
	script, err := peers.ReadFile("labelled.R")
	b.check(err)
	inR := func(args ...string) job {
		return job{dir: b.dir, args: append([]string{"Rscript", "-"}, args...), stdin: script}
	}
	small, large := "small."+ending, "large."+ending
	b.once(inR(small, fmt.Sprint(rows)))
	b.once(inR(large, fmt.Sprint(10*rows)))
	ours, theirs := b.alternate(b.importing(small), inR(small))
	b.checkSums(small, theirs.stdout)
	b.importLine("`."+ending+"`, "+grouped(rows)+" rows × 200 variables", "R's `haven`", ours, theirs, 1)
	b.tenfoldImport(large, small, rows)
}

// parquet does the same for a file of DuckDB's, beside its export as CSV.
func (b *bench) parquet(rows int) {
	b.check(os.MkdirAll(b.dir, 0o777))
	duckDB := func(format string, args ...any) job {
		sql := fmt.Sprintf(format, args...)
		return job{dir: b.dir, args: []string{"duckdb", "-csv", "-noheader", "-c", sql}}
	}
	var columns []string
	for i := range 200 {
		draw := "(1 + hash(i, %d) %% 5)::INTEGER"
		if i%20 == 0 {
			draw = "(hash(i, %d) %% 1000003) / 7"
		}
		columns = append(columns, fmt.Sprintf(draw+" AS q%[1]d", i))
	}
	for name, rows := range map[string]int{"small.parquet": rows, "large.parquet": 10 * rows} {
		b.once(duckDB("COPY (SELECT %s FROM range(%d) AS r(i)) TO '%s'", strings.Join(columns, ", "), rows, name))
	}
	ours, theirs := b.alternate(b.importing("small.parquet"), duckDB("COPY (FROM 'small.parquet') TO 'theirs.csv'"))
	b.checkSums("small.parquet", b.once(duckDB("SELECT sum(COLUMNS(*)) FROM 'small.parquet'")).stdout)
	b.importLine("`.parquet`, "+grouped(rows)+" rows × 200 columns", "DuckDB", ours, theirs, 0)
	b.tenfoldImport("large.parquet", "small.parquet", rows)
}

func (b *bench) importing(file string) job {
	return b.command(b.dir, "import", file, "--out", file+".csv")
}

func (b *bench) tenfoldImport(large, small string, rows int) {
	many, few := b.alternate(b.importing(large), b.importing(small))
	b.growthLine("the same, "+grouped(10*rows)+" rows", grouped(rows)+" rows", many, few,
		"under 200 MiB", many.peak < mostToImport)
}

// checkSums compares each column of an import with a peer's sum. A cell that is no number counts as its length.
func (b *bench) checkSums(file, sums string) {
	imported, err := os.Open(filepath.Join(b.dir, file+".csv"))
	if err != nil {
		b.fail(err)
		return
	}
	defer imported.Close()
	theirs, rows := strings.Split(strings.TrimSpace(sums), ","), csv.NewReader(imported)
	rows.FieldsPerRecord = len(theirs)
	ours := make([]float64, len(theirs))
	_, err = rows.Read()
	for err == nil {
		var row []string
		row, err = rows.Read()
		for i, cell := range row[:min(len(row), len(ours))] {
			if number, err := strconv.ParseFloat(cell, 64); err == nil {
				ours[i] += number
			} else {
				ours[i] += float64(len(cell))
			}
		}
	}
	for i, text := range theirs {
		if want, _ := strconv.ParseFloat(text, 64); err != io.EOF || math.Abs(ours[i]-want) > 1e-9*want {
			b.fail(fmt.Errorf("column %d of %s adds up to %v (%v), and not to %s", i+1, file, ours[i], err, text))
		}
	}
}
