package geojson

import "testing"

func TestSlimKeepsShapesAndNamedProperties(t *testing.T) {
	const geometry = `"geometry":{"type":"Polygon","coordinates":[[[0,0],[1,0],[1,1.50],[0,0]]]}`
	file := `{"type":"FeatureCollection","author":"A","features":[{"type":"Feature","id":7,"note":"n","properties":{"Code":"a","owner":"B"},` + geometry + `}]}`
	for property, want := range map[string]string{"code": `"properties":{"Code":"a"}`, "id": `"id":7,"properties":{}`} {
		got, err := Slim([]byte(file), []string{property})
		if want := `{"features":[{"type":"Feature",` + want + "," + geometry + `}],"type":"FeatureCollection"}`; string(got) != want || err != nil {
			t.Errorf("with %s: %s, %v", property, got, err)
		}
	}
}
