package datalint

import (
	"cmp"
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
	noLabel       labelKind = iota
	alwaysTotal             // a total or another summary, and never a name
	totalInTables           // a total in a table, but an answer in a survey
	totalOrName             // a total, but also a name or an answer
	averageOrName           // an average, but also a name or an answer
	totalOfPlaces           // a total in a column of places
	totalOrAnswer           // as often an answer as a total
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
	totalOfPlaces: "world|world*|worldwide|whole world|nationwide|owid_wrl|wld|" +
		"全国|全國|世界|全世界|全球|全省|全市|全県|전국|세계|العالم|мир|весь мир|welt|monde|mundo|mondo",
	totalOrAnswer: "all|all ages|all persons|all industries|national|global|eu|european union|oecd|" +
		"全部|所有|すべて|الكل|все|alle|tous|todos",
}

// labelKey ignores case, a closing colon, and spaces, with which Chinese and Japanese tables pad a short word.
func labelKey(text string) string {
	return strings.TrimRight(fold.Key(strings.Join(strings.Fields(text), "")), ":：")
}

// labelKinds holds the labels by their labelKey.
var labelKinds = sync.OnceValue(func() map[string]labelKind {
	kinds := map[string]labelKind{}
	for kind, words := range labels {
		for word := range strings.SplitSeq(words, "|") {
			kinds[labelKey(word)] = kind
		}
	}
	return kinds
})

// isLabel reports whether a whole cell is one of the labels.
func isLabel(text string) bool { return labelKinds()[labelKey(text)] != noLabel }

// kindOf looks a label up. Unlike isLabel, it also knows "Total (all ages)", "Total*" and "Total exports".
func kindOf(text string) labelKind {
	kind := cmp.Or(labelKinds()[labelKey(text)], labelKinds()[labelKey(remark().ReplaceAllString(text, ""))])
	if kind == noLabel && longerTotal().MatchString(text) {
		return totalOrAnswer
	}
	return kind
}

// Watchlist holds the labels in their usual spellings, so that they are seen even in the unused columns of a large
// file. A dataset must be read with it as dataset.Options.Watch for the checks to work.
var Watchlist = sync.OnceValue(func() *dataset.Watchlist {
	var texts []string
	for _, words := range labels {
		for word := range strings.SplitSeq(words, "|") {
			for _, spelling := range []string{word, strings.ToUpper(word), capitalise(word), capitaliseEach(word)} {
				texts = append(texts, spelling, spelling+":")
			}
			if runes := strings.Split(word, ""); len(runes) == 2 && unicode.Is(unicode.Han, []rune(word)[0]) {
				texts = append(texts, strings.Join(runes, " "), strings.Join(runes, "\u3000"), word+"：")
			}
		}
	}
	return dataset.Watch(texts)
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

var (
	remark = pattern.Lazy(`\s*(?:[(（].*[)）]|[*†.]+)$`)
	// longerTotal is a label such as "Total exports" or "North total".
	longerTotal = pattern.Lazy(`(?i)^(?:total|إجمالي|مجموع)[\s(*]|\stotal$|(?:合计|总计|小计|合計|総計|小計)`)
	placeHeader = pattern.Lazy(
		`(?i)countr|region|entity|provinc|state|prefecture|area|location|geo|econom|nation|iso|pays|pa[ií]s|land|стран|регион|地区|地區|地域|国|國|省|県|区域|지역|국가|دول|بلد|منطق`)
	// otherScopes make World one kind of place beside others.
	otherScopes = fold.NewSet("local", "national", "regional", "domestic", "non-EU", "APAC")
	// scaleWords make Average a step between other answers.
	scaleWords = fold.NewSet("good", "very good", "poor", "bad", "fair", "excellent", "high", "low",
		"above average", "below average", "alta", "baja", "bassa", "baixa", "bonne", "faible", "gut", "schlecht")
)
