package bundle

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/cite"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
)

type object = map[string]any

// dataPackage describes the CSV files as version 2 of the Data Package standard does.
// What the standard has no words for is under keys that start with "imprint:".
func (b Bundle) dataPackage() []byte {
	m := b.Result.Metrics
	dataset := b.resource("dataset", m.Dataset.Name, m.Dataset.File)
	dataset["schema"] = schema(b.Result.Fields[m.Dataset.Name], m.Dataset.Dialect, m.Dataset.Missing, m.Dataset.Key)
	if m.Dataset.Where != "" {
		dataset["imprint:where"] = m.Dataset.Where
	}
	resources := []object{dataset}
	for i, name := range slices.Sorted(maps.Keys(m.Tables)) {
		resource := b.resource(fmt.Sprint("side-table-", i+1), name, m.Tables[name])
		if j := m.Joins[name]; j != nil {
			own, theirs := j.Columns()
			resource["schema"] = schema(b.Result.Fields[name], m.Tables[name].Dialect, nil, nil)
			resource["imprint:join"] = object{"as": j.As, "datasetFields": own, "fields": theirs}
		}
		resources = append(resources, resource)
	}
	var contributors []object
	for _, author := range b.Work.Authors {
		contributors = append(contributors, object{"title": author, "roles": []string{"creator"}})
	}
	// A licence in free words is in the README. The standard asks for a name or
	// a path, but its Python library refuses a licence without both.
	license := object{"name": "notspecified", "title": b.Work.License, "path": "README.txt"}
	if address := cite.LicenseURL(b.Work.License); address != "" {
		license = object{"name": b.Work.License, "path": address}
	}
	return metrics.JSON(object{
		"$schema": "https://datapackage.org/profiles/2.0/datapackage.json", "name": strings.ToLower(m.Report),
		"title": b.Work.Title, "version": m.Version.String(), "homepage": b.Work.URL, "contributors": contributors,
		"licenses": []object{license}, "sources": []object{{"title": b.Work.Credit}}, "resources": resources,
	})
}

func (b Bundle) resource(name, file string, f metrics.File) object {
	dialect := object{"delimiter": f.Dialect.Delimiter, "quoteChar": `"`, "doubleQuote": true, "headerRows": []int{f.Dialect.HeaderLine}}
	if f.Dialect.SkipLines != nil {
		dialect["commentRows"] = f.Dialect.SkipLines
	}
	return object{
		"name": name, "type": "table", "path": layout.DataFile(b.Spec.Report, file), "format": "csv", "mediatype": "text/csv",
		"encoding": f.Dialect.Encoding, "hash": "sha256:" + f.SHA256,
		"dialect": dialect,
	}
}

// schema is the dictionary of a file's columns.
func schema(columns []figures.Field, d metrics.Dialect, missing, key []string) object {
	missing = append([]string{""}, missing...)
	var fields []object
	primary := make([]string, len(key))
	for _, column := range columns {
		fields = append(fields, field(column, d, missing))
		if at := fold.Index(key, column.Name); at >= 0 {
			primary[at] = column.Name
		}
	}
	schema := object{"missingValues": missing, "fields": fields}
	if key != nil {
		schema["primaryKey"] = primary
	}
	return schema
}

// field describes a column. It is a number or a date if the report reads it as one.
func field(column figures.Field, d metrics.Dialect, missing []string) object {
	f := object{"name": column.Name, "type": "string"}
	set := func(key, value string) {
		if value != "" {
			f[key] = value
		}
	}
	set("description", column.Description)
	set("imprint:separator", column.Separator)
	if column.Missing != nil {
		f["missingValues"] = slices.Concat(missing, column.Missing)
	}
	switch {
	case column.Numeric:
		f["type"], f["decimalChar"] = "number", d.Decimal
		set("groupChar", d.Thousands)
		if column.Strip != nil {
			f["bareNumber"], f["imprint:strip"] = false, column.Strip
		}
	case column.Dated:
		f["type"] = "date"
		set("format", column.Date)
	default:
		set("imprint:date", column.Date)
	}
	return f
}
