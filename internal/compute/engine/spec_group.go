package engine

import (
	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

// A group is a [groups.NAME] table.
type group struct {
	metrics.Group
	name      string
	pos       diag.Pos
	positions map[string]diag.Pos // of its keys
	listed    []diag.Pos          // of each listed member's condition
	broken    bool
}

func (g *group) setting(key, text string) setting { return setting{text, g.positions[key]} }

func (g *group) read(t *tomlfile.Table) {
	defer t.Done()
	g.positions = map[string]diag.Pos{}
	for _, key := range t.Keys() {
		g.positions[key] = t.Pos(key)
	}
	g.Form = oneOf(t, "form of the group", "members", "values", "bins", "top", "each", "periods", "columns")
	switch g.Form {
	case "members":
		g.readMembers(t)
	case "values":
		g.Values, g.Order = settingOf(t, "values").text, t.Strings("order")
		for _, key := range g.Order {
			g.Members = append(g.Members, metrics.Member{Key: fold.Trim(key)})
		}
		g.checkKeys(t, "order")
	case "bins":
		g.readBins(t)
	case "top":
		t.Require("sort")
		g.Top, g.Sort, g.Among, g.Attributes = t.Int("top"), t.String("sort"), settingOf(t, "among").text, t.Strings("attributes")
		if g.Top < 1 || g.Top > maxMembers {
			t.Errorf("top", "top is out of range; write a number from 1 to %d", maxMembers)
		}
		g.readLinks(t)
	case "each":
		t.Require("each", "when")
		g.Each, g.When, g.Only, g.Attributes = fileName(t, "each"), t.String("when"), settingOf(t, "only").text, t.Strings("attributes")
		g.readLinks(t)
	case "periods":
		g.readPeriods(t)
	case "columns":
		t.Require("columns")
		g.Columns = t.Strings("columns")
	default:
		t.Allow("order", "from", "to", "step", "sort", "among", "when", "only", "attributes", "links") // of whichever form was meant
	}
}

func (g *group) readMembers(t *tomlfile.Table) {
	t.Require("members")
	for _, member := range t.Tables("members") {
		member.Require("key", "when")
		g.Members = append(g.Members, metrics.Member{Key: fold.Trim(member.String("key")), When: member.String("when")})
		g.listed = append(g.listed, member.Pos("when"))
		member.Done()
	}
	g.checkKeys(t, "members")
}

func (g *group) readBins(t *tomlfile.Table) {
	t.Require("bins", "from")
	g.Bins = t.String("bins")
	for i, value := range t.List("from") {
		bound := tomlfile.Decimal(value)
		if bound == "" || i > 0 && decimal.Parse(bound).Cmp(decimal.Parse(g.From[i-1])) <= 0 {
			t.Errorf("from", "from is not a rising list of numbers; write it like [0, 18, 65]")
			return
		}
		g.From, g.Members = append(g.From, bound), append(g.Members, metrics.Member{Key: bound})
	}
	g.checkKeys(t, "from")
}

func (g *group) readPeriods(t *tomlfile.Table) {
	t.Require("periods", "step")
	g.Periods, g.Step = t.String("periods"), t.Choice("step", calendar.StepNames()...)
	day := func(key string) string {
		text := dateOf(t.Value(key))
		if text == "" && t.Has(key) {
			t.Errorf(key, "%s is not a day; write it like 2026-11-09", key)
		}
		return text
	}
	g.FromDay, g.ToDay = day("from"), day("to")
	if g.ToDay != "" && g.ToDay < g.FromDay {
		t.Errorf("to", "to is before from; correct one")
	}
}

func (g *group) readLinks(t *tomlfile.Table) {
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
		g.Links[g.Attributes[at]] = settingOf(links, name).text
	}
}

func (g *group) checkKeys(t *tomlfile.Table, key string) {
	if len(g.Members) > maxMembers {
		t.Errorf(key, "the group has more than the limit of %d members; merge some", maxMembers)
	}
	seen := fold.Set{}
	for _, m := range g.Members {
		if m.Key == "" && key == "order" {
			t.Errorf(key, "an empty cell is unknown, not a member; list members with a condition such as x == \"\" instead")
		} else if seen.Has(m.Key) {
			t.Errorf(key, "the key %s is listed twice; remove one", diag.Quote(m.Key))
		}
		seen.Add(m.Key)
	}
}

// attributeColumns lists the columns that attributes and links read.
func (g *group) attributeColumns() []setting {
	var columns []setting
	for _, name := range g.Attributes {
		columns = append(columns, g.setting("attributes", name))
		if link := g.Links[name]; link != "" {
			columns = append(columns, g.setting("links", link))
		}
	}
	return columns
}
