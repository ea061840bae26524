package publish

import (
	"context"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/personal"
)

// This file stops a release whose author has not chosen what it publishes, or may not know what that holds.

// Choices explains them to an author.
const Choices = `
    publish = "file"     the whole file, byte for byte; anyone can recompute the figures
    publish = "used"     only the columns that the figures use, in the rows within where; anyone can recompute
    publish = "figures"  no row at all; only whoever holds the file can recompute`

// AskForChoice flags a report.toml without publish.
func AskForChoice(spec *figures.Spec, m *metrics.Metrics, problems *diag.List) {
	if spec.HasPublish() || m.Dataset.Name == "" {
		return
	}
	problems.Flag(diag.NoPublish.Of(), spec.Pos("publish"), "a release is public for good, so say how much of %s it holds; add one of these lines to [dataset]:%s", m.Dataset.Name, Choices)
}

// refuseTop stops a draft whose figures name single rows before the author has chosen to publish any.
func refuseTop(spec *figures.Spec, m *metrics.Metrics, problems *diag.List) {
	for name, g := range m.Groups {
		if g.Form == "top" && m.Uses(name) && !spec.HasPublish() {
			problems.Errorf(spec.Pos("publish"), `the group %s shows single rows, and no draft holds a row until publish is set; choose "file" or "used"`, name)
		}
	}
}

// Review flags each column of a new version that is published and looks personal.
func (p *Public) Review(ctx context.Context, spec *figures.Spec, problems *diag.List) {
	refuseTop(spec, p.Metrics, problems)
	if !p.Complete {
		return
	}
	for name, file := range p.Metrics.Files() {
		pos := diag.Pos{File: layout.DataFile(spec.Report, name)}
		bundled, ok := file.Bundled()
		if !ok {
			continue
		}
		findings, err := personal.InFile(ctx, p.Data[pos.File], bundled.Dialect)
		problems.Add(pos, err)
		for _, found := range findings {
			remedy := `stop using it, or choose publish = "figures"` // the lines of an extract are not those of the file
			if file.Extract == nil {
				pos.Line, remedy = found.Line, `choose publish = "used" or "figures", or delete the column`
			}
			flagPersonal(found, p.qualified(name, found.Column), pos, "the release would publish it for good", remedy, problems)
		}
	}
	p.reviewMembers(spec, problems)
}

func flagPersonal(found personal.Finding, column string, pos diag.Pos, harm, remedy string, problems *diag.List) {
	problems.Flag(diag.PersonalColumn.Of(column), pos, "the column %s seems to hold %s, and %s; %s", diag.Quote(found.Column), found.Holds, harm, remedy)
}

// qualified names a column so that those of two files are accepted apart.
func (p *Public) qualified(file, column string) string {
	if j := p.Metrics.Joins[file]; j != nil {
		return j.As + "." + column
	} else if file != p.Metrics.Dataset.Name {
		return file + ":" + column
	}
	return column
}

// reviewMembers flags a group of values on a withheld column, since its members are that column's cells.
func (p *Public) reviewMembers(spec *figures.Spec, problems *diag.List) {
	m := p.Metrics
	for _, name := range m.Order {
		f := m.Figures[name]
		for d, group := range f.Dimensions() {
			g := m.Groups[group]
			if g == nil || g.Form != "values" || g.Order != nil || !spec.HasPublish() || p.fileOf(g.Values).Publish != metrics.FiguresOnly {
				continue
			}
			column := &personal.Column{Name: g.Values}
			for _, key := range f.Keys(d) {
				column.Add([]byte(key), 1)
			}
			for _, found := range personal.JudgeMembers(column) {
				flagPersonal(found, g.Values, spec.Pos("publish"), "each of its values would be published as a member of "+group, "list the members that may be named, each with a condition", problems)
			}
		}
	}
}

// fileOf returns the record of the file that holds a column.
func (p *Public) fileOf(column string) metrics.File {
	for name, j := range p.Metrics.Joins {
		if _, lent := j.Lends(column); lent {
			return p.Metrics.Tables[name]
		}
	}
	return p.Metrics.Dataset.File
}
