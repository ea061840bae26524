package rowexpr

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// A partition of many members has a form of its own, which must give what a set
// for each member gives.
func TestPartitionEqualsItsSets(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 40 {
		rows, members := 1+random.IntN(300), fewMembers-2+random.IntN(20)
		ev := NewEvaluator(&dataset.Table{File: metrics.File{Rows: rows}}, nil)
		places := Vector[int]{Values: []int{ToNone, ToUnknown}, Codes: new(dataset.Codes)}
		keys, truths, unknown, base := []string{}, []Truth{}, NoRows(rows), NoRows(rows)
		for member := range members {
			keys, truths = append(keys, strconv.Itoa(member)), append(truths, Truth{NoRows(rows), unknown})
			places.Values = append(places.Values, member)
		}
		for row := range rows {
			places.Codes.Append(uint32(random.IntN(len(places.Values))))
			if place := places.At(row); place == ToUnknown {
				unknown.Add(row)
			} else if place >= 0 {
				truths[place].True.Add(row)
			}
			if random.IntN(4) > 0 {
				base.Add(row)
			}
		}
		results := func(g Group) (all []string) {
			all = append(all, fmt.Sprint(g.any(ev), g.all(ev), g.has(ev, members-1)))
			counts := g.count(ev)
			for row := range rows {
				all = append(all, fmt.Sprint(counts.At(row)))
			}
			for chosen, part := range Combinations(Select(base), []Group{g, g}) {
				added := NoRows(rows)
				part.AddTo(added)
				all = append(all, fmt.Sprint(Keys(chosen), *chosen[1].Unknown, slices.Collect(part.Rows()), part.Len(), part.Has(0), part.And(truths[0].True).First(), added))
			}
			return all
		}
		if !slices.Equal(results(ev.Partition(keys, places)), results(Conditions(keys, truths))) {
			t.Fatalf("%d members of %d rows give other results as a partition", members, rows)
		}
	}
}
