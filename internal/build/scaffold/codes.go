package scaffold

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file finds what a questionnaire writes for no answer. What one column alone suggests is left to the user.

// several is in how many columns a text or number must look like no answer to be taken for that.
const several = 3

// recurring lists the values that find picks in several of the named columns, in the order of the file.
func (s *sheet) recurring(names []string, find func(*dataset.Column) (codes []int)) (values []string) {
	columns := map[string]int{}
	for _, name := range names {
		for _, code := range find(s.Column(name)) {
			value := s.Column(name).Values[code]
			columns[fold.Key(value)]++
			if columns[fold.Key(value)] == several && !fold.Contains(s.vouched, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// findRecurringMarkers adds a text such as n/a to s.missing.
func (s *sheet) findRecurringMarkers() { s.addMissing(s.recurring(s.names, datalint.Markers)...) }

// recurringCodes finds numbers such as -1 or 99.
func (s *sheet) recurringCodes(names []string) []string {
	return s.recurring(names, func(column *dataset.Column) []int {
		if !s.guessed || !slices.Contains(s.numeric, column.Name) {
			return nil
		}
		numbers, _ := s.Numbers(column) // examine reports the error
		labels := s.labelsOf(column.Name)
		isBare := func(code int) bool { return labels[fold.Key(column.Values[code])] == "" }
		return filter(datalint.NoAnswerCodes(column, numbers), isBare)
	})
}

// withoutCodes takes the questionnaire's codes out of a numeric column's values, and notes them in its topic. A code
// must be a suspect in this column too, or else lie well outside a short scale.
func (p *proposal) withoutCodes(t *topic, values []value, suspects []int) []value {
	real := filter(values, func(v value) bool { return !slices.Contains(p.codes, v.text) })
	isScale := all(real, func(v value) bool { return isWholeIn(v.number, 0, maxScore) })
	isApart := func(v value) bool {
		below := new(big.Rat).Sub(v.number, big.NewRat(1, 1))
		return all(real, func(other value) bool { return other.number.Cmp(below) < 0 })
	}
	return filter(values, func(v value) bool {
		isCode := slices.Contains(p.codes, v.text) && len(real) > 0 && !t.isLabelled(v.text) &&
			(slices.Contains(suspects, v.code) || isScale && (v.number.Sign() < 0 || isApart(v)))
		if isCode {
			t.Codes, t.Blanks = append(t.Codes, v.text), true
		}
		return !isCode
	})
}

// noteCodes tells the user of the codes that were taken for no answer, and of answers that need labels
// or an order.
func (p *proposal) noteCodes() {
	var with, coded, unordered []string
	for _, t := range p.Topics {
		if slices.ContainsFunc(t.Codes, func(code string) bool { return slices.Contains(p.codes, code) }) {
			with = append(with, t.Column)
		}
		if b := t.Battery; b != nil && b.Ticked == "" && t.Order == nil && !t.Coded && t.values[0].number == nil {
			unordered = append(unordered, b.Stem)
		}
		if t.Coded && t.Members == nil {
			coded = append(coded, t.Column)
		}
	}
	if with != nil {
		p.note(
			"%s seems to stand for no answer, so it is left out of %d of the questions; if it is an answer, take it out of [columns] in report.toml",
			diag.QuoteSome(p.codes), len(with))
	}
	if unordered != nil {
		p.note("the answers to %s are stacked by the alphabet; if they are a scale, give their group an order",
			diag.QuoteSome(unordered))
	}
	if len(coded) >= several {
		p.note("the answers to %d questions are numbers; give them their words under [members] in %s",
			len(coded), paths.LabelsFile(p.Report, "en"))
	}
}

// areTickedCodes reports whether cells that could be decimals are the codes of ticked answers: each pair such as 1,3
// rises, and has two codes that also stand alone. Halves, such as 1,5 and 2,5, all end alike.
func areTickedCodes(cells []string) bool {
	seconds, alone := map[string]bool{}, fold.NewSet(cells...)
	for _, cell := range cells {
		first, second, isPair := strings.Cut(cell, ",")
		a, errFirst := strconv.Atoi(first)
		b, _ := strconv.Atoi(second)
		if errFirst != nil || isPair && (a >= b || !alone.Has(first) || !alone.Has(second)) {
			return false
		} else if isPair {
			seconds[second] = true
		}
	}
	return len(seconds) > 1
}
