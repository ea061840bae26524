package scaffold

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
)

// A timeline is how a column of dates is read, and divided into periods.
type timeline struct {
	Format     string   // empty for ISO 8601
	Missing    []string // the spellings of an empty cell among its dates
	Step, Kind string   // the length of the periods, and the kind of their chart
	To         string   // the end of its last month, if its dates stand for months
}

// steps lists the lengths of period to propose, each with the most periods that its chart should have.
var steps = []struct {
	name string
	most int
}{{"day", 31}, {"week", 16}, {"month", 36}, {"quarter", 24}, {"year", 200}}

const maxColumnPeriods = 14 // in a chart of columns; more are drawn as a line

var dateName = pattern.Lazy(`(?i)date|day|日|تاريخ`)

// examineDates reports whether a column holds dates, and if so returns what examine should.
func (p *proposal) examineDates(t *topic, column *dataset.Column, numeric bool) (*topic, bool) {
	cells, markers := splitMarkers(column)
	line := &timeline{Missing: markers}
	isPlainNumber := numeric && !dateName().MatchString(column.Name)
	if len(t.values) < 2 || len(cells) == 0 || !dataset.HoldsValue(cells[0]) || isPlainNumber {
		return nil, false
	}
	formats := calendar.FormatsThatRead(cells)
	switch {
	case len(formats) > 1:
		return p.omit(column,
			`its dates could be any of %s; set one under [columns] as %q = { date = … }, and add a group with periods`,
			diag.QuoteSome(formats), column.Name), true
	case len(formats) == 0:
		return p.strayDate(column, cells)
	case !strings.Contains(formats[0], "%d") && len(cells) <= maxBars: // months, which are few enough to be values
		return nil, false
	}
	if formats[0] != calendar.ISO {
		line.Format = formats[0]
	}
	if !line.chooseStep(cells, formats[0]) {
		return p.omit(column,
			"its dates span more than %d years; check for one that stands for an empty cell, such as 9999-12-31",
			steps[len(steps)-1].most), true
	}
	t.Timeline = line
	return t, true
}

// strayDate names the first cell that is no date, in a column whose first cells are.
func (p *proposal) strayDate(column *dataset.Column, cells []string) (*topic, bool) {
	formats := calendar.FormatsThatRead(cells[:1])
	if len(formats) == 0 || len(cells) <= maxSteps {
		return nil, false
	}
	format, _ := calendar.Compile(formats[0])
	strays := filter(cells, func(cell string) bool { _, ok := format.Read(cell); return !ok })
	if 4*len(strays) > len(cells) && !all(cells, dateCell().MatchString) {
		return nil, false
	}
	code := slices.Index(column.Values, strays[0])
	return p.omitAt(column, code, "%s is not a date written as %s, as %s is; correct it",
		diag.Quote(strays[0]), diag.Quote(formats[0]), diag.Quote(cells[0])), true
}

// chooseStep chooses the finest step that gives few enough periods, and reports whether there is one.
func (line *timeline) chooseStep(cells []string, written string) bool {
	format, _ := calendar.Compile(written)
	periods, choices := calendar.Periods{From: calendar.Last}, steps
	monthly := true // each date is a first, and stands for its month
	for _, cell := range cells {
		day, _ := format.Read(cell)
		monthly = monthly && (day-1).Month() != day.Month()
		periods.From, periods.To = min(periods.From, day), max(periods.To, day)
	}
	if monthly {
		for month := periods.To.Month(); periods.To < calendar.Last && (periods.To+1).Month() == month; {
			periods.To++
		}
		line.To, choices = periods.To.String(), steps[2:]
	}
	for _, step := range choices {
		periods.Step = calendar.StepNamed(step.name)
		if periods.Len() <= step.most {
			line.Step, line.Kind = step.name, "columns"
			if periods.Len() > maxColumnPeriods {
				line.Kind = "lines"
			}
			return true
		}
	}
	return false
}
