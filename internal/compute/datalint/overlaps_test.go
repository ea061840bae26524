package datalint_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// All the data here is synthetic.

// filler is so many rows of distinct names and small amounts, which push a label out of the first and last rows.
func filler(name string, rows int) (data string) {
	var b strings.Builder
	for i := range rows {
		fmt.Fprintf(&b, "|%s%d,%d", name, i%1000, 3+i%7)
	}
	return b.String()
}

func TestPaddedLabels(t *testing.T) {
	try(t, []trial{
		{"地区,q|全  国,1411|北  京,22|天  津,14|河  北,75", sum, "d.csv:2 total-row:全 国"},
		{"k,q|a,4|合\u3000\u3000計,|b,3", count, "d.csv:3 total-row:合 計"},
		{",q|a,4|総\u3000 数,9|b,3", sum, "d.csv:3 total-row:総 数"},
		{"k,q" + filler("a", 50) + "|小    计,7" + filler("b", 50), sum, "d.csv:52 total-row:小 计"},
		{"k,q|a,4|b,3|Grand  toTAL,", count, "d.csv:4 total-row:Grand toTAL"},

		{"地区,q|全  州,84|北  京,22|天  津,14|河  北,75", sum, ""},
		{"地区,q|全  国,1411|北  京,22|天  津,14", figure("sum = 'q', by = 'g'") + "[groups.g]\nvalues = '地区'", ""},
	})
}

func TestGroupsAmongCountries(t *testing.T) {
	const codes, names = "geo,q|BE,5.5|DE,3.1|", "name,q|Belgium,5.5|Germany (until 1990 West Germany),3.1|France,7.3|"
	for _, group := range []string{"EA20", "EA", "EU27_2020", "EEA31", "G20", "OECD"} {
		try(t, []trial{{codes + group + ",6.5|EL,11|FR,7.3", mean, "d.csv:4 total-row:" + group}})
	}
	for _, group := range []string{"Euro area – 20 countries (from 2023)", "European Union (27)", "Western Europe", "High-income countries"} {
		try(t, []trial{{names + group + ",6.5", mean, "d.csv:5 total-row:" + group}})
	}
	try(t, []trial{
		{"k,q|BEL,11|EA20,349|DEU,84|FRA,68", sum, "d.csv:3 total-row:EA20"},
		{"k,q|法国,68|欧盟27国,449|德国,84", sum, "d.csv:3 total-row:欧盟27国"},
		{"k,q|مصر,112|أفريقيا,1460|ليبيا,7", sum, "d.csv:3 total-row:أفريقيا"},
		{"k,q|日本,124|アジア,4750|中国,1410", count, "d.csv:3 total-row:アジア"},
		{"geo,name,q|BE,Belgium,5|EA20,Euro area,6|FR,France,7", mean, "d.csv:3 total-row:EA20"},

		{"geo,q|EA20,6.5|US,3.6|JP,2.6|UK,4", mean, ""},
		{"geo,q|EU27_2020,6.5|US,3.6|CN,5.2", mean, ""},
		{codes + "EA20,6.5|US,3.6|UK,4", figure(`mean = 'q', among = 'geo in ["EA20", "US", "UK"]'`), ""},
		{codes + "EA20,6.5", figure("mean = 'q', by = 'g'") + "[groups.g]\nvalues = 'geo'", ""},
		{codes + "EA20,6.5", "skip_lines = [4]\n" + mean, ""},
		{codes + "FR10,6.5|XK,2|Other,4", mean, ""},
		{"market,q|Germany,900|France,700|Europe (other),150", sum, ""},
		{"k,q|South Africa,5|Central African Republic,3|Chad,4|Mali,9", mean, ""},
		{"gas,q|NO,5|CO,3|PM10,4|SO2,9|O3,8", mean, ""},
		{"home,q" + strings.Repeat("|France,yes|Spain,no", 11) + "|Europe,no", yes, ""},
	})
}

// A file that is too large to be read twice for nothing is still read again for its countries.
func TestLabelsInALargeFile(t *testing.T) {
	wide := strings.Repeat(",", 98)
	var header strings.Builder
	for i := range 98 {
		fmt.Fprint(&header, ",c", i)
	}
	block := func(label string) string { return strings.Repeat("|"+label+",5"+wide, 4000) }
	start := "k,q" + header.String()
	try(t, []trial{
		{start + block("BE") + block("EA20") + block("FR"), mean, "d.csv:4002 total-row:EA20"},
		{start + block("a") + block("b") + block("合  計"), mean, "d.csv:8002 total-row:合 計"},
		{start + block("a") + block("合 計") + block("b"), mean, "d.csv:4002 total-row:合 計"},
		{start + block("BE") + block("EL") + block("FR"), mean, ""},
	})
}

func TestRowsThatRepeatAPart(t *testing.T) {
	const ages = "年齢,q|0～14歳,150|15～64歳,740|65歳以上,360|"
	for _, part := range []string{"（再掲）75歳以上", "うち女性", "其中：女性", "of which: women", "Of which women", "- davon: Frauen", "منهم: إناث", "75歳以上"} {
		try(t, []trial{{ages + part + ",186", sum, "d.csv:5 part-row:" + part}})
	}
	try(t, []trial{
		{"k,q" + filler("a", 50) + "|of which: b,2" + filler("c", 50), sum, "d.csv:52 part-row:of which: b"},
		{",q|Goods,70|of which: oil,20|Services,45", sum, "d.csv:3 part-row:of which: oil"},
		{"age,q|Y_LT15,15|Y15-24,11|Y15-64,64|Y25-64,52|Y_GE65,21", sum, "d.csv:4 total-row:Y15-64"},
		{"age,q|0,7|1,8|2,9|0-2,24|3-5,30", sum, "d.csv:5 total-row:0-2"},
		{"age,q|Under 18,73|Under 5,19|18 to 64,200|65 and over,56", "weight = 'q'\n" + count, "d.csv:3 part-row:Under 5"},

		{ages + "（再掲）75歳以上,186", "skip_lines = [5]\n" + sum, ""},
		{ages + "75歳以上,186", "skip_lines = [5]\n" + sum, ""},
		{ages + "（再掲）75歳以上,186", figure("sum = 'q', by = 'g'") + "[groups.g]\nvalues = '年齢'", ""},
		{"年齢,q|0～14歳,150|15～64歳,740|65～74歳,174|75歳以上,186", sum, ""},
		{"age,q|0-5 months,4|6-11 months,5|1-4 years,38|5-9 years,50", sum, ""},
		{"size,q|1,40|2,52|3,31|over 3,66", sum, ""},
		{"dose,q|0,40|0-5,52|5-10,31|10+,6", sum, ""},
		{"income,q|0-10,40|10-20,52|20-50,31|50+,6", sum, ""},
		{"score,q|0-1,9|0-2,14|1-2,11|1-0,12|2-1,8|2-0,3|1-1,20", sum, ""},
		{"toy,q|3-5,9|3-8,14|3-8,11|3-8,12|6-8,8|3-5,7", sum, ""},
		{"comment,q|うちの子が好き,4|dont know,3|其中一个问题是价格，太贵了。,2|Davon halte ich nichts,1", mean, ""},
	})
}

func TestMixedPeriods(t *testing.T) {
	for _, periods := range []string{
		"2024|2024 Q4|2024 DEC", "2024|2024-Q3|2024-Q4", "2024|2024M01|2024M02", "2024|2024-01|2024-02", "2024年|2024年1月|2024年第四季度",
		"Q4 2024|Nov 2024|December 2024", "2024-S1|2024Q1|2024Q2",
	} {
		try(t, []trial{{"t,q|" + strings.ReplaceAll(periods, "|", ",5|") + ",6", mean, "d.csv:2 mixed-periods:t"}})
	}
	const series = "t,kind,q|2024,year,9|2024 Q4,quarter,3|2024 DEC,month,1"
	try(t, []trial{
		{series, figure(`sum = 'q', among = 't != "2024"'`), "d.csv:3 mixed-periods:t"},

		{series, figure("sum = 'q', by = 'g'") + "[groups.g]\nvalues = 'kind'", ""},
		{series, figure("sum = 'q', by = 'g'") + "[groups.g]\nvalues = 't'", ""},
		{"t,q|2022,9|2023,8|2024 Q1,3|2024 Q2,2", sum, ""},
		{"t,q|2024 Q1,9|2024 Q2,8|2024 Q3,3", sum, ""},
		{"published,q|2020,9|2020 Dec,8|2021,3", count, ""},
		{"published,q|2020,9|2020,4|2020,1|2020 Dec,8|2020 May,3|2020 May,5", mean, ""},
	})
}

// Members that each have a cell of their own are still pooled when the cells are added up.
func TestATotalOfCellsPoolsTheirRows(t *testing.T) {
	const data, groups = "k,y,q|BE,1,11|EA20,1,349|FR,1,68|BE,2,12|EA20,2,350|FR,2,69", "[groups]\ng.values = 'k'\nyears.values = 'y'\n"
	const both = "sum = 'q', by = ['g', 'years']"
	try(t, []trial{
		{data, figure(both) + `s = { calc = 'f / total(f, "g")' }` + "\n" + groups, "d.csv:3 total-row:EA20"},
		{data, figure(both) + "[claims]\n" + `c = 'all(total(f, "g") > 0)'` + "\n" + groups, "d.csv:3 total-row:EA20"},

		{data, figure(both) + `s = { calc = 'total(f, "years")' }` + "\n" + groups, ""},
		{data, figure(both+`, among = 'k != "EA20"'`) + `s = { calc = 'total(f, "g")' }` + "\n" + groups, ""},
	})
}

func TestSubtotalsBesideTheirParts(t *testing.T) {
	const north, south = "|Ash,2647013|Elm,7417397|Oak,5480774", "|Fir,3107494|Yew,1903175|Box,5436600"
	try(t, []trial{
		{"k,q" + south + "|Northland,15545184" + north + "|Isle,84069", sum, "d.csv:5 total-row:Northland"},
		{"k,q|Isle,84069" + north + "|Northland,15545185" + south, sum, "d.csv:6 total-row:Northland"},
		{"k,q|East,1204|a,731|b,473|c,310|West,2291|d,1650|e,641|f,97|South,1733|g,858|h,875", sum, "d.csv:2 total-row:East"},

		{"k,q" + south + "|Northland,15505184" + north + "|Isle,84069", sum, ""},
		{"k,q|a,3000000|b,5000000|c,8000000|d,7000000|e,4000000", sum, ""},
		{"k,q|a,731|b,473|c,1204|d,310|e,97", sum, ""},
		{"k,q|a,2647013|b,1|c,2647014|d,7417397|e,84069", sum, ""},
	})
}

// Pay by the hour is often the sum of the pay in the rows beside it.
func TestMultiplesOfARateAreNoSubtotals(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 50 {
		data := "k,q"
		for range 60 {
			data += fmt.Sprintf("|a,%.2f", 87.25*float64(1+random.IntN(160)))
		}
		try(t, []trial{{data, sum, ""}})
	}
}

func TestRandomAmountsAreNoSubtotals(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 300 {
		var data strings.Builder
		size, spread := 3+12*random.Float64(), 0.3+2*random.Float64()
		for range 15 + random.IntN(300) {
			fmt.Fprintf(&data, "a,%.0f\n", 1000+math.Exp(size+spread*random.NormFloat64()))
		}
		if _, problems := compute(t, "k,q\n"+data.String(), head+sum); len(problems) > 0 {
			t.Error(problems)
		}
	}
}

// The where that a message proposes ends every warning, and leaves the right sum.
func TestTheProposedWhereGivesTheRightSum(t *testing.T) {
	series := "t,q"
	for year := 2000; year < 2020; year++ {
		series += fmt.Sprintf("|%d,10|%[1]d Q1,1|%[1]d Q2,2|%[1]d Q3,3|%[1]d Q4,4", year)
	}
	for data, want := range map[string]string{
		series: "200",
		"年齢,q|0～14歳,150|15～64歳,740|65歳以上,360|（再掲）\u300075歳以上,186": "1250",
		"the item,q|Shoes,70|of which: women's,20|Hats,45":        "115",
		"geo,q|BE,11|EA19,345|EA20,349|DE,84|World,8000|FR,68":    "163",
		"t,q|2023,7|2024,9|2024 Q4,3|2024 DEC,1":                  "16",
		"age,q|Y_LT15,15|Y15-24,11|Y15-64,64|Y25-64,52|Y_GE65,21": "99",
	} {
		data = strings.ReplaceAll(data, "|", "\n")
		_, problems := compute(t, data, head+sum)
		where := regexp.MustCompile(`set (where = '.*?') in \[dataset\]`).FindStringSubmatch(fmt.Sprint(problems))
		if where == nil {
			t.Errorf("no where in %v", problems)
			continue
		}
		result, left := compute(t, data, head+where[1]+"\n"+sum)
		if len(left) > 0 {
			t.Errorf("%s leaves %v", where[1], left)
		} else if got := *result.Metrics.Figures["f"].Cells[0].Value; string(got) != want {
			t.Errorf("%s gives %s, want %s", where[1], got, want)
		}
	}
}
