package engine

import (
	"errors"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// periods are those of a group, with the date of each row.
type periods struct {
	calendar.Periods
	days rowexpr.Vector[calendar.Day]
}

func (e *engine) periodMembers(n *named) (rowexpr.Group, error) {
	days, err := e.ev.Days(n.exprs[0])
	if err != nil {
		return nil, err
	}
	from, to, err := e.coveredDays(n, days)
	if err != nil {
		return nil, err
	}
	p := &periods{calendar.Periods{Step: calendar.StepNamed(n.group.Step), From: from, To: to}, days}
	if p.Len() > maxMembers {
		return nil, diag.At(n.pos, "%s has %d periods from %s to %s, and the limit is %d; choose a longer step, or correct a mistyped date", n.name, p.Len(), p.From, p.To, maxMembers)
	}
	keys, count := p.Keys(), p.Len()
	n.periods, n.result.Days, n.result.Members = p, []string{p.From.String(), p.To.String()}, make([]metrics.Member, count)
	for i, key := range keys {
		n.result.Members[i].Key = key
	}
	return e.ev.Partition(keys, rowexpr.Apply(days, func(day calendar.Day) int {
		if day == 0 {
			return rowexpr.ToUnknown
		} else if place := p.Place(day); 0 <= place && place < count {
			return place
		}
		return rowexpr.ToNone
	})), nil
}

// extremeRows returns the first rows with the earliest and the latest day, or -1 if none has one.
func extremeRows(days rowexpr.Vector[calendar.Day], rows rowexpr.Set) (earliest, latest int) {
	earliest, latest = -1, -1
	first, last := calendar.Last+1, calendar.Day(0)
	for row := range rows.Rows() {
		day := days.At(row)
		if day != 0 && day < first {
			earliest, first = row, day
		}
		if day > last {
			latest, last = row, day
		}
	}
	return earliest, latest
}

// coveredDays returns the days that from and to give, or else those of the earliest and the latest row. No row may lie outside them.
func (e *engine) coveredDays(n *named, days rowexpr.Vector[calendar.Day]) (from, to calendar.Day, err error) {
	from, hasFrom := calendar.Parse(n.group.FromDay)
	to, hasTo := calendar.Parse(n.group.ToDay)
	earliest, latest := extremeRows(days, e.rows)
	if earliest < 0 && hasFrom && hasTo {
		return from, to, nil
	} else if earliest < 0 {
		return 0, 0, diag.At(n.pos, "no row has a date for %s; check its periods and the dataset's where, or set from and to", n.name)
	}
	outside := func(row int, key string, day calendar.Day) error {
		return diag.At(n.group.positions[key], "%s (%s) lies outside the days that the data covers, since %s is %s; correct one, or leave the row out with where in [dataset]", days.At(row), e.table.Pos(row), key, day)
	}
	var before, after error
	if !hasFrom {
		from = days.At(earliest)
	} else if days.At(earliest) < from {
		before = outside(earliest, "from", from)
	}
	if !hasTo {
		to = days.At(latest)
	} else if days.At(latest) > to {
		after = outside(latest, "to", to)
	}
	return from, to, errors.Join(before, after)
}

// coverage returns the function that says how far the data covers a cell, given its keys in some groups.
func (e *engine) coverage(groups []*named) func(keys []string) calendar.Coverage {
	// Two groups over the same dates are judged by the days that they share, as years and months are.
	if len(groups) == 2 && e.sameDays(groups[0].periods, groups[1].periods) {
		shared := calendar.Cover(groups[0].periods.Periods, groups[1].periods.Periods)
		return func(keys []string) calendar.Coverage { return shared[[2]string(keys)] }
	}
	own := make([]map[[2]string]calendar.Coverage, len(groups)) // nil for a group of another form
	for d, n := range groups {
		if n.periods != nil {
			own[d] = calendar.Cover(n.periods.Periods, n.periods.Periods)
		}
	}
	return func(keys []string) calendar.Coverage {
		least := calendar.Wholly
		for d, cover := range own {
			if cover != nil {
				least = min(least, cover[[2]string{keys[d], keys[d]}])
			}
		}
		return least
	}
}

// sameDays reports whether two groups are both of periods, and give each row the same date.
func (e *engine) sameDays(a, b *periods) bool {
	if a == nil || b == nil {
		return false
	}
	for row := range e.rows.Rows() {
		if a.days.At(row) != b.days.At(row) {
			return false
		}
	}
	return true
}
