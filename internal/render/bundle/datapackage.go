package bundle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/render/cite"
)

type object = map[string]any

// dataPackage describes the CSV files as version 2 of the Data Package standard does.
// What the standard has no words for is under keys that start with "imprint:".
func (b Bundle) dataPackage() []byte {
	m := b.Result.Metrics
	return metrics.JSON(object{
		"$schema": "https://datapackage.org/profiles/2.0/datapackage.json", "name": strings.ToLower(m.Report),
		"title": b.Work.Title, "version": m.Version.String(), "homepage": b.Work.URL,
		"licenses":     licenses(b.Work.License),
		"contributors": b.Work.Contributors(), "sources": []object{{"title": b.Work.Credit}},
		"resources": b.resources(),
	})
}

// resources describes the bundle's CSV files. The standard needs at least one, so the table of cells may stand in.
func (b Bundle) resources() (resources []object) {
	m := b.Result.Metrics
	files := m.Files()
	for _, s := range m.Sources() {
		for i, name := range s.Dataset.FileNames() {
			if file, ok := files[name].Bundled(); ok {
				resources = append(resources, b.datasetResource(s, i, file))
			}
		}
	}
	for i, name := range m.FileNames()[len(m.RowFiles()):] {
		file, ok := files[name].Bundled()
		if !ok || b.Result.Outlines[name].Names == nil {
			continue
		}
		resource := b.resource(fmt.Sprint("side-table-", i+1), name, file, nil, nil)
		for _, s := range slices.Backward(m.Sources()) { // the first that joins it has the last word
			if j := s.Joins[name]; j != nil {
				own, theirs := j.Columns()
				resource["imprint:join"] = object{"as": j.As, "datasetFields": own, "fields": theirs}
			}
		}
		resources = append(resources, resource)
	}
	if resources == nil {
		return []object{{"name": "cells", "type": "table", "path": cellsFile, "format": "csv", "mediatype": "text/csv"}}
	}
	return resources
}

// datasetResource describes one of a dataset's files. A further dataset has a licence and a source of its own.
func (b Bundle) datasetResource(s *metrics.Source, part int, file metrics.File) object {
	d, title := s.Dataset, "dataset"
	name, key := d.FileNames()[part], d.Key
	header := b.Result.Outlines[name].Names
	if slices.ContainsFunc(key, func(column string) bool { return !fold.Contains(header, column) }) {
		key = nil // an extract may lack the key's columns
	}
	place := slices.IndexFunc(b.Datasets, func(other *spec.Dataset) bool { return other.ID == s.Name })
	if place > 0 {
		title = fmt.Sprint("dataset-", place+1)
	}
	if d.Stack != nil {
		title = fmt.Sprint(title, "-part-", part+1)
	}
	r := b.resource(title, name, file, d.Missing, key)
	if place > 0 {
		own := b.Datasets[place]
		r["title"], r["licenses"], r["sources"] = s.Name, licenses(own.License), []object{{"title": own.Credit}}
	}
	if d.Where != "" {
		r["imprint:where"] = d.Where
	}
	return r
}

// licenses describes a licence. One in free words is in the README: the standard asks for a name or a path, but its
// Python library refuses a licence without both.
func licenses(license string) []object {
	if address := cite.LicenseURL(license); address != "" {
		return []object{{"name": license, "path": address}}
	}
	return []object{{"name": "notspecified", "title": license, "path": "README.txt"}}
}

// resource describes a file. The spellings of an empty cell and the key are the dataset's alone.
func (b Bundle) resource(name, file string, f metrics.File, missing, key []string) object {
	outline, columns := b.Result.Outlines[file], b.Result.Fields[file]
	for _, name := range outline.Names[len(columns):] { // a table that only lists members has no Fields
		columns = append(columns, engine.Field{Name: name})
	}
	r := object{
		"name": name, "type": "table", "path": paths.DataFile(b.Result.Metrics.Report, file),
		"format": "csv", "mediatype": "text/csv", "hash": "sha256:" + f.SHA256, "encoding": f.Dialect.Encoding,
		"dialect": dialect(f.Dialect, outline, slices.Equal(fieldNames(columns), outline.Names)),
		"schema":  schema(columns, f.Dialect, missing, key),
	}
	if other, ok := encodingNames[f.Dialect.Encoding]; ok {
		r["encoding"], r["imprint:encoding"] = other, f.Dialect.Encoding
	}
	return r
}

// encodingNames maps the WHATWG names that Python lacks, or takes for fewer characters, to names by which Python
// reads the file. All but the last are IANA's.
var encodingNames = map[string]string{
	"shift_jis": "MS_Kanji", "windows-874": "ISO-8859-11", "gbk": "GB18030", "big5": "Big5-HKSCS",
	"iso-8859-8-i": "ISO-8859-8", "x-mac-cyrillic": "mac-cyrillic",
}

// dialect says which rows are data. Unless the header gives each column a name of its own, it is left out like a title.
func dialect(d metrics.Dialect, outline engine.Outline, named bool) object {
	o := object{"delimiter": d.Delimiter, "quoteChar": `"`, "doubleQuote": true, "skipInitialSpace": true}
	leftOut := outline.LeftOut
	if named {
		o["headerRows"] = []int{outline.Header}
	} else {
		o["header"] = false
		for row := outline.Header; row > 0; row-- {
			leftOut = append([]int{row}, leftOut...)
		}
	}
	if leftOut != nil {
		o["commentRows"] = leftOut
	}
	if outline.Blanks > 0 {
		o["skipBlankRows"] = true // Frictionless's own, for blank rows that are too many to list
	}
	return o
}
