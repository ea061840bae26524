package assemble

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file finds what does no harm in a draft, and could never be mended in a release.

// checkNewRelease checks the names, settings and files of a version that is to be frozen.
func (m *maker) checkNewRelease() {
	m.checkDate(time.Now())
	m.checkAddress()
	m.checkLanguages()
	m.checkNames()
	paths.CheckUnreadData(m.Files.FS, m.allReports(), m.Problems)
}

// checkDate flags a date so far ahead that its year is probably mistyped. A release may be prepared some weeks early.
func (m *maker) checkDate(today time.Time) {
	const daysAhead = 90
	if m.Spec.Date > today.AddDate(0, 0, daysAhead).Format(time.DateOnly) {
		m.Problems.Flag(diag.FutureDate.Of(m.Spec.Date), m.Spec.DatePos,
			"the date %s is more than %d days after today, %s, and no later version could be dated before it; write the day of publication",
			m.Spec.Date, daysAhead, today.Format(time.DateOnly))
	}
}

// placeholder matches what init writes, and what people type for something that they will fill in.
var placeholder = pattern.Lazy(`YOUR[ _](?:NAME|ORGANI[SZ]ATION)|LICEN[SC]E NOT STATED|^(?:TODO|FIXME)[:：]|` +
	`(?i)^[^\pL\pN]*(?:your[ _-](?:full )?(?:name|organi[sz]ation|institution|company)|` +
	`(?:licen[sc]e|source) not stated|(?:author|publisher) name|to ?do|tb[acd]|fixme|x{3,}|lorem ipsum|` +
	`[你您]的(?:名字|姓名)|作者姓名|待定|氏名|あなたの名前|未定|اسمك|اسم المؤلف)(?: here)?[^\pL\pN]*$`)

func (m *maker) checkPlaceholders() {
	check := func(key, text string, pos diag.Pos) {
		if placeholder().MatchString(text) {
			m.Problems.Flag(diag.Placeholder.Of(key), pos,
				"%s is still %s, which a release would be cited with for good; fill it in", key, diag.Quote(text))
		}
	}
	for _, a := range m.Spec.Authors {
		check("authors", a.String(), m.placeOf("authors"))
	}
	for _, d := range m.Spec.Datasets {
		check("license", d.License, d.Pos("license"))
		check("credit", d.Credit, d.Pos("credit"))
	}
	check("publisher", m.Config.Publisher, m.Config.Pos("publisher"))
	check("contact", m.Config.Contact, m.Config.Pos("contact"))
}

// exampleHost matches the names of RFC 2606, and the author's own machine.
var exampleHost = pattern.Lazy(
	`(?i)(?:^|\.)(?:example\.(?:org|com|net)|example|test|invalid|localhost)$|^127\.0\.0\.1$`)

// checkAddress only remarks on a site that is still a trial, as the starter is. A real site needs a real contact.
func (m *maker) checkAddress() {
	base, _ := url.Parse(m.Config.BaseURL) // config.Read has checked it
	if exampleHost().MatchString(base.Hostname()) {
		m.Problems.Flag(diag.ExampleAddress.Of(), m.Config.Pos("base_url"),
			"no reader can reach %s, and a release keeps its address for good; set base_url before you freeze one to publish, and see that publisher, contact and authors are yours",
			base.Hostname())
	} else if _, host, _ := strings.Cut(m.Config.Contact, "@"); exampleHost().MatchString(host) {
		m.Problems.Flag(diag.Placeholder.Of("contact"), m.Config.Pos("contact"),
			"contact is still %s, which no reader can reach, and a release keeps it for good; fill it in",
			diag.Quote(m.Config.Contact))
	}
}

func (m *maker) checkLanguages() {
	for _, lang := range m.languages {
		if !locale.IsKnown(lang) {
			m.Problems.Flag(diag.UnknownLanguage.Of(lang), m.Config.Pos("languages"),
				"the tag %s is not known to CLDR, so its pages write dates as 2026-11-09 and numbers as English does; check the tag, or use that of a language that writes them as it does",
				lang)
		}
	}
}

// checkNames checks that every system can check out and unpack the release's files and sources.
func (m *maker) checkNames() {
	places := map[string]diag.Pos{}
	for _, name := range m.Spec.Files() {
		places[name] = m.placeOf(name)
	}
	for _, figure := range m.public.Metrics.Order { // the bundle's script writes a table for each
		places["tables/"+figure+".csv"] = m.placeOf("figures." + figure)
	}
	for _, p := range m.pages {
		maps.Copy(places, p.Images)
		for name := range p.Files {
			figure, _, _ := strings.Cut(path.Base(name), ".")
			places[name] = m.placeOf("figures." + figure)
		}
	}
	seen := fold.Set{}
	for _, name := range slices.Sorted(maps.Keys(places)) {
		if other, clash := seen.Spelling(name); clash {
			m.Problems.Errorf(places[name],
				"%s and %s differ only by case, so Windows and macOS take them for one file; rename one", other, name)
		}
		seen.Add(name)
		base := path.Base(name)
		if fault := paths.Unportable(base); fault != "" {
			stem, _, _ := strings.Cut(base, ".")
			m.Problems.Flag(diag.UnportableName.Of(stem), places[name],
				"Windows could not make this release's file %s, whose name %s; rename the file or figure",
				diag.Quote(base), fault)
		}
	}
	if len(m.Shelf.Releases) == 0 { // a report that has a release cannot be renamed
		paths.CheckFolderName(m.Report, m.allReports(), diag.Pos{File: paths.SpecFile(m.Report)}, m.Problems)
	}
}

// placeOf returns the line of a key or file name in report.toml, or else report.toml as a whole.
func (m *maker) placeOf(key string) diag.Pos {
	return cmp.Or(m.Spec.Pos(key), diag.Pos{File: paths.SpecFile(m.Report)})
}
