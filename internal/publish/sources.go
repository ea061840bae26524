package publish

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/picture"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/bibliography"
	"github.com/imprint/imprint/internal/text/prose"
)

// Sources gives a report's sources the form in which they are published.
type Sources struct {
	Spec  *spec.Spec
	Cited func() []string // the keys that the report cites from its bibliography
}

// Source returns the published form of one of a report's sources, other than a CSV file, given its path in
// the site and its bytes. A source that holds nothing private keeps its bytes.
func (s Sources) Source(name string, stored []byte) ([]byte, error) {
	spec := s.Spec
	if name == spec.BibliographyFile() {
		list, err := bibliography.Read(name, stored, s.Cited())
		if err != nil {
			return nil, err
		}
		return list.JSON(), nil
	}
	properties := spec.ShapeProperties(name)
	if picture.HasPictureExtension(name) && properties == nil {
		return stripPicture(name, stored)
	}
	text, err := source.Decode(name, stored)
	if err != nil {
		return nil, err
	}
	public := text
	switch {
	case name == paths.SpecFile(spec.Report):
		public = tomlfile.Rewrite(text, newRedactor(spec, text).rewrite)
	case properties != nil && spec.Withholds():
		return geojson.Slim(text, properties)
	case path.Ext(name) == ".md":
		public = prose.WithoutComments(text)
	case path.Ext(name) == ".toml":
		withoutComments := func(_ []string, label string) string { return prose.InlineWithoutComments(label) }
		public = tomlfile.Rewrite(text, withoutComments)
	}
	if bytes.Equal(public, text) {
		return stored, nil
	}
	return public, nil
}

// Accepted returns the ids of the accepted warnings as readers may see them, given the text of report.toml.
func Accepted(spec *spec.Spec, text []byte) (ids []string) {
	r := newRedactor(spec, text)
	for _, id := range spec.Accept.IDs {
		if id := r.rewrite([]string{"accept"}, id); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// ChoiceFor returns the value of publish for a source, by its path in the site, and whether it is a CSV file.
func ChoiceFor(spec *spec.Spec, name string) (choice metrics.Publish, isCSV bool) {
	file, beside := strings.CutPrefix(name, paths.DataFile(spec.Report, ""))
	return spec.PublishOf(file), beside && slices.Contains(spec.CSVFiles(), file)
}

// ReadSource reads a source other than a CSV file. The limit is that of shapes, the largest sources.
func ReadSource(site fs.FS, name string) ([]byte, error) {
	return source.BytesUpTo(site, name, geojson.MaxSize, "shorten it")
}
