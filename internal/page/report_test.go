package page

import (
	"slices"
	"testing"

	"github.com/imprint/imprint/internal/cite"
)

func TestHighwireNamesAPDFOnlyIfThereIsOne(t *testing.T) {
	p := &Report{Work: cite.Work{URL: "https://example.org/v1.0/"}, Files: map[string][]byte{"report.pdf": {0}}}
	for name, want := range map[string]string{"report.pdf": "https://example.org/v1.0/report.pdf", "other.pdf": ""} {
		tags, got := cite.Work{PDF: p.addressOf(name)}.Highwire(), ""
		if at := slices.IndexFunc(tags, func(tag cite.Tag) bool { return tag.Name == "citation_pdf_url" }); at >= 0 {
			got = tags[at].Content
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
