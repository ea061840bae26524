package geojson

import (
	"encoding/json"
	"maps"

	"github.com/imprint/imprint/internal/base/fold"
)

// Slim returns a valid GeoJSON file with nothing but its shapes and some of their properties.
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
		maps.DeleteFunc(slim[i].Properties, func(name string, _ json.RawMessage) bool { return !fold.Contains(properties, name) })
		if !fold.Contains(properties, "id") {
			slim[i].ID = nil
		}
	}
	return json.Marshal(map[string]any{"type": "FeatureCollection", "features": slim})
}
