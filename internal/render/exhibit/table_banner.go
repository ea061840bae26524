package exhibit

import (
	"cmp"
	"slices"

	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/text/numbers"
)

// This file lays out a cross-tabulation: the members of a banner are its columns.

// banner returns the place among the figure's dimensions of the last banner in its by, or -1.
func (f *figure) banner() int {
	for d, dimension := range slices.Backward(f.dimensions) {
		if dimension.kind == metrics.Banner && slices.Contains(f.Definition.By, dimension.name) {
			return d
		}
	}
	return -1
}

// A bannerSection is the rows under one heading, which may be empty.
type bannerSection struct {
	heading rich.Text
	rows    []bannerRow
}

// A bannerRow is the cells that differ only in their member of the banner.
type bannerRow struct {
	*figure
	label rich.Text
	keys  []string // without the banner's
}

func (r bannerRow) keysIn(column string) []string {
	return slices.Insert(slices.Clone(r.keys), r.banner(), column)
}

// bannerTable lays out figures that share a banner.
func (x Maker) bannerTable(figures []*figure) Table {
	var banners []*dimension
	var sections []bannerSection
	for _, f := range figures {
		banners = append(banners, f.dimensions[f.banner()])
		sections = append(sections, x.bannerSections(f, len(figures) > 1)...)
	}
	columns, corner := united(banners), x.Say("table.figure")
	if others := figures[0].besideBanner(); len(figures) == 1 && len(others) > 0 {
		corner = others[len(others)-1].title
	}
	t := Table{Head: bannerHead(banners[0], columns, corner), Crossed: true}
	var all []bannerRow
	for _, s := range sections {
		all = append(all, s.rows...)
	}
	sharedBases := x.baseRow(all, columns)
	for _, s := range sections {
		bases := sharedBases
		if bases == nil && len(s.rows) > 1 {
			bases = x.baseRow(s.rows, columns)
		}
		first, bare := len(t.Body), x
		bare.neverCounts = x.neverCounts || bases != nil
		for _, r := range s.rows {
			row := []Cell{header(r.label)}
			for _, column := range columns {
				row = append(row, bare.gridCell(r.figure, r.keysIn(column)))
			}
			t.Body = append(t.Body, row)
		}
		if sharedBases == nil && bases != nil {
			t.Body = append(t.Body, bases)
		}
		t.startSection(first, s.heading)
	}
	if sharedBases != nil {
		t.Body = append(t.Body, sharedBases)
		t.startSection(len(t.Body)-1, rich.Text{})
	}
	return t
}

func (f *figure) besideBanner() []*dimension {
	return slices.Delete(slices.Clone(f.dimensions), f.banner(), f.banner()+1)
}

// bannerSections gives a figure its rows. Titled is set if it shares its table.
func (x Maker) bannerSections(f *figure, titled bool) (sections []bannerSection) {
	others, title := f.besideBanner(), rich.Text{}
	if titled {
		title = f.title
	}
	if len(others) == 0 {
		only := bannerRow{figure: f, label: cmp.Or(title, x.measureName(f.Measure, f.Weighted))}
		return []bannerSection{{rows: []bannerRow{only}}}
	}
	inner := others[len(others)-1]
	for _, outer := range combinations(others[:len(others)-1]) {
		s := bannerSection{heading: title}
		if outer != nil {
			s.heading = x.Pair(title, others[0].explained(outer[0]))
		}
		for _, key := range inner.keys {
			s.rows = append(s.rows, bannerRow{f, inner.head(key, inner.label(key)), append(slices.Clip(outer), key)})
		}
		sections = append(sections, s)
	}
	return sections
}

// bannerHead has each group's name over its members.
func bannerHead(banner *dimension, columns []string, corner rich.Text) [][]Cell {
	head := [][]Cell{{{Text: corner, Header: true, Rows: 2}}, nil}
	for _, run := range banner.sections(columns) {
		section, label := banner.sectioned(run[0])
		if section.IsZero() {
			head[0] = append(head[0], Cell{Text: label, Header: true, Number: true, Rows: 2})
			continue
		}
		head[0] = append(head[0], Cell{Text: section, Header: true, Number: true, Columns: len(run)})
		for _, key := range run {
			_, label := banner.sectioned(key)
			head[1] = append(head[1], numberHeader(banner.head(key, label)))
		}
	}
	return head
}

// baseRow returns the row of the bases that some rows share. It is nil if each cell must give its own, or none has one.
func (x Maker) baseRow(rows []bannerRow, columns []string) []Cell {
	if len(rows) == 0 || x.separatesCounts || rows[0].Rows == metrics.Events {
		return nil
	}
	row, hasAny := []Cell{header(x.baseName(rows[0].figure))}, false
	for _, column := range columns {
		var shared rich.Text
		for _, r := range rows {
			cell, _ := r.Cell(r.keysIn(column))
			if cell.Size() == nil { // it is withheld, or the figure lacks the column
				continue
			}
			own := x.count(*cell.Size())
			if !x.tellsBase(r.figure, cell) || r.Weighted != rows[0].Weighted || !shared.IsZero() && own != shared {
				return nil
			}
			shared, hasAny = own, true
		}
		row = append(row, number(cmp.Or(shared, rich.Plain(numbers.Dash)).In("small")))
	}
	if !hasAny {
		return nil
	}
	return row
}

// baseName heads a row of the numbers of rows behind a figure's cells.
func (x Maker) baseName(f *figure) rich.Text {
	if f.Weighted {
		return x.Say("table.base_unweighted").In("small")
	}
	return x.Say("table.base").In("small")
}
