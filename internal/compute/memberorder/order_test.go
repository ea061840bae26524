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
		"0-4|5-9|10-14|100+", "5-9|10-14", "0歳|1～4歳|5～9歳|10～14歳|100歳以上|不詳", "10歳未満|10代", "10歳未満|10代|20代|70代以上|100歳以上",
		"Under 20|20s|30s|100+", "6个月以下|6-12个月|1-2年", "1 day|1 week|1 month", "500万円未満|500～1000万円|1億円以上",
		"平成30年|令和元年|令和2年", "昭和64年|平成元年|平成31年|令和元年", "平成30年度|令和元年度|令和10年度", "平成31年4月|令和元年5月|令和元年10月",
		"平成30年度第4四半期|令和元年度第1四半期", "民國99年|民國100年", "第一季度|第二季度|第三季度|第四季度", "第一四半期|第二四半期|第三四半期",
		"2023年第四季度|2024年第一季度|2024年第二季度|2024年第三季度", "第九届|第十届|第十一届|第二十届|第二十一届", "二〇二三年十二月|二〇二四年一月",
		"الربع الأول|الربع الثاني|الربع الثالث|الربع الرابع", "First quarter|Second quarter|Third quarter|Fourth quarter",
		"Nov-23|Jan-24", "Nov-23|Dec-23|Jan-24|Feb-24", "Dec 99|Jan 00", "Okt-23|Dez-23|Mär-24", "12/31/19|1/22/20|2/1/20",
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
	for _, texts := range []string{"Yes|No", "Bus|Car|Train", "May|Anna|Ben", "A380|Boeing 737|MD 11|ATR 72", "Good|Evil|Neutral", "Under 500 g|500-999 g|1-2 kg", "Agree|Neutral|Disagree|Heartily agree", "5k|10k|800m", "30m+|1 hour", "01-02-2020|02-01-2020|03-03-2020", "10am|2pm|11pm",
		"一般|一部|二番", "三重|千葉|四国", "First aid|Second opinion", "Jan-05|Jan-12|Feb-02", "Dec-30|Dec-31|Jan-01|Jan-02", "M1|S2|T3", "one"} {
		if got := Propose(strings.Split(texts, "|")); got != nil {
			t.Errorf("%s was ordered as %q", texts, got)
		}
	}
}
