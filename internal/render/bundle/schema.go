package bundle

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/calendar"
	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/metrics"
)

// This file describes columns to a reader that is stricter than Imprint: one that neither trims
// cells, ignores case nor knows other digits. A column has a type only if that reader gets the same values.

// schema is the dictionary of a file's columns.
func schema(columns []engine.Field, d metrics.Dialect, missing, key []string) object {
	missing = append([]string{""}, missing...)
	var fields []object
	primary, names := make([]string, len(key)), fieldNames(columns)
	for i, column := range columns {
		f := field(column, d, missing)
		f["name"] = names[i]
		if names[i] != column.Name {
			f["imprint:name"] = column.Name
		}
		fields = append(fields, f)
		if at := fold.Index(key, column.Name); at >= 0 && !column.Shadowed {
			primary[at] = names[i]
		}
	}
	schema := object{"missingValues": missing, "fields": fields}
	if key != nil {
		schema["primaryKey"] = primary
	}
	return schema
}

// fieldNames gives each column a name of its own, on one line.
func fieldNames(columns []engine.Field) (names []string) {
	inHeader, given := map[string]bool{}, map[string]bool{}
	for _, column := range columns {
		inHeader[column.Name] = true
	}
	for i, column := range columns {
		name := column.Name
		if strings.ContainsAny(name, "\r\n") {
			name = fold.Spaces(name)
		}
		for name == "" || given[name] || name != column.Name && inHeader[name] {
			name = fmt.Sprint(cmp.Or(name, "field"), "_", i+1)
		}
		names, given[name] = append(names, name), true
	}
	return names
}

// field describes a column. It is a number or a date if the report reads it as one.
func field(column engine.Field, d metrics.Dialect, missing []string) object {
	f := object{"type": "string"}
	set := func(key, value string) {
		if value != "" {
			f[key] = value
		}
	}
	set("description", column.Description)
	set("imprint:separator", column.Separator)
	own := slices.Concat(missing, column.Missing)
	listed := own
	for _, spelling := range column.Empties { // a range may empty thousands
		if !slices.Contains(listed, spelling) {
			own = append(own, spelling)
		}
	}
	if len(own) > len(missing) {
		f["missingValues"] = own
	}
	if column.Numeric && column.Strip != nil {
		f["imprint:strip"] = column.Strip
	}
	switch group, standard := groupChar(column, d); {
	case standard:
		f["type"], f["decimalChar"] = "number", d.Decimal
		set("groupChar", group)
		if column.Strip != nil {
			f["bareNumber"] = false
		}
	case column.Numeric:
		f["imprint:type"] = "number"
	case column.Dated && hasStandardDates(column):
		f["type"] = "date"
		set("format", column.Date)
	default:
		set("imprint:date", column.Date)
	}
	return f
}

// groupChar returns the mark between thousands, and whether the column holds numbers as the standard writes them.
func groupChar(column engine.Field, d metrics.Dialect) (mark string, standard bool) {
	if !column.Numeric {
		return "", false
	}
	marks := []string{d.Thousands}
	if d.Thousands == " " {
		marks = append(marks, "\u00a0", "\u202f")
	}
	fraction := `(?:` + regexp.QuoteMeta(d.Decimal) + `[0-9]*)?(?:[eE][+-]?[0-9]+)?`
	for _, mark := range marks {
		number := `(?:[0-9]|` + regexp.QuoteMeta(mark) + `)*` + fraction
		whole := `^[+-]?` + number + `$`
		if column.Strip != nil { // a strict reader would strip a minus sign along with the unit
			whole = `^[^\pN.,−－-]*[0-9]` + number + `\PN*$`
		}
		matches := regexp.MustCompile(whole).MatchString
		isOdd := func(value string) bool { return value != "" && !decimal.Digits(value) && !matches(value) }
		if !slices.ContainsFunc(column.Values, isOdd) {
			return mark, true
		}
	}
	return "", false
}

var goLayout = strings.NewReplacer("%Y", "2006", "%m", "1", "%d", "2", "%b", "Jan", "%B", "January")

func hasStandardDates(column engine.Field) bool {
	layout := goLayout.Replace(cmp.Or(column.Date, calendar.ISO))
	return !column.Padded && !slices.ContainsFunc(column.Values, func(value string) bool {
		_, err := time.Parse(layout, value)
		return value != "" && err != nil
	})
}
