package paths

import (
	"fmt"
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
func CheckUnread(fsys fs.FS, report string, outline Outline, languages []string, problems *diag.List) {
	checkTexts(fsys, ResearchDir+"/"+report, problems, func(name string) (remedy string) {
		switch _, chapter, lang, ok := SplitChapterFile(name); {
		case !ok || !isLanguage(lang, languages):
			return "move this text into " + ProseFile(report, languages[0]) + ", or into a chapter, " +
				ChapterFile(report, "NAME", languages[0])
		case !slices.Contains(outline.Parts(), chapter):
			return fmt.Sprintf("add %s to chapters = […] at the top of %s",
				diag.Quote(chapter), SpecFile(report))
		}
		return ""
	})
}

// CheckUnreadElsewhere flags unread text files in the rest of content/, outside the folders of the reports.
func CheckUnreadElsewhere(fsys fs.FS, reports, languages []string, problems *diag.List) {
	checkTexts(fsys, "content", problems, func(name string) (remedy string) {
		lang := strings.TrimSuffix(path.Base(name), ".md")
		inResearch, ok := strings.CutPrefix(name, ResearchDir+"/")
		report, _, _ := strings.Cut(inResearch, "/")
		isPage := name == HomeFile(lang) || name == GuideFile(path.Base(path.Dir(name)), lang)
		if ok && slices.Contains(reports, report) || isLanguage(lang, languages) && isPage {
			return ""
		}
		return "move it to " + GuideFile("NAME", languages[0]) +
			", or to " + ProseFile("REPORT", languages[0]) + " for a report that has a report.toml"
	})
}

// looksLikeTag matches a language that is not, or no longer, in imprint.toml, whose files may stay.
var looksLikeTag = pattern.Lazy(`^[a-z]{2}(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2})?$`)

func isLanguage(lang string, languages []string) bool {
	return slices.Contains(languages, lang) || looksLikeTag().MatchString(lang)
}

// checkTexts flags each text file under a folder for which there is a remedy. A file that is read has none.
// A README, and any name that starts with _ or a dot, is the author's own.
func checkTexts(fsys fs.FS, dir string, problems *diag.List, remedyFor func(name string) string) {
	fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == dir { // the code that reads a folder reports its errors
			return nil
		}
		private, extension := strings.IndexAny(entry.Name(), "._") == 0, path.Ext(name)
		stem := strings.TrimSuffix(entry.Name(), extension)
		isMarkdown := slices.Contains(strings.Fields(".md .markdown .mdx .qmd .rmd"), strings.ToLower(extension))
		isText := isMarkdown || (extension == ".txt" || extension == ".html") && looksLikeTag().MatchString(stem)
		switch {
		case entry.IsDir() && private:
			return fs.SkipDir
		case entry.IsDir() || private || strings.EqualFold(stem, "README"):
		case isText && remedyFor(name) != "":
			problems.Flag(diag.UnreadFile.Of(strings.TrimPrefix(name, dir+"/")), diag.Pos{File: name},
				"no page is made from this file; %s or, if it is not to be published, start its name with _",
				remedyFor(name))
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
