package groups

import (
	"errors"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/urls"
)

// This file holds what top and each have in common: a member is one row, and shows some of its cells.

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
