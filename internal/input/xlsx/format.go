package xlsx

import (
	"math"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/csvout"
)

// This file tells dates and times from other numbers, by a cell's number format, and writes them in ISO 8601.

// A format is what a cell's style makes of its number. Nothing else marks a date.
type format int

const (
	asNumber format = iota
	asPercentage
	asDate // perhaps with a time
	asTime
	asDuration
)

func readFormats(a *archive, part string) ([]format, error) {
	type numbered struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var stored struct {
		Own    []numbered `xml:"numFmts>numFmt"`
		Styles []numbered `xml:"cellXfs>xf"`
	}
	err := a.decode(part, &stored)
	own := map[int]format{}
	for _, f := range stored.Own {
		own[f.ID] = formatOfCode(f.Code)
	}
	var formats []format
	for _, style := range stored.Styles {
		f, isOwn := own[style.ID]
		if !isOwn {
			f = builtinFormat(style.ID)
		}
		formats = append(formats, f)
	}
	return formats, err
}

// builtinFormat follows ECMA-376, part 1, 18.8.30. From 27 on, the formats are those of
// Chinese, Japanese, Korean and Thai; a few are a time in one and a date in another,
// and asTime serves for both.
func builtinFormat(id int) format {
	within := func(first, last int) bool { return first <= id && id <= last }
	switch {
	case within(9, 10), within(67, 68):
		return asPercentage
	case id == 46, id == 79:
		return asDuration
	case within(14, 17), id == 22:
		return asDate
	case within(18, 21), within(27, 36), within(45, 47), within(50, 58), within(71, 81):
		return asTime
	}
	return asNumber
}

var (
	literal  = pattern.Lazy(`"[^"]*"|[\\_*].|general|g/\pL+|am/pm|a/p`)
	elapsed  = pattern.Lazy(`\[(?:h+|m+|s+)\]`)
	modifier = pattern.Lazy(`\[[^\]]*\]|[.,]0+`) // a colour, condition or locale; a fraction of a second
)

// formatOfCode reads the part of a code that is for positive numbers.
func formatOfCode(code string) format {
	code, _, _ = strings.Cut(literal().ReplaceAllString(strings.ToLower(code), ""), ";")
	switch bare := modifier().ReplaceAllString(code, ""); {
	case elapsed().MatchString(code):
		return asDuration
	case strings.Contains(bare, "%"):
		return asPercentage
	case strings.ContainsAny(bare, "0#?@"):
		return asNumber
	case strings.ContainsAny(bare, "ydeag"): // the last three are an era's year, a weekday and an era
		return asDate
	case strings.ContainsAny(bare, "hs"):
		return asTime
	case strings.Contains(bare, "m"):
		return asDate
	}
	return asNumber
}

// An epoch is a way to count days.
type epoch int

const (
	excel1900 epoch = iota // day 1 is 1900-01-01, and day 60 is 1900-02-29, which never was
	calc1900               // LibreOffice's: the same from day 61 on, and without 1900-02-29
	from1904
)

const (
	millisecondsInDay = csvout.SecondsInDay * 1000
	mostDays          = 4e6 // well past the year 9999
)

// write gives a number of days in ISO 8601, to the millisecond, or "" if it is no date.
func (e epoch) write(days float64, f format) string {
	if math.Abs(days) > mostDays {
		return ""
	}
	milliseconds := int64(math.Round(days * millisecondsInDay))
	if f == asDuration || f == asTime && days < 1 {
		return string(csvout.MomentOf(milliseconds, 1000, 0).AppendClock(nil))
	}
	start := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch day := milliseconds / millisecondsInDay; {
	case e == from1904:
		start = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case e == excel1900 && day == 60:
		return ""
	case e == excel1900 && 1 <= day && day < 60:
		start = start.AddDate(0, 0, 1)
	}
	moment := csvout.MomentOf(milliseconds, 1000, start.Unix())
	if !moment.IsDate() {
		return ""
	}
	return string(moment.AppendDate(nil))
}

func withoutMidnight(moment string) string {
	return strings.TrimSuffix(strings.TrimSuffix(moment, "Z"), "T00:00:00")
}
