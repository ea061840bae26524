package history

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/store/release"
)

func TestReadFromAShelf(t *testing.T) {
	site := frozenSite(t, "format1")
	h := read(t, site, "r", v20)
	want(t, "releases", states(h.Releases), "1.0 withdrawn dateonly, 1.1 withdrawn, 1.2")
	want(t, "languages", h.Releases[v12].Languages, "[en zh ja]")
	want(t, "errata", len(h.Errata), "2")
	want(t, "files", h.Files.Names(), "[history/r/v1.0.removed history/r/v1.1.json history/r/v1.2.json]")
	want(t, "the removed release's file", string(h.Files["history/r/v1.0.removed"].Data), h.Releases[v10].Date+"\n")
	if !bytes.Equal(h.Files[MetricsFile("r", v12)].Data, site["releases/r/v1.2/downloads/metrics.json"].Data) {
		t.Error("the next bundle would not hold the frozen metrics.json")
	}

	h = read(t, site, "r", v12)
	want(t, "releases before 1.2", states(h.Releases), "1.0 withdrawn dateonly, 1.1 withdrawn")
	want(t, "errata before 1.2", len(h.Errata), "1")
	want(t, "files before 1.0", read(t, site, "r", v10).Files.Names(), "[]")
}

func TestReadFromABundle(t *testing.T) {
	bundle := bundleOf(t, frozenSite(t, "format1"), "r")
	h := read(t, bundle, "r", v12)
	want(t, "releases", states(h.Releases), "1.0, 1.1")
	want(t, "errata", len(h.Errata), "1")
	want(t, "files", h.Files.Names(), "[history/r/v1.0.json history/r/v1.1.json]")
	want(t, "releases before 1.1", states(read(t, bundle, "r", v11).Releases), "1.0")

	site := frozenSite(t, "format2")
	h = read(t, bundleOf(t, site, "next"), "next", v20)
	want(t, "a removed release", states(h.Releases), "1.0 dateonly")
	want(t, "its date", h.Releases[v10].Date, read(t, site, "next", v20).Releases[v10].Date)
}

func TestABundledCopyDoesNotUndoARemoval(t *testing.T) {
	site := frozenSite(t, "format1")
	site[MetricsFile("r", v10)] = bundleOf(t, site, "r")[MetricsFile("r", v10)]
	h := read(t, site, "r", v11)
	want(t, "releases", states(h.Releases), "1.0 withdrawn dateonly")
	want(t, "files", h.Files.Names(), "[history/r/v1.0.removed]")
}

func TestHideBefore(t *testing.T) {
	h := read(t, frozenSite(t, "format2"), "poll", v20)
	before := h.Releases[v10]
	h.HideBefore(metrics.Version{})
	want(t, "without hide_old", states(h.Releases), "1.0 withdrawn, 1.1")

	h.HideBefore(v11)
	want(t, "releases", states(h.Releases), "1.0 withdrawn dateonly, 1.1")
	want(t, "date", h.Releases[v10].Date, before.Date)
	want(t, "languages", h.Releases[v10].Languages, "[en]")
	want(t, "files", h.Files.Names(), "[history/poll/v1.0.removed history/poll/v1.1.json]")
	want(t, "the hidden release's file", string(h.Files["history/poll/v1.0.removed"].Data), before.Date+"\n")
	want(t, "steps", len(h.Releases.Steps(h.Releases[v11].Metrics)), "0")
}

func TestStepsNeedBothVersions(t *testing.T) {
	site := frozenSite(t, "format1")
	current := read(t, site, "r", v20).Releases[v12].Metrics
	steps := read(t, bundleOf(t, site, "r"), "r", v12).Releases.Steps(current)
	if len(steps) != 2 || steps[v11].From.Version != v10 || steps[v12].To != current || steps[v12].Diff.Changes == nil {
		t.Errorf("in the bundle, the steps are %v", steps)
	}
	steps = read(t, site, "r", v12).Releases.Steps(current)
	if len(steps) != 1 || steps[v12].From.Version != v11 {
		t.Errorf("with 1.0 removed, the steps are %v", steps)
	}
}

func TestReadLabels(t *testing.T) {
	const bundled = "history/poll/labels/v1.0/en.json"
	site := frozenSite(t, "format2")
	for path, fsys := range map[string]fstest.MapFS{
		"releases/poll/v1.0/en/labels.json": site,
		bundled:                             bundleOf(t, site, "poll"),
	} {
		h := read(t, fsys, "poll", v11)
		data, name, err := h.ReadLabels(v10, "en")
		if err != nil || name != path || !bytes.Equal(data, fsys[path].Data) {
			t.Errorf("%s: read %d bytes from %s: %v", path, len(data), name, err)
		}
		if data, _, err := h.ReadLabels(v10, "fr"); data != nil || err != nil {
			t.Errorf("%s: a language without a page gives %q, %v", path, data, err)
		}
		want(t, "files", h.Files.Names(), "["+bundled+" history/poll/v1.0.json]")
	}
}

func TestReadUnits(t *testing.T) {
	var problems diag.List
	site := frozenSite(t, "format2")
	h := read(t, site, "poll", v20)
	for _, lang := range []string{"en", "fr"} { // English is in the release's bundle, and French beside it
		h.ReadUnits(v11, lang, &problems)
		kept := h.Files["history/poll/labels/v1.1/"+lang+".toml"]
		want(t, lang, string(kept.Data), string(site["locales/poll/"+lang+".toml"].Data))
	}

	bundle := bundleOf(t, site, "poll")
	bundle["history/poll/labels/v1.0/en.toml"] = file("scope = \"Poll\"\n[units.people]\nother = \"people\"\n")
	h = read(t, bundle, "poll", v11)
	if units := h.ReadUnits(v10, "en", &problems); len(units) != 1 || units[0].Path[1] != "people" {
		t.Errorf("the units are %v", units)
	}
	want(t, "a language without a file", len(h.ReadUnits(v10, "fr", &problems)), "0")
	want(t, "problems", &problems, "")
}

func TestDamagedUnitsAreReported(t *testing.T) {
	for lang, name := range map[string]string{
		"en": "releases/poll/v1.1/downloads/poll-v1.1.zip",
		"fr": "releases/poll/v1.1/sources.fr/locales/poll/fr.toml",
	} {
		var problems diag.List
		site := frozenSite(t, "format2")
		site[name] = file("other")
		read(t, site, "poll", v20).ReadUnits(v11, lang, &problems)
		wantPart(t, lang, &problems, name+": this frozen file is missing or has changed")
	}
}

func TestReadReportsFaults(t *testing.T) {
	const frozen = "releases/poll/v1.0/downloads/metrics.json"
	for _, c := range []struct {
		name    string
		content *fstest.MapFile // nil deletes the file
		want    string
	}{
		{frozen, nil, "this frozen file is missing or has changed"},
		{frozen, file("{}"), "this frozen file is missing or has changed"},
		{"history/poll/v0.9.json", file("not JSON"), ""},
		{"history/poll/vx.json", file("{}"), ""},
		{"history/poll", file("not a folder"), "cannot be read"},
	} {
		site := frozenSite(t, "format2")
		site[c.name] = c.content
		if c.content == nil {
			delete(site, c.name)
		}
		var problems diag.List
		h := Read(site, release.Open(site, "poll", &problems), v20, &problems)
		wantPart(t, c.name, &problems, c.name+": "+c.want)
		if h.Releases[v11].Metrics == nil {
			t.Errorf("%s: the intact release was not read", c.name)
		}
	}
}
