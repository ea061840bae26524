package markdown

import "testing"

func TestFrom(t *testing.T) {
	for page, want := range map[string]string{
		`<p>Of <a class="n" href="#figure-a"><data value="3">3</data></a><sup class="claim"><a href="#claim-b">✓</a></sup>, see <a href="../v1.0/#x">this</a>.</p>`: "Of 3, see [this](https://example.org/r/v1.0/#x).\n",
		`<p class="title">Rings</p><div><svg><text>1</text></svg></div><p hidden>No</p><p><img src="data:x" alt="*A* wren"></p>`:                                    "**Rings**\n\n\\*A\\* wren\n",
		`<table><caption>C</caption><thead><tr><th rowspan="2">Town</th><th colspan="2">Age</th><th rowspan="2">All</th></tr><tr><th>Young</th><th>Old</th></tr></thead>` +
			`<tbody><tr><th>a|b <small>note</small></th><td>1</td><td></td><td>3</td></tr></tbody></table>`: "| Town | Age · Young | Age · Old | All |\n|---|---|---|---|\n| a\\|b — note | 1 |  | 3 |\n",
	} {
		if got, err := From(page, "https://example.org/r/v1.1/"); err != nil || string(got) != want {
			t.Errorf("%s:\ngot  %q, %v\nwant %q", page, got, err, want)
		}
	}
}
