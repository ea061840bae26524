package engine

import (
	"cmp"
	"maps"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// This file flags what the computation itself comes upon. Package datalint looks for the rest.

// checkDivisions flags the rows that a figure loses to a division by zero.
func (e *engine) checkDivisions(pl *plan, m *measured) {
	for _, l := range m.layers {
		rows := e.ev.ZeroDivisors(l.among).And(e.rows).Or(e.ev.ZeroDivisors(l.expressions...).And(l.base).And(l.unknown))
		for _, n := range l.groups {
			own := e.ev.ZeroDivisors(n.exprs...)
			if n.form() == "top" {
				among, _ := e.topAmong(n) // it had no error when the group was made
				own = own.And(among.True.Or(among.Unknown))
			}
			rows = rows.Or(own.And(l.base))
		}
		if rows.Len() > 0 {
			e.flagZeroDivisors(pl.name, pl.measurePos, rows, l.parts()...)
			return
		}
	}
}

func (e *engine) flagZeroDivisors(name string, pos diag.Pos, rows rowexpr.Set, exprs ...*rowexpr.Expr) {
	if first := rows.First(); first >= 0 {
		e.problems.Flag(diag.ZeroDivisor.Of(name), pos, "%s divides by zero in %d rows, which are then unknown (first at %s, with %s); say what is meant there, as in a / b if b != 0 else None",
			name, rows.Len(), e.table.Pos(first), cmp.Or(e.quoteCells(first, exprs...), "no cell"))
	}
}

// checkIntervals flags bounds that follow from the method, and yet understate the error.
func (e *engine) checkIntervals(pl *plan, m *measured) {
	for i, r := range m.results {
		if r.Thin != "" {
			e.problems.Flag(diag.ThinDifference.Of(pl.name), pl.measurePos, "the interval of %s is too narrow: %s has no degrees of freedom, as when its rows lie in one cluster, so its own error is missing; compare larger groups, or remove interval", pl.name, r.Thin)
			return
		}
		if r.Low != nil && r.Low.Cmp(r.High) == 0 {
			e.problems.Flag(diag.NoSpread.Of(pl.name), pl.measurePos, "the interval of %s has no width, because its rows or clusters all agree, and so may understate the error; do not rely on it", m.Cells[i].Address(pl.name))
			return
		}
	}
}

// flagDoubts reports what may make a figure or claim that is made from other cells mislead.
func (e *engine) flagDoubts(name string, pos diag.Pos, d calc.Doubts) {
	if d.DividedByZero != nil {
		e.problems.Flag(diag.ZeroDenominator.Of(name), pos, "%s divides by zero, so it has no value", metrics.Cell{Key: d.DividedByZero}.Address(name))
	}
	if d.Dropped != "" {
		e.problems.Flag(diag.DroppedMember.Of(name), pos, "%s leaves out %s, which only one of two combined figures has; give both the same members, with among or order", name, diag.Quote(d.Dropped))
	}
	if d.Skipping != "" {
		e.problems.Flag(diag.SuppressedMember.Of(name), pos, "in %s, %s() passes over a cell that min_base suppresses, so it does not speak for all members; merge the small members, or say so in the text and accept this", name, d.Skipping)
	}
	if d.Rounded != "" {
		e.problems.Flag(diag.RoundedRelease.Of(name), pos, "in %s, the sides of %s differ by no more than the release's rounding, so they may be equal; say that they are about the same", name, d.Rounded)
	}
}

// checkCycles flags totals by month of the year in which some months were covered far more often than others.
func (e *engine) checkCycles(pl *plan, m *measured) {
	d := m.Definition
	if len(m.Dimensions()) != 1 || pl.measure.Derived || d.Split == nil && !pl.measure.Stacks(false) {
		return
	}
	n := pl.groups[0]
	if n.periods == nil || n.group.Step != "month_of_year" {
		return
	}
	from, to := n.periods.From, n.periods.To
	months := 12*(to.Year()-from.Year()) + to.Month() - from.Month() + 1
	if months > 12 && months < 36 && months%12 != 0 && d.Among == "" {
		e.problems.Flag(diag.UnevenCycle.Of(pl.name), pl.measurePos, "the data covers %d months, so %s adds up more years for some months than for others; put the years in by too, or keep whole years with among", months, pl.name)
	}
}

// checkMatchCase refuses to compare or group a column with match_case, since texts and members' keys ignore case.
func (e *engine) checkMatchCase() {
	if !slices.ContainsFunc(slices.Collect(maps.Values(e.columns)), func(entry *columnEntry) bool { return entry.MatchCase }) {
		return
	}
	refuse := func(name string, pos diag.Pos) {
		if column := e.table.Column(name); column != nil && column.MatchCase {
			e.problems.Errorf(pos, "the column %s has match_case, so it serves only in key, join, survey and distinct; remove match_case, or use another column here", diag.Quote(name))
		}
	}
	usage := e.usage(true)
	for _, mention := range usage.Mentions {
		if mention.Table == "" && mention.Text != "" {
			refuse(mention.Column, mention.Pos)
		}
	}
	for _, pair := range usage.Pairs {
		refuse(pair[0].Name, pair[0].Pos)
		refuse(pair[1].Name, pair[1].Pos)
	}
	for _, n := range e.named {
		if n.form() == "values" && !n.broken {
			refuse(n.exprs[0].ColumnName(), n.pos)
		}
		if n.form() == "columns" {
			for _, column := range n.keys() {
				refuse(column, n.pos)
			}
		}
	}
}
