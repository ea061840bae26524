package groups

import (
	"strings"

	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/rowexpr"
)

// defined is the form of an entry of [define]. A defined condition serves as a group of yes and no.
var defined = &form{
	conditional: true,
	compile:     func(g *Group, c Compiler) { g.add(c, tomlfile.Setting{Text: g.Subject, Pos: g.Pos}, rowexpr.Any) },
	members: func(d *Data, g *Group, _ rowexpr.Set) (rowexpr.Group, error) {
		t, err := d.Eval.Definition(g.Exprs[0])
		if err != nil {
			return nil, err
		}
		return d.Eval.YesNo(t), nil
	},
}

// Define returns an entry of [define]. Its Subject is its expression.
func Define(name string, s tomlfile.Setting) *Group {
	g := &Group{Name: name, Pos: s.Pos, Broken: strings.TrimSpace(s.Text) == "", form: defined}
	g.Subject = s.Text
	return g
}

// IsDefinition reports whether the group is an entry of [define].
func (g *Group) IsDefinition() bool { return g.form == defined }
