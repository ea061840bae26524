package scaffold

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

func TestQualtrics(t *testing.T) {
	t.Parallel()
	const header = "Status,ResponseId,Q1\nResponse Type,Response ID,Do you drive?\n" +
		`"{""ImportId"":""status""}","{""ImportId"":""_recordId""}","{""ImportId"":""QID1""}"` + "\n"
	const rows = "IP Address,R_1,Yes\nIP Address,R_2,Yes\nIP Address,R_3,Yes\nIP Address,R_4,No\n"
	for more, want := range map[string]string{"Survey Preview,R_5,No\n": "75.0%", "IP Address,R_5,No\n": "60.0%"} {
		proposed, _ := propose(t, header+rows+more, Options{Dialect: metrics.Dialect{SkipLines: []int{2, 3}}})
		expect(t, previewedWords(t, proposed), "Do you drive?", want)
	}
}

func TestTheDelimiterOfAFileWithoutAReport(t *testing.T) {
	t.Parallel()
	for file, want := range map[string]string{
		"freq,unit,geo\\TIME_PERIOD\t2022\t2023\nA,PC,AT\t1.5\t2\nA,PC,BE\t3\t4.5\n": `delimiter = "\t"`,
		"freq,unit,sex,geo\\TIME_PERIOD\t2023\nA,PC,T,AT\t1.5\nA,PC,T,BE\t3\n":       `delimiter = "\t"`,
		"a,b,c;d\n1;2\n3;5\n":          `delimiter = ";"`,
		"a,\"b\tc\",d\n1,2,3\n4,5,7\n": `d_median`,
		"a;b,c,d\n1;2,2,3\n4;5,5,7\n":  `d_median`,
	} {
		proposed, said := propose(t, file, Options{})
		if proposed == nil {
			t.Fatalf("%q: %s", file, said)
		}
		expect(t, specOf(proposed), want)
	}
	wide := func(columns int) (header string) {
		var names []string
		for i := range columns {
			names = append(names, fmt.Sprint("c", i))
		}
		return strings.Join(names, ",") + "\n" + strings.Repeat("1,", columns-1) + "1\n"
	}
	_, said := propose(t, wide(17000), Options{})
	expect(t, said, "my.csv:1:", "limit of 16384 columns")
	_, said = propose(t, wide(1700), Options{})
	expect(t, said, "columns: 1700, rows: 1")
}

func TestARowOfDashesUnderTheHeader(t *testing.T) {
	t.Parallel()
	const rows = "1,4,x\n2,5,y\n3,7,x\n"
	if proposed, said := propose(t, "id,a,b\n-,-,-\n"+rows, Options{}); proposed != nil || !strings.Contains(said, "--skip-lines=2") {
		t.Error(said)
	}
	if proposed, said := propose(t, "id,a,b\n0,-,-\n"+rows, Options{}); proposed == nil {
		t.Error(said)
	}
}
