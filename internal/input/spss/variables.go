package spss

import (
	"math"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/input/codebook"
	"github.com/imprint/imprint/internal/input/csvout"
	"github.com/imprint/imprint/internal/input/dataset"
)

// This file spells a variable's values, in the codebook as in the rows.

// describe fills in the codebook.
func (f *file) describe() {
	// The title's field is of a fixed size and often holds leftovers, so one that is no text is passed over.
	title, _ := f.charset.Decode(unpadded(f.title))
	f.book.Title = codebook.Words(string(title))
	for _, v := range f.variables {
		v.Name, v.Label = f.text(v.name), codebook.Words(f.text(v.label))
		f.book.Variables = append(f.book.Variables, &v.Variable)
		codes := v.missing
		if v.hasRange {
			v.Missing, codes = []string{f.spellRange(codes[0], codes[1])}, codes[2:]
		}
		for _, stored := range codes {
			if code := strings.TrimSpace(f.code(v, stored)); code != "" {
				v.Missing = append(v.Missing, code)
			}
		}
		for _, labels := range v.labels {
			for _, l := range labels {
				if f.Err != nil {
					return
				}
				f.Fail(f.book.AddAnswer(&v.Variable, f.code(v, l.value), f.text(l.text)))
			}
		}
	}
}

// findWeight names the weight in the codebook, once the names are final.
func (f *file) findWeight() {
	if f.weightSlot == 0 {
		return
	}
	if v := f.variableAt(f.weightSlot); v != nil && v.width == 0 {
		f.book.Survey.Weight = v.Name
	}
}

func (f *file) code(v *variable, stored []byte) string {
	if v.width > 0 {
		return f.text(stored)
	}
	return string(f.appendNumber(nil, v, f.number(stored)))
}

// SPSS writes LOWEST, HIGHEST and "no value" as the very greatest numbers.
func isBeyondNumbers(x float64) bool { return !(math.Abs(x) < 1.79769313486231e308) }

func (f *file) spellRange(low, high []byte) string {
	end := func(stored []byte) string {
		if x := f.number(stored); !isBeyondNumbers(x) {
			return string(csvout.AppendFloat(nil, x, 64))
		}
		return ""
	}
	if end(low)+end(high) == "" {
		return dataset.SpellRange("-1e309", "")
	}
	return dataset.SpellRange(end(low), end(high))
}

// isMissing reports whether a number is among a variable's missing values.
func (f *file) isMissing(v *variable, x float64) bool {
	if v.hasRange && !(x < f.number(v.missing[0])) && !(x > f.number(v.missing[1])) {
		return true
	}
	return slices.ContainsFunc(v.missing, func(stored []byte) bool { return f.number(stored) == x })
}

// epoch is 14 October 1582, from which dates count seconds.
const epoch = -12219379200

// timeFormats has the print formats that make a number a date or a time.
var timeFormats = [256]func(csvout.Moment, []byte) []byte{
	20: asDate, 23: asDate, 24: asDate, 28: asDate, 29: asDate, 30: asDate, 38: asDate, 39: asDate,
	22: asDateTime, 41: asDateTime,
	21: csvout.Moment.AppendClock, 25: csvout.Moment.AppendClock, 40: csvout.Moment.AppendClock,
}

func asDate(m csvout.Moment, row []byte) []byte {
	m.Seconds += epoch
	return m.AppendDate(row)
}

func asDateTime(m csvout.Moment, row []byte) []byte {
	m.Seconds += epoch
	return m.AppendDateTime(row)
}

// appendNumber appends a numeric variable's value. Among dates, a missing value stays a number, as missing lists it.
func (f *file) appendNumber(row []byte, v *variable, x float64) []byte {
	if isBeyondNumbers(x) {
		return row
	}
	if write := timeFormats[v.format]; write != nil && !f.isMissing(v, x) {
		// So far from the epoch, a float tells only hundredths of a millisecond apart.
		m := csvout.MomentOf(int64(math.Round(x*1e5)), 1e5, 0)
		if math.Abs(x) < 1e12 && (csvout.Moment{Seconds: m.Seconds + epoch}).IsDate() {
			return write(m, row)
		}
	}
	return csvout.AppendFloat(row, x, 64)
}
