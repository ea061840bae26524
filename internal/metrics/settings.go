package metrics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// Settings are the keys of report.toml that decide what a figure or group means.
type Settings []Setting

// A Setting is a key with its value, or with the items of its list.
type Setting struct {
	Key    string
	Values []string
}

// with adds a setting, unless it is not set.
func (s Settings) with(key string, values ...string) Settings {
	added := Setting{Key: key}
	for _, value := range values {
		if value != "" {
			added.Values = append(added.Values, OneLine(value))
		}
	}
	if added.Values == nil {
		return s
	}
	return append(s, added)
}

// unlessZero writes a number or a flag, or returns "" for 0 and false, which mean that it is not set.
func unlessZero[T comparable](value T) string {
	if value == *new(T) {
		return ""
	}
	return fmt.Sprint(value)
}

// Settings returns the figure's definition.
func (f *Figure) Settings() Settings {
	d := f.Definition
	measured := slices.Concat(d.Split, d.Association, d.Cells, d.Expressions, []string{d.Expression, d.Group, d.Calc})
	s := Settings{}.with(f.Measure, measured...).with("at", d.At).with("per", d.Per)
	var references []string
	for _, group := range slices.Sorted(maps.Keys(d.Reference)) {
		references = append(references, Qualified(group, d.Reference[group]))
	}
	s = s.with("terms", d.Terms...).with("reference", references...).with("exposure", d.Exposure)
	s = s.with("dataset", d.Dataset).with("population", d.Population).with("standardize", d.Standardize)
	s = s.with("among", d.Among).with("by", d.By...).with("blanks", d.Blanks).with("unit", d.Unit)
	s = s.with("percent", unlessZero(d.Percent))
	if d.Weighted != nil {
		s = s.with("weighted", strconv.FormatBool(*d.Weighted))
	}
	return s.with("min_base", unlessZero(d.MinBase))
}

// Settings returns the survey's design.
func (s *Survey) Settings() Settings {
	return Settings{}.with("weight", s.Weight).with("strata", s.Strata).with("cluster", s.Cluster)
}

// Settings returns what the entry of [columns] says. Its texts are quoted, since their spaces count.
func (r Reading) Settings() Settings {
	quoted := func(texts ...string) (all []string) {
		for _, text := range texts {
			if text != "" {
				all = append(all, strconv.Quote(text))
			}
		}
		return all
	}
	list := func(texts []string) []string {
		if all := quoted(texts...); all != nil || texts == nil {
			return all
		}
		return []string{"[]"}
	}
	s := Settings{}.with("missing", list(r.Missing)...).with("date", quoted(r.Date)...)
	s = s.with("language", quoted(r.Language)...).with("first_year", unlessZero(r.FirstYear))
	s = s.with("strip", list(r.Strip)...)
	s = s.with("separator", quoted(r.Separator)...).with("position", unlessZero(r.Position))
	return s.with("fill_down", unlessZero(r.FillDown)).with("match_case", unlessZero(r.MatchCase))
}

// Settings returns the join's definition.
func (j *Join) Settings() Settings {
	var pairs []string
	own, theirs := j.Columns()
	for i := range own {
		pairs = append(pairs, own[i]+" → "+theirs[i])
	}
	return Settings{}.with("as", j.As).with("join", pairs...).with("unmatched", j.Unmatched)
}

// Settings returns the group's definition.
func (g *Group) Settings() Settings {
	s := Settings{}.with("values", g.Values).with("order", g.Order...).with("bins", g.Bins).with("from", g.From...)
	if g.Rows {
		s = s.with("rows", "true")
	}
	s = s.with("top", unlessZero(g.Top)).with("sort", g.Sort).with("among", g.Among).with("each", g.Each)
	s = s.with("only", g.Only).with("when", g.When).with("periods", g.Periods).with("step", g.Step)
	s = s.with("from", g.FromDay).with("to", g.ToDay).with("columns", g.Columns...)
	s = s.with("week_start", g.WeekStart).with("year_start", unlessZero(g.YearStart))
	s = s.with("other", g.Other).with("min_rows", unlessZero(g.MinRows))
	s = s.with("banner", g.Banner...)
	for _, net := range g.Nets {
		s = s.with(Address{"nets", net.Key}.String(), net.Members...)
	}
	var standard []string
	for _, part := range g.Standard {
		standard = append(standard, part.Key+": "+part.Weight)
	}
	s = s.with("standard", standard...)
	for _, m := range g.Members {
		s = s.with(m.Key, m.When)
	}
	return s
}

// Equal reports whether two lists of settings have the same keys and values.
func (s Settings) Equal(other Settings) bool {
	return slices.EqualFunc(s, other, func(a, b Setting) bool {
		return a.Key == b.Key && slices.EqualFunc(a.Values, b.Values, meanTheSame)
	})
}

var roundedArgument = pattern.Lazy(`,\s*rounded\s*=\s*True\s*`)

// meanTheSame compares two expressions without any rounded=True. Formats 1 and 2 implied that argument, and any effect
// that it has shows in a cell.
func meanTheSame(a, b string) bool {
	return a == b || roundedArgument().ReplaceAllString(a, "") == roundedArgument().ReplaceAllString(b, "")
}

// Lines writes a line for each setting, for people to read.
func (s Settings) Lines() []string {
	var lines []string
	for _, setting := range s {
		lines = append(lines, setting.Key+" = "+strings.Join(setting.Values, ", "))
	}
	return lines
}

var quotedOrSpace = pattern.Lazy(`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\s\v\x{85}\pZ]+`)

// OneLine writes an expression without its line breaks and indentation. Spaces
// inside quotes are part of its meaning, and stay.
func OneLine(expression string) string {
	line := fold.Spaces(expression)
	if line == expression {
		return line
	}
	return quotedOrSpace().ReplaceAllStringFunc(strings.TrimSpace(expression), func(match string) string {
		return cmp.Or(strings.TrimSpace(match), " ")
	})
}
