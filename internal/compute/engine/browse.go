package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// Browsed is the part of the dataset that browse lets readers see.
type Browsed struct {
	Rows     int
	Key      []*dataset.Column // may be empty
	Others   []*dataset.Column // the rest of those listed
	Excluded rowexpr.Set       // the rows outside where
}

// browsed gathers the columns of browse. It is nil if there are none.
func (e *engine) browsed() (*Browsed, error) {
	if len(e.dataset.browse) == 0 {
		return nil, nil
	}
	rows := e.table.Rows
	if e.PublishOf(e.dataset.Name) == metrics.UsedPart {
		rows -= e.excluded.Len()
	}
	if rows > maxBrowsed {
		return nil, fmt.Errorf("%s has %d rows, and browse shows at most %d; remove browse, since readers can still download the file", e.dataset.Name, rows, maxBrowsed)
	}
	b := &Browsed{Rows: e.table.Rows, Excluded: e.excluded}
	add := func(list *[]*dataset.Column, name string) {
		column := e.table.Column(name) // checkNames has reported one that is nil
		if column != nil && !slices.Contains(b.Key, column) && !slices.Contains(b.Others, column) {
			*list = append(*list, column)
		}
	}
	if !slices.ContainsFunc(e.dataset.Key, func(name string) bool { return e.table.Column(name) == nil }) { // an extract may lack it
		for _, name := range e.dataset.Key {
			add(&b.Key, name)
		}
	}
	for _, pattern := range e.dataset.browse {
		for _, name := range append(metrics.Expand(pattern, e.table.Header), pattern) {
			add(&b.Others, name)
		}
	}
	return b, nil
}
