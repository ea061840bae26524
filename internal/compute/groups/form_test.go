package groups

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
)

func TestEveryFormIsWhole(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/groups.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range table {
		if f.read == nil || f.compile == nil || f.members == nil && f != banner || f.keys == metrics.YesAndNo {
			t.Errorf("%s lacks a step, or the kind of its keys", f.name)
		}
		if !slices.ContainsFunc(localefile.English(), func(e localefile.Entry) bool { return e.Key == "explain."+f.name }) {
			t.Errorf("locales/en.toml lacks explain.%s", f.name)
		}
		if !strings.Contains(string(manual), "| `"+f.name+" =") {
			t.Errorf("the table in docs/reference/groups.md lacks %s", f.name)
		}
	}
}
