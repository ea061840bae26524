package dataset

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A dictionary numbers distinct texts from 1; the empty text is 0. Unlike a map
// it finds a text by a tag that its caller supplies, so a cell is hashed once,
// on any core, and a short one is neither hashed nor compared.
type dictionary[T string | []byte] struct {
	values []T
	slots  []slot // open addressing; at most half are taken
	salt   uint64 // so that no file can be made to crowd the slots
}

// A slot is free while its code is 0.
type slot struct {
	tag  tag
	code uint32
}

// A tag is a text of up to 16 bytes itself, padded with NULs, or else a hash of
// the text whose first byte is NUL. No cell holds a NUL, so the two never meet.
type tag struct{ head, tail uint64 }

func (t tag) isHash() bool { return byte(t.head) == 0 }

func tagOf(seed maphash.Seed, cell []byte) tag {
	switch {
	case len(cell) > 16:
		return tag{head: maphash.Bytes(seed, cell)<<8 | 1<<63}
	case len(cell) > 8: // its last eight bytes, less those that are in the head
		return tag{binary.LittleEndian.Uint64(cell), binary.LittleEndian.Uint64(cell[len(cell)-8:]) >> (8 * (16 - len(cell)))}
	case cap(cell) < 8:
		cell = append(make([]byte, 0, 8), cell...)
	}
	return shortTag(cell)
}

// shortTag is tagOf for a cell of up to 8 bytes that has room for 8.
func shortTag(cell []byte) tag {
	return tag{head: binary.LittleEndian.Uint64(cell[:8]) & (1<<(8*uint(len(cell))) - 1)}
}

// reset leaves only the empty text. A dictionary needs it before its first use.
func (d *dictionary[T]) reset() {
	if d.slots == nil {
		d.slots, d.salt = make([]slot, 16), rand.Uint64()|1
	}
	clear(d.slots)
	var empty T
	d.values = append(d.values[:0], empty)
}

// home is the slot at which the search for a tag starts.
func (d *dictionary[T]) home(t tag) int {
	high, low := bits.Mul64(t.head^d.salt, t.tail*d.salt^0x9e3779b97f4a7c15)
	return int(high^low) & (len(d.slots) - 1)
}

// find returns the slot of a text. If the text is new or empty, that is a free one.
func (d *dictionary[T]) find(text []byte, t tag) *slot {
	for i := d.home(t); ; i = (i + 1) & (len(d.slots) - 1) {
		if s := &d.slots[i]; s.code == 0 || s.tag == t && (!t.isHash() || string(d.values[s.code]) == string(text)) {
			return s
		}
	}
}

// snapshot returns a copy that others may search while this one grows.
func (d *dictionary[T]) snapshot() *dictionary[T] {
	return &dictionary[T]{slices.Clip(d.values), slices.Clone(d.slots), d.salt}
}

// add puts a new text into the free slot that find gave for it, and returns its code.
func (d *dictionary[T]) add(free *slot, text T, t tag) uint32 {
	code := uint32(len(d.values))
	*free, d.values = slot{t, code}, append(d.values, text)
	if 2*len(d.values) > len(d.slots) {
		d.grow()
	}
	return code
}

func (d *dictionary[T]) grow() {
	old := d.slots
	d.slots = make([]slot, 2*len(old))
	clear(d.slots) // a new page that is read before it is written costs two faults
	for _, s := range old {
		if s.code != 0 {
			i := d.home(s.tag)
			for d.slots[i].code != 0 {
				i = (i + 1) & (len(d.slots) - 1)
			}
			d.slots[i] = s
		}
	}
}
