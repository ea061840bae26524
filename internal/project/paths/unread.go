package paths

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file finds text under content/ that no page is made from.

// CheckUnread flags the text files in one report's folder that no page is made from.
func CheckUnread(fsys fs.FS, report string, languages []string, problems *diag.List) {
	checkTexts(fsys, ResearchDir+"/"+report, problems, func(name, lang string) bool {
		return name == ProseFile(report, lang) && isLanguage(lang, languages)
	}, "a report is one file for each language; move this text into "+ProseFile(report, languages[0]))
}

// CheckUnreadElsewhere flags unread text files in the rest of content/, outside the folders of the reports.
func CheckUnreadElsewhere(fsys fs.FS, reports, languages []string, problems *diag.List) {
	remedy := "move it to " + GuideFile("NAME", languages[0]) +
		", or to " + ProseFile("REPORT", languages[0]) + " for a report that has a report.toml"
	checkTexts(fsys, "content", problems, func(name, lang string) bool {
		inResearch, ok := strings.CutPrefix(name, ResearchDir+"/")
		report, _, _ := strings.Cut(inResearch, "/")
		isPage := name == HomeFile(lang) || name == GuideFile(path.Base(path.Dir(name)), lang)
		return ok && slices.Contains(reports, report) || isLanguage(lang, languages) && isPage
	}, remedy)
}

// looksLikeTag matches a language that is not, or no longer, in imprint.toml, whose files may stay.
var looksLikeTag = pattern.Lazy(`^[a-z]{2}(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2})?$`)

func isLanguage(lang string, languages []string) bool {
	return slices.Contains(languages, lang) || looksLikeTag().MatchString(lang)
}

// checkTexts flags each Markdown file under a folder that is not read. A README,
// and any name that starts with _ or a dot, is the author's own.
func checkTexts(fsys fs.FS, dir string, problems *diag.List, isRead func(name, lang string) bool, remedy string) {
	fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir { // the code that reads a folder reports its errors
			return nil
		}
		private, extension := strings.IndexAny(entry.Name(), "._") == 0, path.Ext(name)
		stem := strings.TrimSuffix(entry.Name(), extension)
		isMarkdown := slices.Contains(strings.Fields(".md .markdown .mdx .qmd .rmd"), strings.ToLower(extension))
		switch {
		case entry.IsDir() && private:
			return fs.SkipDir
		case entry.IsDir() || private || strings.EqualFold(stem, "README"):
		case isMarkdown && !isRead(name, stem),
			slices.Contains([]string{".txt", ".html"}, extension) && looksLikeTag().MatchString(stem):
			problems.Flag(diag.UnreadFile.Of(strings.TrimPrefix(name, dir+"/")), diag.Pos{File: name},
				"no page is made from this file; %s or, if it is not to be published, start its name with _", remedy)
		}
		return nil
	})
}

// CheckUnreadData flags a folder under data/ that holds a CSV file, and is no report's for lack of a report.toml.
func CheckUnreadData(fsys fs.FS, reports []string, problems *diag.List) {
	folders, _ := fs.ReadDir(fsys, DataDir) // Reports reports the error
	for _, folder := range folders {
		if slices.Contains(reports, folder.Name()) || strings.IndexAny(folder.Name(), "._") == 0 {
			continue
		}
		files, _ := fs.ReadDir(fsys, DataDir+"/"+folder.Name())
		at := slices.IndexFunc(files, func(file fs.DirEntry) bool {
			return fold.Contains([]string{".csv", ".tsv"}, path.Ext(file.Name()))
		})
		if at >= 0 {
			problems.Flag(diag.UnreadData.Of(), diag.Pos{File: DataFile(folder.Name(), files[at].Name())},
				"no report is made from this file, since %s does not exist; add it or, if the folder is no report, start its name with _",
				SpecFile(folder.Name()))
		}
	}
}
