package paths

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
)

func TestReports(t *testing.T) {
	var problems diag.List
	got := Reports(fstest.MapFS{"data/a/report.toml": {}, "data/raw/x.csv": {}, "data/.old/report.toml": {}, "data/b c/report.toml": {}, "data/README": {}}, &problems)
	if !reflect.DeepEqual(got, []string{"a"}) || len(problems.All()) != 1 || !strings.HasPrefix(problems.String(), "data/b c: this name becomes part of a URL") {
		t.Errorf("got %q and %s", got, &problems)
	}
}
