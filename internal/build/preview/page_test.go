package preview

import (
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/imprint/imprint/internal/render/page"
)

func TestErrorsAreShownAsTextAndGoWhenMended(t *testing.T) {
	f := newSite(t).start()
	f.await(draft, http.StatusOK)
	f.write(proseFile, opening+"{{yse}}\n\n{{\"a\" <b>}}\n\n{{yes.\"<b>\" n}} 5%\n")
	f.write("locales/r/en.toml", "\"<b>\" = \"x\"\n")
	page := f.await(draft, http.StatusInternalServerError,
		proseFile+":8</code>: unknown figure", proseFile+":12<", "locales/r/en.toml:1<", "&lt;b&gt;", "data-failed")
	if strings.Contains(page, "<b>") || !strings.Contains(f.stderr.String(), proseFile+":8: unknown figure") {
		t.Errorf("markup was let through, or the terminal was not told:\n%s\n%s", page, &f.stderr)
	}
	f.write(proseFile, opening+"Mended.")
	f.write("locales/r/en.toml", "scope = \"Synthetic\"\n")
	f.await(draft, http.StatusOK, "Mended.")
}

func TestSettingsMayBeBrokenAtTheStart(t *testing.T) {
	f := newSite(t)
	f.write("imprint.toml", configText+"oops\n")
	f.start().await("/", http.StatusInternalServerError, "imprint.toml:6")
	f.write("imprint.toml", configText)
	f.await(draft, http.StatusOK, "25.0%")
}

func TestWarningsLeaveThePageInView(t *testing.T) {
	f := newSite(t)
	f.write("data/r/report.toml", strings.Replace(spec, `"y"`, `"<y>"`, 1))
	f.start().await(draft, http.StatusOK, "0.0%", `id="imprint-warnings"`, "data/r/report.toml:10", "&lt;y&gt;")
	f.write("data/r/report.toml", spec)
	if page := f.await(draft, http.StatusOK, "25.0%"); strings.Contains(page, `id="imprint-warnings"`) {
		t.Error("the warning stays")
	}
}

func TestPolicyAdmitsEveryScriptAndStyleOfThePage(t *testing.T) {
	f := newSite(t)
	f.write("data/r/report.toml", strings.Replace(spec, `"y"`, `"z"`, 1)) // a warning brings its style
	f.start()
	for _, path := range []string{"/", "/en/research/r/", draft} {
		text := f.await(path, http.StatusOK)
		policy := html.UnescapeString(regexp.MustCompile(`Content-Security-Policy" content="([^"]*)"`).FindStringSubmatch(text)[1])
		blocks := regexp.MustCompile(`(?s)<(script|style)(?: data-build[^>]*)?>(.*?)</`).FindAllStringSubmatch(text, -1)
		for _, block := range blocks {
			if !regexp.MustCompile(block[1] + `-src [^;]*` + regexp.QuoteMeta(page.HashSource(block[2]))).MatchString(policy) {
				t.Errorf("%s: %s blocks %.60q", path, policy, block[0])
			}
		}
		if len(blocks) < 3 || !strings.Contains(policy, "connect-src 'self'") || !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%s has %d blocks under %s", path, len(blocks), policy)
		}
	}
}

func TestPoliciesOfOtherThemesAreWidenedNoFurtherThanNeeded(t *testing.T) {
	names := strings.NewReplacer(page.HashSource(script), "SCRIPT", page.HashSource(style), "STYLE")
	for policy, want := range map[string]string{
		"default-src 'none'":                              "default-src 'none'; script-src SCRIPT; style-src STYLE; connect-src 'self'",
		"img-src data:":                                   "img-src data:",
		"img-src data:; Script-Src 'none'":                "img-src data:; script-src SCRIPT",
		"style-src 'unsafe-inline'; script-src cdn.test;": "style-src 'unsafe-inline'; script-src cdn.test SCRIPT;",
	} {
		if got := names.Replace(widen(policy)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	const untouched = "<!DOCTYPE html><HTML><meta name=a content='default-src'><p>Content-Security-Policy &amp; <unclosed"
	if got := string(widenPolicy([]byte(untouched))); got != untouched {
		t.Errorf("got %s", got)
	}
}

func TestEventsNameTheBuildOnConnectingAndAfterEachChange(t *testing.T) {
	f := newSite(t).start()
	loaded := buildOf(f.await(draft, http.StatusOK))
	next := f.events()
	if got := next(); got != loaded {
		t.Errorf("a fresh page of build %s is told of %s", loaded, got)
	}
	f.write(proseFile, opening+"Changed.")
	if got := next(); got == loaded || got == "" {
		t.Errorf("the change brought %q", got)
	}
	changed := buildOf(f.await(draft, http.StatusOK, "Changed."))
	if got := f.events()(); got != changed {
		t.Errorf("a page that connects late is told of %s, want %s", got, changed)
	}
	f.stop() // though pages still listen
	if got := f.start().events()(); got == loaded || got == changed || got == "" {
		t.Errorf("a restart brought %q", got)
	}
}

func TestAPersonalColumnIsNamedUntilItGoes(t *testing.T) {
	f := newSite(t).start()
	f.await(draft, http.StatusOK, "25.0%")
	f.write("data/r/d.csv", "id,a,b\n1,y,ann@example.org\n2,y,\n3,n,\n4,n,\n")
	f.await(draft, http.StatusOK, "50.0%", "personal-column:b")
	f.write(proseFile, opening+"Edited.")
	f.await(draft, http.StatusOK, "Edited.", "personal-column:b")
	f.write("data/r/d.csv", "id,a\n1,y\n2,y\n3,y\n4,n\n")
	if page := f.await(draft, http.StatusOK, "75.0%"); strings.Contains(page, "personal-column") {
		t.Error("the warning stays")
	}
}
