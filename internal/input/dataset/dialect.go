package dataset

import (
	"errors"
	"fmt"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
)

// The marks that a dialect may name.
var (
	Delimiters     = []string{",", ";", "\t", "|", ":", "^", "~"}
	DecimalMarks   = []string{".", ","}
	ThousandsMarks = []string{",", ".", " ", "'"}
)

// A dialectError is a fault that a setting, such as delimiter, may mend.
type dialectError struct{ error }

func dialectErrorf(format string, args ...any) error {
	return dialectError{fmt.Errorf(format, args...)}
}

// faultAt gives an error its line in the table's file. A side table's or stacked file's settings do not stand under
// [dataset], so an error that proposes a setting also says where it goes.
func (t *Table) faultAt(line int, err error) error {
	pos := diag.Pos{File: t.Name, Line: line}
	if !t.side && !t.stacked || !errors.As(err, new(dialectError)) {
		return diag.At(pos, "%v", err)
	}
	parts := strings.SplitN(t.Name, "/", 3) // data/REPORT/NAME
	return diag.At(pos, "%v (settings for this file go under [tables.%q])", err, parts[len(parts)-1])
}
