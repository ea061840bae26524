package bundle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/store/history"
	"github.com/imprint/imprint/internal/store/release"
)

// This file is the second half of Verify: it computes a bundle's figures again, as far as the data at hand allows.

// checkFigures compares a bundle's metrics.json with what its data gives.
func (v Verifier) checkFigures(ctx context.Context, archive fs.FS, problems *diag.List) *Verified {
	pos := diag.Pos{File: paths.MetricsFile}
	data, err := read(archive, paths.MetricsFile)
	if problems.Add(pos, err) {
		return nil
	}
	published, err := engine.ParseMetrics(data)
	if problems.Add(pos, err) {
		return nil
	}
	spec := spec.Read(archive, published.Report, problems)
	if spec == nil {
		return nil
	}
	verified := &Verified{Metrics: published}
	if published.FilesPublishedAs(metrics.FiguresOnly) != nil && v.Held == nil {
		return verified
	}
	verified.Recomputed, verified.Trusted = true, takenOnTrust(published)
	site := v.withHeld(ctx, archive, verified, problems)
	if problems.Failed() {
		return nil
	}
	library := history.NewLibrary(archive)
	in := engine.Inputs{Site: site, Release: library.Metrics, Progress: v.Progress, Published: published}
	computed := engine.Compute(ctx, spec, in, problems).Metrics
	if problems.Failed() || ctx.Err() != nil {
		return nil
	}
	changes := metrics.Compare(published, computed).Changes
	for _, change := range changes {
		problems.Errorf(pos, "computing it again gives another result: %s; tell the publisher", change.Summary())
	}
	if len(changes) > 0 {
		return nil
	}
	// A diff sees only what needs an erratum: not a count of rows, say, or a figure that "order" leaves out.
	var claimed, found any
	json.Unmarshal(data, &claimed) // both are known to be JSON
	json.Unmarshal(metrics.JSON(computed), &found)
	if path := unsupported(claimed, found, ""); path != "" {
		problems.Errorf(pos, "computing it again does not give its %s; tell the publisher", diag.Quote(path[1:]))
		return nil
	}
	return verified
}

// unsupported returns the path of the first JSON value that is claimed and not
// found, or "". Keys that a later Imprint adds are thus no difference.
func unsupported(claimed, found any, path string) string {
	switch claimed := claimed.(type) {
	case object:
		found, _ := found.(object)
		for _, key := range slices.Sorted(maps.Keys(claimed)) {
			if at := unsupported(claimed[key], found[key], path+"."+key); at != "" {
				return at
			}
		}
	case []any:
		found, _ := found.([]any)
		if len(found) != len(claimed) {
			return path
		}
		for i := range claimed {
			if at := unsupported(claimed[i], found[i], fmt.Sprint(path, ".", i)); at != "" {
				return at
			}
		}
	default:
		if claimed != found {
			return path
		}
	}
	return ""
}

// withHeld returns the bundle's files together with the withheld files in v.Held. It checks each withheld file,
// also one that the bundle has an extract of, against its salted hash.
func (v Verifier) withHeld(ctx context.Context, archive fs.FS, verified *Verified, problems *diag.List) fs.FS {
	if v.Held == nil {
		return archive
	} else if !verified.Withholds() {
		problems.Errorf(diag.Pos{}, "the bundle withholds no file; leave out --data")
	}
	folder := paths.DataFile(verified.Report, "")
	var lacking []string
	for _, name := range verified.FilesPublishedAs(metrics.FiguresOnly) {
		lacking = append(lacking, folder+name)
	}
	for _, name := range verified.WithheldFiles() {
		if !source.Exists(v.Held, name) {
			problems.Errorf(diag.Pos{}, "the folder that --data names has no %s; name the one that holds it", name)
			continue
		}
		plain, hashErr := release.Hash(ctx, v.Held, name)
		secret, saltErr := publish.ReadSalt(v.Held, name)
		switch published := verified.Files()[name].Salted; {
		case problems.Add(diag.Pos{}, errors.Join(hashErr, saltErr)):
		case secret == nil || published == "":
			verified.Trusted = append(verified.Trusted, fmt.Sprintf(
				"that %s is the very file that the report was made from, since %s is not beside it",
				name, publish.SaltFile(name)))
		case publish.SaltedHash(secret, plain) != published:
			problems.Errorf(diag.Pos{},
				"%s is not the file that the report was made from, or %s is not its secret; ask the publisher for both",
				name, publish.SaltFile(name))
		}
	}
	return source.Overlay(archive, inFolder{folder, v.Held}, lacking)
}

// inFolder is some files as if they lay in a folder, whose name ends in a slash.
type inFolder struct {
	folder string
	files  fs.FS
}

func (f inFolder) Open(name string) (fs.File, error) {
	return f.files.Open(strings.TrimPrefix(name, f.folder))
}

// takenOnTrust lists what an extract cannot show, as the bundle's script does.
func takenOnTrust(m *metrics.Metrics) (things []string) {
	extracts := m.FilesPublishedAs(metrics.UsedPart)
	for _, name := range extracts {
		things = append(things, "that the extract is what the figures use of "+name+", and the size of that file")
	}
	add := func(applies bool, thing string) {
		if applies && !slices.Contains(things, thing) {
			things = append(things, thing)
		}
	}
	for _, s := range m.Sources() {
		d, isExtract := s.Dataset, s.Dataset.Publish == metrics.UsedPart
		add(isExtract && d.Where != "", `how many rows "where" excluded`)
		add(isExtract && d.Survey != nil, "how many clusters each stratum has")
		add(extracts != nil && d.Require != nil, `that every row meets "require"`)
		add(isExtract && d.Key != nil, `that "key" tells all rows apart`)
	}
	add(m.SameData != nil, "that the earlier versions give no hidden count away, which the bundle's script checks")
	var ordered []string
	for _, f := range m.Figures {
		ordered = slices.AppendSeq(ordered, maps.Keys(f.MemberOrder))
	}
	for _, group := range slices.Compact(slices.Sorted(slices.Values(ordered))) {
		things = append(things, "the order of the members of "+group)
	}
	return things
}
