package bundle

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/python"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/render/cite"
	"github.com/imprint/imprint/internal/store/release"
)

const (
	specFile = "data/r/report.toml"
	dataFile = "data/r/rows.csv"
	rows     = "mode,note\nwalk,PRIVATE\nbus,b\nwalk,c\ncar,d\n" // no figure uses the notes
	secret   = "0123456789abcdefghij\n"
)

// A fixture is a site with one report, and that report's bundle.
type fixture struct {
	Bundle
	site fstest.MapFS
	spec *spec.Spec
}

// newFixture computes a report with a value of publish.
func newFixture(t *testing.T, choice string) fixture {
	t.Helper()
	text := []byte(`version = "1.0"
date = 2026-03-04
authors = ["Example Institute"]

[dataset]
file = "rows.csv"
publish = "` + choice + `"
min_count = 0
license = "CC0-1.0"
credit = "Made up."

[figures]
walkers = { count = 'mode == "walk"' }
`)
	f := fixture{site: fstest.MapFS{specFile: {Data: text}, dataFile: {Data: []byte(rows)}}}
	var problems diag.List
	f.spec = spec.Read(f.site, "r", &problems)
	if problems.Failed() {
		t.Fatal(&problems)
	}
	public := publish.Compute(t.Context(), f.spec, engine.Inputs{Site: f.site}, []byte(secret), &problems)
	if problems.Failed() {
		t.Fatal(&problems)
	}
	f.Bundle = Bundle{
		Result: public.Result, MetricsJSON: metrics.JSON(public.Metrics), Files: public.Data,
		Work: cite.Work{Report: "r", Title: "Walkers", License: "CC0-1.0", Date: f.spec.Date, FirstDate: f.spec.Date},
	}
	f.Files[specFile] = outdir.File{Data: text}
	return f
}

func (f fixture) zipped(t *testing.T) []byte {
	t.Helper()
	data, err := f.Zip(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func openZip(t *testing.T, data []byte) *zip.Reader {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// unpacked is the text of each file of a bundle, by name.
type unpacked map[string]string

func (f fixture) unpacked(t *testing.T) unpacked {
	t.Helper()
	archive, files := openZip(t, f.zipped(t)), unpacked{}
	for _, entry := range archive.File {
		data, err := fs.ReadFile(archive, entry.Name)
		if err != nil {
			t.Fatal(err)
		}
		files[entry.Name] = string(data)
	}
	return files
}

// sums returns the SHA256SUMS that the other files should have.
func (u unpacked) sums() (text string) {
	for _, name := range slices.Sorted(maps.Keys(u)) {
		if name != "SHA256SUMS" {
			text += release.Sum([]byte(u[name])) + "  " + name + "\n"
		}
	}
	return text
}

func TestSameContentsGiveSameBytes(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, choice := range []string{"file", "used", "figures"} {
		want, f := newFixture(t, choice).zipped(t), newFixture(t, choice)
		for how, precompressed := range map[string]Precompressed{
			"a second time":               nil,
			"with precompressed files":    Precompress(t.Context(), f.site, f.spec),
			"after precompressing failed": Precompress(stopped, f.site, f.spec),
		} {
			f.Precompressed = precompressed
			if !bytes.Equal(f.zipped(t), want) {
				t.Errorf("publish = %q: the bytes differ %s", choice, how)
			}
		}
	}
}

func TestOnlyAWholeFileIsPrecompressed(t *testing.T) {
	for choice, want := range map[string]bool{"file": true, "used": false, "figures": false} {
		f := newFixture(t, choice)
		if _, got := Precompress(t.Context(), f.site, f.spec)()[dataFile]; got != want {
			t.Errorf("publish = %q: got %v, want %v", choice, got, want)
		}
	}
}

func TestWhatTheZipHolds(t *testing.T) {
	f := newFixture(t, "file")
	files := f.unpacked(t)
	want := slices.AppendSeq([]string{
		"CITATION.cff", "README.txt", "SHA256SUMS", "datapackage.json", "imprint.toml", "metrics.json",
		"tables/cells.csv", specFile, dataFile,
	}, maps.Keys(python.Files()))
	slices.Sort(want)
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("got the files %q, want %q", got, want)
	}
	for name, want := range map[string]string{dataFile: rows, "metrics.json": string(f.MetricsJSON), "SHA256SUMS": files.sums()} {
		if files[name] != want {
			t.Errorf("%s is %q, want %q", name, files[name], want)
		}
	}
	if readme := files["README.txt"]; !strings.HasPrefix(readme, "Walkers\nVersion 1.0, 2026-03-04\n") {
		t.Errorf("README.txt is %q", readme)
	}
}

func TestEntriesAreDatedByTheReport(t *testing.T) {
	for date, want := range map[string]string{"2026-03-04": "2026-03-04", "1900-01-01": "1980-01-02", "2200-01-01": "2099-12-31"} {
		f := newFixture(t, "file")
		f.Result.Metrics.Date = date
		for _, entry := range openZip(t, f.zipped(t)).File {
			if got := entry.Modified.UTC().Format("2006-01-02 15:04"); got != want+" 00:00" || entry.Mode() != 0o644 {
				t.Fatalf("a report of %s: %s is of %s, with the mode %v", date, entry.Name, got, entry.Mode())
			}
		}
	}
}

func TestWithheldDataStaysOut(t *testing.T) {
	for choice, want := range map[string]struct{ data, resource string }{
		"used": {"mode\nwalk\nbus\nwalk\ncar\n", dataFile}, "figures": {"", "tables/cells.csv"},
	} {
		files := newFixture(t, choice).unpacked(t)
		if files[dataFile] != want.data {
			t.Errorf("publish = %q: the data is %q, want %q", choice, files[dataFile], want.data)
		}
		for name, text := range files {
			for _, private := range []string{"PRIVATE", strings.TrimSpace(secret), release.Sum([]byte(rows))} {
				if strings.Contains(text, private) {
					t.Errorf("publish = %q: %s holds %s", choice, name, private)
				}
			}
		}
		var described struct{ Resources []struct{ Path string } }
		err := json.Unmarshal([]byte(files["datapackage.json"]), &described)
		if err != nil || len(described.Resources) != 1 || described.Resources[0].Path != want.resource {
			t.Errorf("publish = %q: datapackage.json describes %v (%v), want %s", choice, described.Resources, err, want.resource)
		}
	}
}

func TestZipRefuses(t *testing.T) {
	edit := func(f *fixture) { f.site[dataFile].Data = []byte(rows + "walk,e\n") }
	for name, c := range map[string]struct {
		choice string
		change func(*fixture)
		want   string
	}{
		"edited data": {"file", edit, dataFile + ": the file changed"},
		"edited data that is precompressed": {"file", func(f *fixture) {
			edit(f)
			f.Precompressed = Precompress(t.Context(), f.site, f.spec)
		}, dataFile + ": the file changed"},
		"deleted data":     {"file", func(f *fixture) { delete(f.site, dataFile) }, dataFile + ": the file does not exist"},
		"a withheld file":  {"figures", func(f *fixture) { f.Files[dataFile] = outdir.File{Data: []byte(rows)} }, dataFile + ": the file changed"},
		"names that clash": {"file", func(f *fixture) { f.Files["readme.TXT"] = outdir.File{} }, "imprint verify would refuse"},
	} {
		f := newFixture(t, c.choice)
		c.change(&f)
		if data, err := f.Zip(t.Context()); data != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}
