// Package urls spells the addresses in a built site. Each is a path from the
// site's root, and a folder's ends in a slash. Readers cite them, so they are fixed.
// Package paths does the same for the files that a site is built from.
package urls

import (
	"cmp"
	"net/url"
	"strings"
)

// Draft stands where a release has its version's folder.
const Draft = "draft"

// Index is the file that a folder's address serves.
const Index = "index.html"

// Home is a language's home page.
func Home(lang string) string { return lang + "/" }

// Feed is a language's Atom feed.
func Feed(lang string) string { return lang + "/feed.xml" }

// Search is a language's search page.
func Search(lang string) string { return lang + "/search/" }

// Guides lists a language's guides.
func Guides(lang string) string { return lang + "/guides/" }

// Guide is a guide's page.
func Guide(lang, guide string) string { return Guides(lang) + guide + "/" }

// Research lists a language's reports.
func Research(lang string) string { return lang + "/research/" }

// Report forwards to a report's current release.
func Report(lang, report string) string { return Research(lang) + report + "/" }

// Version is a report's page. The folder is such as "v1.0", or Draft.
func Version(lang, report, folder string) string { return Report(lang, report) + folder + "/" }

// What lies beside a report's page: the folder of its rows, and the report as Markdown.
const Rows, Markdown = "rows/", "index.md"

// Appendix is the folder of that page, in a report that has chapters.
const Appendix = "appendix/"

// Chapter leads from a report's front page to a chapter. It is empty for the front page itself.
func Chapter(name string) string { return strings.TrimPrefix(name+"/", "/") }

// The extras that a browser makes from a report's page, where a site asks for them.
const PDF, Card = "report.pdf", "card.png"

// Versions lists a report's releases.
func Versions(lang, report string) string { return Report(lang, report) + "versions/" }

// Comparison shows what changed from one release to another, given their folders.
func Comparison(lang, report, from, to string) string {
	return Versions(lang, report) + from + "-" + to + "/"
}

// Shelves lists the reports that have releases, one on each line.
const Shelves = "downloads/reports.txt"

// Shelf holds a report's log and its signature.
func Shelf(report string) string { return "downloads/" + report + "/" }

// Manifests is the folder of a release's manifests. They lie apart from its downloads, which never gain a file.
func Manifests(report, folder string) string { return Shelf(report) + "manifests/" + folder + "/" }

// Downloads holds a version's bundle and metrics.
func Downloads(report, folder string) string { return Shelf(report) + folder + "/" }

// Bundle is the name of the zip file among a version's downloads.
func Bundle(report, folder string) string { return report + "-" + folder + ".zip" }

// StatusDir holds a style sheet for each release.
const StatusDir = "status/"

// Status is the style sheet that reveals a frozen page's notices.
func Status(report, folder string) string { return StatusDir + report + "/" + folder + ".css" }

// Root leads from a page back to the site's root.
func Root(path string) string { return cmp.Or(strings.Repeat("../", strings.Count(path, "/")), "./") }

// Base returns a site's address with a final slash, or "" if the text cannot be a site's address.
func Base(text string) string {
	u, err := url.Parse(text)
	if err != nil || !IsWeb(text) || u.User != nil || strings.ContainsAny(text, "?#") {
		return ""
	}
	return strings.TrimRight(u.String(), "/") + "/"
}

// IsWeb reports whether text is an absolute http or https address.
func IsWeb(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// DOI is the web address of a DOI.
func DOI(doi string) string {
	readable := strings.NewReplacer("%2F", "/", "%28", "(", "%29", ")", "+", "%2B")
	return "https://doi.org/" + readable.Replace(url.PathEscape(doi))
}
