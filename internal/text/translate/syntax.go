package translate

import (
	"text/template"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/text/prose"
)

// checkSyntax reports what a build would object to in the translation, as far
// as that can be told without the figures.
func (d Document) checkSyntax(files *prose.Files, problems *diag.List) {
	if !source.Exists(files.FS, d.File) {
		return
	}
	if !d.isProse() {
		for _, e := range files.Entries(d.File, problems) {
			d.checkEntry(files, e, problems)
		}
		return
	}
	text := files.Document(d.File, problems)
	if text == nil {
		return
	}
	text.CheckSyntax(problems)
	text.ClaimIDs(prose.IDs{}, d.Kind == kindReport, problems)
	if d.Kind == kindReport {
		text.CheckTyped(problems)
	}
}

func (d Document) checkEntry(files *prose.Files, e localefile.Entry, problems *diag.List) {
	if d.isMarkdown(e) {
		label := files.Markdown(e)
		label.CheckSyntax(problems)
		label.CheckTyped(problems)
		return
	}
	for _, text := range e.Forms {
		if _, err := template.New("").Parse(text); err != nil {
			problems.Errorf(e.Pos, "%s has a broken placeholder; write each like %s", e.Key, count)
		}
	}
}
