package cite

import (
	"maps"
	"strings"

	"github.com/imprint/imprint/internal/project/author"
)

// This file writes an author in each format. An organisation's name is never split or inverted.

func texAuthor(a author.Author) string {
	braced := func(name string) string { return "{" + texText(name) + "}" } // so that "Data and Society" is one name
	switch {
	case !a.IsPerson():
		return braced(a.Name)
	case a.Given == "":
		return braced(a.Family) + ", {}"
	case strings.Contains(a.Given, ",") || strings.Contains(strings.ToLower(" "+a.Given+" "), " and "):
		return braced(a.Family) + ", " + braced(a.Given)
	}
	return braced(a.Family) + ", " + texText(a.Given) // without braces, which would keep it from becoming initials
}

// risAuthor ends an organisation's name with a comma, as EndNote asks. Every reader
// splits a name at its first comma, and none can be escaped, so those inside are dropped.
func risAuthor(a author.Author) string {
	bare := strings.NewReplacer(",", " ").Replace
	if a.Given == "" {
		return oneLine(bare(a.String())) + ","
	}
	return oneLine(bare(a.Family)) + ", " + bare(a.Given)
}

// parts names those of an author in a format of keys and values.
type parts struct{ organisation, family, given, orcid string }

var (
	cslParts    = parts{"literal", "family", "given", ""}
	cffParts    = parts{"name", "family-names", "given-names", "orcid"}
	schemaParts = parts{"name", "familyName", "givenName", "sameAs"}
	dataParts   = parts{"title", "familyName", "givenName", "path"}
)

func (f parts) of(a author.Author) object {
	o := object{f.organisation: a.Name, f.family: a.Family, f.given: a.Given, f.orcid: a.ORCID}
	maps.DeleteFunc(o, func(key string, value any) bool { return key == "" || value == "" })
	return o
}

func schemaAuthor(a author.Author) object {
	o := schemaParts.of(a)
	o["@type"], o["name"] = "Organization", a.String()
	if a.IsPerson() {
		o["@type"] = "Person"
	}
	return o
}

// Contributors lists the authors for a Data Package.
func (w Work) Contributors() (all []map[string]any) {
	for _, a := range w.Authors {
		o := dataParts.of(a)
		o["title"], o["roles"] = a.String(), []string{"creator"}
		all = append(all, o)
	}
	return all
}
