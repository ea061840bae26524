//go:build browser

package browser

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pelletier/go-toml/v2"
)

// basePath is where the servers put a site. It is not the path of either base_url.
const basePath = "/some/base/"

// The withdrawn version's reason would end a CSS string or an HTML element if it were not escaped.
const reason = `Synthetic "reason" \ </style> 原因`

// A site is the output of a build, and a server for it.
type site struct {
	name    string
	baseURL string // as in imprint.toml
	files   fstest.MapFS
	server  *httptest.Server
}

// buildFlagship builds a copy of the site that this repository is.
func buildFlagship(dir string) (*site, error) {
	for _, name := range []string{"content", "data", "locales", "releases", "translations"} {
		if err := os.CopyFS(filepath.Join(dir, name), os.DirFS("../../"+name)); err != nil {
			return nil, err
		}
	}
	config, err := os.ReadFile("../../imprint.toml")
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(dir, "imprint.toml"), config, 0o666); err != nil {
		return nil, err
	}
	if err := freezeAgain(dir, "ai-crawlers"); err != nil {
		return nil, err
	}
	return build(dir)
}

// freezeAgain makes a report's last release anew from the working copy, so that its pages are those of today's code.
// A working copy that is ahead of its releases has a draft for that.
func freezeAgain(dir, report string) error {
	text, err := os.ReadFile(filepath.Join(dir, "data", report, "report.toml"))
	if err != nil {
		return err
	}
	var spec struct{ Version string }
	if err := toml.Unmarshal(text, &spec); err != nil {
		return err
	}
	shelf := filepath.Join(dir, "releases", report)
	log, err := os.ReadFile(filepath.Join(shelf, "LOG"))
	earlier, _, isFrozen := bytes.Cut(log, []byte("release v"+spec.Version+" "))
	if !isFrozen {
		return err
	}
	err = errors.Join(os.RemoveAll(filepath.Join(shelf, "v"+spec.Version)), os.WriteFile(filepath.Join(shelf, "LOG"), earlier, 0o666))
	if err != nil {
		return err
	}
	return imprint(dir, []string{"freeze", report})
}

// buildStress takes the stress site through the history that testdata/README.md tells.
func buildStress(dir string) (*site, error) {
	if err := os.CopyFS(dir, os.DirFS("testdata/stress")); err != nil {
		return nil, err
	}
	if err := acceptAndFreeze(dir, "history", "shapes", "poll"); err != nil {
		return nil, err
	}
	for _, version := range []string{"1.1", "1.2", "2.0"} {
		if err := revise(dir, version); err != nil {
			return nil, err
		}
	}
	err := imprint(dir,
		[]string{"withdraw", "history", "1.0", "--reason", reason, "--remove"},
		[]string{"withdraw", "history", "1.1", "--reason", reason})
	if err != nil {
		return nil, err
	}
	return build(dir)
}

// imprint runs commands in a site until one fails.
func imprint(dir string, commands ...[]string) error {
	for _, args := range commands {
		if _, err := command(program, append([]string{"-C", dir}, args...)...); err != nil {
			return err
		}
	}
	return nil
}

// revise appends a revision's files to the site's, raises the version and freezes it.
func revise(dir, version string) error {
	additions, err := readTree("testdata/revisions/" + version)
	if err != nil {
		return err
	}
	for name, addition := range additions {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		text = regexp.MustCompile(`^version = .*`).ReplaceAll(text, []byte(`version = "`+version+`"`))
		if err := os.WriteFile(filepath.Join(dir, name), append(text, addition.Data...), 0o666); err != nil {
			return err
		}
	}
	return acceptAndFreeze(dir, "history")
}

func acceptAndFreeze(dir string, reports ...string) error {
	var commands [][]string
	for _, lang := range languages[1:] {
		commands = append(commands, []string{"translate", "accept", lang})
	}
	for _, report := range reports {
		commands = append(commands, []string{"freeze", report})
	}
	return imprint(dir, commands...)
}

func build(dir string) (*site, error) {
	out := filepath.Join(dir, "public")
	if err := imprint(dir, []string{"build", "--drafts"}); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(dir, "imprint.toml"))
	if err != nil {
		return nil, err
	}
	var config struct {
		BaseURL string `toml:"base_url"`
	}
	if err := toml.Unmarshal(text, &config); err != nil {
		return nil, err
	}
	files, err := readTree(out)
	if err != nil {
		return nil, err
	}
	return serve(filepath.Base(dir), config.BaseURL, files), nil
}

func readTree(dir string) (fstest.MapFS, error) {
	files := fstest.MapFS{}
	return files, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = &fstest.MapFile{Data: data}
		return err
	})
}

func serve(name, baseURL string, files fstest.MapFS) *site {
	return &site{name, baseURL, files, httptest.NewServer(http.StripPrefix(basePath, http.FileServerFS(files)))}
}

// url is the address at which a file is served.
func (s *site) url(name string) string {
	return s.server.URL + basePath + strings.TrimSuffix(name, "index.html")
}

// planted serves a copy of the site in which one file has each match of a pattern replaced.
func (s *site) planted(t *testing.T, name, pattern, replacement string) *site {
	t.Helper()
	files := maps.Clone(s.files)
	data := regexp.MustCompile(pattern).ReplaceAll(files[name].Data, []byte(replacement))
	if bytes.Equal(data, files[name].Data) {
		t.Fatalf("%s has no %s to plant a fault in", name, pattern)
	}
	files[name] = &fstest.MapFile{Data: data}
	changed := serve(s.name, s.baseURL, files)
	t.Cleanup(changed.server.Close)
	return changed
}

// find lists the files whose whole name matches a pattern. There must be one.
func (s *site) find(t *testing.T, pattern string) []string {
	t.Helper()
	matches := regexp.MustCompile("^(?:" + pattern + ")$").MatchString
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.files)), func(name string) bool { return !matches(name) })
	if len(names) == 0 {
		t.Fatalf("the %s site has no file like %s", s.name, pattern)
	}
	return names
}

// pages lists a language's pages, but for those that forward at once. The
// pages that belong to no language are counted with English.
func (s *site) pages(t *testing.T, lang string) []string {
	pattern := lang + `/.*\.html`
	if lang == "en" {
		pattern += `|[^/]*\.html`
	}
	return slices.DeleteFunc(s.unsettled(t, pattern), func(name string) bool { return s.holds(name, `http-equiv="refresh"`) })
}

// unsettled is find without the flagship's superseded releases, which no change of Imprint can touch.
func (s *site) unsettled(t *testing.T, pattern string) []string {
	release, kept := regexp.MustCompile(`/ai-crawlers/v\d+\.\d+/`), "/ai-crawlers/"+path.Base(path.Dir(newest(flagship.reports(t, "en"))))+"/"
	return slices.DeleteFunc(s.find(t, pattern), func(name string) bool { return release.MatchString(name) && !strings.Contains(name, kept) })
}

// reports lists the pages of a language's drafts and releases, but for removed ones.
func (s *site) reports(t *testing.T, lang string) []string {
	var names []string
	for _, citation := range s.find(t, lang+`/research/[^/]+/[^/]+/citation\.bib`) {
		names = append(names, strings.TrimSuffix(citation, "citation.bib")+"index.html")
	}
	return names
}

// latest returns the flagship's page that today's code wrote: its draft, or else its last release. See freezeAgain.
func latest(t *testing.T, lang string) string {
	pages := flagship.reports(t, lang)
	if strings.Contains(pages[0], "/draft/") {
		return pages[0]
	}
	return newest(pages)
}

// removed reports whether a page stands where a removed version was.
func (s *site) removed(name string) bool {
	return s.name == stress.name && regexp.MustCompile(`/history/v1\.0/index\.html$`).MatchString(name)
}

func (s *site) holds(name, text string) bool { return bytes.Contains(s.files[name].Data, []byte(text)) }

// crawlers names a release of the flagship.
func crawlers(lang, version string) string {
	return lang + "/research/ai-crawlers/v" + version + "/index.html"
}

// shapes and history name pages of the stress site.
func shapes(lang string) string { return lang + "/research/shapes/v1.0/index.html" }

func history(lang, version string) string {
	return lang + "/research/history/v" + version + "/index.html"
}
