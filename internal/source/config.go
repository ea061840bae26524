package source

import (
	"fmt"
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/diag"
	"golang.org/x/text/language"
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
}

// ReadConfig reads imprint.toml. The result is nil if there is an error.
func ReadConfig(fsys fs.FS, problems *diag.List) *Config {
	if !Exists(fsys, ConfigFile) {
		problems.Errorf(diag.Pos{File: ConfigFile}, "not found, so this folder is not a site; name one with -C, or start one with imprint init DIR")
		return nil
	}
	var own diag.List
	defer problems.Merge(&own)
	t := ReadTOML(fsys, ConfigFile, &own)
	if t == nil {
		return nil
	}
	t.Require("format", "base_url", "publisher", "contact", "languages")
	c := &Config{
		Format: t.Int("format"), BaseURL: t.String("base_url"), Publisher: t.String("publisher"),
		Contact: t.String("contact"), Languages: t.Strings("languages"),
	}
	if c.Format > Format {
		t.Errorf("format", "format %d is not one that this Imprint reads; install a newer Imprint", c.Format)
		return nil
	}
	t.Done()
	if _, isNumber := t.Value("format").(int64); isNumber && c.Format < 1 {
		t.Errorf("format", "there is no format %d; write format = %d", c.Format, Format)
	}
	if u, err := url.Parse(c.BaseURL); err == nil && IsWebURL(c.BaseURL) && u.User == nil && !strings.ContainsAny(c.BaseURL, "?#") {
		c.BaseURL = strings.TrimRight(u.String(), "/") + "/"
	} else if c.BaseURL != "" {
		t.Errorf("base_url", "base_url is not a site's address; write it like https://example.org/reports/")
	}
	for i, lang := range c.Languages {
		if err := CheckLanguage(lang); err != nil {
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

// CheckLanguage accepts a BCP 47 tag in its usual spelling, which names the
// language's files and URLs.
func CheckLanguage(lang string) error {
	tag, err := language.Raw.Parse(lang)
	if base, _, _ := tag.Raw(); err != nil || base.String() == "und" {
		return fmt.Errorf("unknown BCP 47 language tag %s; write the language's code, not its name or its country's, such as de, uk, zh or pt-BR", diag.Quote(lang))
	}
	if tag.String() != lang {
		return diag.Unknown("spelling of a language tag", lang, []string{tag.String()})
	}
	return nil
}

// IsWebURL reports whether text is an absolute http or https address.
func IsWebURL(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}
