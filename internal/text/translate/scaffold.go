package translate

import (
	"bytes"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
	"github.com/imprint/imprint/internal/text/prose"
	"github.com/imprint/imprint/locales"
)

// scaffold returns a copy of the source to translate in place, and its record.
// Both are nil if the file exists, or is interface text that is built in.
func (d Document) scaffold(fsys fs.FS, figures Figures, problems *diag.List) (content, record []byte) {
	if source.Exists(fsys, d.File) {
		return nil, nil
	}
	name := d.Source
	if d.Kind == kindInterface {
		if localefile.IsBuiltin(d.Lang) {
			return nil, nil
		}
		fsys, name = locales.FS, localefile.EnglishFile
	}
	text, err := source.Text(fsys, name)
	if problems.Add(diag.Pos{File: name}, err) {
		return nil, nil
	}
	if d.isProse() {
		return d.relink(text), writeCopies(proseCopies(sections(prose.Parse(name, text, problems))))
	}
	entries := localefile.Read(fsys, name, problems)
	var copies []string
	c := comparison{Document: d, files: prose.FilesIn(fsys)}
	for _, e := range entries {
		copies = append(copies, c.entryCopies(e)...)
	}
	members := d.unlabelled(c.files, d.metrics(figures))
	content = d.writeEntries(append(entries, offer(members)...), strings.Split(string(text), "\n"), offerNote(members))
	return d.relink(content), writeCopies(copies)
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
		table := tomlKey(e.Path[:len(e.Path)-1])
		if e.Plural {
			table = tomlKey(e.Path)
		}
		if table != "" && lines[table] == nil {
			tables = append(tables, table)
		}
		lines[table] = append(lines[table], takeComments(sourceLines, e.Pos.Line)...)
		if !e.Plural {
			lines[table] = append(lines[table], tomlKey(e.Path[len(e.Path)-1:])+" = "+tomlString(e.Text()))
			continue
		}
		for _, form := range locale.PluralForms(d.Lang) {
			text, numbers := e.Forms[form], examples[form]
			if !slices.Contains(locale.Placeholders(text), count) {
				text = e.Text()
			}
			some := strings.Join(numbers[:min(len(numbers), 4)], ", ")
			lines[table] = append(lines[table], fmt.Sprintf("%s = %s # as for %s", form, tomlString(text), some))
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

var bareKey = pattern.Lazy(`^[A-Za-z0-9_-]+$`)

func tomlKey(path []string) string {
	parts := slices.Clone(path)
	for i, part := range parts {
		if !bareKey().MatchString(part) {
			parts[i] = tomlString(part)
		}
	}
	return strings.Join(parts, ".")
}

// tomlString uses JSON's double quotes, which TOML reads alike. go-toml would
// choose single ones, which the first apostrophe in a translation would end.
func tomlString(text string) string { return strings.TrimSpace(string(metrics.JSON(text))) }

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
	text = slices.Concat(text[:last.End], []byte(", "+tomlString(lang)), text[last.End:])
	if bytes.Contains(saved, []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text
}
