package datalint_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var (
	split = figure("split = 'g'") + byQ
	size  = figure("size = 'g'") + byQ
)

func TestEmptyMarkers(t *testing.T) {
	try(t, []trial{
		{cells("yes|no|NA"), yes + `g = { count = 'q != "no"' }`, "d.csv:4 empty-marker:q:NA"},
		{cells("yes|#DIV/0!|null"), split, "d.csv:3 empty-marker:q:#DIV/0!|d.csv:4 empty-marker:q:null"},
		{cells("YES|NO|NA"), split, "d.csv:4 empty-marker:q:NA"},
		{cells("yes|N/A"), figure(`count = 'q != ""'`), "d.csv:3 empty-marker:q:N/A"},
		{cells("yes|no|NA"), "unseen = ['NA']\n" + yes, ""},
		{cells("yes|no|NA"), "missing = ['NA']\n" + figure(`share = 'q == "yes"', blanks = "exclude"`), ""},
		{cells("yes|no|NA"), figure(`share = 'q == "yes"', among = 'q != "NA"'`), ""},
		{cells("yes|no|NA"), figure(`share = 'q == "yes"', among = 'q in ["yes", "no"]'`), ""},
		{cells("yes|NA"), split + "order = ['yes', 'NA']", ""},
		{cells("DE|FR|NA|US"), split, ""},
		{cells("EMEA|NA"), split, ""},
		{cells("K|Na|Nan|None|-"), split, ""},
	})
}

func TestSpellingsOfMissing(t *testing.T) {
	try(t, []trial{
		{cells("yes|Don’t know"), `missing = ["Don't know"]` + "\n" + yes, "d.csv:3 missing-spelling:q:Don’t know"},
		{cells("yes|Refused."), "missing = ['Refused']\n" + split, "d.csv:3 missing-spelling:q:Refused."},
		{cells("yes|不知道。"), "missing = ['不知道']\n" + size, "d.csv:3 missing-spelling:q:不知道。"},
		{cells("1|-99.0"), "missing = [-99]\n" + mean, "d.csv:3 missing-spelling:q:-99.0"},
		{cells("yes|(Refused)|n.a."), "missing = ['Refused', 'N/A']\n" + split, "d.csv:3 missing-spelling:q:(Refused)|d.csv:4 missing-spelling:q:n.a."},
		{cells("yes|Refuse"), "missing = ['Refused']\n" + split, ""},
		{cells("yes|Refused."), "missing = ['Refused']\n" + figure(`share = 'q == "yes"', among = 'q != "Refused."'`), ""},
	})
}

func TestLookalikes(t *testing.T) {
	var many []string
	for i := range 30 {
		many = append(many, fmt.Sprint("Firm ", i, " Inc"), fmt.Sprint("Firm ", i, " Inc."))
	}
	if _, problems := compute(t, strings.ReplaceAll(cells(strings.Join(many, "|")), "|", "\n"), head+size); len(problems) != 11 {
		t.Errorf("30 pairs give %d warnings", len(problems))
	}
	try(t, []trial{
		{cells("Don't|Don’t"), split, "report.toml:10 look-alike:q:Don’t"},
		{cells("18-24|18–24"), figure(`share = 'q == "18-24"'`), "d.csv:3 look-alike:q:18–24"},
		{cells("México|Mexico"), figure("count = 'True', by = 'g'") + byQ, "report.toml:10 look-alike:q:México"},
		{cells("Acme Inc|Acme Inc.|ACME INC."), size, "report.toml:10 look-alike:q:Acme Inc."},
		{cells("M\ufffdxico|Per\ufffd|Chile"), split, "d.csv:2 damaged-text:q"},
		{cells("MÃ©xico|SÃO PAULO|Château"), split, "d.csv:2 damaged-text:q"},
		{cells("R&D|R&amp;D"), size, "report.toml:10 look-alike:q:R&amp;D"},
		{"a,b|10,10.0", figure("count = 'a == b'"), "report.toml:9 numbers-as-text:a:b"},
		{cells("no"), yes, "report.toml:9 unseen-text:q:yes"},
		{cells("no|yes"), "missing = ['yes']\n" + figure(`count = 'q == "yes"', blanks = "no"`), "report.toml:10 compared-missing:q:yes"},

		{cells("Iran|Iraq|Niger|Nigeria|Anna|Anne"), size, ""},
		{cells("SÃO PAULO|Château"), split, ""},
		{cells("A|A-|A+|C|C#"), split, ""},
		{cells("México|Mexico"), split + "order = ['México', 'Mexico']", ""},
		{cells("México|Mexico"), figure(`count = 'q in ["México", "Mexico"]'`), ""},
	})
}

func TestNoAnswerCodes(t *testing.T) {
	const scale = "1|2|3|4|5|4|5"
	top, bins := figure("share = 'q >= 4'"), figure("split = 'g'")+"[groups.g]\nbins = 'q'\n"
	try(t, []trial{
		{cells(scale + "|99|99"), top, "d.csv:9 no-answer-code:q:99"},
		{cells(scale + "|99"), figure("share = 'q in [4, 5]'"), "d.csv:9 no-answer-code:q:99"},
		{cells(scale + "|99"), figure("count = 'True', among = 'q > 3'"), "d.csv:9 no-answer-code:q:99"},
		{cells("18|45|89|999"), bins + "from = [18, 40]", "d.csv:5 no-answer-code:q:999"},
		{cells("18|45|89|999"), bins + "from = [18, 40, 100]", "d.csv:5 no-answer-code:q:999"},
		{cells("1|2|3|4|5|-8|-9"), mean, "d.csv:7 no-answer-code:q:-8|d.csv:8 no-answer-code:q:-9"},
		{cells(scale + "|-1|-1"), figure("share = 'q <= 2'"), "d.csv:9 no-answer-code:q:-1"},
		{cells(scale + "|9|9"), mean, "d.csv:9 no-answer-code:q:9"},
		{cells(scale + "|77|88"), mean, "d.csv:9 no-answer-code:q:77|d.csv:10 no-answer-code:q:88"},
		{cells("1|2|5|99"), mean + "g = { max = 'q' }", "d.csv:5 no-answer-code:q:99"},
		{cells("1|2|99|-99|9999"), figure("median = '2 * q'"), "d.csv:4 no-answer-code:q:99|d.csv:5 no-answer-code:q:-99|d.csv:6 no-answer-code:q:9999"},
		{cells("1|2|98|99"), figure("mean = 'q', among = 'q != 99'"), "d.csv:4 no-answer-code:q:98"},
		{cells("18|89|99|999"), mean, "d.csv:5 no-answer-code:q:999"},
		{cells("-12.5|30|-999.0"), mean, "d.csv:4 no-answer-code:q:-999.0"},
		{cells("1|5|-9|-9|-9"), mean, "d.csv:4 no-answer-code:q:-9"},

		{cells(scale + "|99"), figure("share = 'q >= 4', among = 'q != 99'"), ""},
		{cells(scale + "|99"), figure("share = 'q == 99'"), ""},
		{cells(scale + "|99"), figure("share = 'q >= 4 and q < 90'"), ""},
		{cells(scale + "|-1|-1"), figure("share = 'q in [1, 2]'"), ""},
		{cells("18|45|89|999"), bins + "from = [18, 40, 999]", ""},
		{cells("18|45|61|99"), bins + "from = [18, 40]", ""},
		{cells("1|2|5|99"), "unseen = [99]\n" + mean, ""},
		{cells("1|2|5|99"), figure("count = 'q == 5'"), ""},
		{cells("1|2|5|98"), mean, ""},
		{cells("12|60|99"), mean, ""},
		{cells("0|9|19|99"), mean, ""},
		{cells("-40|25|-99"), mean, ""},
		{cells("0|4|12|-9"), mean, ""},
		{cells("-3|-2|-1|-1|0|1|2|3"), mean, ""},
		{cells("-3|-2|-1|-1|1|2|3"), mean, ""},
		{cells("0|1|2|3|9|9"), mean, ""},
		{cells("1|2|3|4|5|9"), mean, ""},
	})
}

func TestCodesBesideOtherKindsOfValue(t *testing.T) {
	for _, c := range [][2]string{
		{"2|3|4|5|4", "-8|-9"}, {"1|2|1", "-8|-9"}, {"34|51|19", "-8|-9"}, {"0|1|0|1|1", "9|9"}, {"34|51|19|70|22", "-1|-1"}, {"1990|2024", "9999"},
		{"12.5|30", "-99.99"}, {"12.5|30", "999.9"}, {"170|165|201", "999"}, {"21000|80000", "99999"}, {"1|2|3|4|5", "88"}, {"12|30", "998"},
		{"5|5|5", "99"}, {"19|29|39", "999"},
		{"1|2|3|-1|-1|-2", ""}, {"1|2|3|8|9|9", ""}, {"3.5|12|-8|-9", ""}, {"97.5|99.9", ""}, {"12|999|450", ""}, {"120000|99999", ""}, {"1|2|3|4|5|6|7|8|9|9", ""},
	} {
		var want []string
		if c[1] != "" {
			for i, code := range slices.Compact(strings.Split(c[1], "|")) {
				want = append(want, fmt.Sprintf("d.csv:%d no-answer-code:q:%s", strings.Count(c[0], "|")+3+i, code))
			}
		}
		try(t, []trial{{cells(strings.TrimSuffix(c[0]+"|"+c[1], "|")), mean, strings.Join(want, "|")}})
	}
}

func TestSeveralAnswers(t *testing.T) {
	bus := figure(`share = 'q == "Bus"'`)
	try(t, []trial{
		{cells("Bus;Rad|Bus|Rad"), bus, "report.toml:9 several-answers:q:Bus"},
		{cells("Bus|Rad, Bus|Rad, Auto"), bus, "report.toml:9 several-answers:q:Bus"},
		{cells("Bus;Rad|Bus|Rad"), "unseen = ['Bus']\n" + bus, ""},
		{cells("Bus;Rad|Bus|Rad"), figure(`share = 'q in ["Bus", "Bus;Rad"]'`), ""},
		{cells("yes|yes, often|no|no, often"), yes, ""},
		{cells("Bus|Bus; I have no car"), bus, ""},
		{cells("1|5|1,5"), figure(`share = 'q == "1"'`), ""},
	})
}

func TestTickBoxes(t *testing.T) {
	try(t, []trial{
		{cells("1||1|"), figure(`share = 'q == 1', blanks = "exclude"`), "report.toml:9 tick-box:f"},
		{cells("Bus||bus"), figure(`split = 'g', blanks = "exclude"`) + byQ, "report.toml:9 tick-box:f"},
		{"id,a,b|1,x,|2,,x|3,,", figure(`share = 'a == "x" or b == "x"', blanks = "exclude"`), "report.toml:9 tick-box:f"},
		{cells("1.0||1.0|"), mean, "report.toml:9 tick-box:f"},
		{"q,age|1,30|,41|1,12", figure(`share = 'q == 1 and age > 18', blanks = "exclude"`), "report.toml:9 tick-box:f"},
		{"q,age|2024,30|,41|2024,12", figure(`share = 'q == 2024 and age > 18', blanks = "exclude"`), ""},
		{cells("1||1|"), mean, "report.toml:9 tick-box:f"},
		{cells("1||1|"), figure(`share = 'q == 1', blanks = "no"`), ""},
		{cells("1||0|"), figure(`share = 'q == 1', blanks = "exclude"`), ""},
		{cells("1|1"), figure(`share = 'q == 1', blanks = "exclude"`), ""},
		{cells("1||1|"), sum, ""},
	})
}

func TestEmptyColumns(t *testing.T) {
	const empty, found = "id,q|1,|2,", "report.toml:9 empty-column:q"
	try(t, []trial{
		{empty, figure("mean = 'q'"), found},
		{empty, figure("sum = 'id + q'"), found},
		{empty, figure("distinct = 'q'"), found},
		{empty, figure("share = 'q > 5', blanks = 'no'"), found},
		{empty, figure("mean = 'id', among = 'year(q) > 2000'"), found},
		{empty, figure("median = 'q'") + "g = { max = 'q' }", found},
		{"id,q|1,NA|2,NA", "missing = ['NA']\n" + figure("mean = 'q'"), "report.toml:10 empty-column:q"},
		{empty, figure("mean = 'id'"), ""},
		{empty, figure(`count = 'q == ""'`), ""},
		{"id,q|1,|2,3|3,4", figure("mean = 'q'"), ""},
	})
}
