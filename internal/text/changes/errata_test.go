package changes

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/compute/engine"
	"github.com/imprint/imprint/internal/compute/spec"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/store/history"
)

const (
	threeRows  = "name,colour,x\nann,red,1\nbob,red,2\ncy,blue,3\n"
	otherValue = "name,colour,x\nann,red,1\nbob,red,2\ncy,blue,9\n" // changes total and teams.blue
	noBlue     = "name,colour,x\nann,red,1\nbob,red,2\ncy,red,3\n"  // removes teams.blue, and keeps total

	twoFigures = "groups.team.values = 'colour'\nfigures.total.sum = 'x'\nfigures.teams = { sum = 'x', by = 'team' }\n"
)

// A report is the sources of one version. Only its version is needed.
type report struct {
	version, date, publish, csv, figures, errata string

	withdrawn, removed bool
	broken             bool // a figure fails to compute
}

// compute reads a report's sources and computes its figures.
func (r report) compute(t *testing.T) (*spec.Spec, *engine.Result) {
	t.Helper()
	toml := fmt.Sprintf("version = %q\ndate = %s\nauthors = ['A']\n", r.version, cmp.Or(r.date, "2026-06-01")) +
		"dataset = { file = 'd.csv', key = 'name', license = 'CC0-1.0', credit = 'Synthetic', " +
		fmt.Sprintf("publish = %q }\n", cmp.Or(r.publish, "file")) + cmp.Or(r.figures, twoFigures) + r.errata
	fsys := fstest.MapFS{
		"data/r/report.toml": {Data: []byte(toml)},
		"data/r/d.csv":       {Data: []byte(cmp.Or(r.csv, threeRows))},
	}
	var problems diag.List
	spec := spec.Read(fsys, "r", &problems)
	if problems.Failed() {
		t.Fatal(&problems)
	}
	result := engine.Compute(t.Context(), spec, engine.Inputs{Site: fsys}, &problems)
	if result.Complete == r.broken {
		t.Fatalf("complete: %t\n%s", result.Complete, &problems)
	}
	return spec, result
}

// erratum writes an entry of report.toml.
func erratum(id, version string, settings ...string) string {
	return fmt.Sprintf("[[errata]]\nid = %q\nversion = %q\n%s\n", id, version, strings.Join(settings, "\n"))
}

// revise returns the revision whose working copy is the last of the reports, and whose releases are the others.
func revise(t *testing.T, reports ...report) Revision {
	t.Helper()
	r := Revision{
		History: history.Releases{}, SourceLang: "en",
		TextChanges: func(*metrics.Metrics) []metrics.Change { return nil },
	}
	for _, released := range reports[:len(reports)-1] {
		spec, result := released.compute(t)
		release := history.Release{Date: spec.Date, Withdrawn: released.withdrawn, Languages: []string{"en"}}
		if !released.removed {
			release.Metrics = result.Metrics
		}
		r.History[spec.Version], r.ReleasedErrata = release, result.Metrics.Errata
	}
	r.Spec, r.Result = reports[len(reports)-1].compute(t)
	return r
}

func passes(t *testing.T, r Revision) {
	t.Helper()
	var problems diag.List
	r.Check(&problems)
	if len(problems.All()) > 0 {
		t.Errorf("got %s\nwant no problem", &problems)
	}
}

// objects checks that a revision has one problem, of some level, whose text holds each of the parts.
func objects(t *testing.T, r Revision, level diag.Level, parts ...string) {
	t.Helper()
	var problems diag.List
	r.Check(&problems)
	all := problems.All()
	if len(all) != 1 || all[0].Level != level {
		t.Errorf("got %s\nwant one problem of level %v, with %q", &problems, level, parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(all[0].Text(), part) {
			t.Errorf("got %s\nwant %q in it", &problems, part)
		}
	}
}

var first = report{version: "1.0"}

func TestAChangeNeedsAnErratum(t *testing.T) {
	changed := func(settings ...string) Revision {
		return revise(t, first, report{version: "1.1", csv: otherValue, errata: erratum("e", "1.1", settings...)})
	}
	passes(t, revise(t, first))
	passes(t, revise(t, first, report{version: "1.1"}))
	passes(t, revise(t, first, report{version: "1.1", figures: twoFigures + "figures.added.mean = 'x'\n"}))
	passes(t, changed("covers = ['total', 'teams']", "data = true"))
	passes(t, changed("covers = ['TOTAL', 'teams.blue']", "data = true"))

	objects(t, revise(t, first, report{version: "1.1", csv: otherValue}), diag.Warning, "no-erratum",
		"since version 1.0", "locales/r/en.toml",
		"[[errata]]\nid = \"change-1-1\"\nversion = \"1.1\"\ncovers = [\"total\", \"teams\"]\ndata = true\n")
	objects(t, changed("covers = ['total', 'teams']"), diag.Warning, "covers = []\ndata = true")
	objects(t, changed("covers = ['total', 'teams.red']", "data = true"), diag.Warning, `covers = ["teams"]`)
}

func TestAnOldErratumCoversNoNewChange(t *testing.T) {
	old := erratum("e", "1.1", "covers = ['total', 'teams']", "data = true")
	second := report{version: "1.1", csv: otherValue, errata: old}
	passes(t, revise(t, first, second, report{version: "1.2", csv: otherValue, errata: old}))
	objects(t, revise(t, first, second, report{version: "1.2", errata: old}), diag.Warning, "since version 1.1")
}

func TestChangedWordsNeedAnErratum(t *testing.T) {
	reworded := func(errata string) Revision {
		r := revise(t, first, report{version: "1.1", errata: errata})
		r.TextChanges = func(*metrics.Metrics) []metrics.Change {
			return []metrics.Change{change(metrics.Removed, diag.Pos{File: "en.md"}, "{{total}}", "")}
		}
		return r
	}
	passes(t, reworded(erratum("e", "1.1", "text = true")))
	objects(t, reworded(""), diag.Warning, "no-erratum", "{{total}}", "text = true")
}

func TestTheProposedErratum(t *testing.T) {
	objects(t, revise(t, first, report{version: "1.1", csv: otherValue, errata: erratum("change-1-1", "1.1")}),
		diag.Warning, `id = "change-1-1b"`)
	objects(t, revise(t, first, report{version: "1.1", csv: noBlue}), diag.Warning, "add hide_old = true")

	var many strings.Builder
	for i := range 24 {
		fmt.Fprintf(&many, "figures.f%d.sum = 'x'\n", i)
	}
	before, after := report{version: "1.0", figures: many.String()}, report{version: "1.1", figures: many.String()}
	after.csv, after.errata = otherValue, erratum("e", "1.1", "data = true")
	objects(t, revise(t, before, after), diag.Warning, "and 4 more; imprint diff r", `"f23"]`)
}

func TestAFailedFigureAsksForNoErratum(t *testing.T) {
	broken := report{version: "1.1", figures: "figures.total.sum = 'ghost'\n", broken: true}
	broken.errata = erratum("e", "1.1", "covers = ['total.unknown']")
	passes(t, revise(t, first, broken))
}

func TestCoversNameSomething(t *testing.T) {
	covering := func(version, name string) Revision {
		return revise(t, first, report{version: version, errata: erratum("e", version, "covers = ['"+name+"']")})
	}
	passes(t, covering("1.1", "teams.red"))
	objects(t, covering("1.1", "totl"), diag.Error, "unknown figure, cell", "total")
	objects(t, covering("1.1", "teams.green"), diag.Error, "unknown figure, cell")
	objects(t, covering("1.1", "teams..red"), diag.Error, "address")

	passes(t, covering("2.0", "*"))
	objects(t, covering("1.1", "*"), diag.Error, `"*" is for a new major version`, `version = "2.0"`)

	onlyTeams := "groups.team.values = 'colour'\nfigures.teams = { sum = 'x', by = 'team' }\n"
	passes(t, revise(t, first, report{version: "1.1", figures: onlyTeams, errata: erratum("e", "1.1", "covers = ['total']")}))

	withFact := func(name string) Revision {
		errata := erratum("e", "1.1", "covers = ['"+name+"']")
		return revise(t, first, report{version: "1.1", figures: twoFigures + "facts.year = 2026\n", errata: errata})
	}
	passes(t, withFact("facts.year"))
	objects(t, withFact("facts"), diag.Error, "unknown figure, cell")
}

func TestANewErratumBelongsToTheNewVersion(t *testing.T) {
	dated := func(version string) Revision {
		return revise(t, first, report{version: "1.1", errata: erratum("e", version)})
	}
	passes(t, dated("1.1"))
	objects(t, dated("1.0"), diag.Error, "the erratum e is new", `write version = "1.1"`)
	objects(t, dated("1.2"), diag.Error, "the erratum e is new")

	// A bundle that has only the date of the last release cannot tell which errata are new.
	errata := erratum("old", "1.0") + erratum("e", "1.1")
	bundle := revise(t, report{version: "1.1", errata: errata})
	bundle.History[metrics.Version{Major: 1}] = history.Release{Date: "2026-06-01"}
	passes(t, bundle)
}

func TestAReleasedErratumStays(t *testing.T) {
	released := erratum("e", "1.1", "covers = ['total']")
	with := func(errata string) Revision {
		return revise(t, first, report{version: "1.1", errata: released}, report{version: "1.2", errata: errata})
	}
	passes(t, with(released))
	for _, altered := range []string{
		"", erratum("e", "1.1", "covers = ['teams']"), erratum("e", "1.2", "covers = ['total']"),
		released + "data = true\n", released + "text = true\n", released + "hide_old = true\n", released + "kind = 'update'\n",
	} {
		objects(t, with(altered), diag.Error, "e was released with version 1.1", `covers = ["total"]`)
	}
}

func TestTheDateFollowsTheLastRelease(t *testing.T) {
	passes(t, revise(t, first, report{version: "1.1", date: "2026-06-01"}))
	objects(t, revise(t, first, report{version: "1.1", date: "2026-05-31"}), diag.Warning, "earlier-date", "withdraw 1.0")

	mistyped := report{version: "1.1", date: "2062-06-02", withdrawn: true}
	passes(t, revise(t, first, mistyped, report{version: "1.2", date: "2026-06-03"}))
	objects(t, revise(t, first, mistyped, report{version: "1.2", date: "2026-05-31"}), diag.Warning, "of version 1.0")
}

func TestARemovedReleaseNeedsAnErratum(t *testing.T) {
	removed := report{version: "1.0", withdrawn: true, removed: true}
	passes(t, revise(t, removed, report{version: "1.1", errata: erratum("e", "1.1")}))
	objects(t, revise(t, removed, report{version: "1.1"}), diag.Warning, "no-erratum", "version 1.0 was removed")
}

func TestErrataDoNotNameAHiddenMember(t *testing.T) {
	const members, figure = "covers = ['teams.blue', 'teams.red']", "covers = ['teams']"
	second := func(settings ...string) report {
		return report{version: "1.1", csv: noBlue, errata: erratum("e", "1.1", append(settings, "data = true")...)}
	}
	passes(t, revise(t, first, second(members)))
	passes(t, revise(t, first, second(figure, "hide_old = true")))
	objects(t, revise(t, first, second(members, "hide_old = true")), diag.Error, `"teams.blue" names a member`)

	// Only under hide_old may a released erratum, and must it, give up the names of the members that are gone.
	third := func(covers string, settings ...string) Revision {
		errata := second(covers).errata + erratum("later", "1.2", settings...)
		return revise(t, first, second(members), report{version: "1.2", csv: noBlue, errata: errata})
	}
	passes(t, third(figure, "hide_old = true"))
	objects(t, third(members, "hide_old = true"), diag.Error, `"teams.blue" names a member`)
	objects(t, third(figure), diag.Error, "cannot be removed or altered")
}

func TestWithheldRowsNeedHideOld(t *testing.T) {
	const total = "figures.total.sum = 'x'\n"
	const ranking = total + "groups.best = { top = 2, sort = '-x' }\nfigures.ranking = { sum = 'x', by = 'best' }\n"
	withoutRanking := func(publish string, settings ...string) Revision {
		errata := erratum("e", "2.0", append(settings, "covers = ['*']", "data = true")...)
		return revise(t, report{version: "1.0", figures: ranking},
			report{version: "2.0", publish: publish, figures: total, errata: errata})
	}
	passes(t, withoutRanking("file"))
	passes(t, withoutRanking("figures", "hide_old = true"))
	objects(t, withoutRanking("figures"), diag.Warning, "earlier-rows", "version 1.0, whose group best")
}
