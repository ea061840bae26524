package engine

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

func TestColumnSettings(t *testing.T) {
	report{data: "price,q1,q2,way,x,x\n$5,-1,-1,Bus;Train,1,10\n-$2,3,9,bus,2,20\n.5,-1,4,,3,30\n−١٫٥,5,9,Car; Train,4,４０\n", spec: `
		[columns]
		price = { strip = ["$"] }
		"q*" = { missing = [-1] }
		q2 = { missing = [9, -1] }
		way = { separator = ";" }
		x = { position = 2 }
		[groups]
		ways = { values = "way" }
		[figures]
		prices = { sum = 'price' }
		first = { sum = 'q1' }
		second = { sum = 'q2' }
		bus = { share = '"Bus" in way', blanks = "exclude" }
		mix = { split = "ways", blanks = "exclude" }
		kinds = { distinct = 'way' }
		xs = { sum = 'x' }`,
	}.wantCells(t, `
		prices 2 (4/4)
		first 8 (2/4)
		second 4 (1/4)
		bus 66.7 (2/3)
		mix.Bus 66.7 (2/3)
		mix.Car 33.3 (1/3)
		mix.Train 66.7 (2/3)
		kinds 3 (3/4)
		xs 100 (4/4)`)
}

func TestEmptyListMakesAnException(t *testing.T) {
	const data = "q1,q2,q3,x\n9,9,9,9\n1,1,1,1\n"
	m := report{data: data, spec: `
		[columns]
		"q*" = { missing = [9] }
		q2 = { missing = [] }
		q3 = { missing = [""] }
		x = { missing = [], strip = [] }
		[figures]
		first = { sum = 'q1' }
		second = { sum = 'q2' }
		third = { sum = 'q3' }`,
	}.wantCells(t, `
		first 1 (1/2)
		second 10 (2/2)
		third 10 (2/2)`)
	if got := strings.Join(strings.Fields(string(metrics.JSON(m.Columns))), ""); got != `{"q*":{"missing":["9"]},"q2":{"missing":[]},"q3":{"missing":[""]}}` {
		t.Errorf("metrics.json records %s", got)
	}
	report{data: "q1,q2\n$1,$2\n", spec: `
		[columns]
		"q*" = { strip = ["$"] }
		q2 = { strip = [] }
		[figures]
		first = { sum = 'q1' }
		second = { sum = 'q2' }`,
	}.wantProblems(t, "d.csv:2")
}

func TestWhereAndCompoundKey(t *testing.T) {
	m := report{data: "place,year,x\na,2001,5\na,2002,7\nb,2001,9\nb,,100\nc,2003,100\n", spec: `where = 'year <= 2002'
		key = ["place", "x"]
		[groups]
		places = { values = "place" }
		best = { top = 1, sort = '-x' }
		[figures]
		all = { count = 'True' }
		kinds = { size = "places" }
		most = { sum = 'x', by = "best" }`,
	}.wantCells(t, `
		all 3 (3/3)
		kinds 2
		most."b 9" 9 (1/1)`)
	if *m.Dataset.Excluded != 2 || m.Dataset.Rows != 5 {
		t.Errorf("%d of %d rows are left out", *m.Dataset.Excluded, m.Dataset.Rows)
	}
}

const joinOnCode = "[tables.\"s.csv\"]\nas = \"s\"\njoin = { code = \"iso\" }\n"

func TestJoin(t *testing.T) {
	m := report{data: "code,x\naa,1\nBB,2\nbb,4\n,8\nzz,16\n", side: "name,iso,sub-region,people\nA,AA,north,10 m\nB,BB,south,20 m\nC,CC,west,30 m\n", spec: joinOnCode + `unmatched = "unknown"
		[columns]
		"s.people" = { strip = [" m"] }
		[groups]
		regions = { values = "s.sub-region" }
		[figures]
		sums = { sum = 'x', by = "regions" }
		south = { count = 's["sub-region"] == "south"', blanks = "exclude" }
		per_head = { rate = ['x', 's.people'], among = 'x != 4', decimals = 2 }`,
	}.wantCells(t, `
		sums.north 1 (1/1)
		sums.south 6 (2/2)
		south 2 (2/3)
		per_head 0.10 (2/4)`)
	if got := m.Joins["s.csv"].UnmatchedRows; got != 1 {
		t.Errorf("%d rows are unmatched, want 1", got)
	}
}

func TestReadingProblems(t *testing.T) {
	const dated = "[figures]\nf = { count = 'date(day) > date(\"2020-01-01\")' }"
	const joined = joinOnCode + "[figures]\nf = { count = 's.iso == \"a\"' }"
	for _, c := range []struct {
		report
		want string
	}{
		{report{data: "day\n2020-02-01\n2020-02-30\n", spec: dated}, `d.csv:3: "2020-02-30" in column "day" is not a date`},
		{report{data: "day\n03/04/2020\n", spec: dated}, `d.csv:2: "03/04/2020" in column "day" is not a date written as "%Y-%m-%d"; its dates could be any of "%d/%m/%Y", "%m/%d/%Y"`},
		{report{data: "day\n13/04/2020\n", spec: "[columns]\nday = { date = '%m/%d/%Y' }\n" + dated}, `d.csv:2: "13/04/2020" in column "day" is not a date written as "%m/%d/%Y"; set "day" = { date = "%d/%m/%Y" }`},
		{report{data: "day\n13/04/20\n", spec: "[columns]\nday = { date = '%d/%m/%j' }\n" + dated}, `report.toml:9: %j has no meaning in a date`},
		{report{data: "code\na\nx\ny\n", side: "iso\na\n", spec: joined}, `report.toml:10: s.csv lacks the key of 2 rows (first at d.csv:3): "x", "y"`},
		{report{data: "code\na\n", side: "iso\na\nA\n", spec: joined}, `s.csv:3: the key "iso" repeats "A" from line 2`},
		{report{data: "a,b\n1,1\n1,2\n1,1\n", spec: "key = ['a', 'b']\n[figures]\nf = { count = 'True' }"}, `d.csv:4: the key "a", "b" repeats "1", "1" from line 2`},
		{report{data: "a\n1\n", spec: "where = 'a > 1'\n[figures]\nf = { count = 'True' }"}, `report.toml:8: where keeps no row`},
		{report{data: "a\n-1\n", spec: "[columns]\na = { strip = ['-'] }\n[figures]\nf = { sum = 'a' }"}, `report.toml:9: "-" is part of a number`},
		{report{data: "a\n1\n", spec: "[figures]\nf = { sum = 'a / 3' }"}, `report.toml:9: remark: f is shown with more than 20 decimals`},
		{report{data: "a,b\n1,2\n3,0\n", spec: "[figures]\nf = { sum = 'a / b' }"}, `report.toml:9: warning: f divides by zero in 1 rows, which are then unknown (first at d.csv:3`},
	} {
		c.wantProblems(t, c.want)
	}
}
