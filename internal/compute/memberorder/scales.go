package memberorder

import (
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/calendar"
)

// opposites lists the ends of the scales that run from "strongly" one through a middle to "strongly" the other.
var opposites = [][2]string{
	{"disagree", "agree"}, {"dissatisfied", "satisfied"}, {"unlikely", "likely"}, {"oppose", "support"},
	{"unimportant", "important"}, {"difficult", "easy"}, {"worse", "better"}, {"negative", "positive"},
}

// scales lists the other usual scales of answers, with | between the steps.
var scales = []string{
	"never|very rarely|rarely|seldom|occasionally|sometimes|often|frequently|usually|very often|most of the time|almost always|always",
	"never|yearly|monthly|weekly|daily",
	"terrible|very poor|very bad|poor|bad|fair|average|ok|good|very good|excellent",
	"none|very low|low|medium|moderate|middle|high|very high",
	"非常不同意|不同意|不太同意|一般|中立|比较同意|同意|非常同意",
	"非常不满意|不满意|不太满意|一般|比较满意|满意|非常满意",
	"从不|很少|偶尔|有时|经常|总是", "低|中|高",
	"全くそう思わない|そう思わない|あまりそう思わない|どちらともいえない|どちらでもない|ややそう思う|そう思う|とてもそう思う",
	"とても不満|不満|やや不満|どちらともいえない|普通|やや満足|満足|とても満足",
	"لا أوافق بشدة|غير موافق بشدة|لا أوافق|غير موافق|محايد|أوافق|موافق|أوافق بشدة|موافق بشدة",
	"أبدا|نادرا|أحيانا|غالبا|دائما",
}

// degrees are the steps of a scale with one end, alone or before a word such as "important".
const degrees = "not at all|not|not very|not too|not so|not much|a little|slightly|somewhat|moderately|fairly|" +
	"quite||very|a lot|extremely|a great deal|completely"

// between writes out the scale between two opposites.
func between(low, high string) []string {
	steps := []string{"neutral", "neither", "about the same"}
	steps = append(steps, "neither "+high+" nor "+low, "neither "+low+" nor "+high)
	for _, degree := range strings.Split("slightly |fairly |somewhat ||very |much |strongly |extremely ", "|") {
		steps = slices.Concat([]string{degree + low}, steps, []string{degree + high})
	}
	return steps
}

func scalePlacers(texts []string) (placers []placer) {
	add := func(steps []string) {
		placers = append(placers, func(key string) (float64, bool) {
			at := slices.Index(steps, strings.ReplaceAll(key, "\u064b", "")) // Arabic's ending -an is optional
			return float64(at), at >= 0
		})
	}
	for _, ends := range opposites {
		add(between(ends[0], ends[1]))
	}
	add(strings.Split(degrees, "|"))
	for _, text := range texts {
		if word, ok := strings.CutPrefix(calendar.Plain(text), "very "); ok {
			var steps []string
			for degree := range strings.SplitSeq(degrees, "|") {
				steps = append(steps, strings.TrimSpace(degree+" "+word))
			}
			add(steps)
		}
	}
	for _, scale := range scales {
		add(strings.Split(scale, "|"))
	}
	return placers
}
