package dataset

import (
	"bytes"
	"math"
	"slices"
	"sync/atomic"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
)

// A keptColumn is a Column that is being read.
type keptColumn struct {
	*Column
	position  int
	missing   Missing
	spellings atomic.Pointer[dictionary]
}

// staysEmpty stands for the code 0 in a column with fill_down, where a cell spells out a missing value.
const staysEmpty = math.MaxUint32 - 1

// merge appends the codes of the chunk that follows a table's rows.
func (c *keptColumn) merge(part *chunkColumn, from *chunk, t *Table) error {
	for _, row := range part.unknown {
		raw := from.cell(row, c.position)
		code, fault := c.codeOf(raw)
		if fault != "" {
			cell := diag.Quote(string(trim(raw)))
			return diag.At(t.Pos(t.Rows+row), "the cell %s in column %s %s", cell, diag.Quote(c.Name), fault)
		}
		part.codes[row] = code
	}
	if c.FillDown {
		c.fillDown(part.codes)
	}
	c.Codes.appendAll(part.codes, uint32(len(c.Values)-1))
	return nil
}

// codeOf finds the code of a spelling, or gives a new value the next code. A fault says what is wrong with the value.
func (c *keptColumn) codeOf(raw []byte) (code uint32, fault string) {
	t := tagOf(raw)
	if code, found := c.spellings.Load().find(raw, t); found {
		return code, ""
	}
	text := string(raw)
	switch cell := trim(raw); {
	case c.missing.empties(cell):
		c.noteEmpty(text)
		if c.FillDown && len(cell) > 0 {
			code = staysEmpty
		}
	case len(cell) < len(raw):
		c.Padded = true
		code, fault = c.codeOf(cell)
	case len(cell) > maxCell:
		fault = "is longer than the limit of 1 MiB; shorten it"
	case bytes.ContainsFunc(cell, source.IsControl):
		fault = "holds a control character; remove it"
	default:
		code, c.Values = uint32(len(c.Values)), append(c.Values, text)
	}
	if d := c.spellings.Load().with(text, t, code); d != c.spellings.Load() {
		c.spellings.Store(d)
		c.Values = slices.Grow(c.Values, d.taken) // in fewer steps than append would take
	}
	return code, fault
}

// fillDown gives each of a chunk's cells that holds nothing the code above it.
func (c *keptColumn) fillDown(codes []uint32) {
	var above uint32
	if rows := c.Codes.Len(); rows > 0 {
		above = c.Codes.At(rows - 1)
	}
	for i, code := range codes {
		if code == staysEmpty {
			above = 0
		} else if code != 0 {
			above = code
		}
		codes[i] = above
	}
}
