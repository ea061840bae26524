package translate

import (
	"io/fs"
	"text/template"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/localefile"
	"github.com/imprint/imprint/internal/prose"
	"github.com/imprint/imprint/internal/source"
)

// checkSyntax reports what a build would object to in the translation, as far
// as that can be told without the figures.
func (d Document) checkSyntax(fsys fs.FS, problems *diag.List) {
	if !source.Exists(fsys, d.File) {
		return
	}
	if !d.isProse() {
		for _, e := range localefile.Read(fsys, d.File, problems) {
			d.checkEntry(e, problems)
		}
		return
	}
	text := prose.Read(fsys, d.File, problems)
	if text == nil {
		return
	}
	text.CheckSyntax(problems)
	text.ClaimIDs(prose.IDs{}, d.Kind == kindReport, problems)
	if d.Kind == kindReport {
		text.CheckTyped(problems)
	}
}

func (d Document) checkEntry(e localefile.Entry, problems *diag.List) {
	if d.isMarkdown(e) {
		label := prose.ParseInline(e.Text(), e.Pos)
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
