package datalint_test

import (
	"strings"
	"testing"
)

func TestUnevenRows(t *testing.T) {
	const rows, sums = "k,x,y|a,3,10|b,,20|c,4,25", "a = { sum = 'x' }\nb = { sum = 'y' }\n"
	ratio := figure("ratio = ['a', 'b']")
	try(t, []trial{
		{rows, ratio + sums, "report.toml:9 uneven-rows:f"},
		{rows, figure("difference = ['b', 'a']") + sums, "report.toml:9 uneven-rows:f"},
		{rows, ratio + "a = { sum = 'x' }\nb = { count = 'True' }", "report.toml:9 uneven-rows:f"},
		{"k,x,y|a,3,|b,,20|c,4,25", ratio + sums, "report.toml:9 uneven-rows:f"},
		{"k,x,y|a,3,10|a,,20|c,4,25", figure("ratio = ['a.a', 'b.a']") + strings.ReplaceAll(sums, " }", ", by = 'g' }") + "[groups.g]\nvalues = 'k'", "report.toml:9 uneven-rows:f"},
		{rows, ratio + "a = { sum = 'x', among = 'x != \"\"' }\nb = { sum = 'y' }", "report.toml:9 uneven-rows:f"},

		{"k,x,y|a,3,|b,,20|c,4,", figure("difference = ['a', 'b']") + sums, ""},
		{rows, ratio + strings.ReplaceAll(sums, " }", `, among = 'x != "" and y != ""' }`), ""},
		{"k,x,y|a,3,10|b,,|c,4,25", ratio + sums, ""},
		{rows, ratio + "a = { sum = 'x', among = 'k == \"a\"' }\nb = { sum = 'x' }", ""},
		{rows, ratio + "a = { mean = 'x' }\nb = { mean = 'y' }", ""},
	})
}

func TestMixedUnits(t *testing.T) {
	const rows, sums = "x,y|3,10", "a = { sum = 'x', unit = 'kg' }\nb = { sum = 'y', unit = 'g' }\nc = { sum = 'y', unit = 'kg' }\n"
	try(t, []trial{
		{rows, figure("difference = ['a', 'b']") + sums, "report.toml:9 mixed-units:f"},
		{rows, figure("difference = ['a', 'c'], unit = 'g'") + sums, "report.toml:9 mixed-units:f"},
		{rows, figure("difference = ['d', 'b']") + sums + "d = { difference = ['a', 'c'] }", "report.toml:9 mixed-units:f"},
		{rows, figure("difference = ['a', 'c'], unit = 'kg'") + sums, ""},
		{rows, figure("ratio = ['a', 'b']") + sums, ""},
	})
}

func TestWordsThatAreSubtracted(t *testing.T) {
	try(t, []trial{
		{cells("2023|2025"), figure("count = 'q >= 2024-10-15'"), "report.toml:9 date-arithmetic:2024-10-15"},
		{cells("2024-01-04"), figure("count = 'q >= 2024-01-05'"), "report.toml:9 date-arithmetic:2024-01-05|report.toml:9 error"},
		{cells("20|30"), figure("count = 'q == 18-24'"), "report.toml:9 date-arithmetic:18-24"},
		{"id,2024|1,5", figure("sum = '2024'"), "report.toml:9 column-as-number:2024"},
		{cells("2023|2025"), figure("count = 'q >= 2024 - 10'"), ""},
		{cells("2024-10-15"), figure(`count = 'q == "2024-10-15"'`), ""},
		{cells("1|2"), figure("count = 'q > 1e-3'"), ""},
	})
}

func TestFewDecimals(t *testing.T) {
	try(t, []trial{
		{cells("0.02|0.04"), mean, "report.toml:9 few-decimals:f"},
		{cells("0.02|0.04"), figure("mean = 'q', decimals = 1"), ""},
		{cells("0.04|0.06"), figure("mean = 'q', by = 'g'") + byQ, ""},
		{cells("-1|1"), mean, ""},
	})
}
