package translate

import (
	"os"
	"testing"

	"github.com/imprint/imprint/internal/parsed"
)

// BenchmarkFlagship is what one language adds to each rebuild of the preview.
func BenchmarkFlagship(b *testing.B) {
	site := os.DirFS("../..")
	for b.Loop() {
		Report(parsed.In(site), "ai-crawlers", "en", "ar")
		Interface(parsed.In(site), "ar")
	}
}
