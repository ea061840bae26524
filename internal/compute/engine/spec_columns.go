package engine

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// A columnEntry is an entry of [columns]: a description, or a table.
type columnEntry struct {
	metrics.Reading
	description string
	pos         diag.Pos
}

// reads reports whether the entry says more than a description.
func (c *columnEntry) reads() bool { return len(c.Settings()) > 0 }

func (s *Spec) readColumns(columns *tomlfile.Table, problems *diag.List) {
	s.columns = map[string]*columnEntry{}
	taken := fold.Set{}
	for _, name := range columns.Keys() {
		entry := &columnEntry{pos: columns.Pos(name)}
		s.columns[name] = entry
		if !columns.IsTable(name) {
			entry.description = columns.String(name)
			continue
		}
		passed := problems.Passes(func() {
			if other, clash := taken.Spelling(name); clash {
				columns.Errorf(name, "%s differs from the entry %s only by case; merge the two", name, other)
			}
			entry.read(columns.Table(name))
		})
		taken.Add(name)
		s.dataset.broken = s.dataset.broken || !passed
	}
	for name, entry := range s.columns {
		entry.Missing = s.listOrException(name, entry.Missing, func(r metrics.Reading) []string { return r.Missing })
		entry.Strip = s.listOrException(name, entry.Strip, func(r metrics.Reading) []string { return r.Strip })
	}
}

// listOrException returns an entry's list. An empty one stays only if it makes an exception
// to the same list of a wider entry, such as "q*"; otherwise it says nothing, and becomes nil.
func (s *Spec) listOrException(name string, list []string, of func(metrics.Reading) []string) []string {
	if list == nil || len(list) > 0 {
		return list
	}
	for key, wider := range s.columns {
		if len(of(wider.Reading)) > 0 && metrics.Names(key, name, nil) {
			return list
		}
	}
	return nil
}

func (c *columnEntry) read(t *tomlfile.Table) {
	defer t.Done()
	c.description = t.String("description")
	c.Reading = metrics.Reading{
		Missing: writtenList(t, "missing"), Date: settingOf(t, "date").text, Strip: writtenList(t, "strip"),
		Separator: t.String("separator"), Position: t.Int("position"), FillDown: t.Bool("fill_down"), MatchCase: t.Bool("match_case"),
	}
	if _, err := calendar.Compile(cmp.Or(c.Date, calendar.ISO)); err != nil {
		t.Errorf("date", "%v", err)
	}
	if at := slices.IndexFunc(c.Strip, dataset.IsPartOfNumber); at >= 0 {
		t.Errorf("strip", "%s is part of a number, so taking it off would change values; remove it here and, if it stands for an empty cell, add it to missing", diag.Quote(c.Strip[at]))
	}
	if t.Value("separator") == "" {
		t.Errorf("separator", `separator is empty; write what stands between two answers, like ";"`)
	}
	if t.Has("position") && c.Position < 1 {
		t.Errorf("position", "position counts the columns of this name from 1; write 1 for the first")
	}
}

// columnsOf returns the entries for the columns of a joined table or, given nil, of the dataset, by their names there.
func (s *Spec) columnsOf(j *join) map[string]*columnEntry {
	entries := map[string]*columnEntry{}
	for key, entry := range s.columns {
		if lender, name := s.lender(key); lender == j {
			entries[name] = entry
		}
	}
	return entries
}

func readings(entries map[string]*columnEntry) metrics.Readings {
	all := metrics.Readings{}
	for key, entry := range entries {
		if entry.reads() {
			all[key] = entry.Reading
		}
	}
	return all
}
