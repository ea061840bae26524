package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/imprint/imprint/tools/need"
)

// outside runs another program in the fixture's folder, and returns all that it printed.
func (f fixture) outside(program string, args ...string) string {
	command := exec.Command(program, args...)
	command.Dir = f.dir
	output, err := command.CombinedOutput()
	if err != nil {
		f.fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return string(output)
}

const workbookSpec = `version = "1.0"
date = 2026-01-01
authors = ["A"]
dataset = { file = "rows.csv", license = "CC0-1.0", credit = "Synthetic.", key = "id" }
[define]
month = 'year(date(day)) * 100 + month(date(day))'
[groups]
places = { values = "place" }
codes = { values = "code" }
months = { values = "month" }
[figures]
amounts = { sum = 'amount', by = "places" }
ids = { sum = 'id', by = "codes" }
shares = { sum = 'share', by = "months" }
rings = { count = 'ringed == "true"' }
elapsed = { sum = 'days(date("2000-01-01"), date(day))' }
`

func TestWorkbooksOfRealProgramsGiveTheFiguresOfTheirCSV(t *testing.T) {
	t.Parallel()
	need.Program(t, "soffice")
	python := need.PythonWith(t, "openpyxl")
	f := newSample(t)
	script, err := filepath.Abs("testdata/workbook.py")
	f.check(err)
	f.outside(python, script)
	profile := "-env:UserInstallation=file://" + filepath.ToSlash(f.path("profile"))
	f.outside("soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "calc", "openpyxl.xlsx", "1904.xlsx", "formulas.xlsx")
	f.write("data/w/report.toml", workbookSpec)
	f.write("data/w/rows.csv", f.read("rows.csv"))
	want := f.ok("figures", "w")
	f.holds(want, "190003", "185006", "202402", "東京")
	for _, book := range []string{"openpyxl.xlsx", "1904.xlsx", "calc/openpyxl.xlsx", "calc/1904.xlsx", "calc/formulas.xlsx"} {
		f.remove("data/w/rows.csv")
		f.holds(f.ok("import", book, "--out", "data/w/rows.csv"), "201 rows, with any header, and 7 columns", "12.5% is 0.125 (E2, E3, E4 and 197 more)")
		if got := f.ok("figures", "w"); got != want {
			t.Errorf("%s gives\n%s\nand its CSV\n%s", book, got, want)
		}
	}

	f.ok("init", "from-csv", "--data", "rows.csv", "--name", "r")
	f.ok("init", "from-book", "--data", "calc/1904.xlsx", "--name", "r", "--sheet", "Sheet")
	if got, want := f.ok("-C", f.path("from-book"), "figures", "r"), f.ok("-C", f.path("from-csv"), "figures", "r"); got != want {
		t.Errorf("init gives\n%s\nand from the CSV\n%s", got, want)
	}

	f.outside("soffice", profile, "--headless", "--convert-to", "ods", "openpyxl.xlsx")
	f.write("cut.xlsx", f.read("openpyxl.xlsx")[:5000])
	f.write("1904.csv", "mine")
	before := f.tree(".")
	for book, cause := range map[string]string{"formulas.xlsx": "cell A2 has a formula without a stored value", "cut.xlsx": "cut short", "openpyxl.ods": "OpenDocument"} {
		f.holds(f.exits(1, "import", book), book+": ", cause)
		f.holds(f.exits(1, "import", book, "--out", "rows.csv"), cause)
		f.holds(f.exits(1, "init", "refused", "--data", book), cause)
	}
	f.holds(f.exits(1, "import", "1904.xlsx"), "1904.csv: already exists")
	f.holds(f.exits(2, "import", "1904.xlsx", "--out", "1904.xlsx"), "end it in .csv")
	f.same(f.tree("."), before)
	f.ok("import", "openpyxl.xlsx")
	if !strings.HasPrefix(f.read("openpyxl.csv"), "id,day,place,amount,share,ringed,code\n1,1900-03-01,") {
		t.Errorf("got %.200s", f.read("openpyxl.csv"))
	}
}
