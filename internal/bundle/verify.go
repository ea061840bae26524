package bundle

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"github.com/imprint/imprint/internal/figures"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/release"
	"github.com/imprint/imprint/internal/source"
)

// Limits of a bundle, past which it is refused unread.
const (
	MaxFiles    = 100_000
	MaxUnpacked = 32 << 30  // bytes, in all
	maxIndex    = 256 << 20 // bytes in metrics.json or SHA256SUMS
)

// Verify checks a bundle's hashes, and computes its figures again from its
// report.toml and CSV files. It unpacks nothing to the disk. The result is nil
// if there is an error. Progress may be nil.
func Verify(ctx context.Context, path string, progress func(done, total int64), problems *diag.List) *metrics.Metrics {
	archive, err := zip.OpenReader(path)
	if errors.As(err, new(*fs.PathError)) {
		problems.Add(diag.Pos{}, source.Unreadable(path, err))
		return nil
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // checkEntries names those
		problems.Errorf(diag.Pos{File: path}, "this is not a whole zip file (%v); download the bundle again", err)
		return nil
	}
	defer archive.Close()
	var inside diag.List
	var m *metrics.Metrics
	if checkEntries(archive.File, &inside); !inside.Failed() {
		if checkHashes(ctx, &archive.Reader, &inside); !inside.Failed() {
			m = checkFigures(ctx, archive, progress, &inside)
		}
	}
	for _, p := range inside.All() {
		if p.File = strings.TrimSuffix(path+"/"+p.File, "/"); !p.Warning { // warnings were the publisher's to weigh
			problems.Add(p.Pos, p)
		}
	}
	if inside.Failed() {
		return nil
	}
	return m
}

// checkEntries refuses what would be unsafe or ambiguous to unpack.
func checkEntries(entries []*zip.File, problems *diag.List) {
	if len(entries) > MaxFiles {
		problems.Errorf(diag.Pos{}, "the bundle has more than the limit of %d files; it is not one that Imprint made", MaxFiles)
		return
	}
	seen, room := map[string]bool{}, uint64(MaxUnpacked)
	for _, e := range entries {
		switch name := strings.TrimSuffix(e.Name, "/"); {
		case !source.IsLocal(name) || !e.Mode().IsRegular() && !e.Mode().IsDir():
			problems.Errorf(diag.Pos{}, "%s is a link, or a path that leaves the bundle; do not unpack it", diag.Quote(e.Name))
		case seen[name]:
			problems.Errorf(diag.Pos{}, "%s is in the bundle twice; do not unpack it", diag.Quote(e.Name))
		case e.UncompressedSize64 > room:
			problems.Errorf(diag.Pos{}, "the bundle unpacks to more than the limit of %d GiB; do not unpack it", MaxUnpacked>>30)
			return
		case (name == MetricsFile || name == SumsFile) && e.UncompressedSize64 > maxIndex:
			problems.Errorf(diag.Pos{File: name}, "the file is larger than the limit of %d MiB; it is not one that Imprint made", maxIndex>>20)
		default:
			seen[name], room = true, room-e.UncompressedSize64
		}
	}
}

var sumsLine = regexp.MustCompile(`^([0-9a-f]{64}) [ *](.+)\n?$`)

func checkHashes(ctx context.Context, archive *zip.Reader, problems *diag.List) {
	sums, err := read(archive, SumsFile)
	if problems.Add(diag.Pos{}, err) {
		return
	}
	listed, pos := map[string]bool{SumsFile: true}, diag.Pos{File: SumsFile}
	for line := range strings.Lines(string(sums)) {
		pos.Line++
		match := sumsLine.FindStringSubmatch(line)
		if match == nil || listed[match[2]] {
			problems.Errorf(pos, "the line is not a hash and a new file name; download the bundle again")
			return
		}
		name := match[2]
		if listed[name] = true; !source.Exists(archive, name) {
			problems.Errorf(diag.Pos{File: name}, "the file is in %s but not in the bundle; download the bundle again", SumsFile)
		} else if hash, err := release.Hash(ctx, archive, name); err != nil || hash != match[1] {
			problems.Errorf(diag.Pos{File: name}, "the file has changed, for it does not have its hash in %s; download the bundle again", SumsFile)
		}
	}
	for _, e := range archive.File {
		if !listed[e.Name] && !e.Mode().IsDir() {
			problems.Errorf(diag.Pos{File: e.Name}, "the file is not in %s, so it was added; download the bundle again", SumsFile)
		}
	}
}

func read(archive fs.FS, name string) ([]byte, error) {
	var data []byte
	file, err := archive.Open(name)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(file)
	}
	if err != nil {
		return nil, diag.At(diag.Pos{File: name}, "missing or damaged, so this is not a whole bundle; download it again")
	}
	return data, nil
}

func checkFigures(ctx context.Context, archive fs.FS, progress func(done, total int64), problems *diag.List) *metrics.Metrics {
	pos := diag.Pos{File: MetricsFile}
	data, err := read(archive, MetricsFile)
	if problems.Add(pos, err) {
		return nil
	}
	published, err := metrics.Parse(data)
	if problems.Add(pos, err) {
		return nil
	}
	spec := figures.ReadSpec(archive, published.Report, problems)
	if spec == nil {
		return nil
	}
	computed := figures.Compute(ctx, archive, spec, progress, problems).Metrics
	if problems.Failed() {
		return nil
	}
	for _, change := range metrics.Compare(published, computed).Changes {
		problems.Errorf(pos, "computing it again gives another result: %s; tell the publisher", change.Summary())
	}
	if published.Version != computed.Version || published.Dataset.Rows != computed.Dataset.Rows || published.Dataset.Columns != computed.Dataset.Columns {
		problems.Errorf(pos, "its version or its count of rows or columns is not that of the files in data/; tell the publisher")
	}
	return published
}
