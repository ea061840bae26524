package charts

import (
	"testing"
	"unicode"

	"golang.org/x/text/width"
)

func TestCommonCharactersAgreeWithUnicode(t *testing.T) {
	for c := range rune(0x10000) {
		if basicControl(c) && !unicode.Is(unicode.Cf, c) {
			t.Errorf("%U is not a formatting control", c)
		}
		if basicArabic(c) && !(unicode.Is(unicode.Arabic, c) && unicode.IsLetter(c)) {
			t.Errorf("%U is not an Arabic letter", c)
		}
		if basicCJK(c) && (width.LookupRune(c).Kind() != width.EastAsianWide || unicode.In(c, unicode.M, unicode.Cf)) {
			t.Errorf("%U is not wide and visible", c)
		}
	}
}

func TestArabicLettersShrinkWhenJoined(t *testing.T) {
	const seen, alef, fatha = "\u0633", "\u0627", "\u064e"
	joined := measure(seen+alef, labelText)
	if alone := measure(seen, labelText); joined >= alone {
		t.Errorf("seen and alef measure %d, and seen with its tail %d", joined, alone)
	}
	if got := measure(seen+fatha+alef, labelText); got != joined {
		t.Errorf("with a vowel mark they measure %d, want %d", got, joined)
	}
	if !fitsWithin(seen+alef, labelText, joined) || fitsWithin(seen+alef, labelText, joined-1) {
		t.Errorf("fitsWithin disagrees with a width of %d", joined)
	}
}
