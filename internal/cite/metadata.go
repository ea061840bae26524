package cite

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Tag is a meta element.
type Tag struct{ Name, Content string }

// Highwire returns the meta tags that Google Scholar and Zotero read.
func (w Work) Highwire() []Tag {
	tags := []Tag{{"citation_title", w.Title}}
	for _, author := range w.Authors {
		tags = append(tags, Tag{"citation_author", author})
	}
	tags = append(tags,
		Tag{"citation_publication_date", strings.ReplaceAll(w.Date, "-", "/")}, Tag{"citation_technical_report_institution", w.Publisher},
		Tag{"citation_technical_report_number", w.Version.Folder()}, Tag{"citation_language", w.Language}, Tag{"citation_public_url", w.URL},
	)
	if w.DOI != "" {
		tags = append(tags, Tag{"citation_doi", w.DOI})
	}
	if w.PDF != "" {
		tags = append(tags, Tag{"citation_pdf_url", w.PDF})
	}
	return tags
}

// LinkedData describes the report, its dataset and its FAQ for JSON-LD.
func (w Work) LinkedData() map[string]any {
	// report.toml does not say whether an author is a person or an organisation, so no type is claimed.
	var authors []object
	for _, author := range w.Authors {
		authors = append(authors, object{"name": author})
	}
	publisher := object{"@type": "Organization", "name": w.Publisher}
	report := object{
		"@type": "Report", "@id": w.URL, "url": w.URL, "name": w.Title, "headline": w.Title, "abstract": w.Summary, "inLanguage": w.Language,
		"version": w.Version.String(), "datePublished": w.FirstDate, "dateModified": w.Date,
		"author": authors, "publisher": publisher, "isBasedOn": object{"@id": w.DataURL},
	}
	if w.DOI != "" {
		report["identifier"] = "https://doi.org/" + w.DOI
	}
	creators := authors
	if w.Creator != "" {
		creators = []object{{"name": w.Creator}}
	}
	graph := []object{report, {
		"@type": "Dataset", "@id": w.DataURL, "url": w.URL, "name": w.Title, "description": cmp.Or(w.Summary, w.Title), "version": w.Version.String(),
		"creator": creators, "creditText": w.Credit, "license": cmp.Or(LicenseURL(w.License), w.License), "publisher": publisher, "isAccessibleForFree": true,
		"distribution": object{"@type": "DataDownload", "encodingFormat": "application/zip", "contentUrl": w.DataURL},
	}}
	var questions []object
	for _, q := range w.Questions {
		questions = append(questions, object{"@type": "Question", "name": q.Question, "acceptedAnswer": object{"@type": "Answer", "text": q.Answer}})
	}
	if questions != nil {
		graph = append(graph, object{"@type": "FAQPage", "@id": w.URL + "#faq", "inLanguage": w.Language, "mainEntity": questions})
	}
	return object{"@context": "https://schema.org", "@graph": graph}
}

// CFF writes a CITATION.cff for the bundle.
func (w Work) CFF() []byte {
	type name struct{ Name string }
	file := struct {
		CFF      string `yaml:"cff-version"`
		Message  string
		Type     string
		Title    string
		Abstract string `yaml:",omitempty"`
		Authors  []name
		Version  string
		Date     string `yaml:"date-released"`
		URL      string
		DOI      string `yaml:",omitempty"`
		License  string `yaml:",omitempty"`
	}{
		CFF: "1.2.0", Message: "If you use this report or its data, cite it as below. The data: " + w.Credit, Type: "dataset",
		Title: w.Title, Abstract: w.Summary, Version: w.Version.String(), Date: w.Date, URL: w.URL, DOI: w.DOI,
	}
	for _, author := range w.Authors {
		if !slices.Contains(file.Authors, name{author}) { // the schema allows no two alike
			file.Authors = append(file.Authors, name{author})
		}
	}
	if LicenseURL(w.License) != "" {
		file.License = w.License
	}
	var b bytes.Buffer
	encoder := yaml.NewEncoder(&b)
	encoder.SetIndent(2)
	encoder.Encode(file) // strings into a buffer cannot fail
	return b.Bytes()
}
