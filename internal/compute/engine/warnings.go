package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/memberorder"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file flags what the computation itself comes upon. Package datalint looks for the rest.

// checkDivisions flags the rows that a figure loses to a division by zero.
func (m *measured) checkDivisions() {
	for _, l := range m.layers {
		rows := m.data.Eval.ZeroDivisors(l.Among).And(m.data.Rows)
		rows = rows.Or(m.data.Eval.ZeroDivisors(l.Expressions...).And(l.base).And(l.unknown))
		for _, g := range l.AllGroups() {
			rows = rows.Or(m.data.ZeroDivisors(g).And(l.base))
		}
		if rows.Len() > 0 {
			m.data.flagZeroDivisors(m.Name, m.MeasurePos, rows, l.Reads()...)
			return
		}
	}
}

// checkResults flags bounds and tests that follow from the method, and yet understate the error.
func (m *measured) checkResults() {
	for i, r := range m.results {
		if r.Doubt != nil {
			m.data.Problems.Flag(r.Doubt.Check.Of(m.Name), m.MeasurePos, "%s %s", m.Cells[i].Address(m.Name),
				r.Doubt.Text)
			return
		}
		if cell := m.Cells[i]; m.IsModel() && cell.Low != "" && cell.Low == cell.High && !m.OwnDecimals {
			m.data.Problems.Flag(diag.FewDecimals.Of(m.Name), m.MeasurePos,
				"%s and both its bounds are shown as %s; set decimals, or define the term in a larger unit, such as thousands",
				cell.Address(m.Name), cell.Low)
			return
		}
		if r.Low != nil && !m.IsModel() && r.Low.Cmp(r.High) == 0 {
			m.data.Problems.Flag(diag.NoSpread.Of(m.Name), m.MeasurePos,
				"the interval of %s has no width, because its rows or clusters all agree, and so may understate the error; do not rely on it",
				m.Cells[i].Address(m.Name))
			return
		}
	}
}

// checkCycles flags totals by month of the year in which some months were covered far more often than others.
func (m *measured) checkCycles() {
	d := m.Definition
	if len(m.Dividers()) != 1 || m.Measure.Derived || d.Split == nil && !m.Measure.Stacks(false) {
		return
	}
	months := m.Groups[0].MonthsInCycle()
	if months > 12 && months < 36 && months%12 != 0 && d.Among == "" {
		m.data.Problems.Flag(diag.UnevenCycle.Of(m.Name), m.MeasurePos,
			"the data covers %d months, so %s adds up more years for some months than for others; put the years in by too, or keep whole years with among",
			months, m.Name)
	}
}

func (d *data) flagZeroDivisors(name string, pos diag.Pos, rows rowexpr.Set, exprs ...*rowexpr.Expr) {
	if first := rows.First(); first >= 0 {
		fault, example := "divides by zero", "a / b if b != 0 else None"
		if function := rowexpr.PartialFunction(exprs...); function != "" {
			fault, example = "has no value for "+function+"(), or divides by zero,", function+"(x) if x > 0 else None"
		}
		d.Problems.Flag(diag.ZeroDivisor.Of(name), pos,
			"%s %s in %d rows, which are then unknown (first at %s, with %s); say what is meant there, as in %s",
			name, fault, rows.Len(), d.Table.Pos(first), cmp.Or(d.quoteCells(first, exprs...), "no cell"), example)
	}
}

// flagDoubts reports what may make a figure or claim that is made from other cells mislead.
func (e *engine) flagDoubts(name string, pos diag.Pos, d calc.Doubts) {
	if d.DividedByZero != nil {
		e.problems.Flag(diag.ZeroDenominator.Of(name), pos, "%s divides by zero, so it has no value",
			metrics.Cell{Key: d.DividedByZero}.Address(name))
	}
	if d.Undefined != "" {
		e.problems.Flag(diag.ZeroDenominator.Of(name), pos,
			"in %s, %s() has no value for some cell, which is then null",
			name, d.Undefined)
	}
	if d.Dropped != "" {
		e.problems.Flag(diag.DroppedMember.Of(name), pos,
			"%s leaves out %s, which only one of two combined figures has; give both the same members, with among or order",
			name, diag.Quote(d.Dropped))
	}
	if d.Skipping != "" {
		e.problems.Flag(diag.SuppressedMember.Of(name), pos,
			"in %s, %s() passes over a cell that %s suppresses, so it does not speak for all members; merge the small members, or say so in the text and accept this",
			name, d.Skipping, d.Skipped)
	}
	if d.Rounded != "" {
		e.problems.Flag(diag.RoundedRelease.Of(name), pos,
			"in %s, the sides of %s differ by no more than the release's rounding, so they may be equal; say that they are about the same",
			name, d.Rounded)
	}
}

// checkSteps checks a calc or claim that goes from each of a group's members to the next, as previous and running do.
func (e *engine) checkSteps(name string, pos diag.Pos, function, group string, members []string) error {
	members = slices.DeleteFunc(slices.Clone(members), func(key string) bool { return e.names.IsNet(group, key) })
	var d *data // the first that has the group
	for other := range e.datasets() {
		if g := other.Group(group); d == nil && slices.Contains(other.Groups, g) && (other.Owns(g) || other.IsUsed(g)) {
			d = other
		}
	}
	if d == nil { // it could not be read
		return diag.ErrReported
	}
	g := d.Group(group)
	if e.Published.HasOldRules() || g.IsDefinition() {
		return nil
	}
	sequence, fromData := memberorder.SequenceOf(e.result.Metrics, group, members), g.IsFromData()
	if sequence.Doubt != 0 && !d.HaveOrder(g, members) {
		return fmt.Errorf(
			"%s() goes along %s, whose members have no known order (%s); list them in its order or, if they are dates, set their format under [columns]",
			function, group, diag.QuoteSome(members))
	}
	mayCycle, first := fromData && sequence.Step == "", 0 // its members name no year
	if mayCycle {
		first = d.StartOfCycle(g, members)
	}
	switch id, at := diag.UnevenSteps.Of(name), sequence.UnevenStep(); {
	case memberorder.RunsBackwards(members):
		e.problems.Flag(id, pos,
			"the members of %s run backwards in time (%s), and %s() follows them; list them from the earliest",
			group, diag.QuoteSome(members), function)
	case first > 0:
		e.problems.Flag(id, pos,
			"the rows start at %s and go round to %s, but %s() starts at %[2]s; give %[4]s an order, or add the year to its values",
			diag.Quote(members[first]), diag.Quote(members[0]), function, group)
	case at > 0 && function == "running" && mayCycle && sequence.Timed:
		e.problems.Flag(id, pos,
			"running() goes from %s to %s, and members lack between them; give %s an order, which says where it starts",
			diag.Quote(members[at-1]), diag.Quote(members[at]), group)
	case at > 0 && function != "running" && (fromData || sequence.Timed):
		e.problems.Flag(id, pos,
			"%s() sets %s against %s, a longer step than others along %s; for dates, make it a group of periods, which has a member for each, or else list the lacking members in order and in unseen",
			function, diag.Quote(members[at]), diag.Quote(members[at-1]), group)
	}
	return nil
}
