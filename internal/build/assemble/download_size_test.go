package assemble

import (
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

func TestBundleSizesThatHostsRefuse(t *testing.T) {
	for size, want := range map[int]string{
		25 << 20: "", 25<<20 + 1: "remark: the bundle is 25.0 MiB", 100 << 20: "[large-bundle]", 100<<20 + 1: "warning: the bundle is 100.0 MiB", 200 << 20: "[huge-bundle]",
	} {
		var problems diag.List
		checkBundleSize(size, diag.Pos{}, &problems)
		if got := problems.String(); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%d bytes: got %q, want %q", size, got, want)
		}
	}
}
