package calendar

import (
	"slices"
	"strings"
	"sync"
)

// usual are the formats that FormatsThatRead tries. With one order of numbers come those that it could be taken for.
var usual = []string{
	ISO, "%Y/%m/%d", "%Y.%m.%d", "%Y. %m. %d", "%Y%m%d", "%Y年%m月%d日", "%Y년 %m월 %d일", "%E年%m月%d日",
	"%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m-%d-%Y",
	"%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%d.%m.%y", "%y.%m.%d", "%d-%m-%y", "%m-%d-%y", "%y-%m-%d",
	"%d %B %Y", "%d. %B %Y", "%d de %B de %Y", "%d-%b-%Y", "%d-%b-%y", "%d%b%Y", "%B %d, %Y", "%B %d %Y",
	"%Y-%m", "%Y/%m", "%m/%Y", "%Y年%m月", "%E年%m月", "%B %Y", "%b-%Y", "%b-%y", "%b %y",
}

// usualFormats compiles each of usual when it is first needed.
var usualFormats = sync.OnceValue(func() (formats []func() (*Format, error)) {
	for _, format := range usual {
		formats = append(formats, sync.OnceValues(Settings{Format: format}.Compile))
	}
	return formats
})

// FormatsThatRead lists the usual formats that read all of some cells. It is for advice:
// no figure rests on a format that its report does not state.
func FormatsThatRead(cells []string) []string { return FormatsThatReadFrom(0, cells) }

// FormatsThatReadFrom is FormatsThatRead with a Settings.FirstYear.
func FormatsThatReadFrom(firstYear int, cells []string) (formats []string) {
	var first string
	if len(cells) > 0 {
		first = Plain(cells[0])
	}
	for i, compile := range usualFormats() {
		if len(cells) > 0 && !hasLiterals(first, usual[i]) {
			continue
		}
		shared, _ := compile() // a test compiles each
		f := *shared
		f.firstYear = firstYear
		mayBeDays := f.Step == "month" && strings.Contains(usual[i], "%y")
		if days := f.readAll(cells); days != nil && !(mayBeDays && areDaysWithoutYears(days)) {
			formats = append(formats, usual[i])
		}
	}
	return formats
}

// hasLiterals reports whether a cell has the text between the codes of one of usual, in its order. That rules out most
// formats before they are compiled.
func hasLiterals(cell, format string) bool {
	for _, part := range strings.Split(format, "%")[1:] {
		_, rest, found := strings.Cut(cell, part[1:])
		if !found {
			return false
		}
		cell = rest
	}
	return true
}

// readAll returns nil if one of the cells is no date.
func (f *Format) readAll(cells []string) []Day {
	days := []Day{}
	for _, cell := range cells {
		day, ok := f.Read(cell)
		if !ok {
			return nil
		}
		days = append(days, day)
	}
	return days
}

// areDaysWithoutYears reports whether cells such as Jan-24, which were read as some months, may as well mean days such
// as 24 January. They do not if one is no day, or if they follow each other much more closely as months.
func areDaysWithoutYears(read []Day) bool {
	const leapYear, daysInIt = 2000, 366
	var asMonths, asDays []int
	for _, d := range read {
		day, exists := DayOf(leapYear, d.Month(), d.Year()%100)
		if !exists {
			return false
		}
		asMonths, asDays = append(asMonths, months(d)), append(asDays, int(day))
	}
	monthSteps := sortedSteps(asMonths)
	if len(monthSteps) == 0 {
		return true
	}
	daySteps := sortedSteps(append(asDays, slices.Min(asDays)+daysInIt))
	daySteps = daySteps[:len(daySteps)-1] // days may run across a new year, so the longest step round the year is none
	longest := slices.Max(monthSteps)
	return longest > 12 || 2*longest >= slices.Max(daySteps)
}

// sortedSteps lists the distances between neighbours among some places, from the shortest.
func sortedSteps(places []int) (steps []int) {
	places = slices.Compact(slices.Sorted(slices.Values(places)))
	for i := 1; i < len(places); i++ {
		steps = append(steps, places[i]-places[i-1])
	}
	slices.Sort(steps)
	return steps
}
