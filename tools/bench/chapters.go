//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

const chartsInChapter = 7

// book writes a synthetic survey's report of some chapters, in four languages that are copies of the English.
func (b *bench) book(chapters int) string {
	var names, columns []string
	var groups, figures, labels strings.Builder
	texts := make([]strings.Builder, chapters)
	for q := range chapters * chartsInChapter {
		text := &texts[q/chartsInChapter]
		if q%chartsInChapter == 0 {
			names = append(names, fmt.Sprintf("'part%d'", len(names)))
			fmt.Fprintf(text, "---\ntitle: Part of the survey\nsummary: Some more of its questions.\n---\n")
		}
		columns = append(columns, fmt.Sprint("q", q))
		fmt.Fprintf(&groups, "groups.answers%d = { values = 'q%[1]d' }\n", q)
		fmt.Fprintf(&figures, "figures.f%d = { split = 'answers%[1]d', by = 'waves' }\n", q)
		fmt.Fprintf(&labels, "figures.f%d.title = 'Answers to the question'\nnames.answers%[1]d = 'Answer'\n", q)
		fmt.Fprintf(text, "\n## Question {#q%d}\n\nIn the second wave {{f%[1]d.late.a0 full}} gave the first answer, "+
			"against {{f%[1]d.early.a0}} before; see [](#chart-f%[1]d) and [](#chart-f0).\n\n{{chart f%[1]d}}\n", q)
	}
	site := b.smallSite(fmt.Sprint(chapters), smallReport{
		spec: "chapters = [" + strings.Join(names, ", ") + "]\ngroups.waves = { values = 'wave' }\n" +
			groups.String() + figures.String(),
		labels: labels.String(), prose: "There were {{dataset.rows}} responses.\n",
		header: "wave," + strings.Join(columns, ","), rows: 1_000,
		row: func(i int) string {
			random, cells := rand.New(rand.NewPCG(uint64(i), 0)), []string{[]string{"early", "late"}[i%2]}
			for range columns {
				cells = append(cells, fmt.Sprint("a", random.IntN(5)))
			}
			return strings.Join(cells, ",")
		},
	})
	for i := range texts {
		folder := filepath.Join(site, "content/research/r", fmt.Sprint("part", i))
		b.check(os.Mkdir(folder, 0o755), os.WriteFile(filepath.Join(folder, "en.md"), []byte(texts[i].String()), 0o644))
	}
	for _, lang := range []string{"zh", "ar", "ja"} {
		_, err := b.try(job{dir: site, args: []string{b.imprint, "translate", "add", lang}})
		b.check(err)
	}
	return site
}

// chapters times saving a chapter beside saving the small report, and a build beside one of ten times the chapters.
func (b *bench) chapters(n int) {
	book := b.book(n)
	small := b.previewOfReference(1_000)
	saved := b.preview(book, "content/research/r/part1/en.md", "en/research/r/draft/part1/")
	work := fmt.Sprintf("`serve`, from saving a chapter to the new page: %d chapters, %d charts, 4 languages",
		n, n*chartsInChapter)
	b.growthLine(work, "the small report", saved, small, "at most 1.5×", ratio(saved.wall, small.wall) <= 1.5)

	long := b.command(b.book(10*n), "build", "--drafts")
	more, fewer := b.alternate(long, b.command(book, "build", "--drafts"))
	last := fmt.Sprintf("ja/research/r/draft/part%d/index.html", 10*n-1)
	if found := strings.Count(b.read(filepath.Join(long.output, last)), "<figure>"); found != chartsInChapter {
		b.fail(fmt.Errorf("the last chapter has %d charts, not %d", found, chartsInChapter))
	}
	b.growthLine(fmt.Sprintf("`build --drafts`, %d such chapters", 10*n), grouped(n), more, fewer,
		"at most 12×", ratio(more.wall, fewer.wall) <= 12)
}
