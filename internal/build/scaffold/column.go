package scaffold

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/datalint"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
	"github.com/imprint/imprint/internal/publish/personal"
)

// This file decides which columns get a section of the report. numbers.go, texts.go and dates.go decide what it shows.

// How much a chart can show.
const (
	maxBars      = 20  // texts or years
	maxSteps     = 7   // whole numbers, as on a scale of answers
	maxScore     = 10  // the top of a scale that may have more steps
	maxCommonest = 15  // of a column with more than maxBars
	maxListed    = 30  // answers, where a row may give several
	maxLabel     = 100 // characters
	maxQuestion  = 256 // characters, as in SPSS
)

var (
	codeName = pattern.Lazy(
		`(?i)(?:^|[^a-z])(?:id|uuid|code|zip|zipcode|postcode|phone)$|^(?:no|nr|#|index|idno|qkey|caseid|respid)\.?$|identifi(?:er|cation number)$|编号|序号|編號|番号`)
	codeCell = pattern.Lazy(`^0[0-9]+$|^[0-9]{13,}$`)
	dateCell = pattern.Lazy(`^[0-9]{1,4}[-/.年][0-9]{1,2}[-/.月][0-9]{1,4}`)
)

// isCodeName reports whether a column's name, such as storeId or zip, says that its values are codes.
func isCodeName(name string) bool { return codeName().MatchString(splitCamelCase(name)) }

func (t *topic) isCalledCode() bool { return isCodeName(t.Column) || isCodeName(t.Question) }

// holdsCodes reports whether a column names things, though it may do so with digits.
func holdsCodes(column *dataset.Column) bool {
	return isCodeName(column.Name) || slices.ContainsFunc(column.Values, codeCell().MatchString)
}

// A value is one of a column's filled cells, in all its spellings.
type value struct {
	text   string
	code   int
	rows   int
	number *big.Rat // in a numeric column
}

// tally returns a column's values, the commonest first.
func tally(column *dataset.Column) (values []value) {
	counts := column.Counts()
	index := map[string]int{}
	for code := 1; code < len(counts); code++ {
		key := fold.Key(column.Values[code])
		if _, seen := index[key]; !seen {
			index[key], values = len(values), append(values, value{text: column.Values[code], code: code})
		}
		values[index[key]].rows += counts[code]
	}
	slices.SortFunc(values, commonestFirst)
	return values
}

func commonestFirst(a, b value) int { return cmp.Or(b.rows-a.rows, cmp.Compare(a.text, b.text)) }

func countRows(values []value) (rows int) {
	for _, v := range values {
		rows += v.rows
	}
	return rows
}

// examine proposes what to show of a column. If there is nothing to show, it returns nil and leaves a note or a problem
// that says why.
func (p *proposal) examine(column *dataset.Column, problems *diag.List) *topic {
	values := tally(column)
	filled := countRows(values)
	t := &topic{Column: column.Name, Expr: rowexpr.Spell(column.Name), Blanks: filled < p.sheet.Rows, Report: p}
	t.Question, t.labels = withoutBoilerplate(p.sheet.variable(column.Name).Label), p.sheet.labelsOf(column.Name)
	numeric, isCoded := slices.Contains(p.sheet.numeric, column.Name), t.mostAreLabelled(values)
	suspects, check := datalint.Markers(column), diag.EmptyMarker
	if numeric {
		numbers, err := p.sheet.Numbers(column)
		if problems.Add(diag.Pos{}, err) {
			return nil
		}
		for i := range values {
			values[i].number = numbers[values[i].code].Rat()
		}
		suspects, check = datalint.NoAnswerCodes(column, numbers), diag.NoAnswerCode
		if !isCoded {
			values = p.withoutLabelledCodes(t, values)
		}
		values = p.withoutCodes(t, values, suspects)
	}
	suspects = filter(suspects, func(code int) bool {
		return !slices.Contains(t.Codes, column.Values[code]) && !(isCoded && t.isLabelled(column.Values[code]))
	})
	t.values = values
	if dated, holdsDates := p.examineDates(t, column, numeric); holdsDates {
		return dated
	}
	switch {
	case len(values) == 0:
		return p.omit(column, "it is empty")
	case filled < p.MinCount():
		return p.omit(column, "fewer than %d rows have a value, so min_count would hide it", p.MinCount())
	case differOnlyInCase(p.sheet.variable(column.Name)):
		return p.omit(column, "some of its codes differ only in case, and would be counted as one; recode them")
	case len(values) == 1 && !t.Blanks:
		return p.omit(column, "all its rows are the same")
	case len(values) == p.sheet.Rows && (t.isCalledCode() || numeric && isSerial(values)):
		p.Key = cmp.Or(p.Key, column.Name)
		return p.omit(column, "it numbers or names the rows")
	case isCodeName(column.Name) && values[0].rows > 1 && 10*len(values) > 9*filled:
		return p.omitAt(column, values[0].code,
			"it seems to name the rows, yet %s is in %d of them; check that no row is repeated",
			diag.Quote(values[0].text), values[0].rows)
	case len(values) == 1 && !t.mayBeCheckbox(column):
		return p.omit(column, "it holds only one answer, and the file does not say that its other rows mean no")
	case len(values) == 1 && fitsLabel(values[0].text):
		// In a column of checkboxes, the empty cells are the other answer.
		t.Checkbox, t.Blanks, t.Charted, t.Example = true, false, true, values[0].text
	case isCoded, len(values) <= maxBars && slices.ContainsFunc(values, t.isLabelledOtherwise):
		t.chartCodes(values)
	case numeric:
		p.examineNumbers(t, slices.Clone(values))
	default:
		t = p.examineTexts(t, column, values)
	}
	if t != nil {
		t = p.labelMembers(t, column)
	}
	for _, code := range suspects {
		text := column.Values[code]
		id := check.Of(column.Name, text)
		if t == nil || p.isAccepted(id, text) {
			continue
		}
		if p.sheet.guessed && column.Counts()[code] < t.MinRows { // someone wrote it in
			t.Codes, t.Blanks = append(t.Codes, text), true
			continue
		}
		if p.sheet.guessed {
			return p.omitAt(column, code,
				"%s may stand for an empty cell; if so, give --missing=%[1]s, which holds for every column, and if not, --accept=%q",
				diag.Quote(text), id)
		}
		p.Accept = append(p.Accept, id.String()) // an empty --missing says that every text is data
	}
	return t
}

// isAccepted reports whether the user has dismissed a finding about a text, with --unseen or --accept.
func (p *proposal) isAccepted(id diag.ID, text string) bool {
	return fold.Contains(p.Unseen, text) || fold.Contains(p.Accept, id.String())
}

// eligibleColumns returns the names of the columns that may get a figure. It leaves out, with a note, a column that
// looks personal or that merged cells have spoilt.
func (p *proposal) eligibleColumns(d Options, found []personal.Finding) []string {
	s, unfit := p.sheet, fold.Set{}
	found = filter(found, func(f personal.Finding) bool { return f.Holds != personal.Refusals })
	for position, name := range s.Header {
		column := s.Column(name)
		at := slices.IndexFunc(found, func(f personal.Finding) bool { return f.Column == name })
		switch {
		case at >= 0:
			p.note(`warning: no figure for %s: it seems to hold %s, which publish = "file" would make public for good`,
				diag.Quote(name), found[at].Holds)
		case column == nil || name == "":
			continue
		case d.Converted.MergedDownTo[position] > s.Records.Header+len(s.Dialect.SkipLines):
			p.omit(column,
				"its cells are merged down several rows, of which only the first has the value; unmerge and fill them in the workbook, or give it fill_down = true under [columns]")
		case d.Columns == nil && s.hasUnnamedValues(position+1):
			p.omit(column,
				"the next column has values and no name, as under a merged heading, so this one may hold only a part; give each column a name, or choose this one with --columns")
		default:
			continue
		}
		unfit.Add(name)
	}
	return slices.DeleteFunc(slices.Clone(s.names), unfit.Has)
}

// hasUnnamedValues reports whether the column at a position has no name, and a value in one of the first rows.
func (s *sheet) hasUnnamedValues(position int) bool {
	hasValue := func(row []string) bool { return position < len(row) && row[position] != "" }
	return position < len(s.Header) && s.Header[position] == "" && slices.ContainsFunc(s.Sample.Head, hasValue)
}

// filter returns a new list of the items that pass a test.
func filter[T any](items []T, ok func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !ok(item) })
}

func all[T any](items []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !ok(item) })
}
