package memberorder

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestOwnOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for _, order := range []string{
		"January|February|October", "Mon|Tue|Sun", "2月|9月|10月", "Wave 2|Wave 10", "2020-Q4|2021-Q1",
		"Under 18|18-24|25–34|65 or older|Prefer not to say", "<5|5 to 9|10 to 100|100+", "1|2|3 or more", "1|2|3|more than 3",
		"Less than $25,000|$25,000 - $49,999|$100,000 - $149,999|$150,000 or more", "5-10k|10-20k|100k+", "500-2k|2k-5k|5k+",
		"Not at all satisfied|Slightly satisfied|Moderately satisfied|Very satisfied|Extremely satisfied", "Not at all|A little|A lot",
		"Less than 6 months|6-12 months|1-2 years|3-5 years|More than 5 years", "Under $500k|$500k-$999k|$1m-$5m|Over $5m",
		"Under 30 minutes|30-59 minutes|1-2 hours|2+ hours", "Under 3 months|3 months to 1 year|Over 1 year", "18-24|25-64|65 years and over|70+",
		"18岁以下|18-25岁|60岁以上", "20歳未満|20〜29歳|70歳以上", "1 - Poor|2|3|4 - Excellent",
		"Strongly disagree|Disagree|Neither agree nor disagree|Somewhat agree|Strongly agree|Don't know",
		"Very dissatisfied|Neutral|Satisfied", "Never|Rarely|Often|Always", "low|medium|high", "非常不满意|一般|满意|非常满意", "أبدًا|أحيانًا|دائمًا",
	} {
		want := strings.Split(order, "|")
		texts := slices.Clone(want)
		random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		if got := Propose(texts); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	for _, texts := range []string{"Yes|No", "Bus|Car|Train", "May|Anna|Ben", "A380|Boeing 737|MD 11|ATR 72", "Good|Evil|Neutral", "Under 500 g|500-999 g|1-2 kg", "Agree|Neutral|Disagree|Heartily agree", "6个月以下|6-12个月|1-2年", "one"} {
		if got := Propose(strings.Split(texts, "|")); got != nil {
			t.Errorf("%s was ordered as %q", texts, got)
		}
	}
}
