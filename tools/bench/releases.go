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
func (b *bench) siteIn(name string, languages int) (string, error) {
	site, err := b.site(name, 1_000)
	copies := englishes[:languages-2]
	for _, lang := range copies {
		for _, pattern := range []string{"content/research/reference/%s.md", "locales/reference/%s.toml"} {
			err = cmp.Or(err, os.Link(filepath.Join(site, fmt.Sprintf(pattern, "en")), filepath.Join(site, fmt.Sprintf(pattern, lang))))
		}
	}
	return site, cmp.Or(err, setKey(filepath.Join(site, "imprint.toml"), "languages", `["en", "zh", "`+strings.Join(copies, `", "`)+`"]`))
}

// freeze releases a report's versions from 1.first up to, but without, 1.end.
func (b *bench) freeze(site, report string, first, end int) error {
	for minor := first; minor < end; minor++ {
		if err := setKey(filepath.Join(site, "data", report, "report.toml"), "version", fmt.Sprintf(`"1.%d"`, minor)); err != nil {
			return err
		}
		if _, err := b.once(b.command(site, "freeze", report)); err != nil {
			return err
		}
	}
	return nil
}

func checkPages(site string, want int) error {
	if pages, _ := fs.Glob(os.DirFS(site), "public/*/research/*/v1.*/index.html"); len(pages) != want {
		return fmt.Errorf("the site has %d frozen pages, not %d", len(pages), want)
	}
	return nil
}

// releases builds a site of many releases, and one of half as many.
func (b *bench) releases(count int) error {
	site, err := b.siteIn("all", 4)
	if err != nil {
		return err
	}
	half := filepath.Join(b.dir, "half")
	if err := cmp.Or(b.freeze(site, "reference", 0, count/2), os.CopyFS(half, os.DirFS(site)), b.freeze(site, "reference", count/2, count)); err != nil {
		return err
	}
	all, some, err := b.alternate(b.command(site, "build"), b.command(half, "build"))
	if err := cmp.Or(err, checkPages(site, 4*count)); err != nil {
		return err
	}
	growth := ratio(all.wall, some.wall)
	b.line(fmt.Sprintf("`build`, %d releases in 4 languages", count), all.String(), fmt.Sprintf("%d releases: %s", count/2, some),
		fmt.Sprintf("%.1f× the time", growth), "under 2 s; linear (at most 2.2×)", met(all.wall < 2*time.Second && growth <= 2.2))
	return nil
}

// rebuild builds a large site into an empty folder, and then again over the result.
func (b *bench) rebuild(reports, versions, languages int) error {
	site, err := b.manyReports(reports, versions, languages)
	if err != nil {
		return err
	}
	afresh := b.command(site, "build")
	afresh.flush = true
	unchanged := afresh
	unchanged.output = ""
	first, again, err := b.alternate(afresh, unchanged)
	if err := cmp.Or(err, checkPages(site, reports*versions*languages), b.noticesChange(unchanged, filepath.Join(site, "releases/r1/v1.0/en/index.html"))); err != nil {
		return err
	}
	share := ratio(again.wall, first.wall)
	b.line(fmt.Sprintf("`build` again, unchanged: %d reports × %d versions × %d languages", reports, versions, languages), again.String(), "the first build: "+first.String(),
		fmt.Sprintf("%.0f%% of the time; a changed frozen byte is found", 100*share), "25%", met(share <= 0.25))
	return nil
}

// manyReports freezes copies of the reference report. Each is frozen in a site of
// its own, since a site takes one job at a time, and then moved into the first.
func (b *bench) manyReports(reports, versions, languages int) (string, error) {
	first := filepath.Join(b.dir, "r0")
	move := func(site, name, toSite, toName string, folders ...string) (err error) {
		for _, folder := range folders {
			err = cmp.Or(err, os.Rename(filepath.Join(site, folder, name), filepath.Join(toSite, folder, toName)))
		}
		return err
	}
	var freezing errgroup.Group
	freezing.SetLimit(2 * runtime.NumCPU()) // freezing waits for the disk
	for i := range reports {
		freezing.Go(func() error {
			name := fmt.Sprint("r", i)
			site, err := b.siteIn(name, languages)
			return cmp.Or(err, move(site, "reference", site, name, "data", "content/research", "locales"), b.freeze(site, name, 0, versions))
		})
	}
	err := freezing.Wait()
	for i := 1; i < reports; i++ {
		name := fmt.Sprint("r", i)
		err = cmp.Or(err, move(filepath.Join(b.dir, name), name, first, name, "data", "content/research", "locales", "releases"))
	}
	return first, err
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
	_, err := b.once(build)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		return fmt.Errorf("after a change to %s, the build ends with %v and not with exit code 1", name, err)
	}
	return nil
}
