package publish

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/picture"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/prose"

	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/input/geojson"
)

// This file gives each source the form in which it is published. A manifest records the hash of that
// form, since a hash of the source itself would let anyone try guesses at what was taken out.

// Source returns the published form of one of a report's sources, other than a CSV file, given its path in
// the site and its bytes. One that holds nothing private keeps its bytes.
func Source(spec *spec.Spec, name string, stored []byte) ([]byte, error) {
	properties := spec.ShapeProperties(name)
	if picture.HasPictureExtension(name) && properties == nil {
		stripped, err := picture.Strip(stored)
		return stripped, pictureError(name, err)
	}
	text, err := source.Decode(name, stored)
	if err != nil {
		return nil, err
	}
	public := text
	switch {
	case name == paths.SpecFile(spec.Report):
		quoted := quotedData(spec, text)
		public = tomlfile.Rewrite(text, quoted.rewrite)
	case properties != nil && spec.Withholds():
		return geojson.Slim(text, properties)
	case path.Ext(name) == ".md":
		public = prose.WithoutComments(text)
	case path.Ext(name) == ".toml":
		public = tomlfile.Rewrite(text, func(_ []string, label string) string { return prose.InlineWithoutComments(label) })
	}
	if bytes.Equal(public, text) {
		return stored, nil
	}
	return public, nil
}

// Accepted returns the ids of the accepted warnings as readers may see them, given the text of report.toml.
func Accepted(spec *spec.Spec, text []byte) (ids []string) {
	quoted := quotedData(spec, text)
	for _, id := range spec.Accept.IDs {
		if id := quoted.rewrite([]string{"accept"}, id); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// A quoting knows what accept and unseen may say. They quote cells and lines of the CSV files, so unless those
// are all public, they keep only what the rest of report.toml says anyway.
type quoting struct {
	free bool
	rest string // folded
}

func quotedData(spec *spec.Spec, text []byte) quoting {
	if !spec.Withholds() {
		return quoting{free: true}
	}
	return quoting{rest: fold.Case(string(tomlfile.Rewrite(text, quoting{}.rewrite)))}
}

func (q quoting) rewrite(keys []string, value string) string {
	isPrivate := func(text string) bool { return !q.free && !strings.Contains(q.rest, fold.Key(text)) }
	switch {
	case slices.Equal(keys, []string{"accept"}):
		parts := strings.Split(value, ":")
		if at := slices.IndexFunc(parts[1:], isPrivate); at >= 0 {
			return strings.Join(parts[:1+at], ":")
		}
	case slices.Equal(keys, []string{"dataset", "unseen"}) && isPrivate(value):
		return ""
	}
	return value
}

// Fingerprint returns what a new manifest would record of a source whose SHA-256 is given. It is "" for a
// withheld file whose secret is not beside it.
func Fingerprint(site fs.FS, spec *spec.Spec, name, plain string) (string, error) {
	if choice, isCSV := ChoiceFor(spec, name); isCSV && choice.Withholds() {
		secret, err := ReadSalt(site, name)
		return SaltedHash(secret, plain), err
	} else if isCSV {
		return plain, nil
	}
	stored, err := ReadSource(site, name)
	if err != nil {
		return "", err
	}
	public, err := Source(spec, name, stored)
	return release.Sum(public), err
}

// ChoiceFor returns the choice for a source, by its path in the site, and whether it is one of the CSV files.
func ChoiceFor(spec *spec.Spec, name string) (choice metrics.Publish, isCSV bool) {
	file, beside := strings.CutPrefix(name, paths.DataFile(spec.Report, ""))
	return spec.Dataset.PublishOf(file), beside && slices.Contains(spec.CSVFiles(), file)
}

// ReadSource reads a source other than a CSV file. The largest are shapes.
func ReadSource(site fs.FS, name string) ([]byte, error) {
	return source.BytesUpTo(site, name, geojson.MaxSize, "shorten it")
}
