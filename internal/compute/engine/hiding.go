package engine

import (
	"fmt"

	"github.com/imprint/imprint/internal/compute/disclosure"
	"github.com/imprint/imprint/internal/compute/groups"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file tells package disclosure what the figures would state about rows that min_count protects, and takes out
// of them what it hides. Figures that are made from others come later, and so see only what is left.

// The ranks of statements: see disclosure.Statement.
const (
	quotedRank  = iota // the text quotes it
	operandRank        // a calc or claim that the text quotes may need it
	valueRank
	asideRank // a number of rows that stands beside a value
)

// maxProtected is the limit on the cells of a dataset with a min_count, each times the members of any standard.
const maxProtected = 250_000

// setPrivacy tells a dataset's groups what they may name, and has its counts recorded if they need protection.
func (e *engine) setPrivacy(d *data) {
	d.Data.MinCount = d.Dataset.MinCount
	d.Publishes = func(g *groups.Group) bool { return d.publish() == metrics.WholeFile || d.IsUsed(g) }
	d.Lends = func(column string) bool {
		j, _ := d.Lender(column)
		return j != nil && e.spec.PublishOf(j.File) == metrics.WholeFile
	}
	for other := range e.datasets() {
		if choice := other.publish(); choice == metrics.WholeFile || choice == metrics.UsedPart {
			d.Published = append(d.Published, other.Data)
		}
	}
	if d.Data.MinCount > 0 {
		d.pool = &disclosure.Pool{Rows: d.Table.Rows, MinCount: d.Data.MinCount}
	}
}

// reserveCounts refuses a figure that takes the dataset past maxProtected.
func (d *data) reserveCounts(m *measured) error {
	if d.pool == nil || m.Measure.Derived {
		return nil
	}
	d.protected += m.cells
	if m.Standard != nil {
		d.protected += m.cells * len(m.Standard.Standard)
	}
	if d.protected > maxProtected {
		return fmt.Errorf(
			"with this figure, min_count would have %d counts of %s to protect, and the limit is %d; use groups with fewer members",
			d.protected, d.Called(), maxProtected)
	}
	return nil
}

// eventNumbers is for measure.Input.
func (d *data) eventNumbers() (texts []string) {
	for _, f := range d.Figures {
		if d.pool != nil && !f.Broken && f.Denominator != nil && f.Expressions[0].Type() != rowexpr.Condition {
			texts = append(texts, metrics.OneLine(f.Definition.Expression))
		}
	}
	return texts
}

// hideSmallCounts hides what min_count asks for. A release that is computed again hides what it declares; whatever else
// would have to be hidden then shows as a difference.
func (e *engine) hideSmallCounts() {
	if !e.spec.HidesCounts() {
		return
	}
	ledger := e.newLedger(e.Published)
	var earlier []*release
	if e.Published == nil {
		ledger.rankQuoted(e.Quoted)
		earlier = e.sameData()
	}
	var given []*disclosure.Statement
	for _, r := range earlier {
		given = append(given, r.shown...)
	}
	err := disclosure.Protect(e.ctx, ledger.statements(), given)
	if e.problems.Add(e.spec.Main().Pos("min_count"), err) {
		for _, s := range ledger.statements() {
			s.Hidden = true
		}
	}
	ledger.apply()
	for _, m := range ledger.figures {
		e.problems.Add(m.MeasurePos, m.round())
	}
	for _, r := range earlier {
		e.checkAgainstRelease(r, ledger)
	}
}
