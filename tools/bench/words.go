//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// reworded times what a change of words costs, for some paragraphs and for ten times as many. Each paragraph quotes a
// cell and is much like the others, which is the hardest case for telling what became of it.
func (b *bench) reworded(small int) {
	var diffs, builds [2]job
	sizes := [2]int{10 * small, small}
	for i, n := range sizes {
		report := manyReferences(n)
		report.labels = "errata = {}\n"
		site := b.smallSite(fmt.Sprint("reworded-", n), report)
		b.once(b.command(site, "freeze", "r"))
		b.rewrite(filepath.Join(site, "content/research/r/en.md"), "This place has", "That place now has")
		const erratum = "errata = [{ id = 'words', version = '1.1' }]"
		b.setKey(filepath.Join(site, "data/r/report.toml"), "version", "'1.1'\n"+erratum)
		b.rewrite(filepath.Join(site, "locales/r/en.toml"), "{}", "{ words = 'Reworded.' }")
		b.once(b.command(site, "freeze", "r"))
		diffs[i], builds[i] = b.command(site, "diff", "r", "1.0", "1.1"), b.command(site, "build")
	}
	for _, work := range []struct {
		name  string
		jobs  [2]job
		count func(job) int
	}{
		{"`diff`", diffs, func(j job) int { return strings.Count(b.once(j).stdout, "\nchanged paragraph") }},
		{"`build`, a comparison of", builds, func(j job) int {
			page := b.read(filepath.Join(j.output, "en/research/r/versions/v1.0-v1.1/index.html"))
			return strings.Count(page, "<del>This</del>")
		}},
	} {
		large, few := b.alternate(work.jobs[0], work.jobs[1])
		for i, n := range sizes {
			if found := work.count(work.jobs[i]); found != n {
				b.fail(fmt.Errorf("%s shows %d reworded paragraphs, not %d", work.name, found, n))
			}
		}
		b.growthLine(work.name+" "+grouped(sizes[0])+" reworded paragraphs", grouped(sizes[1]), large, few,
			"at most 12×", ratio(large.wall, few.wall) <= 12)
	}
}

// rewrite replaces a text wherever it stands in a file.
func (b *bench) rewrite(name, old, replacement string) {
	b.check(os.WriteFile(name, []byte(strings.ReplaceAll(b.read(name), old, replacement)), 0o644))
}
