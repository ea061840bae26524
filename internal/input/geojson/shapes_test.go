package geojson

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/paulmach/orb/planar"
)

func read(text string) (*File, error) {
	return Read(fstest.MapFS{"m.geojson": {Data: []byte(text)}}, "m.geojson")
}

func collection(features ...string) string {
	return "{\"type\": \"FeatureCollection\", \"features\": [\n" + strings.Join(features, ",\n") + "]}"
}

func feature(properties, geometry string) string {
	return fmt.Sprintf(`{"type": "Feature", "properties": {%s}, "geometry": %s}`, properties, geometry)
}

func box(west, south, east, north float64) string {
	return feature("", fmt.Sprintf(`{"type": "Polygon", "coordinates": [[[%v, %v], [%v, %[2]v], [%[3]v, %v], [%[1]v, %[4]v], [%[1]v, %v]]]}`, west, south, east, north))
}

func mustRead(t *testing.T, features ...string) *File {
	t.Helper()
	f, err := read(collection(features...))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// The area of a box on the unit sphere is its width times the difference of the sines of its latitudes.
func TestProjectionsKeepAreas(t *testing.T) {
	for name, boxes := range map[string][][4]float64{
		"band":        {{-180, -90, 180, -70}},
		"long edges":  {{-100, 0, 100, 10}, {-170, 20, 170, 30}, {-179.9, 40, 179.9, 50}, {100, 60, -100, 70}},
		"region":      {{0, 30, 10, 40}, {20, 60, 50, 70}},
		"across 180°": {{170, -20, 190, -10}, {-160, 0, -150, 10}},
		"world":       {{-120, 0, -60, 10}, {0, 60, 90, 80}, {170, 50, 200, 70}, {200, -50, 220, -40}, {100, 0, 150, 5}, {-50, 0, -10, 5}},
	} {
		var features []string
		for _, b := range boxes {
			features = append(features, box(b[0], b[1], b[2], b[3]))
		}
		for i, s := range mustRead(t, features...).Shapes {
			b := boxes[i]
			want := math.Abs(b[2]-b[0]) * radians * (math.Sin(b[3]*radians) - math.Sin(b[1]*radians))
			if got := planar.Area(s.Polygons); math.Abs(got/want-1) > 0.002 {
				t.Errorf("%s: %v has the area %.5f, want %.5f", name, b, got, want)
			}
			if pieces := map[bool]int{true: 2, false: 1}[name == "world" && b[0] < 180 && b[2] > 180]; len(s.Polygons) != pieces {
				t.Errorf("%s: %v is in %d pieces, want %d", name, b, len(s.Polygons), pieces)
			}
		}
	}
}

func TestEdgesAreStraightUnlessTheyStepOver180(t *testing.T) {
	area := func(width, south, north float64) float64 {
		return width * radians * (math.Sin(north*radians) - math.Sin(south*radians))
	}
	for _, c := range []struct {
		name, ring string
		want       float64
	}{
		{"one long edge", "[-100, 0], [100, 0], [100, 10], [30, 10], [-30, 10], [-100, 10], [-100, 0]", area(200, 0, 10)},
		{"a band with one whole edge", "[-180, 0], [180, 0], [180, 10], [60, 10], [-60, 10], [-180, 10], [-180, 0]", area(360, 0, 10)},
		{"cut, along the pole", "[-180, -90], [180, -90], [180, -70], [0, -70], [-180, -70], [-180, -90]", area(360, -90, -70)},
		{"an uncut border", "[170, 0], [179, 0], [-179, 0], [-170, 0], [-170, 10], [-180, 10], [178, 10], [170, 10], [170, 0]", area(20, 0, 10)},
		{"uncut, from 0 to 360", "[350, 0], [359, 0], [1, 0], [10, 0], [10, 10], [1, 10], [359, 10], [350, 10], [350, 0]", area(20, 0, 10)},
		{"uncut, around the pole", "[0, -70], [90, -70], [179, -70], [-179, -70], [-90, -70], [0, -70]", area(360, -90, -70)},
	} {
		f := mustRead(t, feature("", `{"type": "Polygon", "coordinates": [[`+c.ring+`]]}`))
		if got := planar.Area(f.Shapes[0].Polygons); math.Abs(got/c.want-1) > 0.01 {
			t.Errorf("%s: the area is %.4f, want %.4f", c.name, got, c.want)
		}
	}
}

func TestEmptyGeometriesAreLeftOut(t *testing.T) {
	for _, kind := range []string{"Point", "MultiPoint", "LineString", "Polygon", "MultiPolygon"} {
		f := mustRead(t, feature("", `{"type": "`+kind+`", "coordinates": []}`), box(0, 0, 1, 1))
		if len(f.Shapes) != 1 {
			t.Errorf("an empty %s and a box are %d shapes", kind, len(f.Shapes))
		}
	}
	if _, err := read(collection(feature("", `{"type": "Point", "coordinates": [1]}`), box(0, 0, 1, 1))); err == nil {
		t.Error("a point without a latitude is read")
	}
}

func TestBrokenFilesAreNamed(t *testing.T) {
	good := box(0, 0, 1, 1)
	for text, want := range map[string]string{
		"":                                    "m.geojson:1: this is not whole, valid JSON",
		collection(good, good)[:200]:          "m.geojson:3: this is not whole, valid JSON",
		`{"type": "Topology", "objects": {}}`: "m.geojson: this is TopoJSON",
		`[1]`:                                 "m.geojson: this is not a GeoJSON FeatureCollection",
		`{"type": "Polygon"}`:                 "m.geojson: this is not a GeoJSON FeatureCollection",
		collection():                          "m.geojson: the file has no polygon",
		collection("null"):                    "m.geojson: the file has no polygon",
		collection(feature("", "null"), feature("", `{"type": "LineString", "coordinates": [[0, 0], [1, 1]]}`)):                      "m.geojson: the file has no polygon",
		collection(feature("", `{"type": "Polygon", "coordinates": [[]]}`)):                                                          "m.geojson: the file has no polygon",
		collection(good, feature("", `{"type": "Polygon", "coordinates": [["a"]]}`)):                                                 "m.geojson:3: feature 2 is not valid GeoJSON",
		collection(feature("", `{"type": "GeometryCollection", "geometries": [null, {"type": "Point", "coordinates": [1, null]}]}`)): "m.geojson:2: feature 1 is not valid GeoJSON",
		collection(box(500000, 4e6, 500100, 41e5)):                                                                                   "m.geojson:2: feature 1 has the point 500000, 4e+06, which is no longitude",
		collection(good) + strings.Repeat(" ", MaxSize):                                                                              "m.geojson: the file is larger than the limit of 16 MiB; simplify it",
	} {
		if _, err := read(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.60q gave %v, want %s", text, err, want)
		}
	}
}

func TestMatching(t *testing.T) {
	var features []string
	for _, properties := range []string{`"CODE": "004", "name": "A"`, `"CODE": 8, "name": "B"`, `"CODE": " fr ", "name": "C"`, `"CODE": "fr"`, `"CODE": null`, `"CODE": "07"`, `"CODE": "7"`} {
		features = append(features, feature(properties, `{"type": "Point", "coordinates": [1, 2, 30]}`))
	}
	f := mustRead(t, features...)
	if got, want := f.Match("code", []string{"4", "008", "FR", "7", "x"}), []int{0, 1, 2, 2, -1, -1, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, test := range [][3]string{
		{"code", "B", `write match = "name", which finds 1 of them`},
		{"iso", "Z", `no shape in m.geojson has that property; they have "CODE", "name"`},
		{"name", "Z", `the members are like "Z" and the shapes like "A", "B", "C"`},
	} {
		if got := f.Advise(test[0], []string{test[1]}); !strings.HasPrefix(got, test[2]) {
			t.Errorf("got  %s\nwant %s", got, test[2])
		}
	}
}
