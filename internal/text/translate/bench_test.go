package translate

import (
	"os"
	"testing"

	"github.com/imprint/imprint/internal/text/prose"
)

// BenchmarkFlagship is what one language adds to each rebuild of the preview.
func BenchmarkFlagship(b *testing.B) {
	site := os.DirFS("../../..")
	for b.Loop() {
		Report(prose.FilesIn(site), "ai-crawlers", "en", "ar")
		Interface(prose.FilesIn(site), "ar")
	}
}
