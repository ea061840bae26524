package cite

import (
	"bytes"
	"slices"

	"github.com/imprint/imprint/internal/base/pattern"
	"go.yaml.in/yaml/v3"
)

// A Tag is a meta element, or a field of a BibTeX or RIS entry.
type Tag struct{ Name, Content string }

// Highwire returns the meta tags that Google Scholar and Zotero read.
func (w Work) Highwire() []Tag {
	tags := []Tag{{"citation_title", w.Title}}
	for _, a := range w.Authors {
		tags = append(tags, Tag{"citation_author", a.Inverted()})
		if a.ORCID != "" {
			tags = append(tags, Tag{"citation_author_orcid", a.ORCID})
		}
	}
	tags = append(tags, []Tag{
		{"citation_publication_date", w.slashedDate()}, {"citation_language", w.Language},
		{"citation_public_url", w.URL},
	}...)
	if w.Chapter != nil { // with the report's DOI or PDF file, an index would take the two for one
		return append(tags, Tag{"citation_inbook_title", w.Chapter.ReportTitle}, Tag{"citation_publisher", w.Publisher})
	}
	tags = append(tags, Tag{"citation_technical_report_institution", w.Publisher},
		Tag{"citation_technical_report_number", w.Version.Folder()})
	if w.DOI != "" {
		tags = append(tags, Tag{"citation_doi", w.DOI})
	}
	if w.PDF != "" {
		tags = append(tags, Tag{"citation_pdf_url", w.PDF})
	}
	return tags
}

// LinkedData describes the report and its dataset, or else the chapter, and the page's FAQ for JSON-LD.
func (w Work) LinkedData() map[string]any {
	publisher := object{"@type": "Organization", "name": w.Publisher}
	if w.Website != "" {
		publisher["url"] = w.Website
	}
	report := object{
		"@type": "Report", "@id": w.URL, "url": w.URL, "name": w.Title, "headline": w.Title, "abstract": w.Summary,
		"inLanguage": w.Language, "version": w.Version.String(), "datePublished": w.FirstDate, "dateModified": w.Date,
		"author": each(w.Authors, schemaAuthor), "publisher": publisher, "isBasedOn": object{"@id": w.DataURL},
	}
	if w.DOI != "" {
		report["identifier"] = w.DOIURL()
	}
	if w.Translators != nil {
		report["translator"] = each(w.Translators, schemaAuthor)
	}
	graph := []object{report, w.dataset(publisher)}
	if c := w.Chapter; c != nil {
		report["@type"], report["position"] = "Chapter", c.Number
		report["isPartOf"] = object{"@type": "Report", "@id": c.ReportURL, "url": c.ReportURL, "name": c.ReportTitle}
		delete(report, "identifier")
		graph = graph[:1]
	}
	var questions []object
	for _, q := range w.Questions {
		answer := object{"@type": "Answer", "text": q.Answer}
		questions = append(questions, object{"@type": "Question", "name": q.Question, "acceptedAnswer": answer})
	}
	if questions != nil {
		faq := object{"@type": "FAQPage", "@id": w.URL + "#faq", "inLanguage": w.Language, "mainEntity": questions}
		graph = append(graph, faq)
	}
	return object{"@context": "https://schema.org", "@graph": graph}
}

// cffDOI matches the DOIs that CFF's schema allows. Any other DOI is written as a URL.
var cffDOI = pattern.Lazy(`^[A-Za-z0-9:/_;.()\[\]\\-]+$`)

// CFF writes a CITATION.cff for the bundle.
func (w Work) CFF() []byte {
	file := struct {
		CFF         string `yaml:"cff-version"`
		Message     string
		Type        string
		Title       string
		Abstract    string `yaml:",omitempty"`
		Authors     []object
		Version     string
		Date        string `yaml:"date-released"`
		URL         string
		DOI         string   `yaml:",omitempty"`
		Identifiers []object `yaml:",omitempty"`
		License     string   `yaml:",omitempty"`
	}{
		CFF: "1.2.0", Message: "If you use this report or its data, cite it as below. The data: " + w.Credit,
		Type: "dataset", Title: w.Title, Abstract: w.Summary, Version: w.Version.String(),
		Date: w.Date, URL: w.URL, DOI: w.DOI,
	}
	for i, a := range w.Authors {
		if slices.Index(w.Authors, a) == i { // the schema allows no two alike
			file.Authors = append(file.Authors, cffKeys.of(a))
		}
	}
	if w.DOI != "" && !cffDOI().MatchString(w.DOI) {
		file.DOI, file.Identifiers = "", []object{{"type": "url", "value": w.DOIURL()}}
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
