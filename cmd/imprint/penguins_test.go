package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/imprint/imprint/tools/need"
)

func TestPenguinsReport(t *testing.T) {
	t.Parallel()
	text := need.SharedFile(t, "penguins/penguins.csv")
	// The file has no key, which a top group needs, so its rows are numbered.
	var numbered []byte
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
		numbered = fmt.Appendf(numbered, "%s,%s\n", cmp.Or(strings.TrimLeft(fmt.Sprint(i), "0"), "bird"), line)
	}
	file := filepath.Join(t.TempDir(), "penguins.csv")
	if err := os.WriteFile(file, numbered, 0o666); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Files: []string{"testdata/penguins.txtar"},
		Setup: func(env *testscript.Env) error { env.Setenv("PENGUINS", file); return nil },
	})
}
