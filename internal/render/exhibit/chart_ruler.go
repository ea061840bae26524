package exhibit

import (
	"slices"

	"github.com/imprint/imprint/charts"
	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/rich"
)

// mostNotches is more than any axis has room for.
const mostNotches = 24

// How many days or months may lie between two notches, by the data's step.
var (
	dayGaps   = map[string][]int{"day": {1, 2, 7, 14}, "week": {7, 14}}
	monthGaps = map[string][]int{"day": {1, 2, 3, 6}, "week": {1, 2, 3, 6}, "month": {1, 2, 3, 6}, "quarter": {3, 6}}
)

// rulers returns the ways to label an axis of time, the finest first. Other axes have none, and neither have columns
// that skip a period, since columns stand at even steps.
func (d drawing) rulers() []charts.Ruler {
	step := calendar.StepNamed(d.step)
	if step == nil {
		return nil
	}
	days, places := make([]calendar.Day, len(d.rows)), make([]int, len(d.rows))
	for i, row := range d.rows {
		days[i] = calendar.Day(d.positions[row[0]])
		places[i] = int(days[i]) // in a cycle, the position is the period's number
		if step.Cycle == 0 {
			places[i] = step.Index(days[i])
		}
	}
	for i := 1; i < len(places) && !d.kind.Positions; i++ {
		if distance := places[i] - places[i-1]; distance < 0 || distance != places[1]-places[0] {
			return nil
		}
	}
	if step.Cycle > 0 {
		return d.x.cycleRulers(step, days)
	}
	return d.x.calendarRulers(step.Name, slices.Min(days), slices.Max(days))
}

// cycleRulers name every month or weekday in short, then every second, third and sixth.
func (x Maker) cycleRulers(step *calendar.Step, numbers []calendar.Day) (rulers []charts.Ruler) {
	name := x.ShortMonth
	if step.Name == "weekday" {
		name = x.ShortWeekday
	}
	for _, every := range []int{1, 2, 3, 6} {
		var ruler charts.Ruler
		for i := 0; i < len(numbers); i += every {
			ruler = append(ruler, charts.Notch{Position: float64(numbers[i]), Label: name(int(numbers[i])).Marked})
		}
		rulers = append(rulers, ruler)
	}
	return rulers
}

// calendarRulers name round days, months and years between two days, none finer than the data's step.
func (x Maker) calendarRulers(step string, first, last calendar.Day) (rulers []charts.Ruler) {
	add := func(days []calendar.Day, label func(calendar.Day) rich.Text, withYear bool) {
		if len(days) < 2 || len(days) > mostNotches {
			return
		}
		ruler := make(charts.Ruler, len(days))
		for i, day := range days {
			ruler[i] = charts.Notch{Position: float64(day), Label: label(day).Marked}
			if withYear {
				ruler[i].Detail = x.digits(day.Year()).Marked
			}
		}
		rulers = append(rulers, ruler)
	}
	dayLabel := func(day calendar.Day) rich.Text {
		return x.Say("period.short_day", "Month", x.ShortMonth(day.Month()), "Day", x.DayOfMonth(day.OfMonth()))
	}
	monthLabel := func(day calendar.Day) rich.Text {
		if step == "quarter" {
			return x.Say("period.short_quarter", "Number", x.digits((day.Month()+2)/3))
		}
		return x.ShortMonth(day.Month())
	}
	for _, days := range dayGaps[step] {
		add(everyDays(first, last, days), dayLabel, true)
	}
	for _, months := range monthGaps[step] {
		add(everyMonths(first, last, months), monthLabel, true)
	}
	for _, years := range []int{1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000, 2000} {
		add(everyMonths(first, last, 12*years), func(day calendar.Day) rich.Text { return x.digits(day.Year()) }, false)
	}
	return append(rulers, nil) // an axis of time has rulers, even if none can help
}

// everyDays lists days at some distance, and stops once they exceed mostNotches. Whole weeks apart, they are Mondays.
func everyDays(first, last calendar.Day, every int) (days []calendar.Day) {
	if every%7 == 0 {
		first = (first + 6).Monday()
	}
	for day := first; day <= last && len(days) <= mostNotches; day += calendar.Day(every) {
		days = append(days, day)
	}
	return days
}

// everyMonths is everyDays for the first days of months, counted from the January of year 0.
func everyMonths(first, last calendar.Day, every int) (days []calendar.Day) {
	for month := 12 * first.Year() / every * every; len(days) <= mostNotches; month += every {
		day, _ := calendar.DayOf(month/12, month%12+1, 1)
		if day > last {
			break
		}
		if day >= first {
			days = append(days, day)
		}
	}
	return days
}
