package cite

import (
	"maps"
	"strings"

	"github.com/imprint/imprint/internal/project/author"
)

// This file writes an author in each format. An organisation's name is never split or inverted.

func each[T any](authors []author.Author, write func(author.Author) T) (written []T) {
	for _, a := range authors {
		written = append(written, write(a))
	}
	return written
}

func texAuthor(a author.Author) string {
	switch {
	case !a.IsPerson():
		return braced(a.Name)
	case a.Given == "":
		return braced(a.Family) + ", {}"
	case strings.Contains(a.Given, ",") || strings.Contains(strings.ToLower(" "+a.Given+" "), " and "):
		return braced(a.Family) + ", " + braced(a.Given)
	}
	return braced(a.Family) + ", " + texText(a.Given) // braces would keep the given name from becoming initials
}

// risAuthor ends an organisation's name with a comma, as EndNote asks. Every reader
// splits a name at its first comma, and none can be escaped, so commas inside a name are dropped.
func risAuthor(a author.Author) string {
	bare := strings.NewReplacer(",", " ").Replace
	if a.Given == "" {
		return oneLine(bare(a.String())) + ","
	}
	return oneLine(bare(a.Family)) + ", " + bare(a.Given)
}

// authorKeys are the keys that a format has for the parts of an author. An empty key leaves the part out.
type authorKeys struct{ organisation, family, given, orcid string }

var (
	cslKeys    = authorKeys{"literal", "family", "given", ""}
	cffKeys    = authorKeys{"name", "family-names", "given-names", "orcid"}
	schemaKeys = authorKeys{"name", "familyName", "givenName", "sameAs"}
	dataKeys   = authorKeys{"title", "familyName", "givenName", "path"}
)

func (k authorKeys) of(a author.Author) object {
	o := object{k.organisation: a.Name, k.family: a.Family, k.given: a.Given, k.orcid: a.ORCID}
	maps.DeleteFunc(o, func(key string, value any) bool { return key == "" || value == "" })
	return o
}

func schemaAuthor(a author.Author) object {
	o := schemaKeys.of(a)
	o["@type"], o["name"] = "Organization", a.String()
	if a.IsPerson() {
		o["@type"] = "Person"
	}
	return o
}

// Contributors lists the authors for a Data Package.
func (w Work) Contributors() (all []map[string]any) {
	for _, a := range w.Authors {
		o := dataKeys.of(a)
		o["title"], o["roles"] = a.String(), []string{"creator"}
		all = append(all, o)
	}
	return all
}
