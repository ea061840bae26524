package memberorder

import (
	"sync"

	"github.com/imprint/imprint/internal/base/calendar"
)

// cycles has the months and the days of the week, in each usual language.
var cycles = sync.OnceValue(func() (all []calendar.Names) {
	for _, language := range calendar.UsualLanguages {
		all = append(all, calendar.MonthNames(language), calendar.WeekdayNames(language))
	}
	return all
})

// asNames reads the names of months or of weekdays, in full or cut short.
func asNames(keys []string) reading {
	if len(keys) > 12 {
		return reading{}
	}
	for _, names := range cycles() {
		places := placeAll(keys, func(key string) (float64, bool) {
			number := names.Number(key)
			return float64(number - 1), number > 0
		})
		if places != nil {
			return reading{places: places}
		}
	}
	return reading{}
}
