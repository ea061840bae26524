package jobs

import (
	"testing"

	"github.com/imprint/imprint/internal/base/diag"
)

// BenchmarkDraft is for profiling; make bench times the whole command.
func BenchmarkDraft(b *testing.B) {
	out := b.TempDir()
	b.ReportAllocs()
	for b.Loop() {
		s := Open("../../../examples/reference", new(diag.List))
		if s.Build(b.Context(), out, true) == nil {
			b.Fatal(s.Problems)
		}
		s.Close()
	}
}
