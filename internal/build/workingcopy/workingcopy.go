// Package workingcopy opens a report's working copy: the files that its author edits. If the same version has been
// frozen, the files must still be those of the release. Start with Opener.Open, then Copy.Figures in figures.go.
package workingcopy

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/publish"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/text/prose"
)

// An Opener opens the working copies of one site.
type Opener struct {
	Root      *os.Root
	Languages []string                // of imprint.toml
	Memory    *Memory                 // may be nil
	Progress  func(done, total int64) // of reading a dataset; may be nil
	NewSalt   []byte                  // for a withheld file that has no secret yet; only freeze has one
}

func (s Opener) files() fs.FS { return source.InAnyComposition(s.Root.FS()) }

// A Copy is a report's working copy, and the shelf of its releases.
type Copy struct {
	Report     string
	Shelf      *release.Shelf
	Spec       *spec.Spec        // nil if there are only releases, or report.toml cannot be read
	Frozen     *release.Release  // the release of the same version, or nil
	SourceLang string            // the language that the others translate
	Sources    map[string]string // by path in the site, the SHA-256 that Pin noted

	site      Opener
	specHash  string // of report.toml; Figures cannot read Sources, since it may run beside Pin
	unchecked bool   // a withheld file of the release is there without its secret

	computing, reviewing sync.Once
	computed, reviewed   computation
}

// Open verifies a report's releases. If the working copy's version is among them, it must be as it was frozen.
func (s Opener) Open(ctx context.Context, report string, problems *diag.List) *Copy {
	c := &Copy{Report: report, SourceLang: s.Languages[0], Sources: map[string]string{}, site: s}
	c.Shelf = release.Open(s.files(), report, problems)
	c.Shelf.Verify(ctx, s.Root, s.Memory.hash, problems)
	if c.Shelf.Broken || !source.Exists(s.files(), paths.SpecFile(report)) {
		return c
	}
	c.Pin(ctx, paths.SpecFile(report))
	c.specHash, c.Spec = c.Sources[paths.SpecFile(report)], spec.Read(s.files(), report, problems)
	if c.Spec == nil {
		return c
	}
	c.Frozen = c.Shelf.Find(c.Spec.Version)
	if c.Frozen != nil && !c.Frozen.Removed {
		c.SourceLang = c.Frozen.Pages[0].Language
		c.checkSources(ctx, problems)
	}
	return c
}

// Pin notes a source's hash before the source is first read, so that an edit during the job cannot put one text on
// the page and another in the bundle. An unreadable file is left for its reader to report.
func (c *Copy) Pin(ctx context.Context, name string) {
	if c.Sources[name] != "" {
		return
	}
	if hash, err := c.site.Memory.hash(ctx, c.site.files(), name); err == nil {
		c.Sources[name] = hash
	}
}

// checkSources compares the working copy with its release. A language that was
// taken out of the site may take its files and pictures with it.
func (c *Copy) checkSources(ctx context.Context, problems *diag.List) {
	fsys := c.site.files()
	names, mayLack := slices.Collect(maps.Keys(c.Frozen.Sources)), map[string]bool{}
	for _, lang := range c.Frozen.Languages() {
		names = append(names, paths.LabelsFile(c.Report, lang))
		exists := func(name string) bool { return source.Exists(fsys, name) }
		if !slices.Contains(c.site.Languages, lang) || !slices.ContainsFunc(c.WordFiles(lang), exists) {
			for _, name := range c.WordFiles(lang) {
				mayLack[name] = true
			}
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		picture := strings.HasPrefix(name, paths.ResearchDir) && !strings.HasSuffix(name, ".md")
		choice, isCSV := publish.ChoiceFor(c.Spec, name)
		uncommitted := isCSV && (choice.Withholds() || paths.IsIgnored(fsys, name)) // kept out of version control
		if (mayLack[name] || picture && len(mayLack) > 0 || uncommitted) && !source.Exists(fsys, name) {
			continue
		}
		if isCSV && choice.Withholds() && !source.Exists(fsys, publish.SaltFile(name)) {
			c.unchecked = true
			problems.Flag(diag.NoSecret.Of(), diag.Pos{File: name},
				"whether this is still the file of version %s cannot be told without %s; restore that, or raise the version if the file has changed",
				c.Spec.Version, path.Base(publish.SaltFile(name)))
		}
		problems.Add(diag.Pos{File: name}, c.Frozen.CheckSource(ctx, fsys, name, c.hashAsFrozen))
	}
}

// hashAsFrozen is a release.Hasher that hashes a source as its manifest did. A withheld
// file without its secret cannot be compared, and so counts as unchanged.
func (c *Copy) hashAsFrozen(ctx context.Context, fsys fs.FS, name string) (string, error) {
	plain, err := c.site.Memory.hash(ctx, fsys, name)
	if err != nil || plain == c.Frozen.Sources[name] {
		return plain, err
	}
	published := c.Published(prose.FilesIn(fsys))
	fingerprint, err := published.Fingerprint(fsys, name, plain)
	if err != nil { // the file could be read when it was frozen, so it has changed
		return plain, nil
	}
	if name == paths.SpecFile(c.Report) && fingerprint != c.Frozen.Sources[name] {
		// The release may hold cells that would now be redacted, so its copy is put in today's form too.
		released, readErr := c.Frozen.Source(fsys, name)
		redacted, err := published.Source(name, released)
		if readErr == nil && err == nil && release.Sum(redacted) == fingerprint {
			return c.Frozen.Sources[name], nil
		}
	}
	return cmp.Or(fingerprint, c.Frozen.Sources[name]), nil
}

// CanFreeze reports whether the copy can still become a release, or add a language to one.
func (c *Copy) CanFreeze() bool {
	return c.Spec != nil && (c.Frozen == nil || c.Frozen == c.Shelf.Newest() && !c.Frozen.Withdrawn)
}

// IsFrozenIn reports whether the copy's version has been released in a language.
func (c *Copy) IsFrozenIn(lang string) bool {
	return c.Frozen != nil && slices.Contains(c.Frozen.Languages(), lang)
}

// LanguagesLeft lists the site's languages that the copy's version has not been frozen in.
func (c *Copy) LanguagesLeft() []string {
	return slices.DeleteFunc(slices.Clone(c.site.Languages), c.IsFrozenIn)
}

// WordFiles lists the files of the report's text and labels in a language.
func (c *Copy) WordFiles(lang string) []string {
	return append(c.Spec.ProseFiles(c.Report, lang), paths.LabelsFile(c.Report, lang))
}

// Published returns what gives the copy's sources their published form.
func (c *Copy) Published(files *prose.Files) publish.Sources {
	return publish.Sources{Spec: c.Spec, Cited: func() []string { return files.Cited(c.Report, c.SourceLang) }}
}

// HasText reports whether the report's text is begun in a language.
func (c *Copy) HasText(lang string) bool {
	return source.Exists(c.site.files(), paths.ProseFile(c.Report, lang))
}

// DraftLanguages lists the languages that have a draft. A language that the release lacks needs a text to have one.
func (c *Copy) DraftLanguages() []string {
	if !c.CanFreeze() {
		return nil
	}
	return slices.DeleteFunc(c.LanguagesLeft(), func(lang string) bool { return c.Frozen != nil && !c.HasText(lang) })
}
