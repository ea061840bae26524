package bundle

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
)

// verify checks a zip file, and returns the result with the text of the problems.
func verify(t *testing.T, data []byte, held fs.FS) (*Verified, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "r.zip")
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
	var problems diag.List
	verified := Verifier{Held: held}.Verify(t.Context(), path, &problems)
	return verified, filepath.ToSlash(problems.String())
}

func wantRefusal(t *testing.T, data []byte, held fs.FS, want string) {
	t.Helper()
	if verified, problems := verify(t, data, held); verified != nil || !strings.Contains(problems, want) {
		t.Errorf("got %v and %q, want a refusal with %q", verified, problems, want)
	}
}

// zipped packs the files as another tool would, followed by entries that have only a header.
func (u unpacked) zipped(t *testing.T, headers ...*zip.FileHeader) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(u)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			t.Fatal(err)
		}
		io.WriteString(entry, u[name])
	}
	for _, header := range headers {
		if _, err := archive.CreateRaw(header); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestVerifyPassesAGoodBundle(t *testing.T) {
	f := newFixture(t, "file")
	for how, data := range map[string][]byte{
		"as it was made":              f.zipped(t),
		"zipped again, with a folder": f.unpacked(t).zipped(t, &zip.FileHeader{Name: "data/"}),
	} {
		v, problems := verify(t, data, nil)
		if v == nil || problems != "" || v.Report != "r" || !v.Recomputed || v.Trusted != nil {
			t.Errorf("%s: got %+v and %q", how, v, problems)
		}
	}
}

func TestVerifyRefusesAChangedBundle(t *testing.T) {
	good := newFixture(t, "file").unpacked(t)
	replace := func(name, old, new string) func(unpacked) {
		return func(u unpacked) { u[name] = strings.Replace(u[name], old, new, 1) }
	}
	remove := func(name string) func(unpacked) { return func(u unpacked) { delete(u, name) } }
	for name, c := range map[string]struct {
		change func(unpacked)
		rehash bool // SHA256SUMS follows the change
		want   string
	}{
		"edited file":     {replace(dataFile, "bus", "walk"), false, "r.zip/" + dataFile + ": the file has changed"},
		"deleted file":    {remove("README.txt"), false, "README.txt: the file is in SHA256SUMS but not in the bundle"},
		"added file":      {func(u unpacked) { u["new.txt"] = "" }, false, "new.txt: the file is not in SHA256SUMS"},
		"no sums":         {remove("SHA256SUMS"), false, "SHA256SUMS: missing or damaged"},
		"malformed sum":   {replace("SHA256SUMS", "  ", ""), false, "SHA256SUMS:1: the line is not a hash"},
		"repeated sum":    {func(u unpacked) { u["SHA256SUMS"] += u["SHA256SUMS"] }, false, "the line is not a hash and a new file name"},
		"no metrics":      {remove("metrics.json"), true, "metrics.json: missing or damaged"},
		"broken metrics":  {replace("metrics.json", "{", ""), true, "r.zip/metrics.json: "},
		"no report.toml":  {remove(specFile), true, specFile + ": the file does not exist"},
		"no data":         {remove(dataFile), true, "does not exist"},
		"other data":      {replace(dataFile, "bus", "walk"), true, "computing it again gives another result"},
		"other figure":    {replace(specFile, `"walk"`, `"bus"`), true, "computing it again gives another result"},
		"unfounded claim": {replace("metrics.json", `"columns": 2`, `"columns": 3`), true, `does not give its "dataset.columns"`},
	} {
		t.Run(name, func(t *testing.T) {
			files := maps.Clone(good)
			c.change(files)
			if c.rehash {
				files["SHA256SUMS"] = files.sums()
			}
			wantRefusal(t, files.zipped(t), nil, c.want)
		})
	}
}

func TestVerifyRefusesAMalformedZip(t *testing.T) {
	f := newFixture(t, "file")
	whole, files := f.zipped(t), f.unpacked(t)
	wantRefusal(t, whole[:len(whole)/2], nil, "this is not a whole zip file")
	wantRefusal(t, bytes.Replace(files.zipped(t), []byte("PRIVATE"), []byte("DAMAGED"), 1), nil, dataFile+": the file has changed")

	link := &zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	for header, want := range map[*zip.FileHeader]string{
		link:                 `"link" is a link`,
		{Name: "../outside"}: "a path that leaves the bundle",
		{Name: "/absolute"}:  "a path that leaves the bundle",
		{Name: "readme.TXT"}: `"readme.TXT" is in it twice`,
		{Name: "data/huge.csv", UncompressedSize64: 1 << 30}:  "the limit for a zip file of its size",
		{Name: "large.txt", UncompressedSize64: maxSmall + 1}: "is larger than the limit of 256 MiB",
	} {
		wantRefusal(t, files.zipped(t, header), nil, want)
	}

	var problems diag.List
	verified := Verifier{}.Verify(t.Context(), filepath.Join(t.TempDir(), "absent.zip"), &problems)
	if verified != nil || !strings.Contains(problems.String(), "the file does not exist") {
		t.Errorf("a missing zip file: got %v and %q", verified, &problems)
	}
}

func TestLimits(t *testing.T) {
	entry := func(name string, size uint64) *zip.File {
		return &zip.File{FileHeader: zip.FileHeader{Name: name, UncompressedSize64: size}}
	}
	for name, c := range map[string]struct {
		entries []*zip.File
		zipSize int64
		want    string // "" if the entries pass
	}{
		"a file at its limit":  {[]*zip.File{entry("a", maxSmall)}, 0, ""},
		"data at the ratio":    {[]*zip.File{entry("data/a", maxSmall+maxRatio*1000)}, 1000, ""},
		"data above the ratio": {[]*zip.File{entry("data/a", maxSmall+maxRatio*1000+1)}, 1000, "it unpacks to more than 256 MiB"},
		"files that add up":    {[]*zip.File{entry("a", maxSmall), entry("b", 1)}, 0, "it unpacks to more than 256 MiB"},
		"above the total":      {[]*zip.File{entry("data/a", maxUnpacked+1)}, maxUnpacked, "it unpacks to more than 32768 MiB"},
		"too many files":       {slices.Repeat([]*zip.File{entry("a", 0)}, maxFiles+1), 0, "the limit of 100000 files"},
	} {
		if err := checkEntries(c.entries, c.zipSize); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestVerifyWithheldData(t *testing.T) {
	held := func(data, salt string) fs.FS {
		folder := fstest.MapFS{"rows.csv": {Data: []byte(data)}}
		if salt != "" {
			folder["rows.csv.salt"] = &fstest.MapFile{Data: []byte(salt)}
		}
		return folder
	}
	zips := map[string][]byte{}
	for _, choice := range []string{"file", "used", "figures"} {
		zips[choice] = newFixture(t, choice).zipped(t)
	}
	const extract = "that the extract is what the figures use of rows.csv, and the size of that file"
	for name, c := range map[string]struct {
		choice     string
		held       fs.FS
		recomputed bool
		trusted    string
	}{
		"figures alone":           {"figures", nil, false, ""},
		"figures and their file":  {"figures", held(rows, secret), true, ""},
		"a file without a secret": {"figures", held(rows, ""), true, "that rows.csv is the very file that the report was made from, since rows.csv.salt is not beside it"},
		"an extract alone":        {"used", nil, true, extract},
		"an extract and its file": {"used", held(rows, secret), true, extract},
	} {
		v, problems := verify(t, zips[c.choice], c.held)
		if v == nil || v.Recomputed != c.recomputed || strings.Join(v.Trusted, "; ") != c.trusted {
			t.Errorf("%s: got %+v and %q", name, v, problems)
		}
	}
	const notTheFile = "rows.csv is not the file that the report was made from"
	wantRefusal(t, zips["file"], held(rows, secret), "the bundle withholds no file")
	wantRefusal(t, zips["figures"], fstest.MapFS{}, "the folder that --data names has no rows.csv")
	wantRefusal(t, zips["figures"], held(rows+"car,e\n", secret), notTheFile)
	wantRefusal(t, zips["used"], held(rows+"car,e\n", secret), notTheFile)
	wantRefusal(t, zips["figures"], held(rows, "another"+secret), notTheFile)
	wantRefusal(t, zips["figures"], held(rows, "short"), "this secret is too short")
	wantRefusal(t, zips["figures"], held(rows+"walk,e\n", ""), "computing it again gives another result")
}
