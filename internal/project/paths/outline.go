package paths

import (
	"slices"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
)

// An Outline is what report.toml says of the files that a report's text is made from.
type Outline struct {
	Chapters     []string // in the order of reading
	Bibliography string   // a file beside report.toml; may be empty
}

// FrontPage stands for a report's own page where a chapter's name is asked for.
const FrontPage = ""

const maxChapters = 200

// ownFolder matches the folders that Imprint makes inside a version's address, or beside it.
var ownFolder = pattern.Lazy(`(?i)^(?:appendix|charts|tables|rows|versions|draft)$`)

// ReadOutline reads the top of a report.toml. It leaves out a chapter whose name has a fault.
func ReadOutline(t *tomlfile.Table, problems *diag.List) Outline {
	o, names := Outline{Bibliography: t.FileName("bibliography")}, t.Strings("chapters")
	if len(names) > maxChapters {
		t.Errorf("chapters",
			"there are more chapters than the limit of %d; join some, or make two reports", maxChapters)
		return o
	}
	for i, name := range names {
		switch pos := t.ItemPos("chapters", i); {
		case !IsSlug(name):
			problems.Errorf(pos,
				"%s cannot be a chapter's folder and part of a URL; use only ASCII letters, digits, - and _",
				diag.Quote(name))
		case ownFolder().MatchString(name):
			problems.Errorf(pos,
				"Imprint has a folder of its own called %s among a report's pages; give the chapter another name, such as %q",
				diag.Quote(name), "about-"+name)
		case Unportable(name) != "":
			problems.Errorf(pos, "Windows cannot make the folder %s, whose name %s; rename it", name, Unportable(name))
		case fold.Contains(o.Chapters, name):
			problems.Errorf(pos, "the chapter %s is listed twice; remove one", diag.Quote(name))
		default:
			o.Chapters = append(o.Chapters, name)
		}
	}
	return o
}

// OutlineIn is ReadOutline for the bytes of a report.toml. Mistakes are left to whoever reads all of it.
func OutlineIn(stored []byte) Outline {
	var reported diag.List
	text, _ := source.Decode("", stored)
	if t := tomlfile.Parse("", text, &reported); t != nil {
		return ReadOutline(t, &reported)
	}
	return Outline{}
}

// PartsOf lists the FrontPage, and then some chapters.
func PartsOf(chapters []string) []string { return slices.Concat([]string{FrontPage}, chapters) }

// Parts is PartsOf the outline's chapters.
func (o Outline) Parts() []string { return PartsOf(o.Chapters) }

// ProseFiles lists the Markdown files of the Parts in one language.
func (o Outline) ProseFiles(report, lang string) (names []string) {
	for _, part := range o.Parts() {
		names = append(names, ChapterFile(report, part, lang))
	}
	return names
}
