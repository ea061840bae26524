package changes

import (
	"slices"
	"strings"
	"sync"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/metrics"
)

// unitWords lists common units, so that a unit that an author types is compared too. Each line spells one unit, and its
// first word is the unit's name.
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
		asWord := slices.Contains(words, s.word) && len([]rune(s.word)) > 1
		asCharacters := len(word().FindAllString(s.word, -1)) > 1 && strings.Contains(label, s.word)
		if (asWord || asCharacters) && !slices.Contains(units, s.unit) {
			units = append(units, s.unit)
		}
	}
	return units
}

// relabelledUnits finds each label whose unit has changed, as from "Wait (minutes)" to "Wait (hours)".
func (c comparison) relabelledUnits() (changes []metrics.Change) {
	for _, after := range c.after.labels {
		before := c.before.byPath[after.Path.Key()]
		if after.Path[0] == "units" || before.Text() == after.Text() || strings.Contains(after.Text(), "{{") {
			continue
		}
		old, now := unitsIn(before.Text()), unitsIn(after.Text())
		if len(old) == 1 && len(now) == 1 && old[0] != now[0] {
			from, to := setting(after.Path, before.Text()), setting(after.Path, after.Text())
			changes = append(changes, change(metrics.Changed, after.Pos, from, to))
		}
	}
	return changes
}

func unspaced(text string) string { return strings.Join(strings.Fields(text), "") }

// rewordedUnits finds each entry under [units] that was in use, and one of whose plural forms has changed.
func (c comparison) rewordedUnits() (changes []metrics.Change) {
	used := fold.Set{}
	for _, f := range c.before.metrics.Figures {
		used.Add(f.Definition.Unit)
	}
	for _, s := range c.before.sentences {
		for _, ref := range s.Refs {
			used.Add(ref.Unit)
		}
	}
	for _, before := range c.before.labels.Units() {
		after, kept := c.after.byPath[before.Path.Key()]
		if !kept || !used.Has(before.Path[len(before.Path)-1]) {
			continue
		}
		for _, form := range slices.Backward(locale.Forms) {
			old, now := before.Forms[form], after.Forms[form]
			if old != "" && now != "" && unspaced(old) != unspaced(now) {
				from, to := setting(before.Path, old), setting(after.Path, now)
				changes = append(changes, change(metrics.Changed, after.Pos, from, to))
				break
			}
		}
	}
	return changes
}
