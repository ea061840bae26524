package scaffold

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

func TestBatteries(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		header, rows, spec, page string
		lacks                    string
	}{
		"scale":         {"Q1_1,Q1_2,Q10_1", "1,2,a\n2,3,b\n3,1,a\n1,1,a\n", `q1_items = { columns = "Q1_*" }`, "In Q1_1, the value is “1” in 50.0% (12/24)", "q10_items"},
		"questions":     {"Q1,Q2,Q3,Q4", "1,1,2,x\n2,2,1,y\n", `by_q3 = { values = "Q3" }`, "", "_items"},
		"other answers": {"a_1,a_2", "x,p\ny,q\nz,r\n", `by_a_2 = { values = "a_2" }`, "", "_items"},
		"grid":          {"Trust [Courts],Trust [Press]", "Agree,Neutral\nDisagree,Agree\nNeutral,Disagree\n", `order = ["Disagree", "Neutral", "Agree"]`, "Courts", ""},
		"ticks":         {"id,b_1,b_2", "a,x,\na,,x\nb,x,x\nb,,\n", `share = 'b_items == "x"', by = "b_items", blanks = "no"`, "b_1 is ticked in 50.0% (12/24)", ""},
		"zeros":         {"k,b_1,b_2", "a,1,0\na,0,0\nb,1,1\nb,,\n", `share = "b_items == 1", by = "b_items", blanks = "exclude"`, "66.7% (12/18)", ""},
		"own labels":    {"b_1,b_2", "Bus,Not selected\nNot selected,Tram\nBus,Tram\n", `b_items != "Not selected"`, "Tram", ""},
		"codes":         {"a,b,c,d,n", "1,1,1,1,9\n2,2,2,2,1\n3,3,3,1,8\n9,9,9,9,7\n1,2,3,2,3\n", `"d" = { missing = ["9"] }`, "“1” in 50.0% (12/24)", `"n" = {`},
		"stray column":  {"q_1,q_2,q_text", "1,2,a\n2,1,b\n", `columns = ["q_1", "q_2"]`, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			for _, choice := range []metrics.Publish{metrics.FiguresOnly, metrics.UsedPart} {
				proposed, said := propose(t, c.header+"\n"+strings.Repeat(c.rows, 6), Options{Publish: choice, Accept: []string{"repeated-rows"}})
				if proposed == nil {
					t.Fatal(said)
				}
				if page := previewedWords(t, proposed); choice == metrics.UsedPart {
					expect(t, specOf(proposed), c.spec)
					expect(t, page, c.page)
				}
				if c.lacks != "" && strings.Contains(specOf(proposed), c.lacks) {
					t.Error(specOf(proposed))
				}
			}
		})
	}
}
