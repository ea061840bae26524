package engine

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/metrics"
)

// maxBrowsed is the most rows that one page can hold and a phone still show.
const maxBrowsed = 20_000

// Browsed is the part of the dataset that browse lets readers see.
type Browsed struct {
	Rows     int
	Key      []*dataset.Column // may be empty
	Others   []*dataset.Column // the other columns that browse lists
	Excluded rowexpr.Set       // the rows outside where
}

// browsed gathers the columns of browse.
func (d *data) browsed() (*Browsed, error) {
	rows := d.Table.Rows
	if d.publish() == metrics.UsedPart {
		rows -= d.excluded.Len()
	}
	if rows > maxBrowsed {
		return nil, fmt.Errorf(
			"%s has %d rows, and browse shows at most %d; remove browse, since readers can still download the file",
			d.Called(), rows, maxBrowsed)
	}
	b := &Browsed{Rows: d.Table.Rows, Excluded: d.excluded}
	add := func(list *[]*dataset.Column, name string) {
		column := d.Table.Column(name) // checkNames has reported any that is lacking
		if column != nil && !slices.Contains(b.Key, column) && !slices.Contains(b.Others, column) {
			*list = append(*list, column)
		}
	}
	// An extract may lack the key.
	if !slices.ContainsFunc(d.Key, func(name string) bool { return d.Table.Column(name) == nil }) {
		for _, name := range d.Key {
			add(&b.Key, name)
		}
	}
	for _, pattern := range d.Browse {
		for _, name := range append(metrics.Expand(pattern, d.Table.Header), pattern) {
			add(&b.Others, name)
		}
	}
	return b, nil
}
