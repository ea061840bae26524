package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/compute/calc"
	"github.com/imprint/imprint/internal/metrics"
)

// A Claim is an entry of [claims].
type Claim struct {
	Name string
	tomlfile.Setting
}

func (s *Spec) readClaims(t *tomlfile.Table) {
	taken := fold.Set{}
	for _, name := range t.Keys() {
		switch c := (Claim{name, t.Setting(name)}); {
		case !metrics.IsName(name) || len(name) > 100:
			t.Errorf(name, "%s cannot name a claim; use up to 100 letters, digits, - and _", diag.Quote(name))
		case slices.Contains(metrics.Forms, name): // {{claim WORD}} would be a form of a figure named claim
			t.Errorf(name, "%s has a meaning of its own in prose; rename the claim", name)
		case taken.Has(name):
			t.Errorf(name, "%s differs from another claim only by case; rename one", name)
		case strings.TrimSpace(c.Text) != "":
			s.Claims = append(s.Claims, c)
		}
		taken.Add(name)
	}
}

// Quotations lists the cells of releases that calcs and claims quote, each with the first place that does.
func (s *Spec) Quotations() map[string]diag.Pos {
	var expressions []tomlfile.Setting
	for _, f := range s.Figures {
		expressions = append(expressions, tomlfile.Setting{Text: f.Definition.Calc, Pos: f.MeasurePos})
	}
	for _, c := range s.Claims {
		expressions = append(expressions, c.Setting)
	}
	all := map[string]diag.Pos{}
	for _, e := range expressions {
		_, quotations := calc.References(e.Text)
		for _, text := range quotations {
			all[text] = cmp.Or(all[text], e.Pos)
		}
	}
	return all
}
