package history

import (
	"bytes"
	"errors"
	"sync"
	"testing"

	"github.com/imprint/imprint/internal/metrics"
)

func TestLibraryKeepsOnlyWhatWasAskedFor(t *testing.T) {
	l := NewLibrary(frozenSite(t, "format2"))
	want(t, "the shelf's releases", len(l.Shelf("poll").Releases), "2")
	want(t, "files at first", l.Files().Names(), "[]")

	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			if m, err := l.Metrics("poll", v11); err != nil || m.Version != v11 {
				t.Errorf("poll 1.1 is not found: %v", err)
			}
			if data, _, err := l.Labels("poll", v11, "fr"); data == nil || err != nil {
				t.Errorf("its labels are not found: %v", err)
			}
		})
	}
	readers.Wait()
	want(t, "versions of poll", l.Versions("poll"), "[1.1]")
	want(t, "versions of next", l.Versions("next"), "[]")
	want(t, "files", l.Files().Names(), "[history/poll/labels/v1.1/fr.json history/poll/v1.1.json]")

	if r, err := l.Find("poll", v10); err != nil || !r.Withdrawn || r.Metrics == nil {
		t.Errorf("a withdrawn release gives %v, %v", r, err)
	}
}

func TestLibraryOfABundle(t *testing.T) {
	l := NewLibrary(bundleOf(t, frozenSite(t, "format2"), "next"))
	if m, err := l.Metrics("poll", v11); err != nil || m.Report != "poll" {
		t.Errorf("the quoted release is not found: %v", err)
	}
	if _, err := l.Find("poll", v10); err == nil {
		t.Error("a release that the bundle lacks is found")
	}
	want(t, "files", l.Files().Names(), "[history/poll/v1.1.json]")
}

func TestLibrarySaysWhyAReleaseIsNotFound(t *testing.T) {
	site := frozenSite(t, "format2")
	site["data/draft/report.toml"] = file("")
	site["releases/broken/LOG"] = file("not a log\n")
	site["releases/poll/v1.0/downloads/metrics.json"] = file("{}")
	l := NewLibrary(site)
	for _, c := range []struct {
		report  string
		version metrics.Version
		want    string
	}{
		{"poll", v12, `release of poll "1.2"`},
		{"poll", v10, "metrics.json: this frozen file is missing or has changed"},
		{"pol", v10, `report with a release "pol"`},
		{"../poll", v10, `report with a release "../poll"`},
		{"draft", v10, "run imprint freeze draft first"},
		{"broken", v10, "the releases of broken are damaged"},
		{"next", v10, "version 1.0 of next was withdrawn and its files removed"},
	} {
		for range 2 { // asking again gives the same answer
			_, err := l.Find(c.report, c.version)
			wantPart(t, c.report, err, c.want)
			if errors.Is(err, ErrRemoved) != (c.report == "next") {
				t.Errorf("%s: only a removed release gives ErrRemoved, but the error is %v", c.report, err)
			}
		}
	}
	want(t, "versions of poll", l.Versions("poll"), "[]")
}

func TestSince(t *testing.T) {
	site := frozenSite(t, "format2")
	since := func(text string) string {
		q, err := metrics.ParseQuotation(text)
		if err != nil {
			t.Fatal(err)
		}
		l := NewLibrary(site)
		news := l.Since(q)
		want(t, "files", l.Files().Names(), "[]")
		return news
	}
	want(t, "a withdrawn release", since("poll:bus@1.0"), "version 1.0 of poll has been withdrawn")
	want(t, "the current release", since("poll:bus@1.1"), "")
	want(t, "an unknown release", since("poll:bus@3.0"), "")

	// Without the log's last line and its mark, 1.0 was never withdrawn.
	log := site["releases/poll/LOG"]
	log.Data, _, _ = bytes.Cut(log.Data, []byte("withdraw v1.0"))
	delete(site, "releases/poll/v1.0.withdrawn")
	wantPart(t, "a corrected cell", since("poll:bus@1.0"), "version 1.1 of poll has ")
	want(t, "an unchanged fact", since("poll:facts.closed@1.0"), "")

	delete(site, "releases/poll/v1.1/downloads/metrics.json")
	want(t, "a damaged release", since("poll:bus@1.0"), "")
}
