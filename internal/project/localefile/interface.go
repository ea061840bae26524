package localefile

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/locales"
)

// digitsKey is a setting among the interface text: a numbering system.
const digitsKey = "digits"

var numberingSystems = strings.Fields("latn arab arabext beng deva fullwide mymr thai")

// Interface is a language's interface text.
type Interface struct {
	Builtin Entries // empty for most languages
	Own     Entries // the site's
	Digits  string
}

// Entries returns the site's text over the built-in text.
func (i Interface) Entries() Entries { return i.Own.Over(i.Builtin) }

// Differs reports whether the site's text says anything other than the built-in text.
func (i Interface) Differs() bool {
	return i.Digits != "" || !slices.EqualFunc(i.Entries(), i.Builtin, func(a, b Entry) bool { return maps.Equal(a.Forms, b.Forms) })
}

func builtinFile(lang string) string {
	files, _ := fs.Glob(locales.FS, "*.toml")
	for _, file := range files {
		if locale.SameWriting(strings.TrimSuffix(file, ".toml"), lang) {
			return file
		}
	}
	return ""
}

// IsBuiltin reports whether Imprint has interface text for a language.
func IsBuiltin(lang string) bool { return builtinFile(lang) != "" }

// English returns the built-in English text, which has every key. The caller must not change it.
var English = sync.OnceValue(func() Entries { return Read(locales.FS, EnglishFile, new(diag.List)) })

// EnglishFile is its name in locales.FS.
const EnglishFile = "en.toml"

// ReadInterface reads a language's interface text. A regional tag, such as
// en-GB, has the built-in text of its language.
func ReadInterface(fsys fs.FS, lang string, problems *diag.List) Interface {
	var i Interface
	if file := builtinFile(lang); file == EnglishFile {
		i.Builtin = English()
	} else if file != "" {
		i.Builtin = Read(locales.FS, file, problems)
	}
	i.Own = slices.DeleteFunc(Read(fsys, paths.InterfaceFile(lang), problems), func(e Entry) bool {
		if e.Key != digitsKey {
			return false
		}
		i.Digits = e.Text()
		if !slices.Contains(numberingSystems, i.Digits) {
			problems.Add(e.Pos, diag.Unknown("kind of digits", i.Digits, numberingSystems))
		}
		return true
	})
	return i
}

// Locale returns a language's locale. English, which has every key, stands in
// for what the language lacks.
func (i Interface) Locale(lang string, english Entries, problems *diag.List) *locale.Locale {
	keys := make([]string, len(english))
	for n, e := range english {
		keys[n] = e.Key
	}
	for _, e := range i.Own {
		if !slices.Contains(keys, e.Key) {
			problems.Flag(diag.UnusedInterface.Of(), e.Pos, "%v", diag.Unknown("key", e.Key, keys))
		}
	}
	i.RemarkOnNewKeys(lang, problems)
	standIns := english.Borrowed()
	for n, e := range standIns {
		standIns[n].Borrowed = !IsNew(e.Key) // which may be frozen, and so is not marked
	}
	l := locale.New(lang, i.Digits)
	l.Interface = locale.NewMessages(lang, i.Entries().Over(standIns).Messages())
	return l
}

// newKeys are the keys, or whole tables, that format 1 did not have. A site's own
// interface text may be older than they are, and is complete without them.
var newKeys = []string{
	"base", "callout", "claim", "edition", "explain", "period", "phrase", "rows", "sample",
	"search",
	"appendix.accepted", "appendix.accepted_intro", "appendix.column", "appendix.dialog", "appendix.excluded", "appendix.go", "appendix.join",
	"appendix.kept", "appendix.left_out", "appendix.show", "appendix.skipped", "appendix.unknown_in_columns", "appendix.unmatched", "appendix.where",
	"chart.area", "chart.axes", "chart.dots", "chart.highlight", "chart.hollow", "chart.lacks_part", "chart.log",
	"chart.map", "chart.no_shape", "chart.no_value", "chart.not_positive", "chart.pale", "chart.png", "chart.scatter",
	"chart.selection", "chart.stacked", "chart.table", "chart.unpaired", "chart.whiskers_mean",
	"data.extract", "data.intro_used", "data.intro_withheld", "data.recompute_withheld",
	"errata.hidden", "errata.text",
	"home.no_guides",
	"measure.calc", "measure.correlation", "measure.distinct", "measure.percentile", "measure.rate",
	"notice.check", "notice.corrected", "notice.errata", "notice.newest", "notice.standing", "notice.updated",
	"page.address", "page.close", "page.copy", "page.failed", "page.long_separator",
	"report.as_of", "report.covers", "report.days",
	"robots.agents", "robots.bad_agent", "robots.bad_url", "robots.file", "robots.private", "robots.try", "robots.urls",
	"table.rows",
	"versions.corrected", "versions.correction", "versions.update", "versions.updated",
}

// IsNew reports whether English may stand in for a key in a release.
func IsNew(key string) bool {
	table, _, _ := strings.Cut(key, ".")
	return slices.Contains(newKeys, key) || slices.Contains(newKeys, table)
}

// RemarkOnNewKeys names the new keys that a language with text of its own lacks.
func (i Interface) RemarkOnNewKeys(lang string, problems *diag.List) {
	if len(i.Builtin) > 0 || len(i.Own) == 0 {
		return
	}
	var lacking []string
	own := i.Own.Index()
	for _, e := range English() {
		if _, ok := own[e.Path.Key()]; !ok && IsNew(e.Key) {
			lacking = append(lacking, e.Key)
		}
	}
	if lacking != nil {
		problems.Flag(diag.NewInterface.Of(), diag.Pos{File: paths.InterfaceFile(lang)}, "Imprint has gained interface text, which is shown in English where a page needs it; add translations of %s", `"`+strings.Join(lacking, `", "`)+`"`)
	}
}
