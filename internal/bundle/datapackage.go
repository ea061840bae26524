package bundle

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/cite"
	"github.com/imprint/imprint/internal/fold"
	"github.com/imprint/imprint/internal/layout"
	"github.com/imprint/imprint/internal/metrics"
)

type object = map[string]any

// dataPackage describes the CSV files as version 2 of the Data Package standard does.
func (b Bundle) dataPackage() []byte {
	m := b.Result.Metrics
	dataset := b.resource("dataset", m.Dataset.Name, m.Dataset.File)
	dataset["schema"] = b.schema()
	resources := []object{dataset}
	for i, name := range slices.Sorted(maps.Keys(m.Tables)) {
		resources = append(resources, b.resource(fmt.Sprint("side-table-", i+1), name, m.Tables[name]))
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

// schema is the dictionary of columns. One is a number if the report reads it as one.
func (b Bundle) schema() object {
	d := b.Result.Metrics.Dataset
	schema := object{"missingValues": append([]string{""}, d.Missing...)}
	var fields []object
	for _, column := range b.Result.Header {
		field := object{"name": column, "type": "string"}
		if fold.Contains(b.Result.Numeric, column) {
			field["type"], field["decimalChar"] = "number", d.Dialect.Decimal
			if d.Dialect.Thousands != "" {
				field["groupChar"] = d.Dialect.Thousands
			}
		}
		if name, ok := metrics.Lookup(b.Spec.Columns, column); ok {
			field["description"] = b.Spec.Columns[name]
		}
		if d.Key != "" && fold.Equal(d.Key, column) {
			schema["primaryKey"] = []string{column}
		}
		fields = append(fields, field)
	}
	schema["fields"] = fields
	return schema
}
