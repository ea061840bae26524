package geojson

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/clip"
	"github.com/paulmach/orb/project"
)

// projectShapes replaces degrees with places on a plane. Shapes that reach around most of the
// world get the Equal Earth projection, and others Lambert's azimuthal one about their middle.
func projectShapes(shapes []Shape) {
	var meridians [360]bool // whether a shape touches each degree of longitude, from 0° eastwards
	south, north := 90.0, -90.0
	for _, s := range shapes {
		for _, polygon := range s.Polygons {
			for i, ring := range polygon {
				polygon[i] = densified(unwrapped(ring))
				for _, p := range polygon[i] {
					meridians[int(math.Floor(p.Lon()-360*math.Floor(p.Lon()/360)))%360] = true
					south, north = min(south, p.Lat()), max(north, p.Lat())
				}
			}
		}
	}
	west, span := narrowestArc(meridians)
	isWorld, projection := span > 200, equalEarth
	if !isWorld {
		projection = azimuthal(float64(west)+float64(span)/2, (south+north)/2)
	}
	for i := range shapes {
		if isWorld {
			shapes[i].Polygons = cutAt180(shapes[i].Polygons)
		}
		project.MultiPolygon(shapes[i].Polygons, projection) // in place
	}
}

// narrowestArc returns the fewest degrees eastwards that hold all the marked meridians.
func narrowestArc(meridians [360]bool) (west, span int) {
	gap, widest := 0, 0
	for degree := range 720 {
		if !meridians[degree%360] {
			gap++
			continue
		}
		if gap > widest {
			west, widest = degree%360, gap
		}
		gap = 0
	}
	return west, 360 - widest
}

// unwrapped returns a closed ring without jumps. An edge is a straight line between its positions as they are written,
// however long (RFC 7946, 3.1.1). But many files do not cut their borders at 180°, so a short step over that meridian
// is followed: 179° to -179° becomes 179° to 181°. A ring that circles a pole in this way is closed over the pole.
func unwrapped(ring orb.Ring) orb.Ring {
	const longestStep, boxPositions = 10, 5
	whole := slices.Clone(ring)
	if ring[len(ring)-1] != ring[0] {
		whole = append(whole, ring[0])
	}
	if len(whole) <= boxPositions { // no border, but perhaps a band around the world
		return whole
	}
	latitudes, turns := 0.0, 0.0
	for i := 1; i < len(whole); i++ {
		east := whole[i].Lon() + turns - whole[i-1].Lon()
		// A whole turn is no step: it is the edge along the pole or the band of a shape that was cut at 180°.
		if step := 360 - math.Abs(east); step > 1e-6 && step <= longestStep {
			turns -= math.Copysign(360, east)
		}
		whole[i][0] += turns
		latitudes += whole[i].Lat()
	}
	if first, last := whole[0], whole[len(whole)-1]; turns != 0 {
		pole := math.Copysign(90, latitudes)
		whole = append(whole, orb.Point{last.Lon(), pole}, orb.Point{first.Lon(), pole}, first)
	}
	return whole
}

// densified divides long edges, which a projection bends.
func densified(ring orb.Ring) orb.Ring {
	const longest = 3 // degrees
	dense := append(make(orb.Ring, 0, len(ring)), ring[0])
	for i := 1; i < len(ring); i++ {
		from, east, north := ring[i-1], ring[i].Lon()-ring[i-1].Lon(), ring[i].Lat()-ring[i-1].Lat()
		steps := math.Ceil(max(math.Abs(east), math.Abs(north)) / longest)
		for step := 1.0; step < steps; step++ {
			dense = append(dense, orb.Point{from.Lon() + east*step/steps, from.Lat() + north*step/steps})
		}
		dense = append(dense, ring[i])
	}
	return dense
}

// cutAt180 divides polygons at 180°, and moves what lies beyond to the other side of the world.
func cutAt180(polygons orb.MultiPolygon) (pieces orb.MultiPolygon) {
	world := orb.Bound{Min: orb.Point{-180, -91}, Max: orb.Point{180, 91}}
	for _, polygon := range polygons {
		for _, turn := range []float64{0, -360, 360} {
			var piece orb.Polygon
			for _, ring := range polygon {
				moved := slices.Clone(ring)
				for i := range moved {
					moved[i][0] += turn
				}
				switch bound := moved.Bound(); {
				case bound.Left() >= -180 && bound.Right() <= 180:
					piece = append(piece, moved)
				case bound.Right() > -180 && bound.Left() < 180:
					piece = append(piece, densified(clip.Ring(world, moved)))
				}
			}
			if piece != nil {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces
}

const radians = math.Pi / 180

// equalEarth is the projection of Šavrič, Patterson and Jenny (2018).
func equalEarth(p orb.Point) orb.Point {
	const a1, a2, a3, a4 = 1.340264, -0.081106, 0.000893, 0.003796
	m := math.Sqrt(3) / 2
	t := math.Asin(m * math.Sin(p.Lat()*radians))
	t2, t6 := t*t, t*t*t*t*t*t
	x := p.Lon() * radians * math.Cos(t) / (m * (a1 + 3*a2*t2 + t6*(7*a3+9*a4*t2)))
	return orb.Point{x, t * (a1 + a2*t2 + t6*(a3+a4*t2))}
}

// azimuthal returns Lambert's azimuthal equal-area projection about a centre.
func azimuthal(lon, lat float64) orb.Projection {
	sin0, cos0 := math.Sincos(lat * radians)
	return func(p orb.Point) orb.Point {
		sinLat, cosLat := math.Sincos(p.Lat() * radians)
		sinLon, cosLon := math.Sincos((p.Lon() - lon) * radians)
		k := math.Sqrt(2 / max(1+sin0*sinLat+cos0*cosLat*cosLon, 1e-9))
		return orb.Point{k * cosLat * sinLon, k * (cos0*sinLat - sin0*cosLat*cosLon)}
	}
}
