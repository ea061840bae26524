package datalint

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/pattern"
	"github.com/imprint/imprint/internal/input/dataset"
)

// A labelKind is what a label says of its row, and so how much more evidence is needed.
type labelKind int

const (
	noLabel          labelKind = iota
	alwaysTotal                // a total or another summary, and never a name
	totalInTables              // a total in a table, but an answer in a survey
	totalOrName                // a total, but also a name or an answer
	averageOrName              // an average, but also a name or an answer
	totalOfPlaces              // a total in a column of places
	unionOfCountries           // a total in a column of countries, and elsewhere if its numbers agree
	regionOfWorld              // a total in a column of countries
	totalOrAnswer              // as often an answer as a total
)

// labels are the words that statistical offices and spreadsheets put before a row that sums up others.
var labels = map[labelKind]string{
	alwaysTotal: "grand total|subtotal|sub-total|sub total|world total|world (total)|total world|national total|" +
		"standard deviation|std dev|std. dev.|" +
		"合计|总计|小计|共计|汇总|全国合计|全国总计|合計|総計|總計|小計|総数|總數|男女計|합계|총합계|총계|소계|" +
		"المجموع|الإجمالي|الاجمالي|المجموع الكلي|الإجمالي الكلي|الجملة|итого|всего|общий итог|" +
		"gesamtergebnis|gesamtsumme|zwischensumme|insgesamt|total général|sous-total|total general|total geral|totale complessivo|" +
		"eindtotaal|totalsumma|suma końcowa|ogółem|celkový součet|genel toplam",
	totalInTables: "both sexes|all countries|all regions|all provinces|all states",
	totalOrName: "total|totals|sum|overall|计|計|全体|全體|总数|전체|مجموع|إجمالي|" +
		"summe|gesamt|ensemble|totale|totaal|totalt|i alt|yhteensä|razem|celkem|toplam|jumlah|tổng",
	averageOrName: "average|averages|avg|avg.|mean|mean value|median|overall average|national average|" +
		"oecd average|eu average|平均|平均值|平均値|均值|中位数|中央値|全国平均|평균|" +
		"المتوسط|المعدل|среднее|durchschnitt|mittelwert|moyenne|promedio|média|gemiddelde",
	totalOfPlaces: "world|world*|worldwide|whole world|nationwide|euro area|eu27|eu28|eu-27|eu-28|eu27_2020|" +
		"european union (27)|european union - 27 countries (from 2020)|owid_wrl|wld|" +
		"全国|全國|世界|全世界|全球|全省|全市|全県|전국|세계|العالم|мир|весь мир|welt|monde|mundo|mondo",
	unionOfCountries: "eu|european union|oecd|global",
	regionOfWorld: "africa|asia|europe|oceania|north america|south america|americas|middle east|" +
		"sub-saharan africa|arab world|high income|upper middle income|lower middle income|middle income|low income|" +
		"high-income countries|low-income countries|upper-middle-income countries|lower-middle-income countries|" +
		"亚洲|欧洲|非洲|アジア|ヨーロッパ|アフリカ|آسيا|أوروبا|أفريقيا",
	totalOrAnswer: "all|all ages|all persons|all industries|national|全部|所有|すべて|الكل|все|alle|tous|todos",
}

// labelKinds holds each label in its usual spellings: in any case, before a colon,
// and with the space that Chinese and Japanese tables put inside a short word.
var labelKinds = sync.OnceValue(func() map[string]labelKind {
	kinds := map[string]labelKind{}
	for kind, words := range labels {
		for word := range strings.SplitSeq(words, "|") {
			runes := []rune(word)
			spellings := []string{word, strings.ToUpper(word), capitalise(word), capitaliseEach(word)}
			if len(runes) == 2 && unicode.Is(unicode.Han, runes[0]) {
				first, second := string(runes[0]), string(runes[1])
				spellings = append(spellings, first+" "+second, first+"\u3000"+second, word+"：")
			}
			for _, spelling := range spellings {
				kinds[spelling], kinds[spelling+":"] = kind, kind
			}
		}
	}
	return kinds
})

func capitalise(word string) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

func capitaliseEach(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		words[i] = capitalise(word)
	}
	return strings.Join(words, " ")
}

// kindOf looks a label up. Unlike labelKinds, it also knows "Total (all ages)", "Total*" and "Total exports".
func kindOf(text string) labelKind {
	kind := cmp.Or(labelKinds()[text], labelKinds()[remark().ReplaceAllString(text, "")])
	if kind == noLabel && longerTotal().MatchString(text) {
		return totalOrAnswer
	}
	return kind
}

// Watchlist holds the labels of totals. A dataset must be read with it as dataset.Options.Watch for the checks to work.
var Watchlist = sync.OnceValue(func() *dataset.Watchlist {
	return dataset.Watch(slices.Collect(maps.Keys(labelKinds())))
})

var (
	remark = pattern.Lazy(`\s*(?:[(（].*[)）]|[*†.]+)$`)
	// longerTotal is a label such as "Total exports" or "North total".
	longerTotal = pattern.Lazy(`(?i)^(?:total|إجمالي|مجموع)[\s(*]|\stotal$|(?:合计|总计|小计|合計|総計|小計)`)
	placeHeader = pattern.Lazy(
		`(?i)countr|region|entity|provinc|state|prefecture|area|location|geo|econom|nation|iso|pays|pa[ií]s|land|стран|регион|地区|地區|地域|国|國|省|県|区域|지역|국가|دول|بلد|منطق`)
	countryHeader = pattern.Lazy(`(?i)countr|entity|econom|pays|pa[ií]s|стран|国|國|دول|بلد`)
	// otherBlocs and otherScopes make EU and World one kind of place beside others.
	otherBlocs  = fold.NewSet("non-EU", "other", "rest of world", "rest of the world", "APAC", "EMEA", "US")
	otherScopes = fold.NewSet("local", "national", "regional", "domestic", "non-EU", "APAC")
	// scaleWords make Average a step between other answers.
	scaleWords = fold.NewSet("good", "very good", "poor", "bad", "fair", "excellent", "high", "low",
		"above average", "below average", "alta", "baja", "bassa", "baixa", "bonne", "faible", "gut", "schlecht")
)
