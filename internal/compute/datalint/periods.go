package datalint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file finds a column that holds periods together with their parts, such as 2024, 2024 Q4 and 2024 DEC.

var (
	// yearAndPart has what stands before a year, the year, and what follows it.
	yearAndPart = pattern.Lazy(`^(?:(.*?)[-/ ]+|(\D.?))?((?:1[89]|2[01])[0-9]{2})年?[-/ ]*(.*)$`)
	// partOfYear has the number of a half, of a quarter or of a month.
	partOfYear = pattern.Lazy(`^(?:[hs]([12])|(?:[qt]|第)?([1-4])(?:q|季度|四半期)|[qt]([1-4])|m?(0?[1-9]|1[0-2])月?)$`)

	chineseDigits = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer("一", "1", "二", "2", "三", "3", "四季", "4季", "四四", "4四")
	})
)

// monthNamed returns the number of the month that a word names, or 0.
func monthNamed(word string) int { return calendar.UsualMonths().Number(calendar.Plain(word)) }

// readPeriod reads a year, or a half, quarter or month of one, as a span of months.
func readPeriod(text string) (span, bool) {
	match := yearAndPart().FindStringSubmatch(fold.Key(fold.Digits(text)))
	if match == nil {
		return span{}, false
	}
	year, _ := strconv.Atoi(match[3])
	part := chineseDigits().Replace(match[1] + match[2] + match[4])
	months, number := 12, 1
	if numbers := partOfYear().FindStringSubmatch(part); numbers != nil {
		at := slices.IndexFunc(numbers[1:], func(digits string) bool { return digits != "" })
		months = []int{6, 3, 3, 1}[at]
		number, _ = strconv.Atoi(numbers[1+at])
	} else if part != "" {
		months, number = 1, monthNamed(part)
	}
	end := 12*year + months*number
	return span{from: float64(end - months), to: float64(end)}, number > 0
}

// mixedPeriods finds the longest periods of a column that a figure pools with their parts.
func (c *checker) mixedPeriods(column labelColumn) (Stray, bool) {
	if !c.readsNumbers() {
		return Stray{}, false
	}
	periods := column.spans(readPeriod)
	codes := sortedKeys(periods)
	for _, months := range []float64{12, 6, 3} {
		long := filter(codes, func(code int) bool { return periods[code].to-periods[code].from == months })
		var wholes, parts []int
		for _, code := range long {
			own := filter(codes, func(other int) bool { return periods[code].includes(periods[other]) })
			if len(own) > 0 {
				wholes, parts = append(wholes, code), append(parts, own...)
			}
		}
		if wholes == nil || !c.arePooled(column.rowsOf(wholes...), column.rowsOf(parts...)) {
			continue
		}
		whole := column.Values[wholes[0]]
		shorter := filter(codes, func(code int) bool { return periods[code].to-periods[code].from < months })
		return Stray{
			ID: diag.MixedPeriods.Of(cmp.Or(column.Name, whole)), Rows: slices.Collect(column.rowsOf(wholes...).Rows()),
			label: whole, column: column.Name, test: c.keeping(column, long, shorter), byLabel: true,
			Cause: fmt.Sprintf("%s includes %s, yet their rows are counted together, so keep periods of one length",
				diag.Quote(whole), diag.Quote(column.Values[parts[0]])),
		}, true
	}
	return Stray{}, false
}

// keeping writes the test that keeps some of a column's values and drops others. A list of those to keep would drop the
// periods of later data and of other files unnoticed, so it is given only for a single file, and to spare a long list.
func (c *checker) keeping(column labelColumn, kept, dropped []int) string {
	const longList = 48
	operator, codes := "not in ", dropped
	if len(dropped) > longList && c.whole == nil {
		operator, codes = "in ", kept
	}
	var texts []string
	for _, code := range codes {
		texts = append(texts, column.Values[code])
	}
	return operator + listOf(texts)
}
