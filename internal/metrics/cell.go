package metrics

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/imprint/imprint/internal/base/fold"
)

// A Cell is one number. Whatever shows it goes by its Type and Number, and
// works nothing out from N and Of.
type Cell struct {
	Key   []string `json:"key"`
	N     *int64   `json:"n,omitempty"` // N and Of are nil with NoRows, and where min_base or min_count withholds them
	Of    *int64   `json:"of,omitempty"`
	Value *string  `json:"value"` // a rounded decimal; nil if there is none
	// Unrounded is Exact as a decimal or, if no decimal is exact, as a fraction. Formats 1 and 2 lack it.
	Unrounded string `json:"exact,omitempty"`
	Low       string `json:"low,omitempty"`
	High      string `json:"high,omitempty"`
	Margin    string `json:"margin,omitempty"` // half the width between the unrounded bounds; not in formats 1 and 2
	// Sign is 1 or -1 if the value only rounds to zero. A share's N tells that instead.
	Sign int `json:"sign,omitempty"`
	// LowSign and HighSign are the same for the bounds.
	LowSign  int `json:"low_sign,omitempty"`
	HighSign int `json:"high_sign,omitempty"`
	Test
	// Partial says that the data covers only some of the days that the cell is about.
	Partial bool   `json:"partial,omitempty"`
	Reason  Reason `json:"reason,omitempty"`

	// The rest follows from the figure's measure, so metrics.json leaves it out.
	Type `json:"-"`
	// Number is the value as precisely as metrics.json records it, or nil: a
	// cell that was just computed and one that was read back are alike.
	Number *big.Rat `json:"-"`
	// Exact is the value before rounding, unless the cell was read from format 1 or 2.
	Exact *big.Rat `json:"-"`
	// Cause tells the author why min_count hides the cell. It tells a small count from a large one, so nothing that is
	// published may show it.
	Cause string `json:"-"`
}

// A Test is what a cell says of chance.
type Test struct {
	P string `json:"p,omitempty"` // to four places
	// Shown is p as readers see it: to three places, or "<0.001". Rounding P once more could give another digit.
	Shown   string   `json:"p_shown,omitempty"`
	Degrees []string `json:"df,omitempty"` // of an association: one number for χ², and two for F
	// Above has the members whose cells this one exceeds. It is nil unless the figure has compare.
	Above []string `json:"above,omitzero"`
}

// LeastP is the Shown of a p that has no three places.
const LeastP = "<0.001"

func (t Test) equal(other Test) bool {
	return t.P == other.P && t.Shown == other.Shown && slices.Equal(t.Degrees, other.Degrees) &&
		slices.EqualFunc(t.Above, other.Above, fold.Equal) && (t.Above == nil) == (other.Above == nil)
}

func (t Test) String() (text string) {
	if t.Degrees != nil {
		text += " df = " + strings.Join(t.Degrees, ", ")
	}
	if t.P == "0.0000" {
		text += " p < 0.0001"
	} else if t.P != "" {
		text += " p = " + t.P
	}
	if len(t.Above) > 0 {
		text += " above " + strings.Join(t.Above, " | ")
	}
	return text
}

// A Reason says why a cell lacks something that it would otherwise have.
type Reason string

// The reasons.
const (
	SmallBase  Reason = "min_base"              // it has no value and no N, and a count no Of either
	SmallPart  Reason = "part_below_min_base"   // it is a total or the like, and lacks a cell with SmallBase
	SmallCount Reason = "min_count"             // it has no value and no N, and perhaps no Of
	HiddenPart Reason = "part_below_min_count"  // like SmallPart, for SmallCount
	NoDegrees  Reason = "no_degrees_of_freedom" // it has no bounds
	NoStratum  Reason = "lacks_standard_member" // it has no value, since a member of its standard has no rows
	NoTest     Reason = "no_test"               // it is an association without a value, since its table is too empty
)

// Reasons lists them in the order in which notes explain them.
var Reasons = []Reason{SmallBase, SmallCount, SmallPart, HiddenPart, NoStratum, NoTest, NoDegrees}

// LeastStandardized is the fewest events of a standardised rate that min_count shows.
// Of fewer, it would tell their ages.
const LeastStandardized = 20

// parts has the reason of a total that lacks a cell, by that cell's reason.
var parts = map[Reason]Reason{SmallBase: SmallPart, SmallCount: HiddenPart}

// OfTotal returns the reason of a total or the like that lacks a cell with this one.
func (r Reason) OfTotal() Reason { return parts[r] }

// Rule returns SmallBase or SmallCount if that rule took the cell's value or a part of it, and else "".
func (r Reason) Rule() Reason {
	for rule, part := range parts {
		if r == rule || r == part {
			return rule
		}
	}
	return ""
}

// Suppressed reports whether min_base or min_count took the value of the cell, or of one that it is made from.
func (c Cell) Suppressed() bool { return c.Reason == SmallBase || c.Reason == SmallCount }

// Size is the number of rows that the value rests on, or the base of a suppressed cell. It is nil if that is withheld.
func (c Cell) Size() *int64 {
	if c.Rows == Events || c.Rows == ValuedRows && !c.Suppressed() {
		return c.N
	}
	return c.Of
}

// Ends reports whether a share that has a value is above 0 and whether it is below 100, however it rounds.
func (c Cell) Ends() (aboveZero, belowAll bool) { return *c.N > 0, *c.N < *c.Of }

// A Type says what a cell's numbers mean.
type Type struct {
	Kind Kind
	Rows Rows
	// Weighted says that a survey's weights went into the value. N and Of are then
	// numbers of respondents, and no fraction of it.
	Weighted bool
	// Standardized says that the value was weighted to a standard population. N and Of are then no fraction of it.
	Standardized bool
}

// IsFraction reports whether the value follows from N and Of.
func (t Type) IsFraction() bool {
	return (t.Rows == MatchingRows || t.Rows == Events) && !t.Weighted && !t.Standardized
}

// IsShare reports whether the value is the percentage of its base that matches, and so from 0 to 100.
func (t Type) IsShare() bool { return t.Kind == Percent && t.Rows == MatchingRows }

// A Kind is the sort of number that a value is.
type Kind int

// The kinds of value.
const (
	Quantity Kind = iota + 1 // in the data's own unit, which may be anything
	Count                    // of rows
	Size                     // a number of members, or of different values
	Percent
	Points // the difference of two percentages
	Ratio
)

// Whole reports whether values of the kind are always whole numbers.
func (k Kind) Whole() bool { return k == Count || k == Size }

// Rows says which rows a cell's N counts. Of is always its base.
type Rows int

// The meanings of N.
const (
	NoRows       Rows = iota // there is no N and no Of
	MatchingRows             // N of the Of rows match; without weights, that is what the value states
	ValuedRows               // N of the Of rows have a value, and the cell is made from those
	Events                   // N events in a population of Of
)

// Equal reports whether two cells show the same numbers.
func (c Cell) Equal(other Cell) bool {
	return equalAt(c.Value, other.Value) && equalAt(c.N, other.N) && equalAt(c.Of, other.Of) &&
		c.Low == other.Low && c.High == other.High && c.Partial == other.Partial && c.Test.equal(other.Test) &&
		c.Sign == other.Sign && c.LowSign == other.LowSign && c.HighSign == other.HighSign
}

// Precise is the value as exactly as it is known, or nil.
func (c Cell) Precise() *big.Rat { return cmp.Or(c.Exact, c.Number) }

// Compare orders two cells that have a value, as exactly as both are known.
func (c Cell) Compare(other Cell) int {
	if c.Exact != nil && other.Exact != nil {
		return c.Exact.Cmp(other.Exact)
	}
	return cmp.Or(c.Number.Cmp(other.Number), cmp.Compare(c.Sign, other.Sign))
}

func equalAt[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// String writes the cell's numbers for a terminal, such as "29.3 (261/891)".
func (c Cell) String() string {
	text := "null"
	if c.Value != nil {
		text = offZero(*c.Value, c.Sign)
	}
	if c.Weighted && c.Value != nil {
		text += " weighted"
	}
	if c.Standardized && c.Value != nil {
		text += " standardized"
	}
	switch {
	case c.Of == nil && c.N != nil:
		text += fmt.Sprintf(" (n = %d)", *c.N)
	case c.Of == nil:
	case c.N == nil:
		text += fmt.Sprintf(" (of = %d)", *c.Of)
	case c.Weighted || c.Standardized:
		text += fmt.Sprintf(" (n = %d, of = %d)", *c.N, *c.Of)
	default:
		text += fmt.Sprintf(" (%d/%d)", *c.N, *c.Of)
	}
	if c.Low != "" {
		text += fmt.Sprintf(" [%s, %s]", offZero(c.Low, c.LowSign), offZero(c.High, c.HighSign))
	}
	text += c.Test.String()
	if c.Partial {
		text += " partial"
	}
	return text + reasonTexts[c.Reason]
}

var reasonTexts = map[Reason]string{
	SmallBase: " below min_base", SmallPart: " without a part below min_base",
	SmallCount: " hidden by min_count", HiddenPart: " without a part that min_count hides",
	NoDegrees: " no interval: no degrees of freedom", NoStratum: " no rows in a member of its standard",
	NoTest: " no test: too few members have rows",
}

// offZero writes a value that only rounds to zero as a bound, such as "<0.1". A sign of 0 leaves it as it is.
func offZero(decimal string, sign int) string {
	if sign == 0 {
		return decimal
	}
	return map[int]string{1: "<", -1: ">-"}[sign] + decimal[:len(decimal)-1] + "1"
}
