package main

import (
	"regexp"
	"strings"
	"testing"
)

// The repository's own site, as make site builds it.
func TestFlagship(t *testing.T) {
	site, out := fixture{t.Fatalf, "../.."}, emptyFixture(t)
	site.ok("check")
	site.holds(site.ok("build", "--out", out.dir), "with 2 releases")
	for _, lang := range []string{"en", "zh", "ar", "ja"} {
		report := lang + "/research/ai-crawlers/"
		out.holds(out.read(report+"index.html"), report+"v1.1/")
		out.holds(out.read(report+"v1.0/index.html"), "20.7% (262/1,264)", `id="newer"`)
		_, errata, _ := strings.Cut(out.read(report+"v1.1/index.html"), `id="erratum-tokens"`)
		row, _, _ := strings.Cut(errata[strings.Index(errata, "<tbody>"):], "</tr>")
		out.holds(regexp.MustCompile(`<[^>]*>`).ReplaceAllString(row, ""), "20.7% (262/1,264)28.3% (259/915)")
		out.lacks(out.read(lang+"/feed.xml"), "。 ")
	}
	out.holds(out.read("status/ai-crawlers/v1.0.css"), "#newer")
	if strings.Contains(out.read("status/ai-crawlers/v1.1.css"), "#") {
		t.Error("the newest version shows a notice")
	}
	if changes := site.ok("diff", "ai-crawlers", "1.0", "1.1"); strings.Contains(changes, ".csv") {
		t.Errorf("a CSV file differs between the versions:\n%s", changes)
	}
}
