package dataset

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
)

// This file says why a cell is not read as a number, and how to keep its value.

var (
	manyMarks = pattern.Lazy(`^[+-]?[0-9]{1,3}([.,' \x{a0}\x{202f}][0-9]{3})+([.,][0-9]+)?$`)
	// affixedNumber is one number, with signs or a short word before or after it.
	affixedNumber = pattern.Lazy(`^([^\pN]{0,12}?)([0-9](?:[0-9.,' ]*[0-9])?)([^\pN]{0,12})$`)
)

func (t *Table) notNumber(column *Column, code int) error {
	value, line, owner := column.Values[code], t.posOf(column, code).Line, t.owner(column)
	if owner.parts != nil {
		owner = owner.partAt(column.Codes.First(uint32(code))).Table
	}
	fault := owner.numberFault(column, value, line)
	return owner.faultAt(line, fmt.Errorf("%s in column %s %w", diag.Quote(value), diag.Quote(column.Name), fault))
}

// numberFault ends a sentence about a cell. It proposes missing only for a cell without a value, so that none is lost.
func (t *Table) numberFault(column *Column, cell string, line int) error {
	switch value := fold.Digits(column.stripped(cell)); {
	case eitherMark().MatchString(value):
		mark := value[len(value)-4 : len(value)-3]
		return dialectErrorf(
			`is in doubt; set decimal = "%s" if it has three decimals, or thousands = "%[1]s" if it is a whole number`,
			mark)
	case decimal.Parse(strings.Replace(value, ",", ".", 1)) != nil:
		return dialectErrorf(`does not use the decimal mark "%s"; use one mark throughout the file, and set decimal`,
			t.Dialect.Decimal)
	case manyMarks().MatchString(value):
		mark := strings.TrimLeft(plainSpaces.Replace(value), "+-0123456789")[:1]
		return dialectErrorf(`has separators between its digits; set thousands = "%s", and decimal if that is a comma`,
			mark)
	case len(calendar.FormatsThatRead([]string{value})) > 0:
		return fmt.Errorf(
			"is a date, not a number; read it with date(), and compare it with a date, as in date(%s) >= date(\"2024-10-15\")",
			column.Name)
	case HoldsValue(value):
		return errors.New("is not a plain number; " + PlainNumberRemedy(column, cell))
	case t.side:
		return errors.New(
			"is not a number; correct it, or leave the cell empty (a joined column can list it in missing, under [columns])")
	}
	return fmt.Errorf(
		"is not a number; correct it, add it to missing if it stands for an empty cell or, if the row is not data, set %s",
		t.SkipSetting(line))
}

// HoldsValue reports whether a cell has digits, and is not a spreadsheet's error such as #DIV/0!.
func HoldsValue(cell string) bool {
	isError := strings.HasPrefix(cell, "#") && strings.HasSuffix(cell, "!")
	return !isError && strings.ContainsFunc(cell, unicode.IsDigit)
}

// PlainNumberRemedy says how to read a cell such as "$5" or "(12)" as a plain number.
func PlainNumberRemedy(column *Column, cell string) string {
	match := affixedNumber().FindStringSubmatch(fold.Digits(column.stripped(cell)))
	if match == nil || strings.ContainsAny(match[1], "<>≤≥＜＞") || strings.Contains(match[3], "+") {
		return "write the one value that it stands for like -12.5, in at most 400 digits, " +
			"or else use the column as text"
	}
	_, before := cutSign(match[1])
	number, after := match[2], match[3]
	switch {
	case strings.ContainsAny(before, "(（") && strings.ContainsAny(after, ")）"):
		return fmt.Sprintf("write -%s if its brackets mean a minus, and else %[1]s", number)
	case strings.ContainsAny(before, "–▲△") || after == "-":
		return "write -" + number
	}
	texts := slices.Clone(column.Strip)
	for _, text := range []string{strings.TrimRight(before, "+-. "), strings.TrimSpace(after)} {
		if text != "" {
			texts = append(texts, text)
		}
	}
	if len(texts) == len(column.Strip) || slices.ContainsFunc(texts, IsPartOfNumber) {
		return "write " + number
	}
	remedy := fmt.Sprintf("set %q = { strip = [%s] } under [columns]", column.Name, diag.QuoteSome(texts))
	if unit := strings.TrimSpace(after); strings.ContainsFunc(unit, unicode.IsLetter) {
		return fmt.Sprintf("%s or, if %s is a multiplier or another unit than the column's, write the scaled number",
			remedy, diag.Quote(unit))
	}
	return remedy
}

// IsPartOfNumber reports whether a text is only digits, signs and marks, so that stripping it would change a value.
func IsPartOfNumber(text string) bool {
	return strings.Trim(fold.Digits(text), "0123456789+-.,"+arabicDecimal+fold.Blank) == ""
}
