package publish

import (
	"context"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish/personal"
)

// This file stops a release whose author has not chosen what it publishes, or may not know what that holds.

// Choices explains the values of publish to an author.
const Choices = `
    publish = "file"     the whole file, byte for byte; anyone can recompute the figures
    publish = "used"     only the columns that the figures use, in the rows within where; anyone can recompute
    publish = "figures"  no row at all; only whoever holds the file can recompute`

// AskForChoice flags each dataset without publish.
func AskForChoice(spec *spec.Spec, problems *diag.List) {
	for _, d := range spec.Datasets {
		if spec.PublishOfRows(d) == "" && d.FileNames() != nil {
			problems.Flag(diag.NoPublish.Of(), d.Pos("publish"),
				"a release is public for good, so say how much of %s it holds; add one of these lines to %s:%s",
				d.Called(), d.Section(), Choices)
		}
	}
}

// RefuseRows stops a draft whose figures name single rows before the author has chosen to publish any.
func RefuseRows(spec *spec.Spec, m *metrics.Metrics, problems *diag.List) {
	for name, g := range m.Groups {
		if g.ShowsRows() && m.Uses(name) && spec.PublishOf(m.FileOfRows(name)) == "" {
			problems.Errorf(spec.Main().Pos("publish"),
				`the group %s shows single rows, and no draft holds a row until publish is set; choose "file" or "used"`,
				name)
		}
	}
}

// noColumn stands for a column's name in the id of a warning about the rest of a file.
const noColumn = "(no column)"

// Review flags each column of a new version that looks personal, and is published whole or in some cells.
func (p *Public) Review(ctx context.Context, spec *spec.Spec, problems *diag.List) {
	if !p.Complete {
		return
	}
	flagged := fold.Set{}
	flag := func(found personal.Finding, column string, pos diag.Pos, harm string) {
		if found.Holds == personal.Refusals {
			harm = `the release would publish the rows of both; keep only the former with where, and publish = "used"`
		}
		if !flagged.Has(column) {
			problems.Flag(diag.PersonalColumn.Of(column), pos,
				"the column %s seems to hold %s, and %s", diag.Quote(found.Column), found.Holds, harm)
		}
		flagged.Add(column)
	}
	for name, file := range p.Metrics.Files() {
		pos := diag.Pos{File: paths.DataFile(spec.Report, name)}
		bundled, ok := file.Bundled()
		if !ok {
			continue
		}
		descriptions := map[string]string{}
		for _, field := range p.Fields[name] {
			descriptions[field.Name] = field.Description
		}
		findings, err := personal.InFile(ctx, outdir.Stored(p.site, pos.File), bundled.Dialect, descriptions)
		problems.Add(pos, err)
		for _, found := range findings {
			remedy := `stop using it, or choose publish = "figures"`
			if file.Extract == nil { // the lines of an extract are not those of the file
				pos.Line, remedy = found.Line, `choose publish = "used" or "figures", or delete the column`
			}
			if found.Column == "" {
				problems.Flag(diag.PersonalColumn.Of(p.qualified(name, noColumn)), pos,
					"a title, a column's name or a stray cell seems to hold %s, and the release would publish them for good; take them out of the file, or publish less of it",
					found.Holds)
				continue
			}
			flag(found, p.qualified(name, found.Column), pos, "the release would publish it for good; "+remedy)
		}
	}
	for _, c := range p.consent {
		pos := diag.Pos{File: paths.DataFile(spec.Report, c.file)}
		if c.isUnreadable {
			problems.Flag(diag.PersonalColumn.Of(c.qualified), pos,
				"the column %s seems to record consent and cannot be read, so the release may publish the rows of people who refused; see that the header names the column once",
				diag.Quote(c.Name))
		} else if c.IsJudged(personal.Refusals) {
			flag(personal.Finding{Column: c.Name, Holds: personal.Refusals}, c.qualified, pos, "")
		}
	}
	for _, d := range spec.Datasets {
		cells := p.NamedCells[d.ID]
		for _, name := range slices.Sorted(maps.Keys(cells)) {
			file := d.FileNames()[0]
			if j, _ := d.Lender(name); j != nil {
				file = j.File
			}
			if !spec.HasPublish() || !spec.PublishOf(file).Withholds() {
				continue
			}
			column := &personal.Column{Name: name}
			for _, cell := range cells[name] {
				column.Add([]byte(cell), 1)
			}
			for _, found := range personal.JudgeMembers(column) {
				flag(found, p.qualified(d.FileNames()[0], name), d.Pos("publish"),
					"the release would publish each cell of it that is a group's member or is quoted in report.toml; use a column of codes in its place")
			}
		}
	}
}

// qualified names a column with its file, so that accepting a warning does not accept it for another file's column.
func (p *Public) qualified(file, column string) string {
	if j := p.Metrics.Joins[file]; j != nil {
		return j.As + "." + column
	} else if !slices.Contains(p.Metrics.Dataset.FileNames(), file) {
		return file + ":" + column
	}
	return column
}
