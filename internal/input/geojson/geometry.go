package geojson

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/paulmach/orb"
)

var errInvalid = errors.New("is not valid GeoJSON; export the shapes again")

// A geometry is the outline of a feature. Package orb's own reader would take a missing coordinate for 0, and panics on
// a collection that holds null.
type geometry struct {
	Type        string
	Coordinates json.RawMessage
	Geometries  []geometry
}

// A position has a longitude, a latitude and perhaps a height.
type position []*float64

// polygons returns a geometry's areas, leaving out lines and whatever is empty. A point becomes a ring of one corner.
func (g geometry) polygons() (all orb.MultiPolygon, err error) {
	var polygons [][][]position
	var points []position
	switch g.Type {
	case "", "LineString", "MultiLineString":
	case "Point":
		points = make([]position, 1)
		err = json.Unmarshal(g.Coordinates, &points[0])
	case "MultiPoint":
		err = json.Unmarshal(g.Coordinates, &points)
	case "Polygon":
		polygons = make([][][]position, 1)
		err = json.Unmarshal(g.Coordinates, &polygons[0])
	case "MultiPolygon":
		err = json.Unmarshal(g.Coordinates, &polygons)
	case "GeometryCollection":
		for _, part := range g.Geometries {
			more, err := part.polygons()
			if err != nil {
				return nil, err
			}
			all = append(all, more...)
		}
	default:
		err = errInvalid
	}
	if err != nil {
		return nil, errInvalid
	}
	for _, p := range points {
		if len(p) > 0 {
			polygons = append(polygons, [][]position{{p}})
		}
	}
	for _, rings := range polygons {
		polygon, err := polygonOf(rings)
		if err != nil {
			return nil, err
		}
		if polygon != nil {
			all = append(all, polygon)
		}
	}
	return all, nil
}

func polygonOf(rings [][]position) (polygon orb.Polygon, err error) {
	for _, corners := range rings {
		var ring orb.Ring
		for _, p := range corners {
			if len(p) < 2 || p[0] == nil || p[1] == nil {
				return nil, errInvalid
			}
			if math.Abs(*p[0]) > 360.001 || math.Abs(*p[1]) > 90.001 {
				return nil, fmt.Errorf(
					"has the point %v, %v, which is no longitude and latitude; convert the file to WGS 84, %s",
					*p[0], *p[1], howToConvert)
			}
			ring = append(ring, orb.Point{*p[0], *p[1]})
		}
		if ring != nil {
			polygon = append(polygon, ring)
		}
	}
	return polygon, nil
}
