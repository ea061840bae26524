package dataset

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"
)

// A dictionary gives a code to each spelling in a column. Only the builder adds to it, while the parsers search it on
// other cores. So a slot is complete before its mark is set, and a full dictionary is replaced by a larger copy.
type dictionary struct {
	slots []slot   // a power of two, of which at most half are taken
	long  []string // the spellings whose tags are hashes, each at the number in its slot's tail
	taken int
	shift uint8  // leaves as many bits of a hash as number the slots
	salt  uint64 // so that no file can be made to crowd the slots
}

// A slot is a spelling's tag and its code. With a field of type tag it would take 24 bytes, not 16.
type slot struct {
	head uint64
	tail uint32
	mark atomic.Uint32 // the code plus one; 0 is free
}

// A tag stands for a text. Up to 12 bytes it is the text itself, padded with NULs, so most cells are neither hashed nor
// compared. A longer text's tag is a hash that starts with a NUL, which no cell holds.
type tag struct {
	head uint64
	tail uint32
}

func (t tag) isHash() bool { return byte(t.head) == 0 && t.head != 0 }

// seed keys the hashes of cells. No result depends on it.
var seed = maphash.MakeSeed()

func tagOf(cell []byte) tag {
	switch {
	case len(cell) > 12:
		return tag{head: maphash.Bytes(seed, cell)<<8 | 1<<63}
	case len(cell) > 8: // its last four bytes, less those that are in the head
		tail := binary.LittleEndian.Uint32(cell[len(cell)-4:]) >> (8 * (12 - len(cell)))
		return tag{binary.LittleEndian.Uint64(cell), tail}
	case cap(cell) < 8:
		cell = append(make([]byte, 0, 8), cell...)
	}
	return shortTag(cell)
}

// shortTag is tagOf for a cell of up to 8 bytes that has room for 8.
func shortTag(cell []byte) tag {
	return tag{head: binary.LittleEndian.Uint64(cell[:8]) & (1<<(8*uint(len(cell))) - 1)}
}

func newDictionary() *dictionary {
	return &dictionary{slots: make([]slot, 16), shift: 60, salt: rand.Uint64() | 1}
}

// home is the place at which the search for a tag starts. Homes keep their order in a larger copy, so that copying
// goes through memory from start to end.
func (d *dictionary) home(t tag) int {
	high, low := bits.Mul64(t.head^d.salt, uint64(t.tail)<<32^0x9e3779b97f4a7c15)
	return int((high ^ low) * d.salt >> (d.shift & 63))
}

// findShort is find for a tag that is no hash. It is short enough to be inlined.
func (d *dictionary) findShort(home int, t tag) (code uint32, found bool) {
	for i := home; ; i++ {
		s := &d.slots[i&(len(d.slots)-1)]
		if mark := s.mark.Load(); mark == 0 || s.head == t.head && s.tail == t.tail {
			return mark - 1, mark > 0
		}
	}
}

// find returns the code of a spelling.
func (d *dictionary) find(text []byte, t tag) (code uint32, found bool) {
	if !t.isHash() {
		return d.findShort(d.home(t), t)
	}
	for i := d.home(t); ; i++ {
		s := &d.slots[i&(len(d.slots)-1)]
		if mark := s.mark.Load(); mark == 0 || s.head == t.head && d.long[s.tail] == string(text) {
			return mark - 1, mark > 0
		}
	}
}

// with adds a new spelling. It returns the dictionary itself or, if that was full, a larger copy.
func (d *dictionary) with(text string, t tag, code uint32) *dictionary {
	if 2*d.taken == len(d.slots) {
		larger := &dictionary{slots: make([]slot, 2*len(d.slots)), shift: d.shift - 1, salt: d.salt}
		for i := range d.slots {
			s := &d.slots[i]
			if mark, old := s.mark.Load(), (tag{s.head, s.tail}); mark > 0 && old.isHash() {
				larger.with(d.long[s.tail], tag{head: s.head}, mark-1)
			} else if mark > 0 {
				larger.with("", old, mark-1)
			}
		}
		d = larger
	}
	i := d.home(t)
	for d.slots[i].mark.Load() != 0 {
		i = (i + 1) & (len(d.slots) - 1)
	}
	if t.isHash() {
		if d.long == nil {
			d.long = make([]string, len(d.slots)/2)
		}
		t.tail, d.long[d.taken] = uint32(d.taken), text
	}
	d.slots[i].head, d.slots[i].tail = t.head, t.tail
	d.slots[i].mark.Store(code + 1)
	d.taken++
	return d
}
