package spec

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// A Column is an entry of [columns]: a description, or a table.
type Column struct {
	metrics.Reading
	Description string
	Pos         diag.Pos
}

func (d *Dataset) readColumns(columns *tomlfile.Table, problems *diag.List) {
	d.Columns = map[string]*Column{}
	taken := fold.Set{}
	for _, name := range columns.Keys() {
		entry := &Column{Pos: columns.Pos(name)}
		d.Columns[name] = entry
		if !columns.IsTable(name) {
			entry.Description = columns.String(name)
			continue
		}
		passed := problems.Passes(func() {
			if other, clash := taken.Spelling(name); clash {
				columns.Errorf(name, "%s differs from the entry %s only by case; merge the two", name, other)
			}
			entry.read(columns.Table(name))
		})
		taken.Add(name)
		d.Broken = d.Broken || !passed
	}
	for name, entry := range d.Columns {
		entry.Missing = d.listOrException(name, entry.Missing, func(r metrics.Reading) []string { return r.Missing })
		entry.Strip = d.listOrException(name, entry.Strip, func(r metrics.Reading) []string { return r.Strip })
	}
}

// listOrException returns an entry's missing or strip. An empty list becomes nil, unless it makes an exception to a
// wider entry, as missing = [] for "q7" does to a list for "q*".
func (d *Dataset) listOrException(name string, list []string, of func(metrics.Reading) []string) []string {
	if list == nil || len(list) > 0 {
		return list
	}
	for key, wider := range d.Columns {
		if len(of(wider.Reading)) > 0 && metrics.Names(key, name, nil) {
			return list
		}
	}
	return nil
}

func (c *Column) read(t *tomlfile.Table) {
	defer t.Done()
	c.Description = t.String("description")
	c.Reading = metrics.Reading{
		Missing: writtenList(t, "missing"), Date: t.Setting("date").Text, Strip: writtenList(t, "strip"),
		Language: t.String("language"), FirstYear: t.Int("first_year"),
		Separator: t.String("separator"), Position: t.Int("position"),
		FillDown: t.Bool("fill_down"), MatchCase: t.Bool("match_case"),
	}
	if format, err := c.DateSettings().Compile(); err != nil {
		t.Errorf("date", "%v", err)
	} else {
		c.DateNames = metrics.NamesIn(format)
	}
	if at := slices.IndexFunc(c.Strip, dataset.IsPartOfNumber); at >= 0 {
		t.Errorf("strip",
			"%s is part of a number, so taking it off would change values; remove it here and, if it stands for an empty cell, add it to missing",
			diag.Quote(c.Strip[at]))
	}
	if t.Value("separator") == "" {
		t.Errorf("separator", `separator is empty; write what stands between two answers, like ";"`)
	}
	if t.Has("position") && c.Position < 1 {
		t.Errorf("position", "position counts the columns of this name from 1; write 1 for the first")
	}
}

// ColumnsOf returns the entries for the columns of a joined table or, given nil, of the dataset, by their names there.
func (d *Dataset) ColumnsOf(j *Join) map[string]*Column {
	entries := map[string]*Column{}
	for key, entry := range d.Columns {
		if lender, name := d.Lender(key); lender == j {
			entries[name] = entry
		}
	}
	return entries
}

// Readings says how to read the columns whose entries have more than a description.
func Readings(entries map[string]*Column) metrics.Readings {
	all := metrics.Readings{}
	for key, entry := range entries {
		if len(entry.Settings()) > 0 {
			all[key] = entry.Reading
		}
	}
	return all
}

// writtenList reads a list of texts. It is nil only if the key is absent.
func writtenList(t *tomlfile.Table, key string) []string {
	texts := t.Strings(key)
	if texts == nil && t.Has(key) {
		return []string{}
	}
	return texts
}
