package translate

import (
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/source"
	"github.com/imprint/imprint/internal/base/tomlfile"
	"github.com/imprint/imprint/internal/metrics"
	"github.com/imprint/imprint/internal/project/localefile"
	"github.com/imprint/imprint/internal/project/paths"
)

// This file compares a report's labels with those of its source language.

func (c *comparison) compareLabels(problems *diag.List) {
	var originals, own localefile.Entries
	passed := problems.Passes(func() {
		originals, own = c.files.Entries(c.Source, problems), c.files.Entries(c.File, problems)
	})
	if !passed {
		return
	}
	if c.File == c.Source {
		for _, e := range own {
			c.checkForms(e, e)
		}
		return
	}
	originals = c.withCredit(originals, own)
	inSource, errata := originals.Index(), sync.OnceValue(c.errata)
	isForOthers := func(e localefile.Entry) bool {
		return e.Path[0] == "errata" && metrics.IsForOthers(errata(), e.Path[len(e.Path)-1], c.Lang)
	}
	c.compareEntries(slices.DeleteFunc(originals, isForOthers), own, nil)
	c.findSwappedLabels()
	for _, e := range own {
		if _, ok := inSource[e.Path.Key()]; ok {
			continue
		}
		switch at := entryPlace(localefile.Entry{}, e); {
		case e.Path[0] == "errata" && metrics.IsForOthers(errata(), e.Path[len(e.Path)-1], c.sourceLang):
		case !c.mayAdd(e, own):
			c.add(gapUnused, at, "is unused, since the source has no such key; remove it, or correct its name")
		case c.accepted[fold.Key(e.Key)] != nil:
			c.addStale(at, "the source dropped this key")
		default:
			c.checkForms(e, e)
		}
	}
}

// errata reads which languages the report's errata are for. Mistakes are left to whoever reads all of report.toml.
func (c *comparison) errata() (errata []metrics.Erratum) {
	if spec := tomlfile.Read(c.files.FS, paths.SpecFile(c.report), new(diag.List)); spec != nil {
		for _, t := range spec.Tables("errata") {
			errata = append(errata, metrics.Erratum{ID: t.String("id"), Languages: t.Strings("languages")})
		}
	}
	return errata
}

// withCredit adds each dataset's credit in report.toml to the source's labels, if only the translation has that label.
func (c *comparison) withCredit(originals, own localefile.Entries) localefile.Entries {
	for _, credit := range own {
		isFurther := credit.Path[0] == "credits" && len(credit.Path) == 2
		if credit.Key != "credit" && !isFurther {
			continue
		}
		if _, labelled := originals.Index()[credit.Path.Key()]; labelled {
			continue
		}
		if spec := tomlfile.Read(c.files.FS, paths.SpecFile(c.report), new(diag.List)); spec != nil {
			dataset := spec.Table("dataset")
			if isFurther {
				dataset = spec.Table("datasets").Table(credit.Path[1])
			}
			credit.Pos, credit.Forms = dataset.Pos("credit"), map[string]string{"other": dataset.String("credit")}
		}
		originals = append(slices.Clip(originals), credit)
	}
	return originals
}

// mayAdd reports whether a label has a use although the source lacks it. In the source language a name, term or member
// needs no label, and another language may need units of its own.
func (c *comparison) mayAdd(e localefile.Entry, own localefile.Entries) bool {
	if len(e.Path) < 2 {
		return false
	}
	name := regexp.QuoteMeta(fold.Key(e.Path[1]))
	mentions := func(expression string, text []byte) bool {
		return regexp.MustCompile(expression).MatchString(fold.Key(string(text)))
	}
	switch e.Path[0] {
	case "names", "members", "terms":
		spec, _ := source.Text(c.files.FS, paths.SpecFile(c.report))
		return mentions(`(^|[^\pL\pN_])`+name+`($|[^\pL\pN_])`, spec)
	case "units":
		var text []byte
		for _, name := range c.files.Outline(c.report).ProseFiles(c.report, c.Lang) {
			part, _ := source.Text(c.files.FS, name)
			text = append(text, part...)
		}
		for _, label := range own {
			text = append(text, label.Text()...)
		}
		return mentions(`\s`+name+`\s*\}\}`, text)
	}
	return false
}

// findSwappedLabels names each label that has the text which another had when they were accepted, and has given up.
func (c *comparison) findSwappedLabels() {
	hashOf := func(r *recorded) (all string) {
		for _, t := range r.translations {
			all += t.hash
		}
		return all
	}
	changed := slices.DeleteFunc(slices.Clone(c.labels), func(p labelPair) bool {
		return p.absent || !p.isUnchanged() || p.was.translations == nil || hashOf(p.was) == hashOf(&p.now)
	})
	gaveUp := map[string]labelPair{}
	for _, p := range changed {
		gaveUp[hashOf(p.was)] = p
	}
	for _, p := range changed {
		if other, ok := gaveUp[hashOf(&p.now)]; ok && other.now.hash != p.now.hash {
			keys := slices.Sorted(slices.Values([]string{p.source.Key, other.source.Key}))
			message := fmt.Sprintf(
				"is one of two labels, %s and %s, whose texts changed places since they were accepted",
				keys[0], keys[1])
			texts := slices.Sorted(slices.Values([]string{hashOf(&p.now), hashOf(&other.now)}))
			c.addFinding(gapSwapped, entryPlace(p.source, p.translation), message, texts...)
		}
	}
}
