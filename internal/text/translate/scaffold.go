package translate

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
	"github.com/imprint/imprint/locales"
)

// scaffold returns a copy of the source to translate in place, and the record of what was copied.
// Both are nil if the file exists, or is interface text that is built in.
func (d Document) scaffold(fsys fs.FS, needs Needs, problems *diag.List) (content, record []byte) {
	if source.Exists(fsys, d.File) || d.Kind == kindInterface && localefile.IsBuiltin(d.Lang) {
		return nil, nil
	}
	holder, name := fsys, d.Source
	if d.Kind == kindInterface {
		holder, name = locales.FS, localefile.EnglishFile
	}
	content, err := source.Text(holder, name)
	if problems.Add(diag.Pos{File: name}, err) {
		return nil, nil
	}
	if !d.isProse() {
		entries := localefile.Read(holder, name, problems)
		if d.Kind == kindInterface {
			entries = slices.DeleteFunc(entries, func(e localefile.Entry) bool { return !needs.Says(e.Key) })
		}
		members := d.unlabelled(prose.FilesIn(fsys), d.metrics(needs))
		lines := strings.Split(string(content), "\n")
		content = d.writeEntries(append(entries, offer(members)...), lines, offerNote(members))
	}
	content = d.relink(content)
	c := d.compare(prose.FilesIn(with(fsys, map[string][]byte{d.File: content, d.Record: {}})), problems)
	r := c.acceptance()
	for i := range r.entries {
		r.entries[i].translations = nil
	}
	r.copied = c.sourceCopies()
	return content, r.bytes()
}

// sourceCopies returns the hashes by which a copy of today's source is known.
func (c *comparison) sourceCopies() map[string]bool {
	copies := maps.Clone(c.copies)
	for _, p := range c.labels {
		for _, h := range c.entryCopies(p.source) {
			copies[h] = true
		}
	}
	return copies
}

// with returns a site as it would be with some files written.
func with(site fs.FS, files map[string][]byte) fs.FS {
	written := fstest.MapFS{}
	for name, data := range files {
		written[name] = &fstest.MapFile{Data: data}
	}
	return source.Overlay(site, written, slices.Collect(maps.Keys(files)))
}

// relink leads links within the site to the pages in the new language.
func (d Document) relink(text []byte) []byte {
	link := regexp.MustCompile(`(\]\(|\]: +)/` + regexp.QuoteMeta(d.sourceLang) + `/`)
	return append([]byte{}, link.ReplaceAll(text, []byte("${1}/"+d.Lang+"/"))...)
}

// writeEntries writes a locale file, with the language's own plural forms and
// the comments among the source's lines. A note goes at its top.
func (d Document) writeEntries(entries localefile.Entries, sourceLines []string, note string) []byte {
	tables, lines := []string{""}, map[string][]string{}
	examples := locale.PluralExamples(d.Lang)
	for _, e := range entries {
		table := tomlfile.Key(e.Path[:len(e.Path)-1])
		if e.Plural {
			table = tomlfile.Key(e.Path)
		}
		if table != "" && lines[table] == nil {
			tables = append(tables, table)
		}
		lines[table] = append(lines[table], takeComments(sourceLines, e.Pos.Line)...)
		if !e.Plural {
			lines[table] = append(lines[table], tomlfile.Key(e.Path[len(e.Path)-1:])+" = "+tomlfile.Quote(e.Text()))
			continue
		}
		for _, form := range locale.PluralForms(d.Lang) {
			text := tomlfile.Quote(formFor(e.Forms, form))
			lines[table] = append(lines[table], fmt.Sprintf("%s = %s # as for %s", form, text, someOf(examples[form])))
		}
	}
	const header = "# Translate the texts in quotes. Keep the keys, and all that stands in {{double braces}}.\n"
	b := bytes.NewBufferString(header + note)
	for _, table := range tables {
		if table != "" {
			fmt.Fprintf(b, "\n[%s]\n", table)
		}
		for _, line := range lines[table] {
			fmt.Fprintln(b, line)
		}
	}
	return b.Bytes()
}

// formFor chooses the source's text that one of a translation's plural forms starts from.
func formFor(forms map[string]string, form string) string {
	if slices.Contains(locale.Placeholders(forms[form]), count) {
		return forms[form]
	}
	return forms["other"]
}

func someOf(numbers []string) string { return strings.Join(numbers[:min(len(numbers), 4)], ", ") }

// takeComments returns the comments just above a line, or above its table's
// header, and blanks them so that they are taken once.
func takeComments(lines []string, line int) (comments []string) {
	for i := line - 2; i >= 0 && strings.IndexAny(lines[i], "#[") == 0; i-- {
		if lines[i][0] == '#' {
			comments, lines[i] = slices.Insert(comments, 0, lines[i]), ""
		}
	}
	return comments
}

// addLanguage returns imprint.toml with one more language, and all else as it was.
func addLanguage(fsys fs.FS, lang string, problems *diag.List) []byte {
	saved, err := source.Bytes(fsys, paths.ConfigFile)
	if problems.Add(diag.Pos{File: paths.ConfigFile}, err) {
		return nil
	}
	text, err := source.Decode(paths.ConfigFile, saved)
	if problems.Add(diag.Pos{File: paths.ConfigFile}, err) {
		return nil
	}
	t := tomlfile.Parse(paths.ConfigFile, text, problems)
	if t == nil {
		return nil
	}
	languages := t.Strings("languages")
	last, ok := t.ItemSpan("languages", len(languages)-1)
	if !ok {
		all := diag.QuoteSome(append(languages, lang))
		t.Errorf("languages", "languages is not a list; write languages = [%s]", all)
		return nil
	}
	return withLineEndsOf(saved, slices.Concat(text[:last.End], []byte(", "+tomlfile.Quote(lang)), text[last.End:]))
}

func withLineEndsOf(saved, text []byte) []byte {
	if bytes.Contains(saved, []byte("\r\n")) {
		return bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}
