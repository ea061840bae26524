package xlsx

import (
	"strings"

	"github.com/imprint/imprint/internal/base/pattern"
)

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
	literal = pattern.Lazy(`"[^"]*"|[\\_*].|general|g/\pL+|am/pm|a/p`)
	elapsed = pattern.Lazy(`\[(?:h+|m+|s+)\]`)
	aside   = pattern.Lazy(`\[[^\]]*\]|[.,]0+`) // a colour, condition or locale; a fraction of a second
)

// formatOfCode reads the part of a code that is for positive numbers.
func formatOfCode(code string) format {
	code, _, _ = strings.Cut(literal().ReplaceAllString(strings.ToLower(code), ""), ";")
	switch bare := aside().ReplaceAllString(code, ""); {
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
