// Package geojson gives a map its areas; no border is built in. Read loads them from a GeoJSON file and lays them on a
// plane in an equal-area projection (project.go), and File.Match pairs them with a group's members (match.go).
package geojson

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"strconv"

	"github.com/paulmach/orb"
	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
)

// MaxSize is the largest file, in bytes. A map a few hundred pixels wide can show no more detail than that holds.
const MaxSize = 16 << 20

const howToConvert = `such as with "mapshaper FILE -proj wgs84 -simplify 10% keep-shapes -o format=geojson"`

// A File is the shapes of one GeoJSON file.
type File struct {
	Name, SHA256 string
	Shapes       []Shape
}

// A Shape is a feature that has an area or a point.
type Shape struct {
	Properties map[string]string // the properties that are texts or numbers, and the feature's id as "id"
	Polygons   orb.MultiPolygon  // projected; a point is a ring of one corner
}

// Read reads a file and projects its shapes.
func Read(fsys fs.FS, name string) (*File, error) {
	stored, err := source.BytesUpTo(fsys, name, MaxSize, "simplify it, "+howToConvert)
	if err != nil {
		return nil, err
	}
	data, err := source.Decode(name, stored)
	if err != nil {
		return nil, err
	}
	features, err := parse(name, data)
	if err != nil {
		return nil, err
	}
	file := &File{Name: name, SHA256: fmt.Sprintf("%x", sha256.Sum256(stored))}
	for i, text := range features {
		shape, err := readShape(text)
		if err != nil {
			line := source.LineAt(data, max(bytes.Index(data, text), 0))
			return nil, diag.At(diag.Pos{File: name, Line: line}, "feature %d %v", i+1, err)
		}
		if shape.Polygons != nil {
			file.Shapes = append(file.Shapes, shape)
		}
	}
	if file.Shapes == nil {
		return nil, diag.At(diag.Pos{File: name},
			"the file has no polygon and no point, so there is nothing to colour; export the areas, not their borders")
	}
	projectShapes(file.Shapes)
	return file, nil
}

// parse returns the text of each feature.
func parse(name string, data []byte) ([]json.RawMessage, error) {
	var collection struct {
		Type     string
		Features []json.RawMessage
	}
	err, pos := json.Unmarshal(data, &collection), diag.Pos{File: name}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		pos.Line = source.LineAt(data, max(int(syntax.Offset)-1, 0))
		return nil, diag.At(pos, "this is not whole, valid JSON (%v); export the shapes again as GeoJSON", err)
	}
	switch {
	case collection.Type == "Topology":
		return nil, diag.At(pos, "this is TopoJSON; convert it to GeoJSON, %s", howToConvert)
	case collection.Type == "Feature":
		return []json.RawMessage{data}, nil
	case err != nil || collection.Type != "FeatureCollection":
		return nil, diag.At(pos,
			"this is not a GeoJSON FeatureCollection; export the shapes with their properties, %s", howToConvert)
	}
	return collection.Features, nil
}

func readShape(text []byte) (Shape, error) {
	var feature struct {
		ID         any
		Properties map[string]any
		Geometry   geometry
	}
	if err := json.Unmarshal(text, &feature); err != nil {
		return Shape{}, errInvalid
	}
	polygons, err := feature.Geometry.polygons()
	shape := Shape{Properties: map[string]string{}, Polygons: polygons}
	shape.set("id", feature.ID)
	for name, value := range feature.Properties {
		shape.set(name, value)
	}
	return shape, err
}

func (s Shape) set(property string, value any) {
	switch value := value.(type) {
	case string:
		s.Properties[property] = value
	case float64:
		s.Properties[property] = strconv.FormatFloat(value, 'f', -1, 64)
	}
}

// Slim returns a GeoJSON file with only its shapes and the named properties, for publishing.
func Slim(data []byte, properties []string) ([]byte, error) {
	features, err := parse("", data)
	if err != nil {
		return nil, err
	}
	type feature struct {
		Type       string                     `json:"type"`
		ID         json.RawMessage            `json:"id,omitempty"`
		Properties map[string]json.RawMessage `json:"properties"`
		Geometry   json.RawMessage            `json:"geometry"`
	}
	slim := make([]feature, len(features))
	for i, text := range features {
		if err := json.Unmarshal(text, &slim[i]); err != nil {
			return nil, err
		}
		maps.DeleteFunc(slim[i].Properties, func(name string, _ json.RawMessage) bool {
			return !fold.Contains(properties, name)
		})
		if !fold.Contains(properties, "id") {
			slim[i].ID = nil
		}
	}
	return json.Marshal(map[string]any{"type": "FeatureCollection", "features": slim})
}
