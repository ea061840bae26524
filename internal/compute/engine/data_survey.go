package engine

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file reads a survey's design: its weights, strata and clusters.

// A sample is the rows that may be in a figure's base, and how they were drawn.
type sample struct {
	rows   rowexpr.Set
	design *stats.Design
}

// readSurvey finds the sample of the weighted figures. A row of weight 0 is not in it,
// so no base looks larger than the rows that its value rests on.
func (d *data) readSurvey() error {
	if d.Survey == nil {
		return nil
	}
	if d.Design.Broken {
		return diag.ErrReported
	}
	weights, err := d.Eval.Numbers(d.Design.Weight)
	if err != nil {
		return err
	}
	rows := rowexpr.NoRows(d.Table.Rows)
	for row := range d.Rows.Rows() {
		if weight := weights.At(row); !weight.Known() || weight.Sign() < 0 {
			return d.errWeight(weights, row)
		} else if weight.Sign() > 0 {
			rows.Add(row)
		}
	}
	if rows.Len() == 0 {
		return fmt.Errorf("%s is 0 in every row that counts; name another column", d.Survey.Weight)
	}
	design, err := d.readClusters(rows)
	if err != nil {
		return err
	}
	design.Weight = stats.Variable{List: decimal.NewList(weights.Values), Place: weights.Code}
	design.Copies = d.Weights.At
	d.weighted = sample{rows, design}
	found := *d.Survey
	found.ZeroWeightRows = metrics.Tally(d.Rows.Len() - rows.Len())
	for _, size := range design.Sizes {
		found.StratumCount, found.ClusterCount = found.StratumCount+min(size, 1), found.ClusterCount+metrics.Tally(size)
	}
	if d.extract() != nil && d.files.Published.Source(d.ID).Dataset.Survey != nil {
		published := d.files.Published.Source(d.ID).Dataset.Survey // whole strata may lie outside where
		found.StratumCount, found.ClusterCount = published.StratumCount, published.ClusterCount
	}
	if !d.files.Published.HasOldRules() {
		size := design.EffectiveSize(rows.Rows())
		found.EffectiveSize = decimal.Round(size, 0)
		found.DesignEffect = decimal.Round(size.Quo(big.NewRat(int64(rows.Len()), 1), size), 2)
	}
	d.record.Survey = &found
	return nil
}

// errWeight describes the first weight that is empty or negative.
func (d *data) errWeight(weights rowexpr.Numbers, row int) error {
	name, pos := d.Survey.Weight, d.Table.Pos(row)
	if weight := weights.At(row); weight.Known() {
		return diag.At(pos,
			"the survey's weight %s is %s, but weights are numbers from 0; correct it or, if it marks rows outside the sample, leave them out with where = '%s >= 0' in [dataset]",
			diag.Quote(name), weight, rowexpr.Spell(name))
	}
	return diag.At(pos,
		`the survey's weight %s is empty (rows like this: %d); fill it in or, if such rows are outside the sample, leave them out with where = '%s != ""' in [dataset]`,
		diag.Quote(name), d.Rows.Without(d.Eval.Known(weights)).Len(), rowexpr.Spell(name))
}

// A labelling gives each row its stratum, or its cluster within the stratum.
type labelling struct {
	texts  rowexpr.Texts
	ids    *dataset.Codes // the same for all spellings of a text
	filled rowexpr.Set
}

// labelling reads the strata or the clusters, which each sampled row must have. If part is nil, all rows are alike.
func (d *data) labelling(part *rowexpr.Expr, name, word string, sampled rowexpr.Set) (labelling, error) {
	if part == nil {
		return labelling{ids: &dataset.Codes{Narrow: make([]uint8, d.Table.Rows)}, filled: d.Eval.All}, nil
	}
	texts, err := d.Eval.Texts(part)
	if err != nil {
		return labelling{}, err
	}
	l, firsts := labelling{texts, new(dataset.NewCodes(d.Table.Rows)), d.Eval.Filled(texts)}, map[string]uint32{}
	ids := make([]uint32, len(texts.Keys))
	for code, key := range texts.Keys {
		if _, seen := firsts[key]; !seen {
			firsts[key] = uint32(code)
		}
		ids[code] = firsts[key]
	}
	for row := range d.Table.Rows {
		l.ids.Append(ids[texts.Code(row)])
	}
	if row := sampled.Without(l.filled).First(); row >= 0 {
		return l, diag.At(d.Table.Pos(row),
			`the row has a weight, but its %s in %s is empty; fill it in, or leave such rows out with where = '%s != ""' in [dataset]`,
			word, diag.Quote(name), rowexpr.Spell(name))
	}
	return l, nil
}

// readClusters returns the design without its weights. The design counts every row of the file that
// names its stratum and cluster: a row outside where, or of weight 0, was drawn all the same.
func (d *data) readClusters(sampled rowexpr.Set) (*stats.Design, error) {
	strata, err := d.labelling(d.Design.Strata, d.Survey.Strata, "stratum", sampled)
	if err != nil {
		return nil, err
	}
	clusters, err := d.labelling(d.Design.Cluster, d.Survey.Cluster, "cluster", sampled)
	if err != nil {
		return nil, err
	}
	design := &stats.Design{Stratum: strata.ids.At, Sizes: make([]int64, max(1, len(strata.texts.Keys)))}
	drawn := strata.filled.And(clusters.filled)
	seen := rowexpr.NoRows(d.Table.Rows) // there are no more clusters than rows
	if d.Design.Cluster != nil {
		codes, _ := dataset.Pair(strata.ids, clusters.ids)
		design.Cluster = codes.At
	}
	for row := range drawn.Rows() {
		cluster := row
		if design.Cluster != nil {
			cluster = int(design.Cluster(row))
		}
		if !seen.Has(cluster) {
			seen.Add(cluster)
			design.Sizes[design.Stratum(row)]++
		}
	}
	if design.Cluster != nil {
		design.Cluster = firstRows(design.Cluster, sampled)
	}
	d.drawn, drawn = drawn, drawn.And(d.Rows)
	if d.publish() == metrics.UsedPart {
		d.keepStratumSizes(design, strata, drawn)
	}
	return design, d.checkStrata(design, strata.texts, drawn)
}

// firstRows renames each cluster after the first of its sampled rows, which an extract keeps in the same order.
func firstRows(cluster func(row int) uint32, sampled rowexpr.Set) func(row int) uint32 {
	var firsts []uint32 // one more than the row, by cluster
	for row := range sampled.Rows() {
		id := int(cluster(row))
		firsts = append(firsts, make([]uint32, max(id+1-len(firsts), 0))...)
		firsts[id] = cmp.Or(firsts[id], uint32(row)+1)
	}
	return func(row int) uint32 { return firsts[cluster(row)] - 1 }
}

// keepStratumSizes records the number of clusters in each stratum of some rows, which an extract of those rows would
// not show. If an extract was read, the design takes the numbers that were recorded for it.
func (d *data) keepStratumSizes(design *stats.Design, strata labelling, rows rowexpr.Set) {
	d.clusters = map[string]int64{}
	x := d.extract()
	for row := range rows.Rows() {
		stratum, name := design.Stratum(row), ""
		if strata.texts.Keys != nil {
			name = strata.texts.Keys[stratum]
		}
		if x != nil {
			design.Sizes[stratum] = max(design.Sizes[stratum], x.Clusters[name])
		}
		d.clusters[name] = design.Sizes[stratum]
	}
}

// checkStrata returns an error if any of the rows lies in a stratum that has only one cluster.
func (d *data) checkStrata(design *stats.Design, strata rowexpr.Texts, rows rowexpr.Set) error {
	first, lone := -1, map[uint32]bool{}
	for row := range rows.Rows() {
		if design.Sizes[design.Stratum(row)] == 1 {
			if len(lone) == 0 {
				first = row
			}
			lone[design.Stratum(row)] = true
		}
	}
	unit, name, others := "cluster", d.Survey.Strata, ""
	if design.Cluster == nil {
		unit = "row"
	}
	switch {
	case first < 0:
		return nil
	case name == "":
		return fmt.Errorf("the survey has only one %s, so nothing shows how much samples vary; it needs at least two",
			unit)
	case len(lone) > 1:
		others = fmt.Sprintf(" (the first of %d such strata)", len(lone))
	}
	return diag.At(d.Table.Pos(first),
		`the stratum %s in %s has only one %s%s, so nothing shows how much it varies; use the maker's whole file and narrow it with where, or merge it with a similar stratum: define merged = '"OTHER" if %s == %q else %[5]s', and write strata = "merged"`,
		diag.Quote(strata.At(first)), diag.Quote(name), unit, others, rowexpr.Spell(name), strata.At(first))
}
