package scaffold

import (
	"cmp"
	"math/big"
	"slices"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// How much a chart can show.
const (
	maxBars      = 20 // texts or years
	maxSteps     = 7  // whole numbers, as on a scale of answers
	maxScore     = 10 // the top of a scale that may have more steps
	maxCommonest = 10 // of a column with more than maxBars
	maxLabel     = 80 // characters
)

var (
	codeName = pattern.Lazy(`(?i)(?:^|[^a-z])(?:id|uuid|code|zip|zipcode|postcode|phone)$|^(?:no|nr|#|index)\.?$|编号|序号|編號|番号`)
	codeCell = pattern.Lazy(`^0[0-9]+$|^[0-9]{13,}$`)
	dateCell = pattern.Lazy(`^[0-9]{1,4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,4}`)
)

// isCode reports whether a column names things, though it may do so with digits.
func isCode(name string, values []string) bool {
	return codeName().MatchString(splitCamelCase(name)) || slices.ContainsFunc(values, codeCell().MatchString)
}

// A value is one of a column's filled cells, in all its spellings.
type value struct {
	text   string
	code   int
	rows   int
	number *big.Rat // in a numeric column
}

// tally returns a column's values, the commonest first, and how many rows have one.
func tally(column *dataset.Column) (values []value, filled int) {
	counts := column.Counts()
	index := map[string]int{}
	for code := 1; code < len(counts); code++ {
		key := fold.Key(column.Values[code])
		if _, seen := index[key]; !seen {
			index[key], values = len(values), append(values, value{text: column.Values[code], code: code})
		}
		values[index[key]].rows += counts[code]
	}
	slices.SortFunc(values, func(a, b value) int { return cmp.Or(b.rows-a.rows, cmp.Compare(a.text, b.text)) })
	return values, column.Codes.Len() - counts[0]
}

// examine proposes what to show of a column. It returns nil if nothing, and
// then leaves a note that says why, or a problem.
func (p *proposal) examine(column *dataset.Column, problems *diag.List) *topic {
	values, filled := tally(column)
	t := &topic{Column: column.Name, Expr: rowexpr.Spell(column.Name), Blanks: filled < p.sheet.Rows, size: len(values)}
	unique := len(values) == p.sheet.Rows
	numeric := slices.Contains(p.sheet.numeric, column.Name)
	suspects, check := datalint.Markers(column), diag.EmptyMarker
	if numeric {
		numbers, err := p.sheet.Numbers(column)
		if problems.Add(diag.Pos{}, err) {
			return nil
		}
		for i := range values {
			values[i].number = numbers[values[i].code]
		}
		suspects, check = datalint.NoAnswerCodes(column, numbers), diag.NoAnswerCode
	}
	if len(values) > 1 {
		if dated, holdsDates := p.examineDates(t, column, numeric); holdsDates {
			return dated
		}
	}
	switch {
	case len(values) == 0:
		return p.omit(column, "it is empty")
	case len(values) == 1 && !t.Blanks:
		return p.omit(column, "all its rows are the same")
	case unique && (isCode(column.Name, nil) || numeric && isSerial(values)):
		p.Key = cmp.Or(p.Key, column.Name)
		return p.omit(column, "it numbers or names the rows")
	case isCode(column.Name, nil) && values[0].rows > 1 && 10*len(values) > 9*filled:
		return p.omitAt(column, values[0].code, "it seems to name the rows, yet %s is in %d of them; check that no row is repeated", diag.Quote(values[0].text), values[0].rows)
	case len(values) == 1 && utf8.RuneCountInString(values[0].text) <= maxLabel:
		// In a column of checkboxes, the empty cells are the other answer.
		t.Checkbox, t.Blanks, t.Charted, t.Example = true, false, true, values[0].text
	case numeric:
		t = p.examineNumbers(t, values)
	default:
		t = p.examineTexts(t, column, values, filled)
	}
	for _, code := range suspects {
		text := column.Values[code]
		if id := check.Of(column.Name, text); t != nil && !p.vouches(id, text) {
			return p.omitAt(column, code, "%s may stand for an empty cell; if so, give --missing=%[1]s, which holds for every column, and if not, --accept=%q", diag.Quote(text), id)
		}
	}
	return t
}

// vouches reports whether the user has said that a text is data. With an
// empty --missing all are, and the report has to say so too.
func (p *proposal) vouches(id diag.ID, text string) bool {
	known := fold.Contains(p.Unseen, text) || fold.Contains(p.Accept, id.String())
	if !known && !p.sheet.guessed && len(p.sheet.missing) == 0 {
		p.Accept, known = append(p.Accept, id.String()), true
	}
	return known
}

func all[T any](items []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !ok(item) })
}
