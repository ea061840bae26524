package calendar

import (
	"fmt"
	"slices"
	"strconv"
)

// A Step is a way to divide days into periods.
type Step struct {
	Name string
	// Cycle is the number of periods, if they recur, and else 0.
	Cycle int
	// Index numbers a day's period. The next period has the next number; those of a cycle start at 0.
	Index func(Day) int
	// Key names a day's period.
	Key func(Day) string
}

// steps lists the steps, in the order in which messages name them.
var steps = []*Step{
	{Name: "day", Index: func(d Day) int { return int(d) }, Key: Day.String},
	{Name: "week", Index: func(d Day) int { return int(d-First) / 7 }, Key: func(d Day) string {
		year, week := d.time().ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	}},
	{Name: "month", Index: months, Key: func(d Day) string { return d.time().Format("2006-01") }},
	{Name: "quarter", Index: func(d Day) int { return months(d) / 3 }, Key: func(d Day) string {
		return fmt.Sprintf("%04d-Q%d", d.Year(), (d.Month()+2)/3)
	}},
	{Name: "year", Index: Day.Year, Key: func(d Day) string { return fmt.Sprintf("%04d", d.Year()) }},
	cycle("month_of_year", 12, func(d Day) int { return d.Month() - 1 }),
	cycle("weekday", 7, func(d Day) int { return int(d-First) % 7 }),
}

// Weekdays lists the days as report.toml names them.
var Weekdays = []string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}

// WeeksFrom returns the step of weeks that start on one of Weekdays. The key of each is its first day.
func WeeksFrom(weekday string) *Step {
	shift := Day(7 - slices.Index(Weekdays, weekday))
	return &Step{
		Name: "week", Index: func(d Day) int { return int(d-First+shift) / 7 },
		Key: func(d Day) string { return (d - (d-First+shift)%7).String() },
	}
}

// From returns a step of years or quarters as it is if a year starts in a month. Keys have the year of that start.
func (s *Step) From(month int) *Step {
	passed := func(d Day) int { return months(d) - (month - 1) }
	if s.Name == "year" {
		year := func(d Day) int { return passed(d) / 12 }
		return &Step{Name: s.Name, Index: year, Key: func(d Day) string { return fmt.Sprintf("%04d", year(d)) }}
	}
	return &Step{Name: s.Name, Index: func(d Day) int { return passed(d) / 3 }, Key: func(d Day) string {
		return fmt.Sprintf("%04d-Q%d", passed(d)/12, passed(d)%12/3+1)
	}}
}

func months(d Day) int { return 12*d.Year() + d.Month() - 1 }

func cycle(name string, length int, index func(Day) int) *Step {
	return &Step{name, length, index, func(d Day) string { return strconv.Itoa(index(d) + 1) }}
}

// StepNames lists the names of the steps.
func StepNames() (names []string) {
	for _, s := range steps {
		names = append(names, s.Name)
	}
	return names
}

// StepNamed finds a step, or returns nil.
func StepNamed(name string) *Step {
	for _, s := range steps {
		if s.Name == name {
			return s
		}
	}
	return nil
}
