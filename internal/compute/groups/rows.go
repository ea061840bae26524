package groups

import (
	"fmt"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
	"github.com/imprint/imprint/internal/metrics"
)

// rowByRow has a member for each row, keyed by its number among them, as a scatter plot of single rows needs.
var rowByRow = &form{
	name: "rows", settings: []string{"among", "attributes", "links"}, keys: metrics.DatasetRows,
	read: readRows, compile: compileRows, members: rowMembers, join: refuseJoin,
}

func readRows(g *Group, t *tomlfile.Table) {
	g.Rows, g.Among = t.Bool("rows"), t.Setting("among").Text
	if t.Value("rows") == false {
		t.Errorf("rows", "rows = false makes no group; write rows = true, or remove the group")
	}
	g.readAttributes(t)
}

func compileRows(g *Group, c Compiler) {
	g.add(c, g.setting("among", g.Among), rowexpr.Condition)
	g.compileAttributes(c)
	g.refuseColumnGroups(c)
}

func rowMembers(d *Data, g *Group, _ rowexpr.Set) (rowexpr.Group, error) {
	among, err := d.among(g)
	if err != nil {
		return nil, err
	}
	switch rows := among.True.And(d.Rows); {
	case !d.hasColumns(g):
		return nil, diag.ErrReported // by the engine's check of the header
	case rows.Len() > MaxMembers:
		return nil, fmt.Errorf("%s would have %d rows, and the limit is %d; choose some with among, or use bins",
			g.Name, rows.Len(), MaxMembers)
	default:
		return d.oneRowEach(g, slices.Collect(rows.Rows()), nil)
	}
}
