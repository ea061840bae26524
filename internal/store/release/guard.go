package release

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/outdir"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
)

// This file keeps releases from being overwritten: on the shelf, and in a built site. If releases/ was never committed
// and is lost, the built site holds the last copies, and readers cite them.

// Published is what an earlier build left in a folder.
type Published struct {
	dir      string // for messages
	fsys     fs.FS
	listed   []string
	releases []releaseID
}

type releaseID struct {
	report  string
	version metrics.Version
}

func (r releaseID) String() string { return r.report + " " + r.version.String() }
func (r releaseID) pos() diag.Pos {
	return diag.Pos{File: shelfDir(r.report) + "/" + r.version.Folder()}
}

// ReadPublished finds the releases in a built site by their status style sheets. The folder need not exist. Name is
// what messages call the folder.
func ReadPublished(dir, name string) *Published {
	p := &Published{dir: name, fsys: os.DirFS(dir)}
	p.listed, _ = outdir.Listed(p.fsys) // writing to the folder reports the error
	for _, name := range p.under(urls.StatusDir) {
		version, err := metrics.ParseVersion(strings.TrimPrefix(strings.TrimSuffix(path.Base(name), ".css"), "v"))
		if err == nil && source.Exists(p.fsys, name) {
			p.releases = append(p.releases, releaseID{path.Base(path.Dir(name)), version})
		}
	}
	return p
}

// under lists the files in a folder, whose name ends in a slash.
func (p *Published) under(folder string) []string {
	start, _ := slices.BinarySearch(p.listed, folder)
	end, _ := slices.BinarySearch(p.listed, strings.TrimSuffix(folder, "/")+"0") // the character after the slash
	return p.listed[start:end]
}

// remedy says how to get a release back.
func (p *Published) remedy(r releaseID) string {
	folder := r.version.Folder()
	bundle := filepath.Join(p.dir, urls.Downloads(r.report, folder), urls.Bundle(r.report, folder))
	return fmt.Sprintf(
		"restore releases/ from version control or a backup, or freeze the sources in %s again, with the same Imprint and theme; if it was never made public, delete %s",
		bundle, p.dir)
}

// ManifestComments returns a CSS comment with the hash of each of the release's manifests. The status style sheet
// carries these, so that a later build can tell this release from another of the same number.
func (r *Release) ManifestComments() (css string) {
	for _, name := range slices.Sorted(maps.Keys(r.manifests)) {
		css += fmt.Sprintf("/* %s %s */\n", name, r.manifests[name])
	}
	return css
}

var manifestComment = pattern.Lazy(`(?m)^/\* (manifest\S*\.json) ([0-9a-f]{64}) \*/`)

// holdsOther reports whether the folder holds a release under this number, other
// than the one whose manifests and SHA256SUMS have these hashes.
func (p *Published) holdsOther(ctx context.Context, r releaseID, manifests hashes, sumsHash string) bool {
	status, _ := fs.ReadFile(p.fsys, urls.Status(r.report, r.version.Folder()))
	if comments := manifestComment().FindAllStringSubmatch(string(status), -1); comments != nil {
		return slices.ContainsFunc(comments, func(match []string) bool {
			name, hash := match[1], match[2]
			return manifests[name] != "" && manifests[name] != hash
		})
	}
	// Without those comments, a release is known by its SHA256SUMS. If the sums do not match the files beside them,
	// the copy is only damaged, and is no other release.
	downloads := urls.Downloads(r.report, r.version.Folder())
	sums, err := fs.ReadFile(p.fsys, downloads+paths.SumsFile)
	if err != nil || Sum(sums) == sumsHash {
		return false
	}
	var actual string
	for line := range strings.Lines(string(sums)) {
		_, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "  ")
		hash, _ := Hash(ctx, p.fsys, downloads+name)
		actual += hash + "  " + name + "\n"
	}
	return actual != "" && string(sums) == actual
}

// Guard compares a new build with the published folder. Other contents under a published version's number are an
// error. If the shelves have lost a published release, its files are added to the build as Kept.
func (p *Published) Guard(ctx context.Context, shelves []*Shelf, files outdir.Files, problems *diag.List) {
	found := map[releaseID]*Release{}
	for _, s := range shelves {
		for _, r := range s.Releases {
			found[releaseID{s.Report, r.Version}] = r
		}
	}
	roots, _ := fs.ReadDir(p.fsys, ".") // every language has a folder among these, and the others hold no releases
	for _, r := range p.releases {
		shelved, folder := found[r], r.version.Folder()
		var lost []string
		switch {
		case shelved == nil:
			lost = slices.Concat(p.under(urls.Downloads(r.report, folder)), p.under(urls.Manifests(r.report, folder)))
			lost = append(lost, urls.Status(r.report, folder))
		case shelved.Removed:
			continue
		case p.holdsOther(ctx, r, shelved.manifests, shelved.Files[DownloadsDir+paths.SumsFile]):
			problems.Errorf(r.pos(), "%s was published with other contents, and a published version never changes; %s",
				r, p.remedy(r))
			continue
		}
		for _, root := range roots {
			if lang := root.Name(); root.IsDir() && (shelved == nil || !slices.Contains(shelved.Languages(), lang)) {
				lost = append(lost, p.under(urls.Version(lang, r.report, folder))...)
			}
		}
		for _, name := range lost {
			files[name] = outdir.File{Kept: true}
		}
		if len(lost) > 0 {
			problems.Flag(diag.LostRelease.Of(), r.pos(),
				"the last build published this release, and it is gone, in whole or in a language, so its published files were kept; %s",
				p.remedy(r))
		}
	}
}

// GuardFreeze refuses a new release that would follow a lost one without its
// errata, or take its number. Freezing the same sources again restores it.
func (p *Published) GuardFreeze(ctx context.Context, s *Shelf, a *Addition, problems *diag.List) {
	for _, r := range p.releases {
		if r.report != s.Report || s.Find(r.version) != nil || r.version.Compare(a.version) > 0 {
			continue
		}
		if r.version != a.version || p.holdsOther(ctx, r, a.entries[0].manifestHashes(), a.sumsHash) {
			problems.Flag(diag.LostRelease.Of(), r.pos(),
				"%s is published in %s but gone from here, so a new release would change it in silence; %s",
				r, p.dir, p.remedy(r))
		}
	}
}

// CheckNotFrozen refuses to write to a path on the disk that lies under the releases of any site.
func CheckNotFrozen(path string) error {
	for dir := outdir.Resolved(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, err := os.Stat(filepath.Join(filepath.Dir(dir), paths.ConfigFile))
		if err == nil && strings.EqualFold(filepath.Base(dir), paths.ReleasesDir) {
			return errorIn(path,
				"this lies among a site's releases, which only freeze, withdraw and sign may change; name another place")
		}
	}
	return nil
}
