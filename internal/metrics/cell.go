package metrics

import (
	"fmt"
	"math/big"
)

// A Cell is one number. Whatever shows it goes by its Type and Number, and
// works nothing out from N and Of.
type Cell struct {
	Key   []string `json:"key"`
	N     *int64   `json:"n,omitempty"` // N and Of are nil with NoRows
	Of    *int64   `json:"of,omitempty"`
	Value *string  `json:"value"` // a rounded decimal; nil if there is none
	Low   string   `json:"low,omitempty"`
	High  string   `json:"high,omitempty"`
	// Sign is 1 or -1 if the value only rounds to zero. A share's N tells that instead.
	Sign int `json:"sign,omitempty"`

	// The rest follows from the figure's measure, so metrics.json leaves it out.
	Type `json:"-"`
	// Number is the value as precisely as metrics.json records it, or nil: a
	// cell that was just computed and one that was read back are alike.
	Number *big.Rat `json:"-"`
}

// A Type says what a cell's numbers mean.
type Type struct {
	Kind Kind
	Rows Rows
}

// A Kind is the sort of number that a value is.
type Kind int

// The kinds of value.
const (
	Quantity Kind = iota + 1 // in the data's own unit, which may be anything
	Count                    // of rows
	Size                     // a number of members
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
	MatchingRows             // N of the Of rows match, and that fraction is what the value states
	ValuedRows               // N of the Of rows have a value, and the cell is made from those
)

// Equal reports whether two cells record the same numbers.
func (c Cell) Equal(other Cell) bool {
	return equalAt(c.Value, other.Value) && equalAt(c.N, other.N) && equalAt(c.Of, other.Of) && c.Low == other.Low && c.High == other.High
}

func equalAt[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// String writes the cell's numbers for a terminal, such as "29.3 (261/891)".
func (c Cell) String() string {
	text := "null"
	if c.Value != nil {
		text = *c.Value
	}
	if c.Sign != 0 {
		text = map[int]string{1: "<", -1: ">-"}[c.Sign] + text[:len(text)-1] + "1"
	}
	if c.N != nil && c.Of != nil {
		text += fmt.Sprintf(" (%d/%d)", *c.N, *c.Of)
	}
	if c.Low != "" {
		text += fmt.Sprintf(" [%s, %s]", c.Low, c.High)
	}
	return text
}
