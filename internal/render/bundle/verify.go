package bundle

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/store/release"
)

// A Verifier checks bundles.
type Verifier struct {
	Held     fs.FS                   // the folder of the files that a bundle withholds; may be nil
	Progress func(done, total int64) // may be nil
}

// Verified is a bundle in which nothing is wrong.
type Verified struct {
	*metrics.Metrics
	Recomputed bool     // false if the bundle withholds a file that was not supplied
	Trusted    []string // what depends on the data, and was taken from metrics.json
}

// Verify checks a bundle's hashes, and computes its figures again from its
// report.toml and CSV files. It unpacks nothing to the disk. The result is nil
// if there is an error.
func (v Verifier) Verify(ctx context.Context, path string, problems *diag.List) *Verified {
	archive, err := zip.OpenReader(path)
	if errors.As(err, new(*fs.PathError)) {
		problems.Add(diag.Pos{}, source.Unreadable(path, err))
		return nil
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // checkEntries reports insecure paths
		problems.Errorf(diag.Pos{File: path}, "this is not a whole zip file (%v); download the bundle again", err)
		return nil
	}
	defer archive.Close()
	info, err := os.Stat(path)
	if problems.Add(diag.Pos{File: path}, err) {
		return nil
	}
	var inside diag.List
	var m *Verified
	if err := checkEntries(archive.File, info.Size()); err != nil {
		inside.Errorf(diag.Pos{}, "%v; Imprint did not make this bundle, so do not unpack it", err)
	} else {
		checkHashes(ctx, &archive.Reader, &inside)
	}
	if !inside.Failed() {
		m = v.checkFigures(ctx, archive, &inside)
	}
	for _, p := range inside.All() {
		p.File = strings.TrimSuffix(path+"/"+p.File, "/")
		if p.Level == diag.Error { // warnings were the publisher's to weigh
			problems.Add(p.Pos, p)
		}
	}
	if inside.Failed() {
		return nil
	}
	return m
}

var sumsLine = pattern.Lazy(`^([0-9a-f]{64}) [ *](.+)\n?$`)

func checkHashes(ctx context.Context, archive *zip.Reader, problems *diag.List) {
	sums, err := read(archive, paths.SumsFile)
	if problems.Add(diag.Pos{}, err) {
		return
	}
	listed, pos := map[string]bool{paths.SumsFile: true}, diag.Pos{File: paths.SumsFile}
	for line := range strings.Lines(string(sums)) {
		pos.Line++
		match := sumsLine().FindStringSubmatch(line)
		if match == nil || listed[match[2]] {
			problems.Errorf(pos, "the line is not a hash and a new file name; download the bundle again")
			return
		}
		name := match[2]
		listed[name] = true
		if !source.Exists(archive, name) {
			problems.Errorf(diag.Pos{File: name},
				"the file is in %s but not in the bundle; download the bundle again", paths.SumsFile)
		} else if hash, err := release.Hash(ctx, archive, name); err != nil || hash != match[1] {
			problems.Errorf(diag.Pos{File: name},
				"the file has changed, for it does not have its hash in %s; download the bundle again", paths.SumsFile)
		}
	}
	for _, e := range archive.File {
		if !listed[e.Name] && !e.Mode().IsDir() {
			problems.Errorf(diag.Pos{File: e.Name},
				"the file is not in %s, so it was added; download the bundle again", paths.SumsFile)
		}
	}
}

func read(archive fs.FS, name string) ([]byte, error) {
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		return nil, diag.At(diag.Pos{File: name},
			"missing or damaged, so this is not a whole bundle; download it again")
	}
	return data, nil
}
