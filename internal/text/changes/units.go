package changes

import (
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/fold"
)

// This file knows the common units in words, so that one that is typed is compared too.

// unitWords has a line for each unit. Its first word names it.
const unitWords = `seconds second sec secs 秒 ثانية ثوان
minutes minute min mins 分钟 分間 دقيقة دقائق
hours hour hr hrs h 小时 个小时 時間 ساعة ساعات
days day 天 日間 يوم يوما يومًا أيام
weeks week 周 週間 أسبوع أسابيع
months month 个月 か月 ヶ月 شهر أشهر
years year 年間 سنة سنوات
mg milligrams 毫克 ミリグラム
g grams gram 克 グラム غرام
kg kilograms kilogram 千克 公斤 キログラム كيلوغرام
tonnes tonne tons 吨 トン طن أطنان
mm millimetres millimeters 毫米
cm centimetres centimeters 厘米
metres meters metre meter 米 メートル متر أمتار
km kilometres kilometers 公里 千米 キロメートル كيلومتر
miles mile 英里 マイル
thousand thousands 千 ألف آلاف
万
million millions 百万 مليون ملايين
亿 億
billion billions 十亿 مليار
dollars dollar usd 美元 ドル دولار
euros euro eur 欧元 ユーロ يورو`

// A spelling is one word for a unit.
type spelling struct{ word, unit string }

// spellings has the longest first, so that 千克 is not read as 千.
var spellings = sync.OnceValue(func() (all []spelling) {
	for line := range strings.Lines(unitWords) {
		words := strings.Fields(line)
		for _, w := range words {
			all = append(all, spelling{w, words[0]})
		}
	}
	slices.SortStableFunc(all, func(a, b spelling) int { return len(b.word) - len(a.word) })
	return all
})

// unitAtStart names the unit that a text starts with, or returns "".
func unitAtStart(text string) string {
	text = strings.TrimLeft(fold.Key(text), "- ")
	first := word().FindString(text)
	for _, s := range spellings() {
		// A script without spaces has a word for each character.
		if strings.HasPrefix(text, s.word) && strings.HasPrefix(s.word, first) {
			return s.unit
		}
	}
	return ""
}

// unitsIn names the units in a label. A single character there is more likely part of another word.
func unitsIn(label string) (units []string) {
	label = fold.Key(label)
	words := wordsOf(label)
	for _, s := range spellings() {
		parts := word().FindAllString(s.word, -1)
		if (words[s.word] && len([]rune(s.word)) > 1 || len(parts) > 1 && strings.Contains(label, s.word)) && !slices.Contains(units, s.unit) {
			units = append(units, s.unit)
		}
	}
	return units
}
