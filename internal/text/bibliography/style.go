package bibliography

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/base/rich"
	"github.com/imprint/imprint/internal/project/urls"
	"golang.org/x/text/language"
)

// This file writes a source as: Authors (date). Title. Journal, 12(3), 45–67. Publisher. Address.
//
// An entry runs in the direction of its own script and has that script's commas, whatever the page's language is.
// Only the words that Imprint adds, such as "no date", are in the page's language.

// mostNames is how many authors an entry names.
const mostNames = 8

// datedByDay lists the types of source that are known by their day, and not only their year.
var datedByDay = strings.Fields("webpage post post-weblog article-newspaper article-magazine broadcast speech")

// A writer writes one entry.
type writer struct {
	page, entry *locale.Locale // entry has only a direction
	comma       rich.Text
	err         error
}

// Text writes the source for a page in some language.
func (s Source) Text(page *locale.Locale) (rich.Text, error) {
	sample := cmp.Or(s.Title, s.Container).String()
	rightToLeft, _ := locale.IsRightToLeft(sample)
	w := &writer{page: page, entry: &locale.Locale{RightToLeft: rightToLeft}, comma: rich.Plain(", ")}
	dir := "ltr"
	if rightToLeft {
		dir, w.comma = "rtl", rich.Plain("، ")
	}
	attributes := []string{"dir", dir}
	if tag, err := language.Parse(s.Language.String()); err == nil && locale.IsKnown(tag.String()) {
		attributes = append(attributes, "lang", tag.String())
	}
	return w.entryOf(s).In("bdi", attributes...), w.err
}

func (w *writer) entryOf(s Source) rich.Text {
	who, title := cmp.Or(w.names(s.Authors), w.names(s.Directors)), w.title(s.Title)
	container := italic(w.title(cmp.Or(s.Container, s.Conference)))
	if container.IsZero() { // it is a work of its own
		title = italic(title)
	}
	if who.IsZero() {
		who, title = title, rich.Text{}
	}
	if printing := w.aside(w.printing(s)); container.IsZero() {
		title = spaced(title, printing)
	} else {
		container = spaced(container, printing)
	}
	return sentences(
		spaced(who, w.issued(s)),
		rich.JoinWith(w.comma, title, w.credit("sources.translators", s.Translators)),
		rich.JoinWith(w.comma, w.names(s.BookAuthors), container, w.credit("sources.editors", s.Editors),
			w.placeInContainer(s)),
		rich.JoinWith(w.comma, w.text(s.Authority.String()), w.title(s.Series),
			spaced(w.text(s.Genre.String()), w.text(s.Number.String())), w.text(s.Archive.String())),
		rich.JoinWith(rich.Plain(": "), w.text(s.Place.String()), w.publisher(s, who)),
		w.accessed(s),
	)
}

func (w *writer) text(text string) rich.Text { return w.entry.Literal(text) }

// say gives words in the page's language.
func (w *writer) say(key string, placeholders ...any) rich.Text {
	text, err := w.page.T(key, placeholders...)
	w.err = cmp.Or(w.err, err)
	return text
}

// aside puts words of the page's language in brackets.
func (w *writer) aside(text rich.Text) rich.Text { return w.inPageLanguage(bracketed(text)) }

func (w *writer) inPageLanguage(text rich.Text) rich.Text {
	if text.IsZero() {
		return text
	}
	return text.In("bdi", "dir", w.page.Dir(), "lang", w.page.Lang, "class", "added")
}

func (w *writer) names(names []name) rich.Text {
	var texts []rich.Text
	for _, n := range names[:min(len(names), mostNames)] {
		texts = append(texts, w.text(n.String()))
	}
	if len(names) > mostNames {
		return spaced(rich.JoinWith(w.comma, texts...), w.inPageLanguage(w.say("sources.et_al")))
	}
	return rich.JoinWith(w.comma, texts...)
}

// credit names editors or translators.
func (w *writer) credit(key string, names []name) rich.Text {
	if len(names) == 0 {
		return rich.Text{}
	}
	return w.inPageLanguage(w.say(key, "Names", w.names(names).In("bdi")))
}

func (w *writer) issued(s Source) rich.Text {
	switch day, years := s.Issued.day(), s.Issued.years(); {
	case day != "" && slices.Contains(datedByDay, string(s.Type)):
		return w.aside(w.page.Date(day))
	case years != "" && s.Original.years() != "":
		return bracketed(w.text(s.Original.years() + "/" + years))
	case years != "" || s.Status != "":
		return bracketed(w.text(cmp.Or(years, s.Status.String())))
	}
	return w.aside(w.say("sources.no_date"))
}

// printing names the edition or version. An edition that is no number has words of its own, such as "2nd ed.".
func (w *writer) printing(s Source) rich.Text {
	edition := w.page.Literal(s.Edition.String())
	if match := bareEdition().FindStringSubmatch(s.Edition.String()); match != nil {
		edition = w.say("sources.edition", "Number", w.page.Digits(match[1]))
	}
	if s.Version == "" {
		return edition
	}
	return rich.JoinWith(w.say("page.list_separator"), edition, w.say("report.version", "Version", s.Version.String()))
}

var (
	bareEdition = pattern.Lazy(`^([0-9]+)(?:st|nd|rd|th|\.)?$`)
	pageRange   = pattern.Lazy(`(\d) ?-+ ?(\d)`)
)

func (w *writer) placeInContainer(s Source) rich.Text {
	volume := s.Volume.String()
	if issue := s.Issue.String(); issue != "" {
		volume += "(" + issue + ")"
	}
	pages := pageRange().ReplaceAllString(s.Pages.String(), "$1–$2")
	return rich.JoinWith(w.comma, w.text(volume), w.text(s.Section.String()), w.text(pages))
}

// publisher leaves out a publisher that has been named as the author or the container.
func (w *writer) publisher(s Source, who rich.Text) rich.Text {
	if s.Place == "" && (s.Publisher.String() == who.String() || s.Publisher == s.Container) {
		return rich.Text{}
	}
	return w.text(s.Publisher.String())
}

// accessed links to the DOI or else to the address, which alone needs the day when it was read.
func (w *writer) accessed(s Source) rich.Text {
	address, read := s.URL.String(), rich.Text{}
	if doi := doiInText().FindString(s.DOI.String()); doi != "" {
		address = urls.DOI(doi)
	} else if day := s.Accessed.day(); day != "" {
		read = w.aside(w.say("sources.accessed", "Date", w.page.Date(day)))
	}
	if address == "" {
		return rich.Text{}
	}
	return spaced(rich.Plain(address).LTR().Link(address), read)
}

var doiInText = pattern.Lazy(`10\.[0-9]{4,9}/\S+`)

// formatting matches the markup that Zotero allows in a title. Any other is text.
var formatting = pattern.Lazy(`<(i|b|sub|sup)>([^<]*)</(?:i|b|sub|sup)>|<span (?:class="nocase"|` +
	`style="font-variant: ?small-caps;?")>([^<]*)</span>`)

func (w *writer) title(title field) rich.Text {
	var parts []rich.Text
	text, end := title.String(), 0
	for _, at := range formatting().FindAllStringSubmatchIndex(text, -1) {
		part := w.entry.Words(text[max(at[4], at[6]):max(at[5], at[7])])
		if at[2] >= 0 {
			part = part.In(text[at[2]:at[3]])
		}
		parts, end = append(parts, w.entry.Words(text[end:at[0]]), part), at[1]
	}
	if parts == nil {
		return w.text(text)
	}
	return rich.Join(append(parts, w.entry.Words(text[end:]))...)
}

// italic slants a text, unless it has letters of a script that has no italics.
func italic(text rich.Text) rich.Text {
	isUpright := func(r rune) bool { return unicode.Is(unicode.Lo, r) }
	if text.IsZero() || strings.ContainsFunc(text.String(), isUpright) {
		return text
	}
	return text.In("i")
}

func spaced(texts ...rich.Text) rich.Text { return rich.JoinWith(rich.Plain(" "), texts...) }

func bracketed(text rich.Text) rich.Text {
	if text.IsZero() {
		return text
	}
	return rich.Join(rich.Plain("("), text, rich.Plain(")"))
}

// sentences ends each part with a full stop, unless it has such a mark. The last is an address, and gets none.
func sentences(parts ...rich.Text) rich.Text {
	for i, part := range parts[:len(parts)-1] {
		last, _ := utf8.DecodeLastRuneInString(part.String())
		if !part.IsZero() && !strings.ContainsRune(".?!。？！؟", last) {
			parts[i] = rich.Join(part, rich.Plain("."))
		}
	}
	return spaced(parts...)
}
