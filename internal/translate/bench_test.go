package translate

import (
	"os"
	"testing"
)

// BenchmarkFlagship is what one language adds to each rebuild of the preview.
func BenchmarkFlagship(b *testing.B) {
	site := os.DirFS("../..")
	for b.Loop() {
		Report(site, "ai-crawlers", "en", "ar")
		Interface(site, "ar")
	}
}
