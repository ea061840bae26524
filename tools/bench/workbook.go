//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing/fstest"
	"time"
)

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
	result := fmt.Sprintf("%.1f× its time, %.0f%% of the memory",
		ratio(ours.wall, theirs.wall), 100*ratio(ours.peak, theirs.peak))
	b.line("`import`, "+grouped(10*rows)+" cells", ours.String(), "LibreOffice: "+theirs.String(),
		result, "under 200 MiB", met(ours.peak < 200<<20))
}
