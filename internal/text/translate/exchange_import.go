package translate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/project/urls"
	"github.com/imprint/imprint/internal/text/gettext"
)

// Imported is what a gettext file does to a site.
type Imported struct {
	Lang     string
	Files    map[string][]byte // to be written
	Accepted int               // entries
	Left     []diag.Problem    // the entries that are empty or fuzzy, and what was set aside
}

// Import works a gettext file into the site, and dismisses some findings. An entry that is refused is an error in the
// problems, and holds back no other. The result is nil if the file as a whole is refused.
func (x Exchange) Import(name string, file *gettext.File, dismiss []string) *Imported {
	lang, err := x.languageOf(name, file)
	if x.Problems.Add(diag.Pos{}, err) {
		return nil
	}
	documents, entries := Documents(x.FS, x.Languages[0], lang, x.Problems), map[string][]gettext.Entry{}
	for _, e := range file.Entries {
		document, _, _ := strings.Cut(e.Context, " ")
		entries[document] = append(entries[document], e)
	}
	documents = slices.DeleteFunc(documents, func(d Document) bool { return entries[d.name()] == nil })
	if len(documents) == 0 {
		x.Problems.Errorf(diag.Pos{File: name, Line: 1},
			"no entry belongs to a text of this site; start from a file that translate export wrote here")
		return nil
	}
	result := &Imported{Lang: lang, Files: map[string][]byte{}}
	if !slices.Contains(x.Languages, lang) {
		passed := x.Problems.Passes(func() { result.Files = Start(x.FS, x.Languages, lang, x.Needs, x.Problems) })
		if !passed {
			return nil
		}
	}
	unused := slices.Clone(dismiss)
	for _, d := range documents {
		im := &importer{Exchange: x, Imported: result, name: name, dismiss: dismiss}
		im.importDocument(d, entries[d.name()])
		unused = slices.DeleteFunc(unused, func(id string) bool { return im.dismissed[id] })
		delete(entries, d.name())
	}
	for document, rest := range entries {
		x.Problems.Errorf(diag.Pos{File: name, Line: rest[0].Line},
			"not imported: this site has no text %s, which this entry and %d more belong to; export the file again",
			diag.Quote(document), len(rest)-1)
	}
	if len(unused) > 0 {
		x.Problems.Errorf(diag.Pos{File: name},
			"no entry has the finding %s; copy its id again", diag.QuoteSome(unused))
		return nil
	}
	return result
}

// languageOf reads the header, and checks that the file is meant for this site.
func (x Exchange) languageOf(name string, file *gettext.File) (string, error) {
	at := func(f gettext.Field) diag.Pos { return diag.Pos{File: name, Line: f.Line} }
	site, stated, exported := file.Field(siteField), file.Field("Language"), file.Field(languageField)
	tag, _, _ := strings.Cut(strings.ReplaceAll(stated.Value, "_", "-"), "@")
	lang := cmp.Or(exported.Value, tag)
	switch err := locale.CheckTag(lang); {
	case urls.IsWeb(site.Value) && site.Value != x.BaseURL:
		return "", diag.At(at(site),
			"the file is for the site at %s, and this is %s; import it there or, if the site has moved, correct this line",
			site.Value, x.BaseURL)
	case lang == "":
		return "", diag.At(at(stated), "the header names no language; start from a file that translate export wrote")
	case err != nil:
		return "", diag.At(at(cmp.Or(exported, stated)), "%v", err)
	case tag != "" && !locale.SameWriting(tag, lang):
		return "", diag.At(at(stated),
			"the file is in %s, but was exported for %s; correct this line, or run imprint translate export %[1]s and merge the two with msgmerge",
			tag, lang)
	case lang == x.Languages[0]:
		return "", diag.At(at(stated),
			"the file is for %s, which is the source language; edit its files themselves", lang)
	}
	return lang, nil
}
