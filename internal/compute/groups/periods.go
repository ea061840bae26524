package groups

import (
	"cmp"
	"errors"
	"slices"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// periods has a member for each day, month or the like that the data covers.
var periods = &form{
	name: "periods", settings: []string{"step", "from", "to", "week_start", "year_start"}, keys: metrics.Periods,
	members: periodMembers,
	join:    joinPeriods,
	subject: func(g *metrics.Group) string { return g.Periods },
	read: func(g *Group, t *tomlfile.Table) {
		t.Require("periods", "step")
		g.Periods, g.Step = t.String("periods"), t.Choice("step", calendar.StepNames()...)
		g.FromDay, g.ToDay = t.Day("from"), t.Day("to")
		if g.ToDay != "" && g.ToDay < g.FromDay {
			t.Errorf("to", "to is before from; correct one")
		}
		g.WeekStart, g.YearStart = t.Choice("week_start", calendar.Weekdays...), t.Int("year_start")
		if g.WeekStart != "" && g.Step != "week" {
			t.Errorf("week_start", `week_start applies only to step = "week"; remove it`)
		}
		if t.Has("year_start") && (g.YearStart < 1 || g.YearStart > 12 || g.Step != "year" && g.Step != "quarter") {
			t.Errorf("year_start",
				`year_start is a month from 1 to 12, for step = "year" or "quarter"; correct or remove it`)
		}
	},
	compile: func(g *Group, c Compiler) {
		g.add(c, g.setting("periods", g.Periods), rowexpr.Date)
		g.refuseColumnGroups(c)
	},
}

// rowPeriods holds the periods of a group, with the date of each row.
type rowPeriods struct {
	calendar.Periods
	days rowexpr.Vector[calendar.Day]
}

func periodMembers(d *Data, g *Group, _ rowexpr.Set) (rowexpr.Group, error) {
	days, err := d.Eval.Days(g.Exprs[0])
	if err != nil {
		return nil, err
	}
	from, to, err := d.coveredDays(g, days)
	if err != nil {
		return nil, err
	}
	p := &rowPeriods{calendar.Periods{Step: g.step(), From: from, To: to}, days}
	if p.Len() > MaxMembers {
		return nil, diag.At(g.Pos,
			"%s has %d periods from %s to %s, and the limit is %d; choose a longer step, or correct a mistyped date",
			g.Name, p.Len(), p.From, p.To, MaxMembers)
	}
	keys, count := p.Keys(), p.Len()
	g.calendar = p
	g.describePeriods(p.Periods, d.MinCount > 0)
	return d.Eval.Partition(keys, rowexpr.Apply(days, func(day calendar.Day) int {
		if day == 0 {
			return rowexpr.ToUnknown
		} else if place := p.Place(day); 0 <= place && place < count {
			return place
		}
		return rowexpr.ToNone
	})), nil
}

func (g *Group) step() *calendar.Step {
	switch {
	case g.WeekStart != "":
		return calendar.WeeksFrom(g.WeekStart)
	case g.YearStart != 0:
		return calendar.StepNamed(g.Step).From(g.YearStart)
	}
	return calendar.StepNamed(g.Step)
}

// describePeriods records the members and the covered days. A day that the author has not written is one row's own,
// and stays out if the rows are private.
func (g *Group) describePeriods(p calendar.Periods, private bool) {
	g.Days, g.Members = nil, nil
	if !private || g.FromDay != "" && g.ToDay != "" {
		g.Days = []string{p.From.String(), p.To.String()}
	}
	for _, key := range p.Keys() {
		g.Members = append(g.Members, metrics.Member{Key: key})
	}
}

func joinPeriods(g, other *Group) error {
	if g.calendar == nil || other.calendar == nil { // a figure has failed
		return nil
	}
	both := g.calendar.Periods
	both.From, both.To = min(both.From, other.calendar.From), max(both.To, other.calendar.To)
	g.describePeriods(both, g.Days == nil || other.Days == nil)
	g.calendar = &rowPeriods{Periods: both}
	return nil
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

// coveredDays returns from and to, which default to the earliest and the latest day. No row may lie outside them.
func (d *Data) coveredDays(g *Group, days rowexpr.Vector[calendar.Day]) (from, to calendar.Day, err error) {
	from, hasFrom := calendar.Parse(g.FromDay)
	to, hasTo := calendar.Parse(g.ToDay)
	earliest, latest := extremeRows(days, d.Rows)
	if earliest < 0 && hasFrom && hasTo {
		return from, to, nil
	} else if earliest < 0 {
		return 0, 0, diag.At(g.Pos,
			"no row has a date for %s; check its periods and the dataset's where, or set from and to", g.Name)
	}
	outside := func(row int, key string, day calendar.Day) error {
		return diag.At(g.places[key],
			"%s (%s) lies outside the days that the data covers, since %s is %s; correct one, or leave the row out with where in [dataset]",
			days.At(row), d.Table.Pos(row), key, day)
	}
	from, to = cmp.Or(from, days.At(earliest)), cmp.Or(to, days.At(latest))
	if days.At(earliest) < from {
		err = outside(earliest, "from", from)
	}
	if days.At(latest) > to {
		err = errors.Join(err, outside(latest, "to", to))
	}
	return from, to, err
}

// Coverage returns the function that says how far the data covers a cell, given its keys in some groups.
func (d *Data) Coverage(groups []*Group) func(keys []string) calendar.Coverage {
	// Groups over the same dates are judged by the days that they share, as years and months are.
	type sharing struct {
		places []int
		cover  func(keys ...string) calendar.Coverage
	}
	var all []sharing
	for i, g := range groups {
		isAlike := func(other *Group) bool { return d.sameDays(other.calendar, g.calendar) }
		if g.calendar == nil || slices.ContainsFunc(groups[:i], isAlike) {
			continue
		}
		var places []int
		var lists []calendar.Periods
		for j, other := range groups {
			if isAlike(other) {
				places, lists = append(places, j), append(lists, other.calendar.Periods)
			}
		}
		all = append(all, sharing{places, calendar.Cover(lists...)})
	}
	return func(keys []string) calendar.Coverage {
		least := calendar.Wholly
		for _, s := range all {
			var own []string
			for _, place := range s.places {
				own = append(own, keys[place])
			}
			least = min(least, s.cover(own...))
		}
		return least
	}
}

// sameDays reports whether two groups are both of periods, and give each row the same date.
func (d *Data) sameDays(a, b *rowPeriods) bool {
	if a == nil || b == nil {
		return false
	}
	for row := range d.Rows.Rows() {
		if a.days.At(row) != b.days.At(row) {
			return false
		}
	}
	return true
}

// MonthsInCycle is how many months the data covers, for a group of the months of the year. For any other it is 0.
func (g *Group) MonthsInCycle() int {
	if g.calendar == nil || g.Step != "month_of_year" {
		return 0
	}
	from, to := g.calendar.From, g.calendar.To
	return 12*(to.Year()-from.Year()) + to.Month() - from.Month() + 1
}
