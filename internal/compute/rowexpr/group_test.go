package rowexpr

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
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
				all = append(all, fmt.Sprint(Keys(chosen), *chosen[1].Unknown, slices.Collect(part.Rows()), part.Len(), part.Membership()(0), part.And(truths[0].True).First(), added))
			}
			return all
		}
		if !slices.Equal(results(ev.Partition(keys, places)), results(Conditions(keys, truths))) {
			t.Fatalf("%d members of %d rows give other results as a partition", members, rows)
		}
	}
}

// The parts of a division share their passes over the rows. Each must still get its own
// answers, from any goroutine, and whether or not another part has had the rows sorted.
func TestPartsOfADivisionEqualTheirRows(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 12 {
		rows := 1 + random.IntN(3*batchSize)
		ev := NewEvaluator(&dataset.Table{File: metrics.File{Rows: rows}}, nil)
		var places []Vector[int]
		var groups []Group
		for _, members := range []int{fewMembers + 1 + random.IntN(4), []int{3, fewMembers + 1}[round%2]} {
			v, keys := Vector[int]{Values: []int{ToNone, ToUnknown}, Codes: new(dataset.Codes)}, []string{}
			for member := range members {
				v.Values, keys = append(v.Values, member), append(keys, strconv.Itoa(member))
			}
			for range rows {
				v.Codes.Append(uint32(random.IntN(len(v.Values))))
			}
			places, groups = append(places, v), append(groups, ev.Partition(keys, v))
		}
		base, some := NoRows(rows), NoRows(rows)
		type totals struct{ size, sum int }
		want := map[string][2]totals{} // of the rows that are in some, and of the others
		for row := range rows {
			if side := random.IntN(3); side < 2 {
				base.Add(row)
				if side == 0 {
					some.Add(row)
				}
				key := fmt.Sprint([]int{places[0].At(row), places[1].At(row)})
				both := want[key]
				both[side] = totals{both[side].size + 1, both[side].sum + row}
				want[key] = both
			}
		}
		totalsOf := func(s Selection) totals {
			return totals{s.Len(), *Total(s, "sum", func(sums []int, rows []int32, parts []uint32) {
				for i, row := range rows {
					sums[parts[i]] += int(row)
				}
			})}
		}
		var workers sync.WaitGroup
		for chosen, part := range Combinations(Select(base), groups) {
			key, sorts := fmt.Sprint(Keys(chosen)), round%3 == 0 && random.IntN(20) == 0
			workers.Go(func() {
				if sorts && len(slices.Collect(part.Rows())) != want[key][0].size+want[key][1].size {
					t.Errorf("round %d: %s has the rows %v", round, key, slices.Collect(part.Rows()))
				}
				if got := [2]totals{totalsOf(part.And(some)), totalsOf(part.Without(some))}; got != want[key] {
					t.Errorf("round %d: %s has %v, not %v", round, key, got, want[key])
				}
			})
		}
		workers.Wait()
	}
}
