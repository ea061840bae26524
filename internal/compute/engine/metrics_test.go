package engine

import (
	"bytes"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

func TestParseMetricsDescribesGroupsAndRefusesAnUnknownForm(t *testing.T) {
	spec := "[groups]\nband = { bins = 'age', from = [0, 18] }\n[figures]\nf = { split = 'band' }"
	data := metrics.JSON(report{data: "age\n7\n30\n", spec: spec}.metrics(t))
	m, err := ParseMetrics(data)
	if err != nil {
		t.Fatal(err)
	}
	if g := m.Groups["band"]; g.Keys != metrics.LowerBounds || g.Subject != "age" {
		t.Errorf("the group has the keys %v and the subject %q", g.Keys, g.Subject)
	}
	_, err = ParseMetrics(bytes.Replace(data, []byte(`"bins"`), []byte(`"deciles"`), 1))
	want := `group band: this Imprint does not know the form "deciles"; install a newer Imprint`
	if err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
