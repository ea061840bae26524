package figures

import (
	"strings"
	"testing"
)

// cells is a dataset whose column q holds the cells, which are given between bars.
func cells(list string) string {
	return "id,q\nr,\"" + strings.ReplaceAll(list, "|", "\"\nr,\"") + "\"\n"
}

func TestSuspectCells(t *testing.T) {
	figure := func(settings string) string { return "[figures]\nf = { " + settings + " }\n" }
	yes, bus, mean, sum := figure(`share = 'q == "yes"'`), figure(`share = 'q == "Bus"'`), figure("mean = 'q'"), figure("sum = 'q'")
	split := figure("split = 'g'") + "[groups.g]\nvalues = 'q'\n"
	for _, c := range []struct{ cells, spec, want string }{
		{"yes|no|NA", yes + `g = { count = 'q != "no"' }`, `d.csv:4: warning: "NA" in column "q" is counted as an answer`},
		{"yes|#DIV/0!|null", split, `d.csv:3: warning: "#DIV/0!"` + "\n" + `d.csv:4: warning: "null"`},
		{"YES|NO|NA", split, `d.csv:4: warning: "NA"`},
		{"yes|N/A", figure(`count = 'q != ""'`), `d.csv:3: warning: "N/A"`},
		{"yes|no|NA", "unseen = ['NA']\n" + yes, ""},
		{"yes|no|NA", "missing = ['NA']\n" + figure(`share = 'q == "yes"', blanks = "exclude"`), ""},
		{"yes|no|NA", figure(`share = 'q == "yes"', among = 'q != "NA"'`), ""},
		{"yes|no|NA", figure(`share = 'q == "yes"', among = 'q in ["yes", "no"]'`), ""},
		{"yes|NA", split + "order = ['yes', 'NA']", ""},
		{"DE|FR|NA|US", split, ""},
		{"EMEA|NA", split, ""},
		{"K|Na|Nan|None|-", split, ""},

		{"1|2|5|99", mean + "g = { max = 'q' }", `d.csv:5: warning: "99" in column "q" lies far from its other values, and goes into f; if it stands for no answer, leave it out with among = 'q != 99'`},
		{"1|2|99|-99|9999", figure("median = '2 * q'"), `d.csv:4: warning: "99"` + "\n" + `d.csv:5: warning: "-99"` + "\n" + `d.csv:6: warning: "9999"`},
		{"1|2|98|99", figure("mean = 'q', among = 'q != 99'"), `d.csv:4: warning: "98"`},
		{"18|89|99|999", mean, `d.csv:5: warning: "999"`},
		{"-12.5|30|-999.0", mean, `d.csv:4: warning: "-999.0"`},
		{"1|5|-9|-9|-9", mean, `d.csv:4: warning: "-9"`},
		{"1|2|5|99", figure("mean = 'q', among = 'q != 99'"), ""},
		{"1|2|5|99", "unseen = [99]\n" + mean, ""},
		{"1|2|5|99", figure("count = 'q == 5'"), ""},
		{"1|2|5|98", mean, ""},
		{"12|60|99", mean, ""},
		{"0|9|19|99", mean, ""},
		{"-40|25|-99", mean, ""},
		{"0|4|12|-9", mean, ""},

		{"5|7|9|21", sum, `d.csv:5: warning: "21" in column "q" is the sum of the other rows`},
		{"11.4|10.4|0.7|0.3", mean, `d.csv:2: warning: "11.4" in column "q" is the sum`},
		{"5200|-3100|400|2500", sum, `d.csv:5: warning: "2500"`},
		{"5|7|9|21", "unseen = [21]\n" + sum, ""},
		{"5|7|9|21", figure("sum = 'q', among = 'q < 21'"), ""},
		{"5|7|9|21", figure("sum = 'q', by = 'g'") + "[groups.g]\nvalues = 'q'", ""},
		{"5|7|9|22", sum, ""},
		{"5|7|12", sum, ""},
		{"10|0|0|0|10", sum, ""},
		{"5|-2|-3|0", sum, ""},
		{"50|-20|-10|20", sum, ""},
		{"1|1|2|4", mean, ""},

		{"Bus;Rad|Bus|Rad", bus, `report.toml:9: warning: "Bus" does not match "Bus;Rad" (d.csv:2)`},
		{"Bus|Rad, Bus|Rad, Auto", bus, `report.toml:9: warning: "Bus" does not match "Rad, Bus" (d.csv:3)`},
		{"Bus;Rad|Bus|Rad", "unseen = ['Bus']\n" + bus, ""},
		{"Bus;Rad|Bus|Rad", figure(`share = 'q in ["Bus", "Bus;Rad"]'`), ""},
		{"yes|yes, often|no|no, often", yes, ""},
		{"Bus|Bus; I have no car", bus, ""},
		{"1|5|1,5", figure(`share = 'q == "1"'`), ""},

		{"0.02|0.04", mean, "report.toml:9: warning: f is not zero, but is shown as 0.0"},
		{"0.02|0.04", figure("mean = 'q', decimals = 1"), ""},
		{"0.04|0.06", figure("mean = 'q', by = 'g'") + "[groups.g]\nvalues = 'q'", ""},
		{"-1|1", mean, ""},
	} {
		t.Run(c.cells, func(t *testing.T) {
			if r := (report{data: cells(c.cells), spec: c.spec}); c.want == "" {
				r.metrics(t)
			} else {
				r.wantProblems(t, strings.Split(c.want, "\n")...)
			}
		})
	}
}

func TestTotalRows(t *testing.T) {
	const rows, both = "k,x,y\na,10,4\nb,20,5\nc,30,6\n", "[figures]\nf = { sum = 'x' }\ng = { mean = 'y' }"
	report{data: rows + "World,60,15\n", spec: both}.wantProblems(t, `d.csv:5: warning: "60" in column "x" is the sum`)
	report{data: rows + "d,60,7\n", spec: both}.metrics(t)
	for _, label := range []string{"Gesamtergebnis", "Total général", "Totale complessivo", "Итого", "总计", "総計"} {
		report{data: rows + label + ",60,15\n", spec: both}.wantProblems(t, `d.csv:5: warning: the last row starts with "`+label)
	}
}
