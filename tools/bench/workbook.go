//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// workbook imports a sheet of ten columns that LibreOffice wrote, beside LibreOffice's own export.
// Three columns have a different text in each row, since every such text is kept in memory.
func (b *bench) workbook(rows int) error {
	original := []byte("id,name,address,remark,day,region,amount,count,share,answer\n")
	for i := range rows - 1 {
		day := time.Date(2020, 1, 1+i%2000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		original = fmt.Appendf(original, "%d,name %[1]d,%[1]d Long Street in the Old Town,remark number %[1]d,%s,region %d,%d.25,%d,0.%d5,yes\n", i, day, i%20, i*7, i%100, i%1000)
	}
	if err := errors.Join(os.MkdirAll(b.dir, 0o777), os.WriteFile(filepath.Join(b.dir, "rows.csv"), original, 0o666)); err != nil {
		return err
	}
	convert := func(to, file string) job {
		return job{dir: b.dir, args: []string{"soffice", "-env:UserInstallation=file://" + b.dir + "/profile", "--headless", "--convert-to", to, "--outdir", to, file}}
	}
	if _, err := b.once(convert("xlsx", "rows.csv")); err != nil {
		return err
	}
	ours, theirs, err := b.alternate(b.command(b.dir, "import", "xlsx/rows.xlsx", "--out", "imported.csv"), convert("csv", "xlsx/rows.xlsx"))
	if err != nil {
		return err
	}
	if imported, _ := os.ReadFile(filepath.Join(b.dir, "imported.csv")); !bytes.Equal(imported, original) {
		return errors.New("the imported file differs from the one that the workbook was made from")
	}
	b.line("`import`, "+grouped(10*rows)+" cells", ours.String(), "LibreOffice: "+theirs.String(),
		fmt.Sprintf("%.1f× its time, %.0f%% of the memory", ratio(ours.wall, theirs.wall), 100*ratio(ours.peak, theirs.peak)), "under 200 MiB", met(ours.peak < 200<<20))
	return nil
}
