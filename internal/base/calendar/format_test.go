package calendar

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint/imprint/tools/need"
)

func TestDatesAsPeopleWriteThem(t *testing.T) {
	for settings, cells := range map[Settings]map[string]string{
		{Format: "%m/%d/%y"}: {
			"1/22/20": "2020-01-22", "1/22/69": "1969-01-22", "1/22/39": "2039-01-22", "1/22/40": "", "1/22/68": "", "1/22/2020": "",
		},
		{Format: "%m/%d/%y", FirstYear: 1930}: {"1/22/50": "1950-01-22", "1/22/30": "1930-01-22", "1/22/29": "2029-01-22"},
		{Format: "%y%m%d"}:                    {"240105": "2024-01-05", "24015": ""},
		{Format: "%d. %B %Y"}: {
			"3. März 2023": "2023-03-03", "3. MA\u0308RZ 2023": "2023-03-03", "3. Okt. 2023": "2023-10-03", "3. juil. 2023": "2023-07-03",
			"3. jui 2023": "", "3. Ma 2023": "", "3. Märzen 2023": "", "3. listopada 2023": "", "٣. تشرين الثاني ٢٠٢٣": "2023-11-03",
		},
		{Format: "%d %B %Y", Language: "pl"}: {"3 listopada 2023": "2023-11-03", "3 March 2023": ""},
		{Format: "%d %B %Y", Language: "hr"}: {"3 listopada 2023": "2023-10-03"},
		{Format: "%d %B %Y", Language: "vi"}: {"3 tháng 1 2023": "2023-01-03", "3 tháng 11 2023": "2023-11-03"},
		{Format: "%E年%m月%d日"}: {
			"令和6年1月5日": "2024-01-05", "令和元年5月1日": "2019-05-01", "平成３１年４月３０日": "2019-04-30", "民國113年1月5日": "2024-01-05",
			"令和0年1月5日": "", "天和2年1月5日": "", "6年1月5日": "", "令和5年2月29日": "",
		},
		{Format: "%E.%m.%d"}: {"R6.1.5": "2024-01-05", "S64.1.7": "1989-01-07", "Q6.1.5": ""},
		{Format: "%Y%V"}:     {"202053": "2020-12-28", "202101": "2021-01-04", "202001": "2019-12-30", "202153": "", "202100": ""},
		{Format: "%Y/%m/%d"}: {
			"2024/01/05 3:04:05 午後 GMT+9": "2024-01-05", "2024/01/05 3:04:05 下午 GMT+8": "2024-01-05", "2024/01/05 下午3:04:05": "2024-01-05",
			"2024/01/05 3:04:05 م غرينتش+3": "2024-01-05", "3:04:05 م 2024/01/05": "2024-01-05", "2024/01/05 3:04:05 p.\u00a0m. CET": "2024-01-05",
			"2024/01/05 午後": "", "2024/01/05 3:04 - 2024/01/06 3:04": "",
		},
		{Format: "%d/%m/%Y"}: {
			"25\u200f/1\u200f/2024": "2024-01-25", "\u202b٢٥\u200f/١\u200f/٢٠٢٤، ٣:٠٤ م\u202c": "2024-01-25", "25x/1/2024": "",
		},
		{Format: "%d\u200f/%m\u200f/%Y"}: {"25/1/2024": "2024-01-25"},
	} {
		format, err := settings.Compile()
		if err != nil {
			t.Fatal(err)
		}
		for cell, want := range cells {
			if day, ok := format.Read(cell); ok != (want != "") || ok && day.String() != want {
				t.Errorf("%q as %v gives %s, %t; want %q", cell, settings, day, ok, want)
			} else if ok && format.HasTime(cell) != strings.Contains(cell, ":") {
				t.Errorf("%q is misjudged for its time of day", cell)
			}
		}
	}
}

func TestSettingsThatMeanNothing(t *testing.T) {
	for settings, want := range map[Settings]string{
		{Format: ISO, Language: "de"}: "language is for", {Format: "%B %Y", Language: "German"}: `known in "German"`,
		{Format: ISO, FirstYear: 1930}: "first_year is for", {Format: "%y", FirstYear: 30}: "write it in full",
	} {
		if _, err := settings.Compile(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%v: %v", settings, err)
		}
	}
}

func TestNoUsualNameMeansTwoMonths(t *testing.T) {
	for i, names := range UsualMonths() {
		english := strings.ToLower(time.Month(i + 1).String())
		for _, name := range slices.Concat(names, []string{english[:3], english[:min(4, len(english))]}) {
			if got := UsualMonths().Number(name); got != i+1 {
				t.Errorf("%s is month %d, not %d", name, got, i+1)
			}
		}
	}
}

func TestMonthsOrDaysWithoutAYear(t *testing.T) {
	for _, c := range []struct {
		layout             string
		months, days, most int
	}{{"Jan-06", 1, 0, 240}, {"Jan-06", 3, 0, 80}, {"Jan-02", 0, 1, 365}, {"Jan-02", 0, 7, 52}} {
		for start := range 12 {
			for _, count := range []int{2, 3, 10, 40, c.most} {
				var cells []string
				for i := range count {
					cells = append(cells, time.Date(2003, time.Month(1+start+i*c.months), 28+i*c.days, 0, 0, 0, 0, time.UTC).Format(c.layout))
				}
				if got := FormatsThatRead(cells); (got != nil) != (c.months > 0) {
					t.Errorf("%d cells from %s to %s fit %q", count, cells[0], cells[count-1], got)
				}
			}
		}
	}
}

func TestErasAreCLDRs(t *testing.T) {
	need.Program(t, "node")
	output, err := exec.CommandContext(t.Context(), "node", "-e", `
for (const [tag, era] of [["ja-u-ca-japanese", "long"], ["ja-u-ca-japanese", "narrow"], ["zh-Hant-u-ca-roc", "long"], ["zh-u-ca-roc", "long"]]) {
  const format = new Intl.DateTimeFormat(tag, { era, year: "numeric", timeZone: "UTC" });
  for (let year = tag.endsWith("roc") ? 1912 : 1868; year < 2100; year++) {
    const [name, number] = format.formatToParts(Date.UTC(year, 11, 31)).map(part => part.value);
    if (number === "1" || number === "元") process.stdout.write("{" + name.toLowerCase() + " " + year + "} ");
  }
}`).Output()
	if want := "[" + strings.TrimSpace(string(output)) + "]"; err != nil || fmt.Sprint(Eras) != want {
		t.Errorf("got %v, want %s (%v)", Eras, want, err)
	}
}
