package scaffold

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/publish/personal"
)

// This file leaves out the columns that must get no figure, whatever kind of values they hold.

// fitColumns returns the names to consider, and notes why any other is left out.
func (p *proposal) fitColumns(d Data, found []personal.Finding) []string {
	s, unfit := p.sheet, fold.Set{}
	for position, name := range s.Header {
		column := s.Column(name)
		at := slices.IndexFunc(found, func(f personal.Finding) bool { return f.Column == name && f.Holds != personal.Refusals })
		switch {
		case at >= 0:
			p.note(`warning: no figure for %s: it seems to hold %s, which publish = "file" would make public for good`, diag.Quote(name), found[at].Holds)
		case column == nil || name == "":
			continue
		case d.MergedDownTo[position] > s.Records.Header+len(s.Dialect.SkipLines):
			p.omit(column, "its cells are merged down several rows, of which only the first has the value; unmerge and fill them in the workbook, or give it fill_down = true under [columns]")
		case d.Columns == nil && position+1 < len(s.Header) && s.Header[position+1] == "" && s.firstCells(position+1) != nil:
			p.omit(column, "the next column has values and no name, as under a merged heading, so this one may hold only a part; give each column a name, or choose this one with --columns")
		default:
			continue
		}
		unfit.Add(name)
	}
	return slices.DeleteFunc(slices.Clone(s.names), unfit.Has)
}

// firstCells returns the filled cells at a position in the first rows.
func (s *sheet) firstCells(position int) (cells []string) {
	for _, row := range s.Sample.Head {
		if position < len(row) && row[position] != "" {
			cells = append(cells, row[position])
		}
	}
	return cells
}
