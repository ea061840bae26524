package memberorder

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

// arranged writes the sequence of a group's keys, with each position as its distance from the first.
func arranged(g metrics.Group, date string, keys ...string) string {
	m := &metrics.Metrics{Groups: map[string]*metrics.Group{"g": &g}, Columns: metrics.Readings{"c": {Date: date}}}
	s := SequenceOf(m, "g", keys)
	text := strings.Join(s.Keys, "|")
	for _, at := range s.Positions {
		text += fmt.Sprint(" ", at-s.Positions[0])
	}
	return strings.TrimSpace(text + " " + s.Step + map[Doubt]string{Alphabetical: "alphabetical", Unsorted: "unsorted", Ambiguous: "ambiguous"}[s.Doubt])
}

var fromData = metrics.Group{Keys: metrics.Values, Values: "c"}

func TestMembersFromTheDataFollowInTime(t *testing.T) {
	for keys, want := range map[string]string{
		"Jan|Feb|Mar|Apr":                                    "0 1 2 3",
		"january|Sept.|DECEMBER":                             "0 8 11",
		"يناير|فبراير|أبريل":                                 "0 1 3",
		"一月|二月|十月":                                           "0 1 9",
		"janv.|févr.|avr.":                                   "0 1 3",
		"Mon|Tue|Fri|Sun":                                    "0 1 4 6",
		"1月|2月|10月":                                          "0 1 9",
		"１月|２月|１０月":                                          "0 1 9",
		"Wave 1|Wave 2|Wave 10":                              "0 1 9",
		"2020-01|2020-02|2020-12":                            "0 31 335 month",
		"2020-1|2020-2|2020-12":                              "0 31 335 month",
		"202011|202012|202101":                               "0 30 61 month",
		"Dec 2020|Jan 2021|Apr 2021":                         "0 31 121 month",
		"2020年1月|2020年2月|2020年10月":                           "0 31 274 month",
		"2020-01-30|2020-01-31|2020-03-01":                   "0 1 31 day",
		"1/13/2025|2/1/2025|10/1/2025":                       "0 19 261 day",
		"2020-Q1|2020-Q2|2021-Q1":                            "0 91 366 quarter",
		"Q4 2020|Q1 2021|Q3 2021":                            "0 92 273 quarter",
		"2020-W53|2021-W01|2021-W10":                         "0 7 70 week",
		"2000年|2001年|2010年":                                  "0 366 3653 year",
		"2000|2001|2010":                                     "0 366 3653 year",
		"2009-10|2010-11|2012-13":                            "0 1 3", // spans of years, not months
		"H2 2020|H1 2021|H2 2021":                            "",
		"1/1/2025|2/1/2025|10/1/2025":                        "0 1 9", // the same picture whichever comes first
		"1/2/2025|2/1/2025|3/3/2025":                         "ambiguous",
		"1/1/25|1/1/26|2/1/25":                               "ambiguous",
		"Jan-25|Feb-25|Mar-25":                               "0 31 59 month",
		"Feb-02|Jan-05|Jan-12":                               "unsorted", // days without a year
		"202052|202053|202101":                               "0 7 14 week",
		"202151|202152|202201":                               "0 7 14 week",
		"202051|202052|202101":                               "0 7 21 week", // 2020 had a week 53
		"201452|201453|201501":                               "0 7 14 week", // from Sunday; ISO's 2014 had 52
		"201551|201552|201601":                               "0 7 14 week", // from Sunday; ISO's 2015 had 53
		"2014-W52|2014-W53|2015-W01":                         "0 7 14 week",
		"202252|202253|202301":                               "", // as spreadsheets number them, so at even steps
		"150020|180040|200010":                               "0 30020 49990",
		"150000|160000|200000":                               "0 10000 50000",
		"平成30年|令和元年|令和2年":                                    "0 365 730 year",
		"第一季度|第二季度|第四季度":                                     "0 1 3",
		"10-14|15-19|5-9":                                    "unsorted",
		"18-24|25-34|65+":                                    "",
		"2020-01-01 09:00|2020-01-01 10:00|2020-01-01 11:00": "",
		"Q1 20|Q2 20|Q3 19":                                  "unsorted",
		"Q1 20|Q2 20|Q3 20":                                  "",
		"01/24|02/24|12/23":                                  "unsorted",
		"FY00|FY01|FY99":                                     "unsorted",
		"12 PM|1 PM|3 PM":                                    "0 1 3",
		"2019.11|2019.12|2020.01":                            "0 30 61 month",
		"2000|2020|2021*":                                    "0 7305 7671 year",
		"After|Before":                                       "alphabetical",
		"after|before|during":                                "alphabetical",
		"March|Mary|May":                                     "alphabetical",
	} {
		sorted := slices.Sorted(strings.SplitSeq(keys, "|"))
		if got, want := arranged(fromData, "", sorted...), strings.TrimSpace(keys+" "+want); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestWhatTheAuthorSaysStands(t *testing.T) {
	ordered := metrics.Group{Keys: metrics.Values, Values: "c", Order: []string{"given"}}
	for _, test := range [][2]string{
		{arranged(fromData, "%d/%m/%Y", "1/2/2025", "2/1/2025", "3/3/2025"), "2/1/2025|1/2/2025|3/3/2025 0 30 60 day"},
		{arranged(fromData, "%Y%V", "202101", "202102", "202110"), "202101|202102|202110 0 7 63 week"},
		{arranged(ordered, "", "Nov", "Dec", "Jan"), "Nov|Dec|Jan"},
		{arranged(ordered, "", "11", "12", "1"), "11|12|1"},
		{arranged(ordered, "", "9", "8", "1"), "9|8|1 0 -1 -8"},
		{arranged(ordered, "", "Jan", "Feb", "Jun"), "Jan|Feb|Jun 0 1 5"},
		{arranged(ordered, "", "after", "before", "during"), "after|before|during"},
		{arranged(fromData, "", "2,5", "10", "10,25"), "2,5|10|10,25"}, // sorted as numbers, with a decimal comma
		{arranged(metrics.Group{Keys: metrics.LowerBounds}, "", "1500", "1600", "2000"), "1500|1600|2000 0 100 500"},
		{arranged(metrics.Group{Keys: metrics.Periods, Step: "month"}, "", "2010-11"), "2010-11 0 month"},
		{arranged(metrics.Group{Keys: metrics.Periods, Step: "weekday"}, "", "1", "2"), "1|2 0 1 weekday"},
	} {
		if test[0] != test[1] {
			t.Errorf("got  %s\nwant %s", test[0], test[1])
		}
	}
}
