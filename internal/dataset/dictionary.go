package dataset

import "hash/maphash"

// A dictionary numbers distinct texts from 1; the empty text is 0. Unlike a
// map it takes hashes from its caller and keeps them, so a cell is hashed once,
// on any core, and growing reads no text.
type dictionary[T string | []byte] struct {
	values []T
	slots  []slot // open addressing; at most half are taken
}

// A slot is free while its code is 0.
type slot struct{ hash, code uint32 }

func hashCell(seed maphash.Seed, cell []byte) uint32 { return uint32(maphash.Bytes(seed, cell)) }

// reset leaves only the empty text. A dictionary needs it before its first use.
func (d *dictionary[T]) reset() {
	if d.slots == nil {
		d.slots = make([]slot, 4)
	}
	clear(d.slots)
	var empty T
	d.values = append(d.values[:0], empty)
}

// find returns the code of a text that is not empty, or 0 if it is new.
func (d *dictionary[T]) find(text []byte, hash uint32) uint32 {
	mask := uint32(len(d.slots) - 1)
	for i := hash & mask; ; i = (i + 1) & mask {
		if s := d.slots[i]; s.code == 0 || s.hash == hash && string(d.values[s.code]) == string(text) {
			return s.code
		}
	}
}

// add returns the code that it gives to a new text.
func (d *dictionary[T]) add(text T, hash uint32) uint32 {
	if old := d.slots; 2*len(d.values) > len(old) {
		d.slots = make([]slot, 2*len(old))
		for _, s := range old {
			if s.code != 0 {
				d.place(s)
			}
		}
	}
	code := uint32(len(d.values))
	d.values = append(d.values, text)
	d.place(slot{hash, code})
	return code
}

func (d *dictionary[T]) place(s slot) {
	mask := uint32(len(d.slots) - 1)
	i := s.hash & mask
	for d.slots[i].code != 0 {
		i = (i + 1) & mask
	}
	d.slots[i] = s
}
