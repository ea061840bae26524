package python

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
)

// randomDate writes a cell in a format, often with a slip or with something around it.
func randomDate(r *rand.Rand, format string, months calendar.Names) string {
	one := func(texts ...string) string { return texts[r.IntN(len(texts))] }
	number := func(limit int) string { return fmt.Sprintf(one("%d", "%02d", "%02d"), r.IntN(limit)) }
	name := []rune(one(months[r.IntN(12)]...))
	cell := strings.NewReplacer(
		"%Y", fmt.Sprint(1890+r.IntN(200)), "%y", number(100), "%m", number(14), "%d", number(33), "%V", one("53", number(55)),
		"%B", string(name[:max(1, len(name)-r.IntN(2)*r.IntN(5))])+one("", "", "."),
		"%E", one(calendar.Eras[r.IntN(len(calendar.Eras))].Name, "令和", "天和")+one("元", number(120), " "+number(9)),
	).Replace(format)
	clock := one("3:04", "15:04:05", "03:04:05.5")
	cell = one(cell, cell, cell, strings.ToUpper(cell), clock+one(" ", " م ", "")+cell,
		cell+one("T", " ", ", ", "، ", " 下午", " um ")+clock+one("", "Z", " 午後 GMT+9", "\u202fPM", "-08:00", " م غرينتش+3", " x5"))
	runes := []rune(cell)
	at := r.IntN(len(runes) + 1)
	return string(runes[:at]) + one("", "", "", "", "", "\u200f", "\u061c", "\u2069", "\u00a0", " ", "٣", "５", "\n", "元", "ß") + string(runes[at:])
}

// The script reads each cell that Go reads, as the same day, and no other.
func TestDatesAreReadAlike(t *testing.T) {
	t.Parallel()
	type column struct {
		Reading metrics.Reading
		Cells   []string
		Days    []calendar.Day
	}
	var columns []column
	r := rand.New(rand.NewPCG(1, 0))
	for _, reading := range []metrics.Reading{
		{}, {Date: "%m/%d/%y"}, {Date: "%y%m%d", FirstYear: 1930}, {Date: "%d\u200f/%m\u200f/%Y"}, {Date: "%Y%V"}, {Date: "%y-W%V"},
		{Date: "%d. %B %Y"}, {Date: "%B %d, %y"}, {Date: "%d%B%Y"}, {Date: "%Y %B"}, {Date: "%E年%m月%d日"}, {Date: "%E.%m.%d"}, {Date: "%E%m"},
		{Date: "%d %B %Y", Language: "pl"}, {Date: "%B %d %Y", Language: "vi"}, {Date: "%d %B %Y", Language: "tr"}, {Date: "%d %B %Y", Language: "el"},
	} {
		format, err := reading.DateSettings().Compile()
		if err != nil {
			t.Fatal(err)
		}
		reading.DateNames = metrics.NamesIn(format)
		c, read, months := column{Reading: reading}, 0, format.Months
		if months == nil {
			months = calendar.MonthNames("en")
		}
		for range 1500 {
			cell := randomDate(r, reading.DateSettings().Format, months)
			day, ok := format.Read(cell)
			if ok {
				read++
			} else {
				day = 0
			}
			c.Cells, c.Days = append(c.Cells, cell), append(c.Days, day)
		}
		if read < 150 || read > 1350 {
			t.Errorf("%q reads %d of the cells, so the test would show little", reading.Date, read)
		}
		columns = append(columns, c)
	}
	f := files{"columns.json": string(metrics.JSON(columns))}
	for name, source := range Files() {
		f[name] = string(source)
	}
	withPythons(t, func(t *testing.T, python string) {
		output, _ := run(t, python, f.unpack(t), "-c", `
import json, sys
sys.path.insert(0, ".")
from recomputation.dates import parse_date
for column in json.load(open("columns.json")):
    for cell, day in zip(column["Cells"], column["Days"]):
        if (parse_date(cell, column["Reading"]) or 0) != day:
            print(column["Reading"].get("date"), repr(cell), "is day", day, "in Go")
print("done")`)
		if output != "done\n" {
			t.Errorf("%.3000s", output)
		}
	})
}

// A column's own date takes nothing from a wider entry's.
func TestDeclaredNamesOfDates(t *testing.T) {
	t.Parallel()
	f := files{
		"data/r/d.csv": "d1,d2,d3\n3 listopada 50,3. März 23,令和元年5月1日\n",
		"data/r/report.toml": specHead + `[columns]
"d*" = { date = "%d %B %y", language = "pl", first_year = 1900 }
d2 = { date = "%d. %B %y" }
d3 = { date = "%E年%m月%d日" }
[figures]
a = { sum = 'days(d1, d2)' }
b = { sum = 'days(d2, d3)' }`,
	}.publish(t)
	agree(t, map[string]files{"names": f})
	withPythons(t, func(t *testing.T, python string) {
		runAll(t, python, map[string]files{"names": f}, func(_, output, _ string) {
			if !strings.Contains(output, "Taken on trust: the names of months.\nTaken on trust: the names of eras.") {
				t.Error(output)
			}
		})
	})
}

// A release that declares no names has English months, and is computed again to the same bytes.
func TestAReleaseWithoutDeclaredNames(t *testing.T) {
	t.Parallel()
	f := files{
		"data/r/d.csv":       "d\n5 Sept 2017\n",
		"data/r/report.toml": specHead + "[columns]\nd = { date = '%d %b %Y' }\n[figures]\na = { sum = 'month(d)' }",
	}.publish(t)
	published, err := engine.ParseMetrics([]byte(f["metrics.json"]))
	if err != nil {
		t.Fatal(err)
	}
	published.Columns["d"] = metrics.Reading{Date: "%d %b %Y"}
	f["metrics.json"] = string(metrics.JSON(published))
	f.rehash()
	var problems diag.List
	in := engine.Inputs{Site: f.fs(), Published: published}
	again := engine.Compute(t.Context(), spec.Read(in.Site, "r", &problems), in, &problems)
	if got := string(metrics.JSON(again.Metrics)); got != f["metrics.json"] {
		t.Errorf("%s%s", &problems, got)
	}
	agree(t, map[string]files{"English": f})
}
