package datalint_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	yes   = figure(`share = 'q == "yes"'`)
	count = figure("count = 'True'")
	sum   = figure("sum = 'q'")
	mean  = figure("mean = 'q'")
)

func TestSecondHeader(t *testing.T) {
	const answers = "|1,Yes,|2,Yes,fine|3,No,|4,No,"
	try(t, []trial{
		{"id,q,more|,Response,Open-Ended Response" + answers, yes, "d.csv:2 second-header:Response"},
		{"id,q,more|Respondent,Do you agree?,Anything else?" + answers, yes, "d.csv:2 second-header:Respondent"},
		{"id,q,more|,Q1. Do you agree?," + answers, yes, "d.csv:2 second-header:Q1. Do you agree?"},
		{"id,q,more|,1. Do you agree?," + answers, yes, "d.csv:2 second-header:1. Do you agree?"},
		{"id,q,more|编号,是否同意,其他意见" + answers, yes, "d.csv:2 second-header:编号"},
		{"id,q,more|ID,Q1,Q2|Number,Agreement,Comment" + answers, yes, "d.csv:2 second-header:ID"},
		{"q|هل توافق؟|yes|yes|no|no", yes, "d.csv:2 second-header:هل توافق؟"},
		{"q,p|I trust the police,I feel safe at night|yes,no|yes,no|no,yes|no,no", yes, "d.csv:2 second-header:I trust the police"},
		{"place,q|#country+name,#status|Chad,yes|Mali,no", yes, "d.csv:2 second-header:#country+name"},
		{"name,q|,kg|a,1|b,5", sum, "d.csv:2 second-header:kg|d.csv:2 error"},
		{"day,q|Start date,Agree|2024-01-05,yes|2024-01-06,no", yes, "d.csv:2 second-header:Start date"},
		{"q,age|1. Do you agree?,2. Your age|yes,30|no,41|yes,19", yes, "d.csv:2 second-header:1. Do you agree?"},
		{"id,q,more|,Antwort," + answers, yes, "d.csv:2 second-header:Antwort"},
		{"name,q|姓名,是否同意|张三,yes|李四,no|王五,no", yes, "d.csv:2 second-header:是否同意"},
		{"id,q,year|ID,Do you agree?,2024|1,yes,2024|2,no,2024|3,no,2024", yes, "d.csv:2 second-header:ID"},
		{"id,q,more|,Response,Open-Ended Response" + answers, "skip_lines = [2]\n" + yes, ""},

		{"id,q,more|0,Prefer not to say,Why do you ask?" + answers, yes, ""},
		{"id,q|r0,It depends on the day|r1,yes|r2,yes|r3,no|r4,no", yes, ""},
		{"name,q|Ann,Prefer not to say|Bo,yes|Cy,yes|Di,no|Ed,no", yes, ""},
		{"name,age,q|Ann,unknown,maybe|Bo,30,yes|Cy,41,no", yes, ""},
		{"name,age,q|Ann,thirty,yes|Bo,30,yes|Cy,41,no", yes, ""},
		{"q|Less than 1 year|1-2 years|3-5 years|1-2 years", count, ""},
		{"q|Under 18|18-24|25-34|18-24", count, ""},
		{"q|United Kingdom|US|US|UAE|US|UAE", count, ""},
		{"country,gdp|Aruba,..|Chad,5|Mali,7", count, ""},
		{"phase,cost|Response,5|Recovery,7|Planning,2", count, ""},
		{"title,genre|Who Framed Roger Rabbit?,comedy|Alien,horror|Airplane,comedy", count, ""},
	})
}

func TestNotes(t *testing.T) {
	const rows = "country,code,q|Chad,TCD,1|Mali,MLI,5|Peru,PER,9"
	try(t, []trial{
		{rows + "|,,|Data from database: World Development Indicators,,|Last Updated: 12/16/2024,,", count, "d.csv:6 note-row:Data from database: World Development Indicators"},
		{rows + "|Source: a survey,,", count, "d.csv:5 note-row:Source: a survey"},
		{rows + "|Source:,World Bank,", count, "d.csv:5 note-row:Source:"},
		{rows + "|注：数据为估计值,,|资料来源：统计局,,", count, "d.csv:5 note-row:注：数据为估计值"},
		{rows + "|Figures for the last year are provisional,,|See the annex,,", count, "d.csv:5 note-row:Figures for the last year are provisional"},
		{rows + "|Togo,,|المصدر: الهيئة,,", count, "d.csv:6 note-row:المصدر: الهيئة"},
		{"country,q|Unit: tonnes,|Chad,1|Mali,5", count, "d.csv:2 note-row:Unit: tonnes"},
		{rows + "|Source: ONS, 2024,", count, "d.csv:5 note-row:Source: ONS"},
		{rows + "|Source,ONS,|Last updated,2024-01-01,", count, "d.csv:5 note-row:Source"},
		{rows + "|Provisional figures only,,", count, "d.csv:5 note-row:Provisional figures only"},
		{"q|yes|no|Source: us", yes, "d.csv:4 note-row:Source: us"},
		{rows + "|Source: a survey,,", "unseen = ['Source: a survey']\n" + count, ""},

		{rows + "|Togo,,", count, ""},
		{rows + "|New York,,", count, ""},
		{rows + "|*Togo,TGO,", count, ""},
		{"quarter,q|2024 Q1,5|2024 Q2,6|2024 Q3,", count, ""},
		{"kind,q|Letter,5|Note,6", count, ""},
		{rows + "|Old York,,|New York,,", count, ""},
		{"title,q|Alien: Covenant,|Up,5|Jaws,7|Mission: Impossible,|Heat,2", count, ""},
		{"q|***|**|*", count, ""},
	})
}

func TestLabelledTotals(t *testing.T) {
	const parts, panel = "|a,10|b,20|c,6", "地区,year,q|北京,2020,11|全国,2020,90|上海,2020,14|北京,2021,12|全国,2021,95|上海,2021,15"
	byYear := "[groups.years]\nvalues = 'year'\n"
	try(t, []trial{
		{"k,q|a,10|World,36|b,20|c,6", sum, "d.csv:3 total-row:World"},
		{"k,q|a,10|World,99|b,20|c,6", sum, "d.csv:3 total-row:World"},
		{"code,country,q|TCD,Chad,1.2|WLD,World,4.7|MLI,Mali,7.1", mean, "d.csv:3 total-row:World"},
		{"country,q|Chad,yes|World,yes|Mali,no", yes, "d.csv:3 total-row:World"},
		{panel, figure("sum = 'q', by = 'years'") + byYear, "d.csv:3 total-row:全国"},
		{"k,q" + parts + "|Total,36|Average,12", sum, "d.csv:5 total-row:Total|d.csv:6 total-row:Average"},
		{"k,q" + parts + "|Average,12", sum, "d.csv:5 total-row:Average"},
		{"k,q|平均,12" + parts, mean, "d.csv:2 total-row:平均"},
		{"k,q|Total,35.1|a,10|b,20|c,5", sum, "d.csv:2 total-row:Total"},
		{"k,q|Total (rounded),35.1|a,10|b,20|c,5", sum, "d.csv:2 total-row:Total (rounded)"},
		{"k,q|TOTAL:,36" + parts, count, "d.csv:2 total-row:TOTAL:"},
		{"k,q|a,10|b,20|合\u3000計,30|c,6", count, "d.csv:4 total-row:合 計"},
		{"k,q|a,10|b,20|Total,30|c,6|d,5|Total,11", sum, "d.csv:4 total-row:Total"},
		{"k,q|a,10|b,20|Mean,15|c,6|d,2|Mean,4", sum, "d.csv:4 total-row:Mean"},
		{"sex,q|Male,4.1|Female,3.3|Both sexes,3.7", mean, "d.csv:4 total-row:Both sexes"},
		{"k,q|a,40|b,50|Overall,47", mean, "d.csv:4 total-row:Overall"},
		{"k,q" + parts + "|Total,36|Source: us,", sum, "d.csv:5 total-row:Total|d.csv:6 note-row:Source: us"},
		{"k,q|a,yes|b,no|Total,", figure(`share = 'q == "yes"'`), "d.csv:4 total-row:Total|report.toml:9 error"},
		{"sex,q|Male,4|Female,3|Total,3.5|Male,5|Female,3|Total,4.1", mean, "d.csv:4 total-row:Total"},
		{"k,q|a,4|b,3|Total,|a,5|b,3|Total,", count, "d.csv:4 total-row:Total"},
		{"k,q|a,4|b,3|Total,", sum, "d.csv:4 total-row:Total"},
		{"k,q|Total,1000|a,500|b,|c,250|d,30", sum, "d.csv:2 total-row:Total"},
		{"id,k,q|1,a,10|2,b,20|3,c,6|4,Total,50", sum, "d.csv:5 total-row:Total"},
		{"k,q" + parts + "|Total,37|Std dev,7", sum, "d.csv:5 total-row:Total|d.csv:6 total-row:Std dev"},
		{"k,q" + parts + "|Average (mean),12", sum, "d.csv:5 total-row:Average (mean)"},
		{"country,q|Chad,1|Global,4|Mali,7", mean, "d.csv:3 total-row:Global"},
		{"country,q|US,5|World,4|Other,3", mean, "d.csv:3 total-row:World"},
		{"country,q|Spain,5|EU,4|Italy,3", mean, "d.csv:3 total-row:EU"},
		{"k,q|a,3|b,4|All,7", "weight = 'q'\n" + count, "d.csv:4 total-row:All"},

		{"k,q|a,10|World,36|b,20|c,6", figure(`sum = 'q', among = 'k != "World"'`), ""},
		{"k,q|a,10|World,36|b,20|c,6", figure("sum = 'q', by = 'g'") + "[groups.g]\nvalues = 'k'", ""},
		{"k,q" + parts + "|Total,36", "unseen = ['Total']\n" + sum, ""},
		{"k,q" + parts + "|Total,36", "skip_lines = [5]\n" + sum, ""},
		{"town,q|Ash,1200|Total,800|Elm,950|Oak,4100", sum, ""},
		{"town,q|Ash,1200|Total,5000|Elm,950|Oak,400", sum, ""},
		{"town,q|Ash,1200|Elm,950|Oak,4100|Total,800", sum, ""},
		{"town,q|Ash,1200|Elm,950|Oak,4100|Total,800", mean, ""},
		{"town,q|Total,800|Ash,1200|Elm,950", count, ""},
		{"id,town,q|1,Ash,yes|2,Elm,no|3,Total,yes|4,Oak,no", yes, ""},
		{"brand,q|BP,1.61|Shell,1.64|Total,1.59|Total,1.66", mean, ""},
		{"rating,q|Good,10|Poor,4|Average,7", sum, ""},
		{"rating,q|Average,31|Great,45|Average,52|Awful,28|Average,40", mean, ""},
		{"section,q|Sport,700|World,820|Arts,640|World,910|Sport,450|Money,500", sum, ""},
		{"country,q|Chad,1|Africa,30|Mali,2|Peru,9", sum, "d.csv:3 total-row:Africa"},
		{"region,q|Africa,5|Asia,7|Caribbean,3|Pacific,2|Arctic,1", sum, ""},
		{"region,q|EU,yes|Asia,no|Africa,no|EU,no|Asia,yes", yes, ""},
		{"country,q|EU,yes|US,no|UK,no|US,no|Other,yes", yes, ""},
		{"scope,q|All regions,yes|North,no|All regions,no|All regions,no|South,yes", yes, ""},
		{"scope,q|Local,5|National,900|Local,40|National,8|Local,60|Regional,30", sum, ""},
		{"sector,q|Energy,5|Retail,9|Media,6", sum, ""},
		{"region,q|EU,5|US,7|APAC,3", sum, ""},
	})
	for _, label := range []string{"Gesamtergebnis", "Total général", "Totale complessivo", "Итого", "总计", "総計", "الإجمالي", "Grand Total"} {
		try(t, []trial{{"k,q" + parts + "|" + label + ",", count, "d.csv:5 total-row:" + label}})
	}
}

func TestTotalsWithoutALabel(t *testing.T) {
	const both = "[figures]\nf = { sum = 'q' }\ng = { mean = 'y' }"
	long := strings.Repeat("|x,10", 50)
	try(t, []trial{
		{"k,q|a,5|b,7|c,9|,21", sum, "d.csv:5 total-row:21"},
		{"k,q|Peru,11.4|a,10.4|b,0.7|c,0.3", mean, "d.csv:2 total-row:Peru"},
		{"k,q" + long + "|Peru,1000" + long, sum, "d.csv:52 total-row:Peru"},
		{"k,q|a,3100|b,4200|Peru,9801|c,2500", sum, "d.csv:4 total-row:Peru"},
		{"k,q|a,5200|b,-3100|c,400|d,2500", sum, "d.csv:5 total-row:d"},
		{"k,q|a,5|b,7|North total,12|c,9|d,8|South total,17", sum, "d.csv:4 total-row:North total"},
		{"k,q|Peru,12|a,5|b,7|Peru,17|a,9|b,8", sum, "d.csv:2 total-row:Peru"},
		{"k,y,q|a,1,5|a,2,9|Peru,1,12|Peru,2,17|b,1,7|b,2,8", figure("sum = 'q', by = 'g'") + "[groups.g]\nvalues = 'y'", "d.csv:4 total-row:Peru"},
		{"k,q,y|a,10,4|b,20,5|c,30,6|d,60,15", both, "d.csv:5 total-row:d"},
		{"k,q,y|a,1100,4|Peru,6230,5.2|b,2100,5|c,3030,6", both, "d.csv:3 total-row:Peru"},
		{"k,q|a,5|b,7|c,9|,21", count, "d.csv:5 total-row:21"},

		{cells("50|30|15|5"), sum, ""},
		{cells("10|10|20|60|20"), sum, ""},
		{"k,q,y|a,10,4|b,20,5|c,30,6|d,60,7", both, ""},
		{cells("5|7|9|21"), "unseen = [21]\n" + sum, ""},
		{cells("5|7|9|21"), figure("sum = 'q', among = 'q < 21'"), ""},
		{cells("5|7|9|21"), figure("sum = 'q', by = 'g'") + byQ, ""},
		{cells("5|7|9|22"), sum, ""},
		{cells("5|7|12"), sum, ""},
		{cells("10|0|0|0|10"), sum, ""},
		{cells("5|-2|-3|0"), sum, ""},
		{cells("50|-20|-10|20"), sum, ""},
		{cells("1|1|2|4"), mean, ""},
		{cells("10|20|30|40|50|60"), sum, ""},
	})
}

func TestRemediesForRows(t *testing.T) {
	for data, want := range map[string]string{
		"k,q\na,1\nSource: us,\nNote: none,\n":                       "set skip_lines = [3, 4] in [dataset]",
		"k,q\na,1\n" + strings.Repeat("Note: none,\n", 9):            "set skip_lines = [3, 4, 5, 6, 7, 8, 9, 10, 11] in [dataset]",
		"the country,q\n" + strings.Repeat("a,1\nb,2\nWorld,4\n", 9): `set where = 'column("the country") != "World"' in [dataset]`,
	} {
		if _, problems := compute(t, data, head+sum); len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("got %v, want %s", problems, want)
		}
	}
}

// Ordinary data of the kinds that come nearest to a finding must seldom draw one.
func TestRandomDataDrawsFewWarnings(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 12))
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	for kind, row := range map[string]func() string{
		"skewed amounts": func() string {
			return fmt.Sprintf("%s,%.0f", pick("Local", "National", "Global", "All", "World"), math.Exp(5+1.5*random.NormFloat64()))
		},
		"brands": func() string {
			return fmt.Sprintf("%s,%.2f", pick("BP", "Shell", "Esso", "Total"), 1.6+random.Float64()/10)
		},
		"donations": func() string { return "a," + pick("5", "10", "10", "20", "50", "100") },
		"ratings":   func() string { return fmt.Sprint("a,", 1+random.IntN(10)) },
		"changes":   func() string { return fmt.Sprintf("a,%.0f", 2+4*random.NormFloat64()) },
		"ages":      func() string { return fmt.Sprint("a,", 18+random.IntN(82)) },
	} {
		const files = 100
		*random = *rand.New(rand.NewPCG(12, 12)) // the kinds come in any order
		warned := 0
		for range files {
			data := "k,q\n"
			for range 15 + random.IntN(30) {
				data += row() + "\n"
			}
			if _, problems := compute(t, data, head+figure("mean = 'q', decimals = 2")); len(problems) > 0 {
				warned++
				t.Log(problems)
			}
		}
		if warned > files/50 {
			t.Errorf("%s: %d of %d files draw a warning", kind, warned, files)
		}
	}
}
