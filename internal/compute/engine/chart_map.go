package engine

import (
	"fmt"
	"io/fs"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/input/geojson"
	"github.com/imprint/imprint/internal/project/paths"
)

// shapeFiles lists the files that the maps are drawn on.
func (s *Spec) shapeFiles() (names []string) {
	for _, f := range s.figures {
		if f.Chart.Shapes != "" {
			names = append(names, f.Chart.Shapes)
		}
	}
	return names
}

// readShapes reads each of them once. One that cannot be read is nil.
func (s *Spec) readShapes(site fs.FS, problems *diag.List) map[string]*geojson.File {
	files := map[string]*geojson.File{}
	for _, name := range s.shapeFiles() {
		if _, read := files[name]; !read {
			file, err := geojson.Read(site, paths.DataFile(s.Report, name))
			problems.Add(diag.Pos{}, err)
			files[name] = file
		}
	}
	return files
}

// checkShapes checks that a map's members find their shapes.
func (e *engine) checkShapes(pl *plan, keys []string) error {
	file, match := e.result.Shapes[pl.Chart.Shapes], pl.Chart.Match
	if file == nil {
		return diag.ErrReported
	}
	switch shaped := file.Shaped(match, keys); {
	case shaped == 0:
		return fmt.Errorf("no member of %s has a shape with its key as %s; %s", pl.name, diag.Quote(match), file.Advise(match, keys))
	case 2*shaped < len(keys):
		e.problems.Flag(diag.FewShapes.Of(pl.name), pl.chartPos, "only %d of the %d members of %s have a shape; %s", shaped, len(keys), pl.name, file.Advise(match, keys))
	}
	return nil
}
