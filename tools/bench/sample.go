//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
)

const sampleSpec = `[groups]
ages = { values = "agecat" }
races = { values = "race" }
[figures]
by_age_and_race = { share = 'HI_CHOL == 1', by = ["ages", "races"], blanks = "exclude", interval = true, decimals = 4 }
`

// sample computes weighted shares with their intervals, beside R's survey package. The
// rows are those of NHANES 2009–2010 that come with that package, so many times over.
func (b *bench) sample(copies int) error {
	export, err := b.once(job{args: []string{"Rscript", "-e", `data(nhanes, package = "survey"); write.csv(nhanes, row.names = FALSE, na = "")`}})
	if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSpace(export.stdout), "\n")
	header, rows := lines[0], lines[1:]
	site, err := b.smallSite("imprint", smallReport{
		dataset: `, survey = { weight = "WTMEC2YR", strata = "SDMVSTRA", cluster = "SDMVPSU" }`, spec: sampleSpec,
		header: header, rows: copies * len(rows), row: func(i int) string { return rows[i%len(rows)] },
	})
	if err != nil {
		return err
	}
	script, _ := peers.ReadFile("survey.R")
	ours, theirs, err := b.alternate(b.command(site, "figures", "r", "--json"), job{dir: filepath.Join(site, "data/r"), args: []string{"Rscript", "-"}, stdin: script})
	if err != nil {
		return err
	}
	var figures numbers
	err = json.Unmarshal([]byte(theirs.stdout), &figures)
	if err := cmp.Or(err, agree(ours.stdout, figures)); err != nil {
		return err
	}
	b.versus("`figures`, 16 weighted shares with intervals: "+grouped(copies*len(rows))+" rows in strata and clusters", "R", ours, theirs, len(figures), 20, 4)
	return nil
}
