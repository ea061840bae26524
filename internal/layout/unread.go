package layout

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/pattern"
)

// This file finds text under content/ that no page is made from.

// CheckUnread flags such files in one report's folder.
func CheckUnread(fsys fs.FS, report string, languages []string, problems *diag.List) {
	checkTexts(fsys, ResearchDir+"/"+report, problems, func(name, lang string) bool {
		return name == ProseFile(report, lang) && isLanguage(lang, languages)
	}, "a report is one file for each language; move this text into "+ProseFile(report, languages[0]))
}

// CheckUnreadElsewhere flags them in the rest of content/, given the site's reports.
func CheckUnreadElsewhere(fsys fs.FS, reports, languages []string, problems *diag.List) {
	checkTexts(fsys, "content", problems, func(name, lang string) bool {
		inResearch, ok := strings.CutPrefix(name, ResearchDir+"/")
		report, _, _ := strings.Cut(inResearch, "/")
		return ok && slices.Contains(reports, report) || isLanguage(lang, languages) && (name == HomeFile(lang) || name == GuideFile(path.Base(path.Dir(name)), lang))
	}, "move it to "+GuideFile("NAME", languages[0])+", or to "+ProseFile("REPORT", languages[0])+" for a report that has a report.toml")
}

// looksLikeTag matches a language that is not, or no longer, in imprint.toml, whose files may stay.
var looksLikeTag = pattern.Lazy(`^[a-z]{2}(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2})?$`)

func isLanguage(lang string, languages []string) bool {
	return slices.Contains(languages, lang) || looksLikeTag().MatchString(lang)
}

// checkTexts flags each Markdown file under a folder that is not read. A README,
// and any name that starts with _ or a dot, is the author's own.
func checkTexts(fsys fs.FS, dir string, problems *diag.List, isRead func(name, lang string) bool, remedy string) {
	fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error { // whatever reads a folder reports its faults
		if err != nil || name == dir {
			return nil
		}
		private, extension := strings.IndexAny(entry.Name(), "._") == 0, path.Ext(name)
		stem := strings.TrimSuffix(entry.Name(), extension)
		switch {
		case entry.IsDir() && private:
			return fs.SkipDir
		case entry.IsDir() || private || strings.EqualFold(stem, "README"):
		case slices.Contains([]string{".md", ".markdown", ".mdx", ".qmd", ".rmd"}, strings.ToLower(extension)) && !isRead(name, stem),
			slices.Contains([]string{".txt", ".html"}, extension) && looksLikeTag().MatchString(stem):
			problems.Flag(diag.UnreadFile.Of(strings.TrimPrefix(name, dir+"/")), diag.Pos{File: name}, "no page is made from this file; %s or, if it is not to be published, start its name with _", remedy)
		}
		return nil
	})
}
