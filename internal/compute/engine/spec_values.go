package engine

import (
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

// This file reads the kinds of value that several tables of report.toml have.

// A setting is a text from report.toml, such as an expression, with its place.
type setting struct {
	text string
	pos  diag.Pos
}

// settingOf reads a text that may be absent, but not empty.
func settingOf(t *tomlfile.Table, key string) setting {
	if t.Has(key) {
		t.Require(key)
	}
	return setting{t.String(key), t.Pos(key)}
}

func versionOf(t *tomlfile.Table, problems *diag.List) (v metrics.Version) {
	if text, ok := t.Value("version").(string); ok {
		var err error
		v, err = metrics.ParseVersion(text)
		problems.Add(t.Pos("version"), err)
	} else if t.Has("version") {
		t.Errorf("version", `version needs quotes, or 1.10 would be 1.1; write it like "1.0"`)
	}
	return v
}

// dateOf reads a day, with or without quotes, or returns "".
func dateOf(value any) string {
	switch value := value.(type) {
	case toml.LocalDate:
		return dateOf(value.String())
	case string:
		if _, ok := calendar.Parse(value); ok {
			return value
		}
	}
	return ""
}

// oneOf returns the one key of several that a table sets, or reports why not.
func oneOf(t *tomlfile.Table, what string, keys ...string) string {
	t.Allow(keys...)
	set := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !t.Has(key) })
	if len(set) == 1 {
		return set[0]
	}
	if len(set) == 0 {
		t.Errorf("", "the %s is missing; set one of %s", what, diag.Some(keys))
		return ""
	}
	t.Errorf(set[1], "there is more than one %s; keep one of %s", what, diag.Some(set))
	return ""
}

// fileName reads the name of a file that lies beside report.toml.
func fileName(t *tomlfile.Table, key string) string {
	name := t.String(key)
	if len(name) > 2 && name[:2] == "./" {
		name = name[2:]
	}
	if name != "" && !source.IsLocal(name) {
		t.Errorf(key, "%s is not a file beside report.toml; copy the file there and give only its name", diag.Quote(name))
		return ""
	}
	return name
}

func readMinBase(t *tomlfile.Table) int64 {
	least := int64(t.Int("min_base"))
	if least < 0 || least > maxWeight {
		t.Errorf("min_base", "min_base is out of range; write a number of rows, such as 50, or 0 to show every cell")
	}
	return least
}

// writtenList reads a list of texts. It is nil only if the key is absent.
func writtenList(t *tomlfile.Table, key string) []string {
	texts := t.Strings(key)
	if texts == nil && t.Has(key) {
		return []string{}
	}
	return texts
}
