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
	sameText := func(a, b Entry) bool { return maps.Equal(a.Forms, b.Forms) }
	return i.Digits != "" || !slices.EqualFunc(i.Entries(), i.Builtin, sameText)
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

// EnglishFile is the name of the English text in locales.FS.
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
func (i Interface) Locale(lang string, problems *diag.List) *locale.Locale {
	english := English()
	keys := make([]string, len(english))
	for n, e := range english {
		keys[n] = e.Key
	}
	for _, e := range i.Own {
		if !slices.Contains(keys, e.Key) {
			problems.Flag(diag.UnusedInterface.Of(), e.Pos, "%v", diag.Unknown("key", e.Key, keys))
		}
	}
	l := locale.New(lang, i.Digits)
	l.Interface = locale.NewMessages(lang, i.Entries().Over(english.Borrowed()).Messages())
	return l
}
