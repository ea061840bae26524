package dataset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// A builder merges parsed chunks into a Table.
type builder struct {
	table   *Table
	parser  parser
	keys    keySet
	size    int64 // of the file
	line    int   // where the next chunk starts
	shapes  shapes
	skipped []lineRange
}

// newBuilder finds the header in the start of a file, and chooses the columns to read.
func newBuilder(name string, start []byte, size int64, o Options) (*builder, error) {
	t := &Table{Name: name, side: o.Side, stacked: o.Stacked, isExtract: o.Extract, columns: map[string]*Column{}}
	h, err := t.readHeader(start, o)
	if err != nil {
		return nil, err
	}
	t.Header, t.Columns, t.Records = h.names, h.named, recordsUpTo(start, h)
	t.Dialect = o.Dialect
	t.Dialect.Delimiter, t.Dialect.HeaderLine = string(h.delimiter), h.line
	if o.Watch != nil {
		t.Sample.Above = linesAbove(start, h)
	}
	b := &builder{table: t, size: size, line: h.lastLine + 1}
	b.parser = parser{header: h, dialect: t.Dialect, extract: o.Extract, watch: o.Watch}
	if err := b.chooseColumns(o); err != nil {
		return nil, t.faultAt(h.line, err)
	}
	return b, nil
}

// chooseColumns finds the positions of the key and of the columns to keep.
func (b *builder) chooseColumns(o Options) error {
	h, kept, key, seen := b.parser.header, fold.NewSet(o.Columns...), fold.NewSet(o.Key...), map[string]int{}
	keptKey, readingOf := keepsKey(o, h.names), o.Readings.In(h.names)
	for _, pattern := range o.Patterns {
		kept.Add(metrics.Expand(pattern, h.names)...)
	}
	for position, name := range h.names {
		folded := fold.Key(name)
		seen[folded]++
		isUsed := kept.Has(name) || key.Has(name)
		if !isUsed && !o.All {
			continue
		}
		reading := readingOf(name)
		if o.Extract {
			reading.Position, reading.FillDown = 0, false
		}
		switch count := h.keys[folded]; {
		case isUsed && count > 1 && reading.Position == 0:
			return fmt.Errorf(
				"two columns are named %s; rename one, or say which is meant with %[1]s = { position = 1 } under [columns]",
				diag.Quote(name))
		case isUsed && reading.Position > count:
			return fmt.Errorf(
				"position is %d, but the number of columns named %s is %d; count among those alone, from 1",
				reading.Position, diag.Quote(name), count)
		case seen[folded] != max(reading.Position, 1):
			continue
		}
		missing := NewMissing(slices.Concat(o.Missing, reading.Missing), o.Dialect.Thousands)
		if key.Has(name) && !keptKey {
			b.parser.key = append(b.parser.key, keyColumn{position, missing})
		}
		if o.All || kept.Has(name) || keptKey {
			own := &Column{Name: name, Values: []string{""}, Reading: reading, plainSplit: o.OldRules}
			column := &keptColumn{Column: own, position: position, missing: missing}
			column.spellings.Store(newDictionary())
			b.table.columns[folded], b.parser.kept = own, append(b.parser.kept, column)
		}
	}
	return nil
}

// keepsKey reports whether the key's columns must be kept, to be checked once they are read. The parser's quicker check
// sees each row alone and ignores case, so it cannot serve fill_down or match_case.
func keepsKey(o Options, header []string) bool {
	return slices.ContainsFunc(o.Key, func(name string) bool {
		reading := o.Readings.In(header)(name)
		return reading.FillDown || reading.MatchCase
	})
}

func (b *builder) merge(c *chunk) error {
	t := b.table
	if c.err != nil {
		return t.faultAt(b.line+c.errLine, b.withSkipping(c.err, b.line+c.errLine))
	}
	if t.Rows > MaxRows-c.rows {
		return diag.At(diag.Pos{File: t.Name},
			"the file has more than the limit of %d rows; aggregate it and set weight", MaxRows)
	}
	if t.Rows == 0 && c.rows > 0 {
		b.reserve(int(min(b.size*int64(c.rows)/int64(len(c.data)), 1<<25)) + c.rows)
	}
	for _, mark := range c.marks {
		t.lines = append(t.lines, lineMark{t.Rows + mark.row, b.line + mark.line})
	}
	for i, column := range b.parser.kept {
		if err := column.merge(&c.columns[i], c, t); err != nil {
			return err
		}
	}
	b.keys.add(c.keys)
	t.Records.merge(c.records, b.line)
	b.shapes.merge(c.shapes, b.line)
	b.skipped = append(b.skipped, c.skipped...)
	if b.parser.watch != nil {
		t.Sample.merge(c, t.Rows, b.line)
	}
	t.Rows += c.rows
	b.line += c.lines
	return nil
}

// reserve makes room for the estimated rows, so that growing lists do not
// leave their old copies behind.
func (b *builder) reserve(rows int) {
	for _, column := range b.parser.kept {
		column.Codes = NewCodes(rows)
	}
	if b.parser.key != nil || b.parser.watch != nil {
		b.keys.reserve(rows)
	}
}

func (b *builder) finish() error {
	t := b.table
	for _, column := range b.parser.kept {
		slices.Sort(column.Empties)
		column.Empties = slices.Compact(column.Empties)
	}
	if b.parser.extract {
		return nil
	}
	if t.Rows == 0 {
		return t.faultAt(t.Dialect.HeaderLine,
			dialectErrorf("no rows follow the header; export the file again, or set header_line"))
	}
	if s := b.shapes; s.swallowing > 0 && s.swallowing == s.multiline {
		return t.faultAt(s.swallowingLine, errors.New(
			`a quoted cell runs over lines that look like rows of their own, as when a quote is a ditto mark or is left open; write such a quote as "" inside quotes or, if this is one cell, remove its line breaks`))
	}
	return b.checkSkipped()
}
