package calendar

import (
	"fmt"
	"slices"
	"testing"
)

func TestRead(t *testing.T) {
	for _, c := range [][3]string{
		{ISO, "2017-01-05", "2017-01-05"}, {ISO, "2017-01-05T23:30:00.5-08:00", "2017-01-05"}, {ISO, "2024-02-29", "2024-02-29"},
		{ISO, "2023-02-29"}, {ISO, "2017-01-05 and later"}, {ISO, "17-01-05"}, {ISO, "0000-01-01"}, {ISO, "2017-13-01"},
		{"%d/%m/%Y", "3/4/2017 3:04 PM", "2017-04-03"}, {"%m/%d/%Y", "3/4/2017", "2017-03-04"}, {"%d/%m/%Y", "٠٣/٠٤/٢٠١٧", "2017-04-03"},
		{"%d %b %Y", "5 SEPT 2017", "2017-09-05"}, {"%B %d, %Y", "May 5, 2017", "2017-05-05"}, {"%d %b %Y", "5 Mayday 2017"},
		{"%Y年%m月", "２０１７年３月", "2017-03-01"}, {"%Y", "2017", "2017-01-01"}, {"%Y%m%d", "20171101", "2017-11-01"}, {"%Y%m%d", "2017111"},
		{"%d.%m.%Y", "03x04x2017"},
	} {
		format, err := Compile(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if day, ok := format.Read(c[1]); ok != (c[2] != "") || ok && day.String() != c[2] {
			t.Errorf("%q as %s gives %s, %t; want %q", c[1], c[0], day, ok, c[2])
		}
	}
}

func TestFormats(t *testing.T) {
	for _, format := range usual {
		if _, err := Compile(format); err != nil {
			t.Errorf("%s: %v", format, err)
		}
	}
	for _, format := range []string{"", "%Y %y", "%Y %m %V", "%d/%m", "%Y %d", "%Y-%m-%d %H:%M", "%Y %m %b", "%Y%"} {
		if _, err := Compile(format); err == nil {
			t.Errorf("%q is taken for a format", format)
		}
	}
	if got := FormatsThatRead([]string{"03/04/2017", "12/01/2018"}); !slices.Equal(got, []string{"%d/%m/%Y", "%m/%d/%Y"}) {
		t.Errorf("ambiguous dates fit %q", got)
	}
}

func TestKeysAndCoverage(t *testing.T) {
	from, _ := Parse("2020-12-28") // a Monday
	to, _ := Parse("2021-01-05")
	for step, want := range map[string]string{
		"week": "[2020-W53 2021-W01] [2 1]", "month": "[2020-12 2021-01] [1 1]", "quarter": "[2020-Q4 2021-Q1] [1 1]", "year": "[2020 2021] [1 1]",
		"weekday": "[1 2 3 4 5 6 7] [2 2 2 2 2 2 2]", "month_of_year": "[1 2 3 4 5 6 7 8 9 10 11 12] [1 0 0 0 0 0 0 0 0 0 0 1]",
	} {
		p := Periods{StepNamed(step), from, to}
		var coverage []Coverage
		for _, key := range p.Keys() {
			coverage = append(coverage, Cover(p)(key))
		}
		if got := fmt.Sprint(p.Keys(), coverage); got != want {
			t.Errorf("%s: got %s, want %s", step, got, want)
		}
	}
}
