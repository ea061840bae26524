package datalint_test

import (
	"fmt"
	"strings"
	"testing"
)

// All the data here is synthetic.

func TestSkipCodesBelowAScale(t *testing.T) {
	scale := strings.Repeat("1|2|3|4|5|", 4)
	try(t, []trial{
		{cells("1|2|3|4|5|-3"), mean, "d.csv:7 no-answer-code:q:-3"},
		{cells(scale + "-5|-4"), mean, "d.csv:22 no-answer-code:q:-5|d.csv:23 no-answer-code:q:-4"},
		{cells(scale + "-1|-2|-3"), mean, "d.csv:22 no-answer-code:q:-1|d.csv:23 no-answer-code:q:-2|d.csv:24 no-answer-code:q:-3"},
		{cells(scale + "0|-3|-3|-3"), mean, "d.csv:23 no-answer-code:q:-3"},
		{cells(strings.Repeat("1|2|", 5) + "-3"), mean, "d.csv:12 no-answer-code:q:-3"},
		{cells(strings.Repeat("34|51|", 10) + "-2|-2|-2"), mean, "d.csv:22 no-answer-code:q:-2"},

		{cells(scale + "-3"), figure("mean = 'q', among = 'q != -3'"), ""},
		{cells(scale + "-3"), "[columns]\nq = { missing = [-3] }\n" + mean, ""},
		{cells(scale + "0|-1|-3|-3|-3"), mean, ""},
		{cells(scale + "0|-3"), mean, ""},
		{cells(scale + "-1|-2|-3|-4|-5"), mean, ""},
		{cells(scale + "2.5|-3"), mean, ""},
		{cells("2|5|12|-3"), mean, ""},
	})
}

func TestBandsThatBecameDates(t *testing.T) {
	for list, want := range map[string]string{
		"0-4|09-May|14-Oct|15-19":                     `"09-May" for 5-9, "14-Oct" for 10-14`,
		"0-4|05-Sep|Oct-14|15+":                       `"05-Sep" for 5-9, "Oct-14" for 10-14`,
		"0-4|5月9日|10月14日|15-19":                       `"5月9日" for 5-9, "10月14日" for 10-14`,
		"0-4|2024-05-09|2024-10-14|15-19":             `"2024-05-09" for 5-9, "2024-10-14" for 10-14`,
		"51-200|10-Jan|Nov-50":                        `"10-Jan" for 1-10, "Nov-50" for 11-50`,
		"More than 10|1/2/2024|3/5/2024|6/10/2024|No": `"1/2/2024" for 1-2, "3/5/2024" for 3-5, "6/10/2024" for 6-10`,
	} {
		try(t, []trial{{cells(list), split, "d.csv:3 band-as-date:q"}})
		if _, problems := compute(t, strings.ReplaceAll(cells(list), "|", "\n"), head+split); !strings.Contains(fmt.Sprint(problems), want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
	try(t, []trial{
		{cells("0-4|5-9|10-14|15-19"), split, ""},
		{cells("09-May|14-Oct|20-Dec"), split, ""},
		{cells("09-May|21-Jun|24-Dec|30-Dec|Days 1-4"), split, ""},
		{cells("18-24|25-34|09-May"), split, ""},
		{cells("0-4|09-May|14-Oct"), count, ""},
	})
}

func TestDatesOfOtherCalendars(t *testing.T) {
	const months, slashes = "[groups.g]\nperiods = 'date(q)'\nstep = 'year'\n", "[columns]\nq = { date = '%Y/%m/%d' }\n"
	byYear := figure("count = 'True', by = 'g'") + months
	first := figure("min = 'year(q)'")
	try(t, []trial{
		{cells("2020-09-17|2563-09-18|2020-09-19"), first, "d.csv:3 other-calendar:q"},
		{cells("2563-09-17|2563-09-18"), byYear, "d.csv:2 other-calendar:q"},
		{cells("1445/01/15|1445/02/11"), slashes + byYear, "d.csv:2 other-calendar:q"},
		{cells("1445/01/15|1445/02/30"), slashes + byYear, "d.csv:2 other-calendar:q|d.csv:3 error"},
		{cells("1402/05/31|1402/07/01"), slashes + byYear, "d.csv:2 other-calendar:q"},
		{cells("١٤٤٥/٠١/١٥|١٤٤٥/٠٢/١١"), split, "d.csv:2 other-calendar:q"},
		{cells("17092020|18092563"), "[columns]\nq = { date = '%d%m%Y' }\n" + first, "d.csv:3 other-calendar:q"},
		{cells("2020-09-17|2563-09-18"), `where = 'date(q) < date("2021-01-01")'` + "\n" + count, "d.csv:3 other-calendar:q"},

		{cells("2020-09-17|2020-09-18|1920-01-01"), first, ""},
		{cells("14052020|13062020"), "[columns]\nq = { date = '%d%m%Y' }\n" + first, ""},
		{cells("1215-06-15|1445-01-15|1588-08-08"), first, ""},
		{cells("1348-07-31|1349-01-15"), first, ""},
		{cells("2100-01-01|2300-01-01|2500-01-01"), first, ""},
		{cells("1445-01|2563-09|1402-77"), split, ""},
		{cells("2020-09-17|2563-09-18"), count, ""},
		{cells("2020-09-17|2500-01-01"), "[columns]\nq = { missing = ['2500-01-01'] }\n" + first, ""},
	})
}

func TestYearsOfTwoDigits(t *testing.T) {
	const entry = "[columns]\nq = { date = '%m/%d/%y' }\n"
	mean, from1927 := figure("mean = 'year(q)'"), "[columns]\nq = { date = '%m/%d/%y', first_year = 1927 }\n"
	try(t, []trial{
		{cells("1/2/85|3/5/35|3/5/30"), entry + mean, "d.csv:3 late-century:q"},
		{cells("1/2/85|1/3/26"), entry + byQ + figure("split = 'g'"), "d.csv:3 late-century:q"},
		{cells("1/2/85|3/5/35"), "where = 'year(q) < 2000'\n" + entry + figure("count = 'True'"), "d.csv:3 late-century:q"},
		{cells("1/2/85|1/2/26"), entry + mean, ""},
		{cells("1/2/85|3/5/35"), entry + figure("count = 'True'"), ""},
		{cells("1/2/85|3/5/35"), "[columns]\nq = { date = '%m/%d/%y', first_year = 1980 }\n" + mean, ""},
		{cells("1985-01-02|2035-03-05"), mean, ""},
	})
	const births = "q\n1/2/85\n3/5/35\n"
	if _, problems := compute(t, births, head+entry+mean); !strings.Contains(problems[0].Message, "add first_year = 1927 ") {
		t.Error(problems)
	}
	if result, problems := compute(t, births, head+from1927+mean); problems != nil || *result.Metrics.Figures["f"].Cells[0].Value != "1960.0" {
		t.Error(result.Metrics.Figures["f"].Cells, problems)
	}
}
