package engine

import (
	"fmt"
	"testing"
)

const events = "day,x\n2020-12-31,1\n2021-01-03 23:59,2\n2021-03-15T01:00:00+09:00,4\n,8\n"

func TestPeriods(t *testing.T) {
	report{data: events, spec: `[groups]
		months = { periods = 'date(day)', step = "month" }
		quarters = { periods = 'date(day)', step = "quarter", from = 2020-10-01, to = 2021-06-30 }
		weeks = { periods = 'date(day) if x < 4 else None', step = "week" }
		[figures]
		monthly = { count = 'True', by = "months" }
		sums = { sum = 'x', by = "quarters" }
		weekly = { count = 'True', by = "weeks" }`,
	}.wantCells(t, `
		monthly.2020-12 1 (1/1) partial
		monthly.2021-01 1 (1/1)
		monthly.2021-02 0 (0/0)
		monthly.2021-03 1 (1/1) partial
		sums.2020-Q4 1 (1/1)
		sums.2021-Q1 6 (2/2)
		sums.2021-Q2 null (0/0)
		weekly.2020-W53 2 (2/2) partial`)
}

func TestCellsOutsideTheCoveredDaysAreNull(t *testing.T) {
	m := report{data: events, spec: `[groups]
		years = { periods = 'date(day)', step = "year", from = 2020-12-01 }
		seasons = { periods = 'date(day)', step = "month_of_year", from = 2020-12-01 }
		[figures]
		f = { count = 'True', by = ["years", "seasons"] }
		so_far = { calc = 'running(f, "seasons")' }
		yearly = { calc = 'total(f, "seasons")' }`,
	}.metrics(t)
	if got := fmt.Sprint(m.Figures["so_far"].Cells[11:16], m.Figures["yearly"].Cells); got != "[1.0 partial 1.0 1.0 2.0 partial null] [1.0 partial 2.0 partial]" {
		t.Errorf("the sums are %s", got)
	}
	for i, want := range map[int]string{10: "null (0/0)", 11: "1 (1/1)", 13: "0 (0/0)", 14: "1 (1/1) partial", 15: "null (0/0)"} {
		if cell := m.Figures["f"].Cells[i]; cell.String() != want {
			t.Errorf("%s is %s, want %s", cell.Address("f"), cell, want)
		}
	}
}

func TestDatesAndChoicesInExpressions(t *testing.T) {
	report{data: events, spec: `[facts]
		start = 2020-12-30
		half = 0.5
		[define]
		season = '"winter" if month(date(day)) in [12, 1, 2] else "other"'
		[groups]
		seasons = { values = "season" }
		[figures]
		span = { max = 'days(facts.start, date(day))' }
		late = { count = 'day >= date("2021-01-03") and year(date(day)) == 2021', blanks = "no" }
		mix = { split = "seasons", blanks = "exclude" }
		thirds = { sum = 'abs(-x) / 3 * facts.half * 1e20 if x < 2 else None' }`,
	}.wantCells(t, `
		span 75 (3/4)
		late 2 (2/4)
		mix.other 33.3 (1/3)
		mix.winter 66.7 (2/3)
		thirds 16666666666666666666.66665 (1/4)`)
}

func TestGroupOfColumns(t *testing.T) {
	report{data: "id,Q8_2,Q8_1,Q80\na,1,2,9\nb,2,,9\nc,1,1,9\n", spec: `[define]
		agrees = 'item == 1'
		[groups]
		item = { columns = "Q8_*" }
		answer = { values = "item" }
		[figures]
		agree = { share = 'agrees', by = "item", blanks = "exclude" }
		mix = { split = "answer", by = "item", blanks = "no" }`,
	}.wantCells(t, `
		agree.Q8_2 66.7 (2/3)
		agree.Q8_1 50.0 (1/2)
		mix.Q8_2.1 66.7 (2/3)
		mix.Q8_2.2 33.3 (1/3)
		mix.Q8_1.1 33.3 (1/3)
		mix.Q8_1.2 33.3 (1/3)`)
}

func TestProblemsOfPeriodsAndColumns(t *testing.T) {
	for spec, want := range map[string]string{
		"g = { periods = 'date(day)', step = 'year', to = 2021-01-31 }\n[figures]\nf = { size = 'g' }":  `report.toml:9: 2021-03-15 (d.csv:4) lies outside the days that the data covers`,
		"g = { periods = 'date(day)', step = 'day', from = 1900-01-01 }\n[figures]\nf = { size = 'g' }": `report.toml:9: g has 44269 periods`,
		"g = { periods = 'date(day)', step = 'months' }\n[figures]\nf = { size = 'g' }":                 `report.toml:9: step cannot be "months"`,
		"g = { columns = 'y*' }\n[figures]\nf = { size = 'g' }":                                         `report.toml:9: unknown column "y*"`,
		"g = { columns = ['x'] }\n[figures]\nf = { sum = 'g' }":                                         `report.toml:11: g stands for a column only in a figure that has it in by`,
		"g = { columns = ['x'] }\n[figures]\nf = { split = 'g' }":                                       `report.toml:11: each member of g holds every row`,
	} {
		report{data: events, spec: "[groups]\n" + spec}.wantProblems(t, want)
	}
}

func TestGroupOfColumnsWithTheNameOfADefinition(t *testing.T) {
	result := report{data: "a,b\n1,2\n", spec: `[define]
		q = 'a > 0'
		[groups]
		q = { columns = ["a", "b"] }
		[figures]
		f = { sum = 'q', by = "q" }`,
	}.wantProblems(t, "report.toml:11: the name q is already used on line 9")
	if f := result.Metrics.Figures["f"]; f == nil || len(f.Cells) != 2 {
		t.Errorf("the figure is %v, want a cell for each column", f)
	}
}
