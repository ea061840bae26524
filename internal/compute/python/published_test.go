package python

import (
	"maps"
	"strings"
	"testing"
)

// fullBundle has every kind of record that metrics.json can hold.
func fullBundle(t *testing.T) files {
	return files{
		"data/r/d.csv": "id,x\na,1\nb,2\nc,3\n",
		"data/r/s.csv": "name,limit\nlow,1\nhigh,2\n",
		"data/r/report.toml": specHead + `
			[facts]
			timeout = 5
			[define]
			big = 'x > 1'
			[groups]
			listed = { members = [{ key = "one", when = 'x == 1' }] }
			bands = { bins = 'x', from = [0, 2] }
			above = { each = "s.csv", when = 'x > each.limit' }
			[figures]
			part = { share = 'big', chart = { kind = "columns" } }
			total = { sum = 'x' }
			gap = { difference = ["part", "part"] }
			[[errata]]
			id = "typo"
			version = "1.0"`,
	}.publish(t)
}

// Whatever is changed in the published results, or added to them, is reported
// and does not reach the recomputed metrics.json.
func TestResultTakesOnlyDefinitions(t *testing.T) {
	t.Parallel()
	const invented, unchecked = `"invented": 1, `, ", which is neither a definition nor recomputed"
	original, bundles := fullBundle(t), map[string]files{}
	edit := func(old, edited, want string) {
		f := maps.Clone(original)
		f["metrics.json"] = strings.Replace(f["metrics.json"], old, edited, 1)
		f.rehash()
		bundles[want] = f
	}
	insert := func(field, before, want string) { edit(before, field+before, want) }

	insert(invented, `"format"`, "metrics.json: published invented 1"+unchecked)
	insert(invented, `"file"`, "d.csv: published invented 1"+unchecked)
	insert(invented, `"encoding"`, "d.csv: published dialect.invented 1"+unchecked)
	insert(invented, `"rows": 2`, "s.csv: published invented 1"+unchecked)
	insert(invented, `"type"`, "metrics.json: published facts.timeout.invented 1"+unchecked)
	insert(invented, `"id": "typo"`, "metrics.json: published errata [")
	insert(invented, `"form": "bins"`, "bands: published invented 1"+unchecked)
	insert(invented, `"key": "one"`, "listed: the group's members are not the published ones")
	insert(invented, `"key": "low"`, "above: the group's members are not the published ones")
	insert(invented, `"measure": "share"`, "part: published invented 1"+unchecked)
	insert(invented, `"expression": "big"`, "part: published definition.invented 1"+unchecked)
	insert(invented, `"kind": "columns"`, "part: published chart.invented 1"+unchecked)
	insert(invented, `"value": "6"`, "total: published invented 1"+unchecked)

	// Fields that other forms and measures have.
	insert(`"whole": true, `, `"form": "each"`, "above: published whole true"+unchecked)
	insert(`"top": 3, `, `"form": "bins"`, "bands: published top 3"+unchecked)
	insert(`"interval": true, `, `"expression": "x"`, "total: published definition.interval true"+unchecked)
	insert(`"points": true, `, `"measure": "sum"`, "total: published points true"+unchecked)

	// Fields that are computed.
	edit(`"rows": 3`, `"rows": 4`, "d.csv: published rows 4, recomputed 3")
	edit(`"columns": 2`, `"columns": "2"`, `d.csv: published columns "2", recomputed 2`)
	edit(`"whole": true,`, "", "bands: published no whole, recomputed true")
	edit(`"points": true`, `"points": 1`, "gap: published points 1, recomputed true")
	edit(`"uses": [`, `"uses": ["bands", `, `gap: published uses ["bands", "big"], recomputed ["big"]`)

	withPythons(t, func(t *testing.T, python string) {
		runAll(t, python, bundles, func(want, output, dir string) {
			if !strings.Contains(output, want) || !strings.Contains(output, "Problems found: 1.\nexit 1") {
				t.Errorf("want exit 1 and only %s, got\n%s", want, output)
			}
			if got := rebuilt(dir, "metrics.json"); got != original["metrics.json"] {
				t.Errorf("%s: the result is not what the data gives:\n%s", want, got)
			}
		})
	})
}
