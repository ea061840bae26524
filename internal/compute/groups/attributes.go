package groups

import (
	"errors"
	"slices"
	"strconv"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/urls"
)

// This file holds what top, rows and each have in common: a member is one row, and shows some of its cells.

func (g *Group) readAttributes(t *tomlfile.Table) {
	g.Attributes = t.Strings("attributes")
	links := t.Table("links")
	for _, name := range links.Keys() {
		at := fold.Index(g.Attributes, name)
		if at < 0 {
			links.Errorf(name, "%v", diag.Unknown("attribute", name, g.Attributes))
			continue
		}
		if g.Links == nil {
			g.Links = map[string]string{}
		}
		g.Links[g.Attributes[at]] = links.Setting(name).Text
	}
}

// attributeColumns lists the columns that attributes and links read.
func (g *Group) attributeColumns() []tomlfile.Setting {
	var columns []tomlfile.Setting
	for _, name := range g.Attributes {
		columns = append(columns, g.setting("attributes", name))
		if link := g.Links[name]; link != "" {
			columns = append(columns, g.setting("links", link))
		}
	}
	return columns
}

// compileAttributes is for a form whose members are rows of the dataset itself.
func (g *Group) compileAttributes(c Compiler) {
	var shown []string
	for _, column := range g.attributeColumns() {
		shown, g.others = append(shown, column.Text), append(g.others, rowexpr.Column(column.Text, column.Pos))
	}
	g.fail(c, g.Pos, c.ShowsRows(g.Form, shown))
}

// hasColumns reports whether the dataset has all the columns that a group's members show.
func (d *Data) hasColumns(g *Group) bool {
	return !slices.ContainsFunc(g.others, func(e *rowexpr.Expr) bool { return d.Table.Column(e.ColumnName()) == nil })
}

// oneRowEach makes a member of each of some rows of the dataset. Without the columns of a key, they are numbered.
func (d *Data) oneRowEach(g *Group, rows []int, key []string) (rowexpr.Group, error) {
	// Every row starts with the code 0, in no member, and each chosen one gets a code of its own.
	places, codes := []int{rowexpr.ToNone}, &dataset.Codes{Wide: make([]uint32, d.Table.Rows)}
	g.Members = nil
	seen := fold.Set{}
	for place, row := range rows {
		member, err := g.memberAt(d.Table, key, row)
		if err != nil {
			return nil, err
		}
		if key == nil {
			member.Key = strconv.Itoa(place + 1)
		}
		if seen.Has(member.Key) {
			return nil, diag.At(d.Table.Pos(row),
				"two members of %s have the key %s, once its cells are joined by spaces; choose another key",
				g.Name, diag.Quote(member.Key))
		}
		seen.Add(member.Key)
		g.Members = append(g.Members, member)
		codes.Wide[row], places = uint32(len(places)), append(places, place)
	}
	return d.Eval.Partition(g.MemberKeys(), rowexpr.Vector[int]{Values: places, Codes: codes}), nil
}

// memberAt describes the member that a row stands for.
func (g *Group) memberAt(t *dataset.Table, key []string, row int) (metrics.Member, error) {
	m := metrics.Member{Key: t.KeyAt(key, row), Attributes: map[string]string{}, Links: map[string]string{}}
	var problems []error
	for _, name := range g.Attributes {
		m.Attributes[name] = t.Column(name).Cell(row)
		if g.Links[name] == "" {
			continue
		}
		if link := t.Column(g.Links[name]).Cell(row); urls.IsWeb(link) {
			m.Links[name] = link
		} else if link != "" {
			problems = append(problems, diag.At(t.Pos(row),
				"%s cannot be a link; write an address that starts with https://, or leave the cell empty",
				diag.Quote(link)))
		}
	}
	return m, errors.Join(problems...)
}
