package datalint

import (
	"cmp"

	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/input/dataset"
)

// timeName is how a column of years or dates is usually headed.
var timeName = pattern.Lazy(
	`(?i)(?:^|[^a-z])(?:year|yr|date|period|time|jahr|année|annee|año|ano|jaar)(?:$|[^a-z])|年|سنة|عام|год`)

// startsWithYear matches 2020, 2020/21, 2020-07-01 and 2020年, and a name such as pop2020 or people_2020.
var startsWithYear = pattern.Lazy(`^\D*(?:19|20)[0-9]{2}(?:$|\D)`)

// peopleName is how a census usually heads its numbers.
var peopleName = pattern.Lazy(`(?i)^(?:pop|people|persons|residents|inhabitants|einwohner|habitant|poblaci)|人口|السكان`)

// IsNameOfPeople reports whether a column seems to say how many people each row stands for.
func IsNameOfPeople(column string) bool { return peopleName().MatchString(column) }

// ColumnOfYears returns one of some columns in which a population's rows are of several years, or nil. So is the table,
// if it could not be read.
func ColumnOfYears(t *dataset.Table, names []string, rows rowexpr.Set) *dataset.Column {
	if t == nil {
		return nil
	}
	for _, name := range names {
		column := t.Column(name)
		if column == nil {
			continue
		}
		// A column of counts may hold numbers such as 1987 by chance, but hardly nothing else.
		if !timeName().MatchString(name) && !all(column.Values[1:], startsWithYear().MatchString) {
			continue
		}
		first := ""
		for row := range rows.Rows() {
			first = cmp.Or(first, column.Cell(row))
			if cell := column.Cell(row); cell != "" && cell != first {
				return column
			}
		}
	}
	return nil
}
