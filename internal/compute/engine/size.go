package engine

import (
	"fmt"

	"github.com/imprint/imprint/internal/metrics"
)

// The limits on a whole report. A build holds every cell, with its members, in several forms at once.
const (
	maxReportCells = 250_000
	maxMemberText  = 16 << 20 // bytes of members' keys and attributes, counted for each cell that has the member
)

// A size is how large a report's figures are so far.
type size struct {
	cells, memberText int
	exceeded          bool // a limit is broken and reported, so no further figure is measured
}

// countCells adds the cells that a figure is about to get, and reports whether the report is within its limit.
func (e *engine) countCells(m *measured) bool {
	e.size.cells += m.cells
	return e.within(e.size.cells, maxReportCells, m, fmt.Sprintf(
		"with %s the report has %d cells, and the limit is %d; use groups with fewer members, or divide the report",
		m.Name, e.size.cells, maxReportCells))
}

// countMemberText adds the members of a figure's cells, and reports whether the report is within its limit.
func (e *engine) countMemberText(m *measured) bool {
	report, attributes := e.result.Metrics, map[string]map[string]int{} // their bytes, by group and key
	report.EachMember(m.Metrics(), func(group, key string, cells int) {
		if attributes[group] == nil {
			attributes[group] = attributeBytes(report.Group(group))
		}
		e.size.memberText += cells * (len(key) + attributes[group][key])
	})
	return e.within(e.size.memberText, maxMemberText, m, fmt.Sprintf(
		"with %s the cells' members and their attributes come to more than the limit of %d MiB; group by a column of short names or codes, or use fewer members",
		m.Name, maxMemberText>>20))
}

// attributeBytes measures each member's attributes and their links. The group may be nil.
func attributeBytes(g *metrics.Group) map[string]int {
	sizes := map[string]int{}
	if g == nil {
		return sizes
	}
	for _, member := range g.Members {
		for name, value := range member.Attributes {
			sizes[member.Key] += len(value) + len(member.Links[name])
		}
	}
	return sizes
}

// within reports the first figure that takes the report past a limit. A release has none, so that it always opens.
func (e *engine) within(total, limit int, m *measured, message string) bool {
	if total > limit && e.Published == nil && !e.size.exceeded {
		e.size.exceeded = true
		e.problems.Errorf(m.MeasurePos, "%s", message)
	}
	return !e.size.exceeded
}

// dropIfTooLarge reports whether the report has broken a limit. It then keeps no figure, so that none is rendered.
func (e *engine) dropIfTooLarge() bool {
	if e.size.exceeded {
		e.cores.Wait()
		for name := range e.result.Metrics.Figures {
			e.result.Metrics.Figures[name] = nil
		}
	}
	return e.size.exceeded
}
