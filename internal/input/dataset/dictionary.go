package dataset

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"sync/atomic"
)

// A dictionary gives a code to each spelling in a column. Only the builder adds to it, while the parsers search it on
// other cores. So an entry is complete before its slot is set, and a full dictionary is replaced by a larger copy.
type dictionary struct {
	slots   []atomic.Uint32 // an entry's number in the low bits, and the rest of its hash above; 0 is free
	entries []entry         // half as many as slots; the first is the empty cell
	texts   []string        // of each entry
	taken   int             // how many entries are in use
	salt    uint64          // so that no file can be made to crowd the slots
}

// An entry is a spelling's tag and its code. With a field of type tag it would take 24 bytes, not 16.
type entry struct {
	head uint64
	tail uint32
	code uint32
}

// A tag stands for a text. Up to 12 bytes it is the text itself, padded with NULs, so most cells are neither hashed nor
// compared. A longer text's tag is a hash that starts with a NUL, which no cell holds.
type tag struct {
	head uint64
	tail uint32
}

func (t tag) isHash() bool { return byte(t.head) == 0 }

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

// newDictionary returns an empty dictionary with room for size entries. Size is a power of two.
func newDictionary(size int) *dictionary {
	return &dictionary{make([]atomic.Uint32, 2*size), make([]entry, size), make([]string, size), 1, rand.Uint64() | 1}
}

// hash gives, in its low bits, the slot at which the search for a tag starts. The other bits rule out most entries.
func (d *dictionary) hash(t tag) uint32 {
	high, low := bits.Mul64(t.head^d.salt, uint64(t.tail)*d.salt^0x9e3779b97f4a7c15)
	return uint32((high ^ low) * 0x9e3779b97f4a7c15 >> 32)
}

// find returns the code of a spelling that is not empty.
func (d *dictionary) find(text []byte, t tag) (code uint32, found bool) {
	hash, low := d.hash(t), uint32(len(d.slots)-1)
	for i := hash; ; i++ {
		slot := d.slots[i&low].Load()
		if slot == 0 {
			return 0, false
		} else if (slot^hash)&^low != 0 {
			continue
		}
		e := d.entries[slot&low]
		if e.head == t.head && e.tail == t.tail && (!t.isHash() || d.texts[slot&low] == string(text)) {
			return e.code, true
		}
	}
}

// with adds a new spelling. It returns the dictionary itself or, if that was full, a larger copy.
func (d *dictionary) with(text string, t tag, code uint32) *dictionary {
	if d.taken == len(d.entries) {
		larger := newDictionary(2 * d.taken)
		for number := 1; number < d.taken; number++ {
			e := d.entries[number]
			larger.with(d.texts[number], tag{e.head, e.tail}, e.code)
		}
		d = larger
	}
	hash, low := d.hash(t), uint32(len(d.slots)-1)
	i := hash & low
	for d.slots[i].Load() != 0 {
		i = (i + 1) & low
	}
	d.entries[d.taken], d.texts[d.taken] = entry{t.head, t.tail, code}, text
	d.slots[i].Store(hash&^low | uint32(d.taken))
	d.taken++
	return d
}

// values returns the first spelling of each code, in order. It overwrites texts, so nothing may search afterwards.
func (d *dictionary) values() []string {
	values := d.texts[:0]
	for number, e := range d.entries[:d.taken] {
		if int(e.code) == len(values) {
			values = append(values, d.texts[number])
		}
	}
	return values
}
