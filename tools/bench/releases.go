//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// englishes are further languages for the reference site, each a copy of its English.
var englishes = []string{"en-GB", "en-AU", "en-CA", "en-IE", "en-IN", "en-NZ", "en-SG", "en-ZA"}

// siteIn copies the reference site, and gives it so many languages.
func (b *bench) siteIn(name string, languages int) string {
	site, copies := b.site(name, 1_000), englishes[:languages-2]
	for _, lang := range copies {
		for _, pattern := range []string{"content/research/reference/%s.md", "locales/reference/%s.toml"} {
			in := func(lang string) string { return filepath.Join(site, fmt.Sprintf(pattern, lang)) }
			b.check(os.Link(in("en"), in(lang)))
		}
	}
	b.setKey(filepath.Join(site, "imprint.toml"), "languages", `["en", "zh", "`+strings.Join(copies, `", "`)+`"]`)
	for _, lang := range copies {
		b.once(b.command(site, "translate", "accept", lang))
	}
	return site
}

// freeze releases a report's versions from 1.first up to, but without, 1.end.
func (b *bench) freeze(site, report string, first, end int) {
	for minor := first; minor < end; minor++ {
		b.setKey(filepath.Join(site, "data", report, "report.toml"), "version", fmt.Sprintf(`"1.%d"`, minor))
		b.once(b.command(site, "freeze", report))
	}
}

func (b *bench) checkPages(site string, want int) {
	if pages, _ := fs.Glob(os.DirFS(site), "public/*/research/*/v1.*/index.html"); len(pages) != want {
		b.fail(fmt.Errorf("the site has %d frozen pages, not %d", len(pages), want))
	}
}

// freezeReworded releases the reference report as 1.minor with other English words, which each earlier version is
// then compared with.
func (b *bench) freezeReworded(site string, minor int) {
	in := func(name string) string { return filepath.Join(site, name) }
	languages := append([]string{"en", "zh"}, englishes[:2]...)
	for _, lang := range languages {
		text, labels := in("content/research/reference/"+lang+".md"), in("locales/reference/"+lang+".toml")
		b.rewrite(text, " the ", " that ")
		if !strings.Contains(b.read(labels), "[errata]") { // the copies of the English may be links to one file
			b.check(os.WriteFile(labels, []byte(b.read(labels)+"\n[errata]\nwords = '{{\"Reworded.\"}}'\n"), 0o644))
		}
	}
	spec := in("data/reference/report.toml")
	erratum := fmt.Sprintf("\n[[errata]]\nid = 'words'\nversion = '1.%d'\n", minor)
	b.check(os.WriteFile(spec, []byte(b.read(spec)+erratum), 0o644))
	for _, lang := range languages[1:] {
		b.once(b.command(site, "translate", "accept", lang))
	}
	b.freeze(site, "reference", minor, minor+1)
}

// releases builds a site of many releases, and one of half as many.
func (b *bench) releases(count int) {
	site, half := b.siteIn("all", 4), filepath.Join(b.dir, "half")
	b.freeze(site, "reference", 0, count/2-1)
	b.check(os.CopyFS(half, os.DirFS(site)))
	b.freeze(site, "reference", count/2-1, count-1)
	b.freezeReworded(half, count/2-1)
	b.freezeReworded(site, count-1)
	all, some := b.alternate(b.command(site, "build"), b.command(half, "build"))
	b.checkPages(site, 4*count)
	if pages, _ := fs.Glob(os.DirFS(site), "public/*/research/*/versions/v*/index.html"); len(pages) != 4*(2*count-3) {
		b.fail(fmt.Errorf("the site has %d comparisons, not %d", len(pages), 4*(2*count-3)))
	}
	b.growthLine(fmt.Sprintf("`build`, %d releases in 4 languages, with their comparisons", count),
		fmt.Sprint(count/2, " releases"), all, some,
		"under 2 s; linear (at most 2.2×)", all.wall < 2*time.Second && ratio(all.wall, some.wall) <= 2.2)
}

// rebuild builds a large site into an empty folder, and then again over the result.
func (b *bench) rebuild(reports, versions, languages int) {
	site := b.manyReports(reports, versions, languages)
	afresh := b.command(site, "build")
	afresh.flush = true
	unchanged := afresh
	unchanged.output = ""
	first, again := b.alternate(afresh, unchanged)
	b.checkPages(site, reports*versions*languages)
	b.check(b.noticesChange(unchanged, filepath.Join(site, "releases/r1/v1.0/en/index.html")))
	share := ratio(again.wall, first.wall)
	size := fmt.Sprintf("%d reports × %d versions × %d languages", reports, versions, languages)
	b.line("`build` again, unchanged: "+size, again.String(), "the first build: "+first.String(),
		fmt.Sprintf("%.0f%% of the time; a changed frozen byte is found", 100*share), "25%", met(share <= 0.25))
}

// manyReports freezes copies of the reference report. Each is frozen in a site of
// its own, since a site takes one job at a time, and then moved into the first.
func (b *bench) manyReports(reports, versions, languages int) string {
	first := filepath.Join(b.dir, "r0")
	move := func(site, name, toSite, toName string, folders ...string) {
		for _, folder := range folders {
			b.check(os.Rename(filepath.Join(site, folder, name), filepath.Join(toSite, folder, toName)))
		}
	}
	var freezing errgroup.Group
	freezing.SetLimit(2 * runtime.NumCPU()) // freezing waits for the disk
	for i := range reports {
		freezing.Go(func() error {
			name := fmt.Sprint("r", i)
			site := b.siteIn(name, languages)
			move(site, "reference", site, name, "data", "content/research", "locales")
			for _, lang := range append([]string{"zh"}, englishes[:languages-2]...) {
				b.once(b.command(site, "translate", "accept", lang))
			}
			b.freeze(site, name, 0, versions)
			return nil
		})
	}
	freezing.Wait()
	for i := 1; i < reports; i++ {
		name := fmt.Sprint("r", i)
		move(filepath.Join(b.dir, name), name, first, name, "data", "content/research", "locales", "releases")
	}
	return first
}

// noticesChange requires that a build fail once one byte of a frozen file is
// changed, even if the file keeps its size and its time.
func (b *bench) noticesChange(build job, name string) error {
	data, readErr := os.ReadFile(name)
	info, statErr := os.Stat(name)
	if err := cmp.Or(readErr, statErr); err != nil {
		return err
	}
	data[len(data)/2] ^= 1
	if err := cmp.Or(os.WriteFile(name, data, 0o644), os.Chtimes(name, time.Time{}, info.ModTime())); err != nil {
		return err
	}
	_, err := b.try(build)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		return fmt.Errorf("after a change to %s, the build ends with %v and not with exit code 1", name, err)
	}
	return nil
}
