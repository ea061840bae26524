package datalint

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/imprint/imprint/internal/base/diag"
	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
)

// This file finds a group of countries, such as Africa or EA20, beside countries that belong to it. The names and
// codes of countries and continents, and which lies in which, come from CLDR.

// otherGroups are the groups that CLDR lacks, each under a region of CLDR that covers it.
var otherGroups = map[string]string{
	"EU":  "eu|ea|euro area|eurozone",
	"145": "middle east",
	"001": "global|oecd|arab world|high income|upper middle income|middle income|lower middle income|low income",
}

var (
	countryCode = pattern.Lazy(`^[A-Z]{2,3}$`)
	// numberedGroup is an abbreviation with a number of members, such as G20 or EEA31.
	numberedGroup = pattern.Lazy(`^(G|[A-Z]{2,6})[- ]?[0-9]{1,2}(?:$|[_ (])`)
)

// wordsOf divides a name into its folded words, without any numbers.
func wordsOf(name string) []string {
	return strings.FieldsFunc(fold.Key(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

// joinedWords is how a whole name is looked up. One with a number is no name of CLDR's.
func joinedWords(name string) string {
	if strings.ContainsFunc(name, unicode.IsNumber) {
		return ""
	}
	return strings.Join(wordsOf(name), "")
}

// Countries and their groups, by the joinedWords of their names. Each table takes milliseconds to make.
var (
	inLatinLetters = sync.OnceValue(func() map[string]language.Region {
		named := regionsIn(display.Spanish, display.French, display.German, display.English)
		for code, names := range otherGroups {
			for name := range strings.SplitSeq(names, "|") {
				named[joinedWords(name)] = language.MustParseRegion(code)
			}
		}
		return named
	})
	inOtherScripts = sync.OnceValue(func() map[string]language.Region {
		return regionsIn(display.Russian, display.Arabic, display.Japanese, display.Chinese)
	})
)

func regionsIn(dictionaries ...*display.Dictionary) map[string]language.Region {
	named := map[string]language.Region{}
	for _, region := range language.Supported.Regions() {
		for _, dictionary := range dictionaries {
			named[joinedWords(dictionary.Regions().Name(region))] = region.Canonicalize()
		}
	}
	delete(named, "")
	return named
}

func regionNamed(words string) (language.Region, bool) {
	table := inLatinLetters
	if strings.ContainsFunc(words, func(r rune) bool { return !unicode.Is(unicode.Latin, r) }) {
		table = inOtherScripts
	}
	region, ok := table()[words]
	return region, ok
}

// countryOf reads a country's name, or its code of two or three letters.
func countryOf(text string) (language.Region, bool) {
	region, ok := regionNamed(joinedWords(text))
	if !ok && countryCode().MatchString(text) {
		region, _ = language.ParseRegion(text) // an unknown code gives no country
		region = region.Canonicalize()
	}
	return region, region.IsCountry() && region.ISO3() != "ZZZ"
}

func isCountry(text string) bool {
	_, ok := countryOf(text)
	return ok
}

// groupOfCountries returns a region that covers the group which a text names or starts with, as
// "Euro area (19 countries)" and "EU27_2020" do.
func groupOfCountries(text string) (language.Region, bool) {
	const longestName = 4 // words
	if isCountry(text) {
		return language.Region{}, false
	}
	words := wordsOf(text)
	for n := min(len(words), longestName); n > 0; n-- {
		if region, ok := regionNamed(strings.Join(words[:n], "")); ok {
			return region, region.IsGroup()
		}
	}
	match := numberedGroup().FindStringSubmatch(text)
	return language.MustParseRegion("001"), match != nil && !isCountry(match[1]) // DE11 is a part of Germany
}

// liesIn is Region.Contains, whose data still has the United Kingdom in the European Union.
func liesIn(country, group language.Region) bool {
	return group.Contains(country) && (group.String() != "EU" || country.String() != "GB")
}

// groupsOfCountries finds the members of a column of countries that include at least two others.
func (c *checker) groupsOfCountries(column labelColumn) (overlaps []overlap) {
	const manyCountries = 10 // so many are no chance, even among the codes of their provinces
	countries, groups := map[int]language.Region{}, map[int]language.Region{}
	for code, value := range column.Values {
		if country, ok := countryOf(value); ok {
			countries[code] = country
		} else if group, ok := groupOfCountries(value); ok {
			groups[code] = group
		}
	}
	rest := len(column.Values) - 1 - len(groups) - len(countries)
	if len(groups) == 0 || len(countries) < min(rest, manyCountries) {
		return nil
	}
	counts := column.Counts()
	for _, code := range sortedKeys(groups) {
		members := slices.DeleteFunc(sortedKeys(countries), func(other int) bool {
			return !liesIn(countries[other], groups[code])
		})
		// A few people may answer "Europe" when they are asked for their country.
		isRare := 10*counts[code] < slices.Max(counts[1:])
		if len(members) > 1 && !isRare && !c.isTooSmall(column.rowsOf(code), column.rowsOf(members...)) {
			overlaps = append(overlaps, overlap{diag.TotalRow, code, members, "stands for many countries"})
		}
		if len(overlaps) == mostOverlaps {
			break
		}
	}
	return overlaps
}
