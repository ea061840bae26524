package personal

import (
	"strings"
	"sync"
	"unicode"

	"github.com/imprint/imprint/internal/base/fold"
)

// firstWords are common beginnings of a person's name: given names, and Japanese family names.
var firstWords = sync.OnceValue(func() fold.Set {
	return fold.NewSet(strings.Fields(`
		aaron adam ahmed aisha alan alex alice ali amanda amy ana andrea andrew angela ann anna anne anthony barbara ben betty bob brian
		carlos carol charles chen chris christopher claire dan daniel dave david deborah diana donald elena elizabeth emily emma eric eva eve
		fatima frank george grace hannah hans helen henry ivan jack james jane jason jean jennifer jessica joe john jose josé joseph juan julia
		karen kate kevin laura li linda lisa lucy luis maria maría marie mark mary matthew michael michelle mike mohamed mohammed muhammad nancy
		olga olivia omar patricia paul pedro peter pierre priya rachel rahul rebecca richard robert ryan sam sandra sara sarah sofia sophie
		stephen steve steven susan thomas tom wang wei william yuki zhang
		محمد أحمد احمد علي عمر خالد حسن حسين يوسف إبراهيم محمود عبد عبدالله فاطمة مريم سارة عائشة نور ليلى زينب
		佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 松本 井上 木村`)...)
})

// chineseFamilies are common Chinese family names that begin few other words.
const chineseFamilies = "王李张張刘劉陈陳杨楊赵趙吴吳徐孙孫朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖董袁潘蒋蔡"

// startsLikeName reports whether a cell begins as people's names often do.
func startsLikeName(cell string) bool {
	runes := []rune(cell)
	if unicode.Is(unicode.Han, runes[0]) {
		return len(runes) > 1 && (len(runes) <= 3 && strings.ContainsRune(chineseFamilies, runes[0]) || len(runes) <= 6 && firstWords().Has(string(runes[:2])))
	}
	words := strings.Fields(cell)
	return 0 < len(words) && len(words) <= 4 && firstWords().Has(words[0])
}
