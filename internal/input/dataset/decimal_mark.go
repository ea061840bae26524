package dataset

import (
	"strings"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/metrics"
)

// chooseDecimalMark decides the decimal mark, unless the report set it. A comma is
// the mark only if some number can be read in no other way. Where the mark
// could as well separate thousands, nothing is guessed.
func (t *Table) chooseDecimalMark(o Options) error {
	d := &t.Dialect
	switch {
	case d.Decimal != "":
		return nil
	case d.Thousands == ".":
		d.Decimal = ","
		return nil
	}
	d.Decimal = "."
	if d.Thousands == "," {
		return nil
	}
	switch seen := t.markEvidence(o.Numeric); {
	case seen.point:
	case seen.comma:
		d.Decimal = ","
	case seen.grouped && !o.OldRules || d.Delimiter != ",": // as exported where the comma is the decimal mark
		return seen.doubt
	}
	return nil
}

// markEvidence is what a file's numbers show of their decimal mark.
type markEvidence struct {
	point, comma bool  // some number can be read only with this mark
	doubt        error // about the first number such as 1.234, whose point may separate thousands
	grouped      bool  // such a number ends in 0, or stands beside hundreds without a point, as thousands would
}

// markEvidence looks through the numeric columns, up to the first number that needs a point.
func (t *Table) markEvidence(numeric []string) (seen markEvidence) {
	var names []string
	for _, name := range numeric {
		names = append(names, metrics.Expand(name, t.Header)...)
	}
	withComma := metrics.Dialect{Decimal: ",", Thousands: t.Dialect.Thousands}
	for _, column := range t.kept(names) {
		var hundreds, doubtful, zeros bool
		for code, value := range column.Values {
			switch value := fold.Digits(column.stripped(value)); {
			case decimal.Digits(value):
				hundreds = hundreds || len(value) == 3 && value[0] != '0'
			case !strings.ContainsAny(value, ".,"):
			case !eitherMark().MatchString(value):
				if ParseNumber(value, metrics.Dialect{Decimal: "."}) != nil {
					return markEvidence{point: true}
				}
				seen.comma = seen.comma || ParseNumber(value, withComma) != nil
			case strings.Contains(value, "."):
				doubtful, zeros = true, zeros || strings.HasSuffix(value, "0")
				if seen.doubt == nil {
					seen.doubt = t.notNumber(column, code)
				}
			}
		}
		seen.grouped = seen.grouped || zeros || hundreds && doubtful
	}
	return seen
}
