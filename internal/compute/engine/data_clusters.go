package engine

import (
	"fmt"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/compute/stats"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// This file finds a survey's strata and clusters.

// A labelling is each row's stratum, or its cluster within that.
type labelling struct {
	texts  rowexpr.Texts
	ids    *dataset.Codes // the same for all spellings of a text
	filled rowexpr.Set
}

// labelling reads a part of the survey, which the rows of the sample must have. Without the part, all rows are alike.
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
		return l, diag.At(d.Table.Pos(row), `the row has a weight, but its %s in %s is empty; fill it in, or leave such rows out with where = '%s != ""' in [dataset]`, word, diag.Quote(name), rowexpr.Spell(name))
	}
	return l, nil
}

// readClusters returns the design without its weights. It has every row of the file that
// names its stratum and cluster: one outside where, or of weight 0, was drawn all the same.
func (d *data) readClusters(sampled rowexpr.Set) (*stats.Design, error) {
	names := d.Survey
	strata, err := d.labelling(d.Design.Strata, names.Strata, "stratum", sampled)
	if err != nil {
		return nil, err
	}
	clusters, err := d.labelling(d.Design.Cluster, names.Cluster, "cluster", sampled)
	if err != nil {
		return nil, err
	}
	design, drawn := &stats.Design{Stratum: strata.ids.At, Sizes: make([]int64, max(1, len(strata.texts.Keys)))}, strata.filled.And(clusters.filled)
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
	drawn = drawn.And(d.Rows)
	if d.PublishOf(d.Name) == metrics.UsedPart {
		d.shareSizes(design, strata, drawn)
	}
	return design, d.checkStrata(design, strata.texts, drawn)
}

// shareSizes notes for an extract how many clusters the strata of some rows have or, given an extract, takes that from it.
func (d *data) shareSizes(design *stats.Design, strata labelling, rows rowexpr.Set) {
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

// checkStrata refuses a stratum of one cluster that holds one of some rows.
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
		return fmt.Errorf("the survey has only one %s, so nothing shows how much samples vary; it needs at least two", unit)
	case len(lone) > 1:
		others = fmt.Sprintf(" (the first of %d such strata)", len(lone))
	}
	return diag.At(d.Table.Pos(first), `the stratum %s in %s has only one %s%s, so nothing shows how much it varies; use the maker's whole file and narrow it with where, or merge it with a similar stratum: define merged = '"OTHER" if %s == %q else %[5]s', and write strata = "merged"`,
		diag.Quote(strata.At(first)), diag.Quote(name), unit, others, rowexpr.Spell(name), strata.At(first))
}

// surveyGroupings shows the strata and clusters to the checks, as groups of a column's values.
func (d *data) surveyGroupings() (all []datalint.Grouping) {
	for _, s := range []tomlfile.Setting{d.Strata, d.Cluster} {
		if d.Table.Column(s.Text) != nil {
			all = append(all, datalint.Grouping{Name: "survey", Column: s.Text, Pos: s.Pos})
		}
	}
	return all
}
