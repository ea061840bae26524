//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A growing report has some part that is n times as large.
type growing struct {
	part   string
	small  int
	report func(n int) smallReport
	// size finds n again on the page, to show that the work was done.
	size func(page string) int
}

var growths = []growing{
	{"references in a report", 500, manyReferences,
		func(html string) int { return strings.Count(html, `<a class="n"`) }},
	{"series in a line chart", 100, manySeries, countSeries},
	{"characters in each label of a chart", 1_000, longLabels, longestLabel},
}

// growth builds each report at two sizes, one ten times the other.
func (b *bench) growth() {
	for i, g := range growths {
		var jobs [2]job
		sizes := [2]int{10 * g.small, g.small}
		for j, n := range sizes {
			jobs[j] = b.command(b.smallSite(fmt.Sprint(i, "-", n), g.report(n)), "build", "--drafts")
		}
		large, small := b.alternate(jobs[0], jobs[1])
		for j, n := range sizes {
			page := b.read(filepath.Join(jobs[j].output, "en/research/r/draft/index.html"))
			if found := g.size(page); found != n {
				b.fail(fmt.Errorf("the page has %d %s, not %d", found, g.part, n))
			}
		}
		b.growthLine("`build --drafts`, "+grouped(sizes[0])+" "+g.part, grouped(sizes[1]), large, small,
			"at most 12×", ratio(large.wall, small.wall) <= 12)
	}
}

// manyReferences quotes each cell of a figure that has n, and labels each.
func manyReferences(n int) smallReport {
	var prose, labels strings.Builder
	for i := range n {
		fmt.Fprintf(&prose, "This place has {{shares.p%d full}}.\n\n", i)
		fmt.Fprintf(&labels, "members.places.p%d = 'Place %[1]d'\n", i)
	}
	return smallReport{
		spec:   "groups.places = { values = 'place' }\nfigures.shares = { split = 'places' }\n",
		labels: labels.String(), prose: prose.String(),
		header: "place", rows: n, row: func(i int) string { return fmt.Sprint("p", i) },
	}
}

const chartTitle, chartProse = "figures.f.title = 'Values'\n", "{{chart f}}\n"

// manySeries draws n lines over twenty years, each above the last.
func manySeries(n int) smallReport {
	return smallReport{
		spec: "groups = { years = { values = 'year' }, names = { values = 'name' } }\n" +
			"figures.f = { sum = 'x', by = ['years', 'names'], chart.kind = 'lines' }\n",
		labels: chartTitle, prose: chartProse, header: "year,name,x", rows: 20 * n,
		row: func(i int) string { return fmt.Sprintf("%d,series%05d,%d", 2001+i%20, i/20, 1000+10*(i/20)+i%20) },
	}
}

func countSeries(page string) int {
	names := regexp.MustCompile(`series[0-9]{5}`).FindAllString(page, -1)
	return len(slices.Compact(slices.Sorted(slices.Values(names))))
}

// longLabels draws twenty bars, each named by one word of n characters.
func longLabels(n int) smallReport {
	return smallReport{
		spec:   "groups.names = { values = 'name' }\nfigures.f = { split = 'names' }\n",
		labels: chartTitle, prose: chartProse, header: "name", rows: 20,
		row: func(i int) string { return strings.Repeat(string(rune('a'+i)), n) },
	}
}

func longestLabel(page string) (longest int) {
	for _, label := range regexp.MustCompile(`a+`).FindAllString(page, -1) {
		longest = max(longest, len(label))
	}
	return longest
}
