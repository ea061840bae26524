package charts

import (
	"testing"
)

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
