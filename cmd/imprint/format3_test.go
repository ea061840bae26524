package main

import (
	"os"
	"strings"
	"testing"
)

// format3Log is the SHA-256 of testdata/format3/releases/clinics/LOG. No other value here depends on the freeze.
const format3Log = "b6afd430cd33d07d12c2f03d6e44997aa3882e090ad58ffef891db8e56428938"

// storedClinics copies testdata/format3: synthetic rows, and model-written, model-translated text.
//
// The report clinics has two chapters, a model and three datasets: cases.csv is withheld and has hidden counts,
// visits.csv is published as an extract, and census.csv whole. Version 1.1 corrects only the Arabic of 1.0.
// The word "withheld-" marks what must stay private: each row of cases.csv, what the extract leaves out, and a comment.
func storedClinics(t *testing.T) fixture {
	f := copyStored(t, "format3", map[string]string{"clinics": format3Log})
	// Under its own name, this file would keep the withheld files and their secrets out of Imprint's repository.
	f.check(os.Rename(f.path("gitignore"), f.path(".gitignore")))
	return f
}

var format3Releases = []storedRelease{
	{"clinics", "v1.0", []string{"en", "ar"}},
	{"clinics", "v1.1", []string{"en", "ar"}},
}

const clinicsSpec = "data/clinics/report.toml"

var clinicsPrivateFiles = []string{"cases.csv", "cases.csv.salt", "visits.csv", "visits.csv.salt"}

// keepsClinicsPrivate looks for marked text and for the secrets in all that is frozen or built.
func (f fixture) keepsClinicsPrivate(t *testing.T) {
	f.holds(f.read("data/clinics/cases.csv"), "withheld-case-")
	f.holds(f.read("data/clinics/visits.csv"), "withheld-ticket-", "withheld-county")
	f.holds(f.read(clinicsSpec), "withheld-comment")
	private := []string{
		"withheld-case-", "withheld-ticket-", "withheld-county", "withheld-comment",
		strings.TrimSpace(f.read("data/clinics/cases.csv.salt")), strings.TrimSpace(f.read("data/clinics/visits.csv.salt")),
	}
	sawExtract := false
	f.eachPublished(func(name, content string) {
		sawExtract = sawExtract || strings.HasPrefix(name, "public/") && strings.HasSuffix(name, ".zip/data/clinics/visits.csv")
		for _, text := range private {
			if strings.Contains(content, text) {
				t.Errorf("%s holds %q", name, text)
			}
		}
	})
	if !sawExtract {
		t.Error("no bundle that the site serves was searched")
	}
}

func TestFormat3VerifiesAndBuildsUnchanged(t *testing.T) {
	t.Parallel()
	f := storedClinics(t)
	f.holds(f.ok("verify"), "clinics 1.0: ", "clinics 1.1: ")
	f.ok("check")
	f.ok("build")
	for _, r := range format3Releases {
		f.servesUnchanged(r)
	}
	// Only the Arabic has the erratum, and only the old Arabic page is said to be corrected.
	f.holds(f.read("public/ar/research/clinics/v1.1/index.html"), `id="erratum-rise"`)
	f.lacks(f.read("public/en/research/clinics/v1.1/index.html"), `id="erratum-rise"`)
	status := f.read("public/status/clinics/v1.0.css")
	f.holds(status, `:where(html[lang="ar"]) .notices`, "A newer version of this report has been published.")
	f.lacks(status, `:where(html[lang="en"]) .notices`)
}

func TestFormat3ServesNoWithheldRow(t *testing.T) {
	t.Parallel()
	f := storedClinics(t)
	f.ok("build")
	f.keepsClinicsPrivate(t)
	for _, r := range format3Releases {
		f.holds(f.read("public/en/research/"+r.path()+"/rates/index.md"), "| Ash | **11** | **24** |", `| Cedar | **—\*** | **—\*** |`)
		f.holds(f.read("public/downloads/"+r.path()+"/visits.csv"), "consent,distance,late\n")
		f.lacks(f.read("public/downloads/"+r.path()+"/visits.csv"), "\nno,")
	}
}

// A clone of a user's repository lacks the files that .gitignore lists.
func TestFormat3BuildsWithoutItsPrivateFiles(t *testing.T) {
	t.Parallel()
	f := storedClinics(t)
	for _, name := range clinicsPrivateFiles {
		f.holds(f.read(".gitignore"), "/data/clinics/"+name+"\n")
		f.remove("data/clinics/" + name)
	}
	f.ok("verify")
	f.ok("build")
	for _, r := range format3Releases {
		f.servesUnchanged(r)
	}
}

func TestFormat3BundlesAreSitesAndRecompute(t *testing.T) {
	t.Parallel()
	f := storedClinics(t)
	data := f.path("data/clinics")
	for _, r := range format3Releases {
		f.bundleIsASite(t, r)
		bundle := "releases/" + r.path() + "/downloads/" + r.zipName()
		f.holds(f.ok("verify", bundle), "No figure was checked")
		f.holds(f.ok("verify", bundle, "--data", data), "12 cells recomputed to the published values")
		unpacked := f.unzip(t, bundle)
		f.holds(unpacked.python(t, 0), "No figure was checked")
		f.holds(unpacked.python(t, 0, "--data", data), "every cell agrees (12 recomputed)", "No hidden count follows")
	}
}

func TestFormat3RecordsOfTranslationStillCount(t *testing.T) {
	t.Parallel()
	f := storedClinics(t)
	f.holds(f.ok("translate", "status"), "ar: complete")

	// Only a record can tell that the source has changed, and what it said before.
	f.edit("content/research/clinics/en.md", "made up", "invented")
	f.edit("content/research/clinics/rates/en.md", "residents", "people")
	f.edit("content/research/clinics/visits/en.md", "began late", "ended late")
	f.edit("locales/clinics/en.toml", "Late visits", "Delayed visits")
	f.holds(f.exits(exitProblem, "translate", "status"), "is stale", "gaps: 4",
		"[-made up-]{+invented+}", "[-residents-]{+people+}", "[-began-]{+ended+}", "[-Late-]{+Delayed+}")
	f.ok("translate", "accept", "ar")
	f.holds(f.ok("translate", "status"), "ar: complete")
}

// Nothing changes but the number, so no erratum may be needed.
func TestFormat3FreezesItsNextVersion(t *testing.T) {
	t.Parallel()
	f := storedClinics(t)
	before := f.tree("releases")
	f.edit(clinicsSpec, `version = "1.1"`+"\ndate", `version = "1.2"`+"\ndate")
	f.holds(f.ok("freeze", "clinics"), "Froze clinics 1.2 in en, ar")
	f.holds(f.ok("verify"), "clinics 1.2: ")
	f.keepsReleases(t, before)
	f.ok("build")
	f.servesUnchanged(storedRelease{"clinics", "v1.2", []string{"en", "ar"}})
	f.holds(f.read("public/ar/research/clinics/v1.2/index.html"), `id="erratum-rise"`)
	f.holds(f.read("public/en/research/clinics/v1.2/rates/index.md"), `| Cedar | **—\*** | **—\*** |`)
	f.keepsClinicsPrivate(t)
}

// The stored hash is salted, and must still tell that a withheld file has changed, even in a column that nothing shows.
func TestFormat3NoticesAChangeToAWithheldFile(t *testing.T) {
	t.Parallel()
	f := storedClinics(t)
	f.edit("data/clinics/cases.csv", "withheld-case-1,", "withheld-case-0,")
	f.holds(f.exits(exitProblem, "build"), "cases.csv")
	f.edit(clinicsSpec, `version = "1.1"`+"\ndate", `version = "1.2"`+"\ndate")
	f.holds(f.exits(exitProblem, "freeze", "clinics"), "data = true")
}
