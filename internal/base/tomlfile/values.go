package tomlfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// This file reads the kinds of value that several tables of report.toml have.

// A Setting is a text, such as an expression, with its place.
type Setting struct {
	Text string
	Pos  diag.Pos
}

// Setting reads a text that may be absent, but not empty.
func (t *Table) Setting(key string) Setting {
	if t.Has(key) {
		t.Require(key)
	}
	return Setting{t.String(key), t.Pos(key)}
}

// Day reads a day, with or without quotes, as YYYY-MM-DD.
func (t *Table) Day(key string) string {
	day := DayOf(t.Value(key))
	if day == "" && t.Has(key) {
		t.Errorf(key, "%s is not a day; write it like 2026-11-09", key)
	}
	return day
}

// DayOf writes a value as YYYY-MM-DD, or returns "" if it is no day.
func DayOf(value any) string {
	switch value := value.(type) {
	case toml.LocalDate:
		return DayOf(value.String())
	case string:
		if _, ok := calendar.Parse(value); ok {
			return value
		}
	}
	return ""
}

// OneOf returns the one key of several that the table sets. If there is none or more, it reports that and returns "".
func (t *Table) OneOf(what string, keys ...string) string {
	t.Allow(keys...)
	set := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !t.Has(key) })
	switch len(set) {
	case 1:
		return set[0]
	case 0:
		t.Errorf("", "the %s is missing; set one of %s", what, diag.QuoteSome(keys))
	default:
		t.Errorf(set[1], "there is more than one %s; keep one of %s", what, diag.QuoteSome(set))
	}
	return ""
}

// FileName reads the name of a file that lies beside report.toml.
func (t *Table) FileName(key string) string { return t.fileName(key, t.String(key)) }

// FileNames is FileName for one name or a list. It leaves out a name that has a fault.
func (t *Table) FileNames(key string) (names []string) {
	for _, written := range t.Strings(key) {
		if name := t.fileName(key, written); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (t *Table) fileName(key, name string) string {
	name = cmp.Or(strings.TrimPrefix(name, "./"), name)
	if name != "" && !source.IsLocal(name) {
		t.Errorf(key, "%s is not a file beside report.toml; copy the file there and give only its name",
			diag.Quote(name))
		return ""
	}
	return name
}
