package scaffold

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/metrics"
	"golang.org/x/net/html"
)

var today = time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// propose saves a file, under d.Path if that is set, and returns what is proposed and said about it.
func propose(t *testing.T, content string, d Options) (*NewSite, string) {
	dir := t.TempDir()
	if d.Path == "" {
		d.Path = "my.csv"
	}
	d.Publish = cmp.Or(d.Publish, metrics.UsedPart)
	d.Path = filepath.Join(dir, d.Path)
	check(t, os.WriteFile(d.Path, []byte(content), 0o666))
	var problems diag.List
	proposed, notes := Propose(t.Context(), d, today, &problems)
	return proposed, strings.ReplaceAll(problems.String()+strings.Join(notes, "\n"), dir+string(filepath.Separator), "")
}

// previewedWords writes a site that must draw no warning, and returns the words of its report's page.
func previewedWords(t *testing.T, proposed *NewSite) string {
	t.Helper()
	dir := t.TempDir()
	check(t, proposed.Write(t.Context(), dir))
	var problems diag.List
	s := jobs.Open(dir, &problems)
	defer s.Close()
	built := s.Preview(t.Context())
	isFault := func(p diag.Problem) bool { // a long list is charted even if two of its values look alike
		return p.Level <= diag.Warning && p.ID.Check != diag.Placeholder &&
			(p.ID.Check != diag.LookAlike || !strings.Contains(specOf(proposed), "min_rows"))
	}
	if slices.ContainsFunc(problems.All(), isFault) {
		t.Fatalf("%s\n%s", &problems, specOf(proposed))
	}
	page, err := built.Files["en/research/"+proposed.Report+"/draft/index.html"].Reader()
	check(t, err)
	return wordsOf(t, page)
}

func specOf(proposed *NewSite) string {
	return string(proposed.Files["data/"+proposed.Report+"/report.toml"].Data)
}

func wordsOf(t *testing.T, page io.Reader) string {
	document, err := html.Parse(page)
	check(t, err)
	var words strings.Builder
	for node := range document.Descendants() {
		if node.Type == html.TextNode && node.Parent.Data != "style" && node.Parent.Data != "script" {
			words.WriteString(node.Data)
		}
	}
	return strings.Join(strings.Fields(words.String()), " ")
}

func expect(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("want %q in:\n%.2000s", want, text)
		}
	}
}
