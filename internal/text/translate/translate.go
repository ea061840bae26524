// Package translate compares translations with their source, and lists the gaps: the work that is left to do. It
// compares content, never file times or line wrapping. Start at Document.compare, which every entry point calls.
//
// Completeness is judged from the two files alone. Staleness needs the record under translations/, which starting,
// accepting or importing a translation leaves. Export and Import, in the files exchange*.go, go through gettext files.
// The package only reads: it returns the files that are to be written, by their paths in the site.
package translate

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
)

// Needs is what only a site's figures and pages can tell of the work. Each answer may take a build to find.
type Needs interface {
	// CanChange reports whether a report has yet to be frozen in a language.
	CanChange(report, lang string) bool
	// Metrics returns a report's figures, or nil.
	Metrics(report string) *metrics.Metrics
	// Says reports whether the site's pages use a key of the interface text.
	Says(key string) bool
	// Value returns what a reference of the source language shows, or "".
	Value(prose.Reference) string
}

// Warn makes warnings of gaps: a draft may have them, and a release may not. The untranslated passages of a file are
// one warning, if there are several.
func Warn(gaps []Gap, problems *diag.List) {
	const several = 3
	untranslated := map[string][]Gap{}
	for _, gap := range gaps {
		if gap.Kind == gapUntranslated {
			untranslated[gap.File] = append(untranslated[gap.File], gap)
		}
	}
	for _, gap := range gaps {
		switch alike := untranslated[gap.File]; {
		case gap.Kind != gapUntranslated || len(alike) < several:
			problems.Flag(diag.TranslationGap.Of(), gap.Pos, "%s", gap.Message)
		case gap == alike[0]:
			problems.Flag(diag.TranslationGap.Of(), gap.Pos,
				"%d passages of this file are untranslated; translate them, as imprint translate status lists them",
				len(alike))
		}
	}
}

// Report lists the gaps in a report's prose and labels. The language may be the source, whose plural messages can be
// incomplete too. A file that cannot be read has no gaps: saying why is left to whoever renders it.
func Report(files *prose.Files, report, sourceLang, lang string) (gaps []Gap) {
	for _, d := range reportDocuments(files, report, sourceLang, lang) {
		gaps = append(gaps, d.compare(files, new(diag.List)).gaps...)
	}
	return gaps
}

// Unaccepted lists the gaps that only a release must not have: a report's files that have no record.
func Unaccepted(files *prose.Files, report, sourceLang, lang string) (gaps []Gap) {
	for _, d := range reportDocuments(files, report, sourceLang, lang) {
		recorded := &comparison{Document: d, files: files}
		recorded.readRecord()
		if len(recorded.record.entries) == 0 { // a document that has a record is spared a second comparison
			gaps = append(gaps, d.compare(files, new(diag.List)).unaccepted()...)
		}
	}
	return gaps
}

// Article lists the gaps in a guide or, for "", in the introduction on the home page.
func Article(files *prose.Files, guide, sourceLang, lang string) []Gap {
	return articleDocument(guide, sourceLang, lang).compare(files, new(diag.List)).gaps
}

// Interface lists the gaps in a language's interface text, against the
// built-in English. Unknown keys are left out, as are those that it lacks: the pages warn of both.
func Interface(files *prose.Files, lang string) []Gap {
	if localefile.IsBuiltin(lang) && !source.Exists(files.FS, paths.InterfaceFile(lang)) {
		return nil // a test keeps the built-in text complete
	}
	gaps := interfaceDocument(lang).compare(files, new(diag.List)).gaps
	return slices.DeleteFunc(gaps, func(g Gap) bool { return g.Kind == gapUnused })
}

// WarnOfInterface is Warn for Interface. Imprint itself may reword its English, so what is stale is only a remark on a
// site without a draft.
func WarnOfInterface(files *prose.Files, lang string, problems *diag.List) {
	for _, gap := range Interface(files, lang) {
		check := diag.TranslationGap
		if gap.Kind == gapStale {
			check = diag.OutdatedInterface
		}
		problems.Flag(check.Of(), gap.Pos, "%s", gap.Message)
	}
}

// AcceptReport returns the records which say that a report's translation
// matches today's source. An incomplete document gets none.
func AcceptReport(fsys fs.FS, report, sourceLang, lang string) map[string][]byte {
	records := map[string][]byte{}
	for _, d := range reportDocuments(prose.FilesIn(fsys), report, sourceLang, lang) {
		if record, _ := d.Accept(fsys, new(diag.List)); record != nil {
			records[d.Record] = record
		}
	}
	return records
}

// A LanguageStatus is the work that remains in one language.
type LanguageStatus struct {
	Language  string   `json:"language"`
	Done      bool     `json:"done"`
	Documents []Status `json:"documents"`
}

// StatusOf compares a language with the source language. Lang may be the source language itself, which can lack plural
// forms and interface text too.
func StatusOf(fsys fs.FS, sourceLang, lang string, needs Needs, problems *diag.List) LanguageStatus {
	status := LanguageStatus{Language: lang, Done: true}
	for _, d := range Documents(fsys, sourceLang, lang, problems) {
		one := d.status(fsys, problems)
		c := one.comparison
		if gaps := c.unaccepted(); gaps != nil && d.isOfReport() && !one.Invalid && needs.CanChange(d.report, lang) {
			one.Gaps = gaps
		}
		one.Gaps = append(append(one.Gaps, d.memberGaps(c.files, d.metrics(needs))...), c.unsaid(needs)...)
		status.Done, status.Documents = status.Done && one.Done(), append(status.Documents, one)
	}
	return status
}

// Unfinished lists the languages in which a report has gaps. The first of languages is the source.
func Unfinished(fsys fs.FS, report string, languages []string) []string {
	files := prose.FilesIn(fsys)
	return slices.DeleteFunc(slices.Clone(languages[1:]), func(lang string) bool {
		gaps := slices.Concat(Report(files, report, languages[0], lang), Unaccepted(files, report, languages[0], lang))
		return len(gaps)+len(Interface(files, lang)) == 0
	})
}

// Start returns the files that a site lacks for a language, with their records, and an imprint.toml that lists the
// language if it is new.
func Start(fsys fs.FS, languages []string, lang string, needs Needs, problems *diag.List) map[string][]byte {
	if problems.Add(diag.Pos{}, locale.CheckTag(lang)) {
		return nil
	}
	files := map[string][]byte{}
	ofSource := Documents(fsys, languages[0], languages[0], problems)
	for _, d := range append(ofSource, Documents(fsys, languages[0], lang, problems)...) {
		if content, record := d.scaffold(fsys, needs, problems); content != nil {
			files[d.File], files[d.Record] = content, record
		}
	}
	if !slices.Contains(languages, lang) {
		files[paths.ConfigFile] = addLanguage(fsys, lang, problems)
	}
	return files
}

// Choose keeps the documents that some path names: their file, their source or a folder above. No paths choose all.
func Choose(documents []Document, paths []string, problems *diag.List) []Document {
	names := func(p string, d Document) bool {
		return p == "." || p == d.File || p == d.Source || strings.HasPrefix(d.File, p+"/")
	}
	var files []string
	for _, d := range documents {
		files = append(files, d.File)
	}
	for _, p := range paths {
		if !slices.ContainsFunc(documents, func(d Document) bool { return names(p, d) }) {
			problems.Add(diag.Pos{}, diag.Unknown("translation", p, files))
		}
	}
	return slices.DeleteFunc(documents, func(d Document) bool {
		return len(paths) > 0 && !slices.ContainsFunc(paths, func(p string) bool { return names(p, d) })
	})
}
