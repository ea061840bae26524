package personal

import (
	"net"
	"net/netip"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/imprint/imprint/internal/base/fold"
	"github.com/imprint/imprint/internal/base/locale"
	"github.com/imprint/imprint/internal/base/pattern"
)

// The values of Finding.Holds that get special treatment.
const (
	mailAddresses = "e-mail addresses"
	names         = "people's names"
	coordinates   = "exact coordinates"
	freeText      = "free text"
	// Refusals is no private value, but a sign of rows that must not be published.
	Refusals = "the answers of people who did and did not consent"
)

// kind says what personal values the column seems to hold, or "".
func (c *Column) kind() string {
	switch {
	case c.mailLine > 0:
		return mailAddresses
	case c.atLeast(0.6, isNetworkAddress):
		return "network addresses"
	case c.atLeast(0.8, telephone().MatchString), c.isCalled(telephoneName) && c.atLeast(0.5, isDialled):
		return "telephone numbers"
	case c.isCalled(birthName) && c.atLeast(0.6, date().MatchString):
		return "birth dates"
	case c.holdsNames():
		return names
	case c.isCalled(recordName) && c.isVaried():
		return "postal addresses or numbers of documents"
	case c.atLeast(0.6, point().MatchString), c.isCalled(degreesName) && c.atLeast(0.6, degrees().MatchString):
		return coordinates
	case c.isCalled(consentName) && len(fold.NewSet(c.values...)) > 1:
		return Refusals
	case c.holdsFreeText():
		return freeText
	}
	return ""
}

// What columns are called.
var (
	telephoneName = pattern.Lazy(
		`\b(?:(?:tele|cell)?phone|tel|mobile|contact|fax|whatsapp|telefon\w*)\b|t[eé]l[eé](?:phone|fono)|电话|電話|手机|手機|携帯|هاتف|جوال`)
	birthName  = pattern.Lazy(`\b(?:birth(?:day|date)?|born|dob|naissance|nacimiento|geburts\w+)\b|生日|出生|生年月日|ميلاد`)
	personName = pattern.Lazy(
		`\b(?:first|last|full|given|family|middle|maiden|nick|user|your|respondent|participant|patient|student|employee|customer|contact|person)(?: s)? ?name\b|` +
			`\b(?:surname|forename|vorname|nachname|apellidos?)\b|prénom|姓名|氏名|お名前|^姓$|الاسم (?:الكامل|الأول|الثلاثي)|اسم العائلة`)
	bareName   = pattern.Lazy(`^(?:names?|nom|nombre|nome|respondent|participant|名字|名前|الاسم|اسم)$`)
	recordName = pattern.Lazy(
		`\b(?:(?:home|street|postal|mailing) address|passport|ssn|social security|national id|iban)\b|^address\b|住所|住址|^地址|身份证|マイナンバー|رقم الهوية`)
	degreesName = pattern.Lazy(`\b(?:lat|latitude|lon|long|lng|longitude|gps)\b|[纬经緯経經]度|خط (?:العرض|الطول)`)
	consentName = pattern.Lazy(
		`\bconsent|\bagreed? to (?:participate|take part)|einwilligung|知情同意|同意书|同意書|الموافقة على المشاركة`)
	textName = pattern.Lazy(
		`\b(?:comments?|feedback|remarks?|free ?text|open ?ended|verbatim|specify|anything else)\b|意见|意見|留言|自由記述|コメント|تعليق`)
)

// What their cells look like.
var (
	mailAddress = pattern.Lazy(`[^\s@/]@[\pL\pN-]+(?:\.[\pL\pN-]+)*\.\pL{2,}`)
	anyNumber   = pattern.Lazy(`^\+?(?:[ ().-]{0,2}[0-9]){7,15}$`)
	// telephone needs no heading to be recognised: it is international, American, Chinese, or starts with 0.
	telephone = pattern.Lazy(
		`^(?:\+[1-9](?:[ ()-]{0,2}[0-9]){7,14}|(?:\([0-9]{3}\) ?|[0-9]{3}[ .-])[0-9]{3}[.-][0-9]{4}|1[3-9][0-9][ -]?[0-9]{4}[ -]?[0-9]{4}|07[0-9]{9}|0[1-9][0-9]{0,3}[ -][0-9]{3,4}[ -]?[0-9]{3,4})$`)
	date = pattern.Lazy(
		`^[0-9]{8}$|[0-9]{1,4}[/.年-] ?[0-9]{1,2}[/.月-] ?[0-9]|[0-9].*\pL{3}.*[0-9]{2}|\pL{3}.* [0-9]+,? [0-9]{4}`)
	degrees  = pattern.Lazy(`^[+-]?[0-9]{1,3}[.,][0-9]{4,}$`)
	point    = pattern.Lazy(`^(?:POINT ?)?\(?[+-]?[0-9]{1,3}\.[0-9]{4,}[,; ] ?[+-]?[0-9]{1,3}\.[0-9]{4,}`)
	fullName = pattern.Lazy(`^\p{Lu}[\pL'’.-]*,?(?: \p{Lu}[\pL'’.-]*){1,2}$`)
)

func isNetworkAddress(cell string) bool {
	_, ipErr := netip.ParseAddr(cell)
	_, macErr := net.ParseMAC(cell)
	return ipErr == nil || macErr == nil && strings.ContainsAny(cell, ":-")
}

// isDialled tells a telephone number from an amount, as of subscriptions, by its marks or its length.
func isDialled(cell string) bool {
	return anyNumber().MatchString(cell) && (len(cell) > 9 || strings.ContainsAny(cell, "+- ") || cell[0] == '0')
}

func (c *Column) holdsNames() bool {
	switch {
	case c.isCalled(personName):
		return c.atLeast(0.5, func(cell string) bool { return strings.ContainsFunc(cell, unicode.IsLetter) })
	case c.isCalled(bareName):
		return c.atLeast(0.8, fullName().MatchString) || c.atLeast(0.3, startsLikeName)
	}
	return len(c.values) > 2 && c.atLeast(0.5, func(cell string) bool {
		return startsLikeName(cell) && (strings.Contains(cell, " ") || cell[0] >= utf8.RuneSelf)
	})
}

// IsJudged reports whether the column by itself seems to hold one kind of value, such as Refusals.
func (c *Column) IsJudged(holds string) bool { return c.kind() == holds }

// IsConsentColumn reports whether a column of this name records who consented.
func IsConsentColumn(name string) bool { return (&Column{Name: name}).isCalled(consentName) }

func (c *Column) holdsFreeText() bool {
	hasWords := func(least int) func(string) bool { return func(cell string) bool { return countWords(cell) >= least } }
	if c.isCalled(textName) {
		return c.atLeast(0.3, hasWords(2)) && (c.isVaried() || len(c.values) > 20)
	}
	isList := func(cell string) bool { return strings.ContainsAny(cell, ";|") } // of several answers
	return len(c.values) > 2 && c.isVaried() && c.atLeast(0.5, hasWords(6)) && !c.atLeast(0.5, isList) &&
		!c.listsRecur()
}

// listsRecur reports whether the values are the same few phrases in many combinations, with commas between.
func (c *Column) listsRecur() bool {
	phrases, different := 0, map[string]bool{}
	for _, value := range c.values {
		for phrase := range strings.SplitSeq(value, ",") {
			phrases, different[strings.TrimSpace(phrase)] = phrases+1, true
		}
	}
	return 8*len(different) < phrases
}

// countWords takes two characters of a script without spaces for a word.
func countWords(text string) int {
	unspaced := 0
	for _, r := range text {
		if locale.InUnspacedScript(r) {
			unspaced++
		}
	}
	return len(strings.Fields(text)) + unspaced/2
}

// firstWords are common beginnings of a person's name: given names, and Japanese family names.
var firstWords = sync.OnceValue(func() fold.Set {
	return fold.NewSet(strings.Fields(`
		aaron adam ahmed aisha alan alex alice ali amanda amy ana andrea andrew angela ann anna anne anthony barbara ben
		betty bob brian carlos carol charles chen chris christopher claire dan daniel dave david deborah diana donald
		elena elizabeth emily emma eric eva eve fatima frank george grace hannah hans helen henry ivan jack james jane
		jason jean jennifer jessica joe john jose josé joseph juan julia karen kate kevin laura li linda lisa lucy luis
		maria maría marie mark mary matthew michael michelle mike mohamed mohammed muhammad nancy olga olivia omar
		patricia paul pedro peter pierre priya rachel rahul rebecca richard robert ryan sam sandra sara sarah sofia
		sophie stephen steve steven susan thomas tom wang wei william yuki zhang
		محمد أحمد احمد علي عمر خالد حسن حسين يوسف إبراهيم محمود عبد عبدالله فاطمة مريم سارة عائشة نور ليلى زينب
		佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 松本 井上 木村`)...)
})

// chineseFamilies are common Chinese family names that begin few other words.
const chineseFamilies = "王李张張刘劉陈陳杨楊赵趙吴吳徐孙孫朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖董袁潘蒋蔡"

// startsLikeName reports whether a cell begins as people's names often do.
func startsLikeName(cell string) bool {
	runes := []rune(cell)
	if unicode.Is(unicode.Han, runes[0]) {
		isChinese := len(runes) <= 3 && strings.ContainsRune(chineseFamilies, runes[0])
		return len(runes) > 1 && (isChinese || len(runes) <= 6 && firstWords().Has(string(runes[:2])))
	}
	words := strings.Fields(cell)
	return 0 < len(words) && len(words) <= 4 && firstWords().Has(words[0])
}
