package figures

import (
	"cmp"
	"errors"

	"github.com/imprint/imprint/internal/calendar"
	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/formula"
	"github.com/imprint/imprint/internal/metrics"
)

// periods are those of a group, with the date of each row.
type periods struct {
	calendar.Periods
	days formula.Vector[calendar.Day]
}

func (e *engine) periodMembers(n *named) (formula.Group, error) {
	days, err := e.ev.Days(n.exprs[0])
	if err != nil {
		return nil, err
	}
	p := &periods{calendar.Periods{Step: calendar.StepNamed(n.group.Step)}, days}
	earliest, latest := extremeRows(days, e.rows)
	if earliest < 0 && (n.group.FromDay == "" || n.group.ToDay == "") {
		return nil, diag.At(n.pos, "no row has a date for %s; check its periods and the dataset's where, or set from and to", n.name)
	}
	var fromErr, toErr error
	p.From, fromErr = e.coveredDay(n, "from", n.group.FromDay, days, earliest, -1)
	p.To, toErr = e.coveredDay(n, "to", n.group.ToDay, days, latest, 1)
	if err := errors.Join(fromErr, toErr); err != nil {
		return nil, err
	}
	if p.Len() > maxMembers {
		return nil, diag.At(n.pos, "%s has %d periods from %s to %s, and the limit is %d; choose a longer step, or correct a mistyped date", n.name, p.Len(), p.From, p.To, maxMembers)
	}
	keys, count := p.Keys(), p.Len()
	n.periods, n.result.Days, n.result.Members = p, []string{p.From.String(), p.To.String()}, make([]metrics.Member, count)
	for i, key := range keys {
		n.result.Members[i].Key = key
	}
	return e.ev.Partition(keys, formula.Apply(days, func(day calendar.Day) int {
		if day == 0 {
			return formula.ToUnknown
		} else if place := p.Place(day); 0 <= place && place < count {
			return place
		}
		return formula.ToNone
	})), nil
}

// extremeRows returns the first rows with the earliest and the latest day, or -1 if none has one.
func extremeRows(days formula.Vector[calendar.Day], rows formula.Set) (earliest, latest int) {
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

// coveredDay is the day that from or to gives, or else that of the outermost row, which must not lie beyond it.
func (e *engine) coveredDay(n *named, key, given string, days formula.Vector[calendar.Day], row, beyond int) (calendar.Day, error) {
	day, isSet := calendar.Parse(given)
	switch {
	case !isSet:
		return days.At(row), nil
	case row >= 0 && cmp.Compare(days.At(row), day) == beyond:
		return 0, diag.At(n.group.positions[key], "%s (%s) lies outside the days that the data covers, since %s is %s; correct one, or leave the row out with where in [dataset]", days.At(row), e.table.Pos(row), key, day)
	}
	return day, nil
}

// coverage returns the function that says how far the data covers a cell, given its keys in some groups.
func (e *engine) coverage(groups []*named) func(keys []string) calendar.Coverage {
	var dated []int
	for d, n := range groups {
		if n.periods != nil {
			dated = append(dated, d)
		}
	}
	// Two groups over the same dates are judged by the days that they share, as years and months are.
	var pairs [][2]int
	for _, d := range dated {
		pairs = append(pairs, [2]int{d, d})
	}
	if len(dated) == 2 && e.sameDays(groups[0].periods, groups[1].periods) {
		pairs = [][2]int{{0, 1}}
	}
	var covers []map[[2]string]calendar.Coverage
	for _, pair := range pairs {
		covers = append(covers, calendar.Cover(groups[pair[0]].periods.Periods, groups[pair[1]].periods.Periods))
	}
	return func(keys []string) calendar.Coverage {
		least := calendar.Wholly
		for i, pair := range pairs {
			least = min(least, covers[i][[2]string{keys[pair[0]], keys[pair[1]]}])
		}
		return least
	}
}

func (e *engine) sameDays(a, b *periods) bool {
	for row := range e.rows.Rows() {
		if a.days.At(row) != b.days.At(row) {
			return false
		}
	}
	return true
}
