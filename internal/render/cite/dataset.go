package cite

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/project/author"
	"github.com/imprint/imprint/internal/project/urls"
)

// Google's Dataset Search takes only a description of so many characters.
const shortestDescription, longestDescription = 50, 5000

// dataset describes the report's data as schema.org's Dataset.
func (w Work) dataset(publisher object) object {
	return object{
		"@type": "Dataset", "@id": w.DataURL, "url": w.URL, "name": w.Title, "version": w.Version.String(),
		"description": w.description(), "creator": each(w.creators(), schemaAuthor), "creditText": w.Credit,
		"license": w.schemaLicense(), "publisher": publisher, "isAccessibleForFree": true,
		"distribution": object{"@type": "DataDownload", "encodingFormat": "application/zip", "contentUrl": w.DataURL},
	}
}

// description is the summary. One that is too short is followed by the data's credit, and then by where the data is.
func (w Work) description() string {
	text := cmp.Or(w.Summary, w.Title)
	for _, more := range []string{w.Credit, w.URL, w.DataURL} {
		if utf8.RuneCountInString(text) < shortestDescription {
			text += " — " + more
		}
	}
	if characters := []rune(text); len(characters) > longestDescription {
		return string(characters[:longestDescription-1]) + "…"
	}
	return text
}

// creators returns who made the data. A name that is not an author's is taken for an organisation's, as in authors.
func (w Work) creators() []author.Author {
	if w.Creator == "" {
		return w.Authors
	}
	isCreator := func(a author.Author) bool { return a.String() == w.Creator || a.Inverted() == w.Creator }
	if at := slices.IndexFunc(w.Authors, isCreator); at >= 0 {
		return w.Authors[at : at+1]
	}
	return []author.Author{{Name: w.Creator}}
}

// schemaLicense is an address or a CreativeWork, since schema.org allows no plain text.
func (w Work) schemaLicense() any {
	if address := cmp.Or(LicenseURL(w.License), w.License); urls.IsWeb(address) {
		return address
	}
	return object{"@type": "CreativeWork", "name": w.License}
}
