// Package config reads imprint.toml, a site's settings. Start with Read.
package config

import (
	"io/fs"
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/project/urls"
)

// Format is the newest version of a site's layout that this program reads.
const Format = 1

// Config is imprint.toml.
type Config struct {
	Format    int      `toml:"format"`
	BaseURL   string   `toml:"base_url"` // absolute, ends in a slash
	Publisher string   `toml:"publisher"`
	Contact   string   `toml:"contact"`
	Languages []string `toml:"languages"` // the first is the source

	// A bundle is rendered without these, as it is without the site's theme.
	Logo    string   `toml:"-"` // its file; may be empty, like the others
	Website string   `toml:"-"`
	Accent  Accent   `toml:"-"`
	Extras  []string `toml:"-"` // the files to make beside each report, such as report.pdf

	file *tomlfile.Table
}

// Pos is the place of a setting.
func (s *Config) Pos(key string) diag.Pos { return s.file.Pos(key) }

// Read reads imprint.toml. The result is nil if there is an error.
func Read(fsys fs.FS, problems *diag.List) *Config {
	if !source.Exists(fsys, paths.ConfigFile) {
		problems.Errorf(diag.Pos{File: paths.ConfigFile},
			"not found, so this folder is not a site; name one with -C, or start one with imprint init DIR")
		return nil
	}
	var own diag.List
	defer problems.Merge(&own)
	t := tomlfile.Read(fsys, paths.ConfigFile, &own)
	if t == nil {
		return nil
	}
	t.Require("format", "base_url", "publisher", "contact", "languages")
	c := &Config{
		Format: t.Int("format"), BaseURL: t.String("base_url"), Publisher: t.String("publisher"),
		Contact: t.String("contact"), Languages: t.Strings("languages"), file: t,
	}
	if c.Format > Format {
		t.Errorf("format", "format %d is not one that this Imprint reads; install a newer Imprint", c.Format)
		return nil
	}
	c.readBrand(t, &own)
	c.readExtras(t, &own)
	t.Done()
	if _, isNumber := t.Value("format").(int64); isNumber && c.Format < 1 {
		t.Errorf("format", "there is no format %d; write format = %d", c.Format, Format)
	}
	if base := urls.Base(c.BaseURL); base != "" {
		c.BaseURL = base
	} else if c.BaseURL != "" {
		t.Errorf("base_url", "base_url is not a site's address; write it like https://example.org/reports/")
	}
	for i, lang := range c.Languages {
		if err := locale.CheckTag(lang); err != nil {
			own.Add(t.ItemPos("languages", i), err)
		} else if slices.Index(c.Languages, lang) < i {
			t.Errorf("languages", "%s is listed twice; remove one", lang)
		}
	}
	if own.Failed() {
		return nil
	}
	return c
}

func (s *Config) readBrand(t *tomlfile.Table, problems *diag.List) {
	s.Logo, s.Website = t.String("logo"), t.String("website")
	if s.Website != "" && !urls.IsWeb(s.Website) {
		t.Errorf("website", "website is not a web address; write it like https://example.org/")
	}
	if text := t.String("accent"); text != "" {
		var err error
		s.Accent, err = parseAccent(text)
		problems.Add(t.Pos("accent"), err)
	}
}

func (s *Config) readExtras(t *tomlfile.Table, problems *diag.List) {
	files := map[string]string{"pdf": urls.PDF, "card": urls.Card}
	for i, name := range t.Strings("extras") {
		if files[name] == "" {
			problems.Add(t.ItemPos("extras", i), diag.Unknown("extra", name, []string{"pdf", "card"}))
		} else if !slices.Contains(s.Extras, files[name]) {
			s.Extras = append(s.Extras, files[name])
		}
	}
}
