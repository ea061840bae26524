package dataset

import "slices"

// Codes is a list of small numbers. It takes one byte each until a code needs
// more; then Narrow is nil and Wide holds them all.
type Codes struct {
	Narrow []uint8
	Wide   []uint32
}

// NewCodes returns an empty list with room for n codes.
func NewCodes(n int) Codes { return Codes{Narrow: make([]uint8, 0, n)} }

// Len is the number of codes.
func (c *Codes) Len() int { return len(c.Narrow) + len(c.Wide) }

// At returns one code.
func (c *Codes) At(row int) uint32 {
	if c.Wide != nil {
		return c.Wide[row]
	}
	return uint32(c.Narrow[row])
}

// Append adds a code.
func (c *Codes) Append(code uint32) {
	c.fit(code)
	if c.Wide != nil {
		c.Wide = append(c.Wide, code)
	} else {
		c.Narrow = append(c.Narrow, uint8(code))
	}
}

// Pair gives each row a code for its pair of codes in a and b, and lists the pairs by those new codes.
func Pair(a, b *Codes) (*Codes, [][2]uint32) {
	codes, known := NewCodes(a.Len()), map[[2]uint32]uint32{}
	var pairs [][2]uint32
	for row := range a.Len() {
		pair := [2]uint32{a.At(row), b.At(row)}
		code, ok := known[pair]
		if !ok {
			code = uint32(len(pairs))
			known[pair], pairs = code, append(pairs, pair)
		}
		codes.Append(code)
	}
	return &codes, pairs
}

// First returns the first row that has the code, or -1.
func (c *Codes) First(code uint32) int {
	for row := range c.Len() {
		if c.At(row) == code {
			return row
		}
	}
	return -1
}

// fit widens the list if code needs it.
func (c *Codes) fit(code uint32) {
	if code <= 0xff || c.Wide != nil {
		return
	}
	c.Wide = make([]uint32, len(c.Narrow), cap(c.Narrow))
	for i, narrow := range c.Narrow {
		c.Wide[i] = uint32(narrow)
	}
	c.Narrow = nil
}

// appendAll adds codes, of which none is above the largest.
func (c *Codes) appendAll(codes []uint32, largest uint32) {
	c.fit(largest)
	if c.Wide != nil {
		c.Wide = append(c.Wide, codes...)
		return
	}
	c.Narrow = slices.Grow(c.Narrow, len(codes))[:len(c.Narrow)+len(codes)]
	added := c.Narrow[len(c.Narrow)-len(codes):]
	for i, code := range codes {
		added[i] = uint8(code)
	}
}
