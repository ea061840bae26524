package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/build/jobs"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/render/bundle"
	"github.com/imprint/imprint/internal/store/release"
	"github.com/imprint/imprint/internal/store/signature"
	"github.com/imprint/imprint/internal/store/verifyweb"
	"github.com/spf13/cobra"
)

// A verification is one run of verify, with its flags.
type verification struct {
	*app
	signers string // the allowed-signers file; may be empty
	data    string // the folder of a bundle's withheld files; may be empty
	limits  verifyweb.Limits
}

func (a *app) verifyCommand() *cobra.Command {
	v := &verification{app: a, limits: verifyweb.Usual}
	command := newCommand("verify [BUNDLE.zip | URL]", cobra.MaximumNArgs(1),
		"Check every release's hashes, here or on a live site, or one bundle's hashes and figures")
	command.Example = `  imprint verify
  imprint verify survey-v1.0.zip
  imprint verify https://example.org/reports/ --signers allowed_signers`
	flags := command.Flags()
	flags.StringVar(&v.signers, "signers", "", "require that a key in this allowed-signers `file` signed each log")
	flags.StringVar(&v.data, "data", "", "the `folder` that holds the files which a bundle withholds")
	flags.DurationVar(&v.limits.Total, "timeout", v.limits.Total,
		"the longest `time` that the check of a live site may take")
	command.RunE = func(command *cobra.Command, args []string) error {
		isLive := len(args) == 1 && strings.Contains(args[0], "://")
		switch {
		case flags.Changed("signers") && v.signers == "":
			return errors.New("--signers names no file")
		case flags.Changed("timeout") && (!isLive || v.limits.Total <= 0):
			return errors.New("--timeout is for a live site, and is a time such as 30m")
		case flags.Changed("data") && (isLive || len(args) == 0 || v.data == ""):
			return errors.New("--data names the folder of the files that a bundle withholds; name the bundle too")
		case len(args) == 0:
			return a.onSite(v.ofSite)(command, args)
		case isLive && urls.Base(args[0]) == "":
			return errors.New("this is not a site's address; write it like https://example.org/reports/")
		case isLive:
			return a.job(v.ofLiveSite)(command, args)
		case v.signers != "":
			return errors.New(
				"a bundle has no signature of its own; use --signers on the site that it came from, whose manifest holds its SHA-256")
		}
		return a.job(v.ofBundle)(command, args)
	}
	return command
}

func (v *verification) ofSite(ctx context.Context, s *jobs.Site, _ []string) error {
	check := func() []*release.Shelf { return s.Verify(ctx) }
	return v.ofShelves(ctx, s.Problems, check, func(r *release.Release) string {
		if r.Removed {
			return "removed; its manifest is intact"
		}
		return count(len(r.Files), "file") + " intact"
	})
}

func (v *verification) ofLiveSite(ctx context.Context, args []string) error {
	var problems diag.List
	check := func() []*release.Shelf { return verifyweb.Verify(ctx, urls.Base(args[0]), v.limits, &problems) }
	err := v.ofShelves(ctx, &problems, check, func(r *release.Release) string {
		if r.Removed {
			return "removed"
		}
		return count(len(r.Addresses()), "file") + " served intact"
	})
	return v.report(ctx, &problems, err)
}

// ofShelves runs check, and checks the signatures of the shelves that it returns. Only if all is well does it print
// the state of each release.
func (v *verification) ofShelves(ctx context.Context, problems *diag.List, check func() []*release.Shelf,
	state func(*release.Release) string) error {
	trusted, err := v.readSigners()
	if problems.Add(diag.Pos{}, err) {
		return diag.ErrReported
	}
	var lines []string
	for _, shelf := range check() {
		for _, r := range shelf.Releases {
			text := state(r)
			if r.Withdrawn && !r.Removed {
				text = "withdrawn; " + text
			}
			lines = append(lines, fmt.Sprintf("%s %s: %s", r.Report, r.Version, text))
		}
		if trusted == nil {
			shelf.CheckSignature(false, problems)
		} else if len(shelf.Releases) > 0 {
			signer, err := shelf.Signer(trusted)
			problems.Add(diag.Pos{}, err)
			lines = append(lines, fmt.Sprintf("%s: signed by %s", shelf.Report, signer))
		}
	}
	switch {
	case !problems.Clean() || ctx.Err() != nil:
		return diag.ErrReported
	case lines == nil && trusted != nil:
		return errors.New("there are no releases, so nothing is signed")
	case lines == nil:
		lines = []string{"There are no releases to verify."}
	}
	v.println(strings.Join(lines, "\n"))
	return nil
}

// readSigners returns nil if no file is named.
func (v *verification) readSigners() (*signature.Signers, error) {
	if v.signers == "" {
		return nil, nil
	}
	stored, err := os.ReadFile(v.path(v.signers))
	if err != nil {
		return nil, source.Unreadable(v.signers, err)
	}
	text, err := source.Decode(v.signers, stored)
	if err != nil {
		return nil, err
	}
	return signature.ParseSigners(v.signers, text, time.Now())
}

func (v *verification) ofBundle(ctx context.Context, args []string) error {
	if _, err := os.Stat(v.path(args[0])); err != nil && !strings.HasSuffix(args[0], ".zip") {
		return diag.At(diag.Pos{File: args[0]},
			"there is no such file; name a bundle, or start a live site's address with https://")
	}
	var problems diag.List
	progress, clearProgress := v.progress("reading the dataset")
	verifier := bundle.Verifier{Progress: progress}
	if v.data != "" {
		if info, err := os.Stat(v.path(v.data)); err != nil || !info.IsDir() {
			return diag.At(diag.Pos{File: v.data}, "--data is not a folder; name the one that holds the withheld file")
		}
		verifier.Held = source.InAnyComposition(os.DirFS(v.path(v.data)))
	}
	verified := verifier.Verify(ctx, v.path(args[0]), &problems)
	clearProgress()
	if verified != nil {
		v.printVerified(verified)
	}
	return v.report(ctx, &problems, nil)
}

func (a *app) printVerified(m *bundle.Verified) {
	if !m.Recomputed {
		a.printf(
			"%s %s: the hashes match. No figure was checked, since the bundle withholds %s; whoever holds the data can check them all with --data FOLDER\n",

			m.Report, m.Version, strings.Join(m.FilesPublishedAs(metrics.FiguresOnly), ", "))
		return
	}
	cells := 0
	for _, f := range m.Figures {
		cells += len(f.Cells)
	}
	a.printf("%s %s: the hashes match, and %s recomputed to the published values\n",
		m.Report, m.Version, count(cells, "cell"))
	for _, thing := range m.Trusted {
		a.printf("Taken on trust: %s.\n", thing)
	}
}
