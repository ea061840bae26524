package measure

import (
	"slices"

	"github.com/imprint/imprint/internal/base/decimal"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
)

// optionalSettings are the keys of a figure that only some measures take.
var optionalSettings = []string{
	"among", "by", "blanks", "interval", "unit", "percent", "at", "per", "min_base", "dataset", "population",
	"standardize", "compare", "terms", "reference", "exposure",
}

// AllowSettings keeps a figure without a measure from being blamed for its other keys.
func AllowSettings(t *tomlfile.Table) { t.Allow(optionalSettings...) }

// Read takes the measure's own key into a definition, gives that the default
// decimals if it has none, and reports the keys that do not apply.
func (m *Measure) Read(t *tomlfile.Table, d *metrics.Definition) {
	t.Require(m.Name)
	m.read(t, m.Name, d)
	if d.Decimals == nil && m.decimals != exactly {
		d.Decimals = new(m.decimals)
	}
	for _, key := range optionalSettings {
		if t.Has(key) && !m.Takes(key) {
			t.Errorf(key, "%s does not apply to %s; remove it", key, WithArticle(m.Name))
		}
	}
	t.Allow(optionalSettings...)
	if d.Percent && d.Unit != "" {
		t.Errorf("unit", "a percentage takes no unit; remove unit or percent")
	}
}

// Takes reports whether one of the optional settings applies to the measure.
func (m *Measure) Takes(key string) bool {
	return slices.Contains(m.settings, key) || key == "min_base" && m.Type.Rows != metrics.NoRows ||
		key == "dataset" && !m.Derived
}

func readExpression(t *tomlfile.Table, key string, d *metrics.Definition) {
	d.Expression = t.String(key)
}

func readPer(t *tomlfile.Table, d *metrics.Definition) {
	d.Per = tomlfile.Decimal(t.Value("per"))
	if per := decimal.Parse(d.Per); t.Has("per") && (per == nil || per.Sign() <= 0) {
		t.Errorf("per", "per is not a number above 0; write it like per = 100000")
	}
}

func readPair(t *tomlfile.Table, key string, d *metrics.Definition) {
	d.Expressions = t.Strings(key)
	if len(d.Expressions) != 2 {
		t.Errorf(key, "%s needs two expressions; write it like ['deaths', 'population']", key)
	}
}
