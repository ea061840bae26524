package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/inference"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/metrics"
)

// This file tests the cells of a figure with compare against each other.

// maxCompared is the limit on the members that are tested against each other.
const maxCompared = 60

// A family is the cells that differ only in their member of one group, and the tests of their pairs.
type family struct {
	cells []int
	pairs []inference.Pair
}

// familyName names the group within which a member of the compared dimension is tested. It is empty for a net.
func (m *measured) familyName(key string) string {
	if m.report.IsNet(m.Groups[m.compared()].Name, key) {
		return ""
	}
	group, _ := m.report.Origin(m.Groups[m.compared()].Name, key)
	return group
}

func (m *measured) compared() int { return m.report.Compared(m.Metrics()) }

// checkCompared refuses a group that has more pairs than anyone can read.
func (m *measured) checkCompared() error {
	if !m.Definition.Compare {
		return nil
	}
	g, sizes := m.Groups[m.compared()], map[string]int{}
	if g.Keys == metrics.ColumnNames {
		sizes[g.Name] = len(g.Members) - 1
	}
	for _, member := range m.layers[0].by[m.compared()].Members() {
		name := m.familyName(member.Key)
		sizes[name]++
		if sizes[name] > maxCompared && name != "" {
			return fmt.Errorf(
				"compare tests at most %d members of a group, and %s has more; merge some, or remove compare",
				maxCompared, name)
		}
	}
	return nil
}

// testPairs tests every pair within each family. A share of 0% or 100% has no error to test it by.
func (m *measured) testPairs() error {
	if !m.Definition.Compare {
		return nil
	}
	d, places, names := m.compared(), map[string]int{}, map[string]string{}
	for i, r := range m.results {
		if _, known := names[r.Keys[d]]; !known {
			names[r.Keys[d]] = m.familyName(r.Keys[d])
		}
		keys := slices.Clone(r.Keys)
		keys[d] = names[r.Keys[d]]
		if keys[d] == "" {
			continue
		}
		id := metrics.Address(keys).Key()
		if _, known := places[id]; !known {
			places[id], m.families = len(m.families), append(m.families, family{})
		}
		m.families[places[id]].cells = append(m.families[places[id]].cells, i)
	}
	for i, f := range m.families {
		means := make([]*stats.Mean, len(f.cells))
		for place, at := range f.cells {
			if r := m.results[at]; r.Value != nil && !(m.Measure.Type.IsShare() && (*r.N == 0 || *r.N == *r.Of)) {
				means[place] = r.Mean
			}
		}
		m.families[i].pairs = inference.Pairs(means)
		if err := m.data.Ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// addLetters says which cells each exceeds. A hidden cell is in no pair, since that would tell its rank.
func (m *measured) addLetters() {
	if !m.Definition.Compare {
		return
	}
	for i := range m.Cells {
		m.Cells[i].Above = []string{}
	}
	d := m.compared()
	for _, f := range m.families {
		pairs := inference.Holm(slices.DeleteFunc(slices.Clone(f.pairs), func(p inference.Pair) bool {
			return m.results[f.cells[p.Higher]].Value == nil || m.results[f.cells[p.Lower]].Value == nil
		}))
		slices.SortFunc(pairs, func(a, b inference.Pair) int { return a.Lower - b.Lower })
		for _, p := range pairs {
			higher := &m.Cells[f.cells[p.Higher]]
			higher.Above = append(higher.Above, m.Cells[f.cells[p.Lower]].Key[d])
		}
	}
}

// leastCompared is the base below which the test gives letters clearly more often than 5% of the time.
const leastCompared = 30

// checkLetters flags a letter that rests on few rows.
func (m *measured) checkLetters() {
	for _, higher := range m.Cells {
		for _, key := range higher.Above {
			keys := slices.Clone(higher.Key)
			keys[m.compared()] = key
			lower, _ := m.Cell(keys)
			for _, cell := range []metrics.Cell{higher, lower} {
				if size := cell.Size(); size != nil && *size < leastCompared {
					m.data.Problems.Flag(diag.ThinLetters.Of(m.Name), m.MeasurePos,
						"a letter rests on %s, which has only %d rows, and with so few the test finds too many differences; set min_base = %d, or merge the small members",
						cell.Address(m.Name), *size, leastCompared)
					return
				}
			}
		}
	}
}
