package dataset

import (
	"bytes"
	"encoding/csv"
	"iter"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/metrics"
)

// Extract writes some of the table's kept columns, in some rows, as a CSV file in UTF-8, and says how to
// read it with Options.Extract. Cells stand as they were read: trimmed, filled down, and empty if missing.
func (t *Table) Extract(columns []*Column, rows iter.Seq[int]) ([]byte, metrics.Dialect) {
	var file bytes.Buffer
	dialect := metrics.Dialect{Encoding: "utf-8", Delimiter: ",", HeaderLine: 1}
	dialect.Decimal, dialect.Thousands = t.Dialect.Decimal, t.Dialect.Thousands
	writer, line := csv.NewWriter(&file), 1
	write := func(cells []string) {
		blank := !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
		if blank {
			dialect.BlankRowsTo = line
		}
		if blank && len(cells) < 2 { // other programs skip an empty line
			writer.Flush()
			file.WriteString(`""` + "\n")
		} else {
			writer.Write(cells) // a buffer takes anything
		}
		line++
		for _, cell := range cells {
			line += strings.Count(cell, "\n")
		}
	}
	header := namesOf(columns)
	if columns == nil {
		header = []string{"(no column is used)"}
	}
	write(header)
	for row := range rows {
		write(cellsAt(columns, row))
	}
	writer.Flush()
	return file.Bytes(), dialect
}
